"""The lab's first step: every menu does what it says, and a question can be answered there."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from catlab.apps.lab.origin import Origin, dataset
from catlab.apps.lab.reading_settings import ResponseReading
from catlab.data import Choices
from catlab.ui.scene import Menu
from catlab.ui.screen import Screen
from catlab.ui.takeaways import HAND_IN, csv_files
from tests.data.made_files import items, table
from tests.data.test_proposal import (
    ASKED,
    IDS,
    KEY,
    LETTERS,
    OPTIONS,
    PLAIN,
    RIGHT,
    TOTAL,
    WORDS,
    X,
    long,
    workbook,
)
from tests.pages import ask, download, said, upload, visit


def with_file(content):
    visitor = visit("lab?view=data")
    upload(visitor, "responses_file", "quiz.csv", content)
    return visitor


def menus(visitor):
    scene = visitor.scene
    cells = [cell for table in scene.tables for row in (table.head, *table.rows) for cell in row]
    return {it.label: it for it in (*scene.actions, *cells) if isinstance(it, Menu)}


def take(visitor, action):
    visitor.handle({"change": dict(action.changes)})
    assert not visitor.notices
    return visitor


def choose(visitor, menu, text):
    return take(visitor, next(it for it in menus(visitor)[menu].options if it.text == text))


def read(visitor):
    return dataset(Origin.of(visitor.settings, visitor.inputs))


@pytest.mark.parametrize("name", ASKED)
def test_a_question_has_a_right_answer_on_the_page(name):
    content, _, expected = ASKED[name]
    visitor, readings = with_file(content), []
    assert "A question about your file" in said(visitor.scene)
    for (answer,) in visitor.scene.tables[0].rows:
        if take(visitor, answer).scene.downloads:
            readings.append(read(visitor).responses.tobytes())
        visitor.change(visitor.settings.as_proposed)
    assert expected.astype("float32").tobytes() in readings


@pytest.mark.parametrize(
    "content",
    [
        table(IDS | items(X[:, :3])),
        long("id item resp time", X, TOTAL[:, None]),
        RIGHT["a scored sheet and its source"][0],
    ],
    ids=["wide", "long", "workbook"],
)
def test_no_option_of_any_menu_is_a_dead_end(content):
    visitor = with_file(content)
    before = read(visitor).responses
    for menu in list(menus(visitor).values())[:7]:
        for option in (it for it in menu.options[:3] if not it.chosen):
            scene = take(visitor, option).scene
            assert scene.tables, (menu.label, option.text, visitor.problem)
            (undo,) = (it for it in scene.actions if getattr(it, "text", "") == "Undo my changes")
            assert_array_equal(read(take(visitor, undo)).responses, before)


def test_roles_change_one_column_and_no_other():
    visitor = with_file(table(IDS | items(X) | {"Punkte": TOTAL}))
    assert_array_equal(read(choose(visitor, "Column F1", "Not used")).responses, X[:, 1:])
    assert list(read(choose(visitor, "Column F1", "Id")).who()) == ["id", "F1"]
    assert_array_equal(read(choose(visitor, "Column F1", "Item")).responses, X)


def test_a_table_can_be_made_long_and_its_columns_swapped():
    visitor = with_file(long("id item resp", X))
    assert_array_equal(read(choose(visitor, "Column item", "Person")).responses, X.T)
    choose(visitor, "Each row is", "A person")
    assert_array_equal(read(choose(visitor, "Each row is", "An answer")).responses, X)


def test_the_sheet_can_be_changed():
    visitor = with_file(workbook(Now=PLAIN, Small=table(items(X[:4, :3]))))
    assert read(choose(visitor, "Sheet", "Small")).responses.shape == (4, 3)


def test_a_typed_key_scores_the_answers_and_the_code_does_the_same(tmp_path, monkeypatch):
    content = table(IDS | items(LETTERS[OPTIONS]))
    visitor = with_file(content)
    assert "key" not in {*visitor.scene.hidden, *visitor.settings.unused()}
    visitor.handle({"set": "key", "value": "a b"})
    assert "2 answers, but there are 10 items" in visitor.scene.readout
    visitor.handle({"set": "key", "value": "".join(LETTERS[KEY])})
    assert_array_equal(read(visitor).responses, X)
    (tmp_path / "quiz.csv").write_text(content)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bokeh.io.show", lambda _: None)
    exec(visitor.scene.code, made := {})
    assert_array_equal(made["data"].responses, X)


def test_no_link_gives_a_typed_key_away():
    visitor, key = with_file(table(IDS | items(LETTERS[OPTIONS]))), "".join(LETTERS[KEY])
    visitor.handle({"set": "key", "value": key})
    assert_array_equal(read(visitor).responses, X)
    assert (
        key not in visitor.handle({"share": "http://localhost/lab"})["link"] + ask(Screen(visitor))["address"]
    )
    assert visitor.files["responses_file"]["kept"]["key"] == key  # so a reload keeps it


def test_a_file_whose_items_are_not_found_is_corrected_on_the_page():
    answers = {f"Which {word}?": np.char.add(word, LETTERS[OPTIONS[:, k]]) for k, word in enumerate(WORDS)}
    visitor = with_file(table(IDS | {"Score": TOTAL} | answers))
    assert "Which are the items?" in said(visitor.scene) and "Column Which las?" in menus(visitor)
    take(visitor, visitor.scene.tables[0].rows[0][0])
    visitor.handle({"set": "key", "value": ", ".join(np.char.add(WORDS, LETTERS[KEY]))})
    assert_array_equal(read(visitor).responses, X)


def test_a_column_that_is_named_like_a_model_we_lack_can_be_set_aside():
    visitor = visit("lab?view=data")
    upload(visitor, "bank_file", "bank.csv", "item,a,b,s\nx,1.2,0.3,0.2\ny,0.9,-1,0.25")
    assert "five-parameter" in said(visitor.scene)
    assert "2 items" in said(choose(visitor, "s", "Not used").scene)


def test_the_first_step_offers_a_new_sample_only_of_simulated_people():
    assert "new_sample" in with_file(PLAIN).settings.unused()
    assert "new_sample" not in visit("lab?view=data&data=simulated").settings.unused()


def test_the_first_rows_can_be_downloaded_and_handed_in():
    visitor = with_file(PLAIN.replace("t00", "<b>t00"))
    for title in (HAND_IN, *csv_files(visitor.scene)):
        assert "Menu(" not in download(visitor, title)["text"]
    assert "&lt;b&gt;t00" in download(visitor, HAND_IN)["text"]


def test_a_layout_that_was_not_written_by_the_page_is_refused_in_words():
    visitor = with_file(PLAIN)
    visitor.handle({"set": "layout", "value": '{"drop_rows":["x"]}'})
    assert "not as Share wrote it" in visitor.problem


def test_a_new_file_is_read_afresh():
    visitor = choose(with_file(PLAIN), "Column F1", "Not used")
    upload(visitor, "responses_file", "next.csv", PLAIN)
    assert_array_equal(read(visitor).responses, X)


@pytest.mark.parametrize(
    "choices",
    [
        Choices(codes=["No, never", 'A "bit"', "Yes; often"], missing=["0,5"]),
        Choices(missing=["not reached"], wrong=["blank"], coded_from=-2, drop=["Größe"]),
        Choices(key=["B", "C"], where=["wave=1"], drop_rows=[3]),
    ],
)
def test_settings_hold_any_choices(choices):
    settings = ResponseReading()
    assert settings.changed(settings.changes_for(choices)).choices == choices
