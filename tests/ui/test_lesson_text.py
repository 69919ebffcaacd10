import pytest

from catlab import InputError
from catlab.apps import PAGES
from catlab.ui.lesson_text import load_text

SETTINGS = PAGES["one_cat"].settings
TEXT = """# Title

Lead.

## Try it

### [Late](?step=9&theta=1.5)
See **this**.

## Predict

### Why?

- [x] Because
  That is <b>right</b>.
- [ ] No idea
  Think
  again.
"""


def parse(text, folder):
    (folder / "one_cat.md").write_text(text)
    return load_text("one_cat", SETTINGS, folder)


def test_scenarios_and_questions_are_data(tmp_path):
    text = parse(TEXT, tmp_path)
    assert [(it.title, it.address) for it in text.scenarios] == [("Late", "step=9")]
    answers = text.sections[1].questions[0].answers
    assert [(it.is_right, it.reason) for it in answers] == [
        (True, "That is &lt;b&gt;right&lt;/b&gt;."),
        (False, "Think again."),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("# Title", "Title", "line 1: .*title"),
        ("step=9", "step=99", "line 7: .*step=99"),
        ("[Late](?step=9&theta=1.5)", "Late", "line 7: .*link"),
        ("[x]", "[ ]", "line 12: .*exactly one"),
        ("- [ ] No", "- No", r"line 16: .*\[ \]"),
        ("  That is <b>right</b>.\n", "", "line 14: .*reason"),
        ("## Predict", "## Quiz", "line 14: .*Predict"),
    ],
)
def test_a_mistake_is_reported_with_its_line(old, new, message, tmp_path):
    with pytest.raises(InputError, match=message):
        parse(TEXT.replace(old, new), tmp_path)


def test_an_instructors_copy_wins_where_there_is_one(tmp_path):
    (tmp_path / "one_cat.md").write_bytes(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_text("one_cat", SETTINGS, tmp_path).title == "Title"
    assert load_text("lab", PAGES["lab"].settings, tmp_path).title == "The lab"


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_each_page_has_two_or_three_questions(page):
    assert sum(len(section.questions) for section in load_text(page.name, page.settings).sections) in (2, 3)
