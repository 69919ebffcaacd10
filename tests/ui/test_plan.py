import pytest

from catlab import InputError
from catlab.apps import PAGES
from catlab.ui.plan import load_plan

SETTINGS = {name: page.settings for name, page in PAGES.items()}
PLAN = """# Week 7

## [Ours](stopping?rule=se&present=1)

- Minutes: 5
- Ask: Who pays?
- See: Those at
  the ends.
"""


def test_the_plan_fills_its_class_and_visits_every_lesson_page():
    steps = load_plan(SETTINGS).steps
    assert sum(step.minutes for step in steps) == 50
    assert {step.page for step in steps} == set(PAGES) - {"lab"}


def test_an_instructors_own_plan(tmp_path):
    (tmp_path / "plan.md").write_text(PLAN)
    (step,) = load_plan(SETTINGS, tmp_path).steps
    assert (step.page, step.address, step.minutes, step.see) == (
        "stopping",
        "rule=se",
        5,
        "Those at the ends.",
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("stopping", "stop", "a link to a page"), ("=se", "=so", "rule=so"), ("5", "five", "whole number"),
     ("- Ask: Who pays?", "", "three lines")],
)  # fmt: skip
def test_a_mistake_is_reported_with_its_line(tmp_path, old, new, message):
    (tmp_path / "plan.md").write_text(PLAN.replace(old, new))
    with pytest.raises(InputError, match=f"plan.md, line 3: .*{message}"):
        load_plan(SETTINGS, tmp_path)
