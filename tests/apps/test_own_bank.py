"""A visitor's own bank, on every page that takes one."""

import pytest

from catlab.apps import PAGES
from catlab.apps.sources import BankSource
from catlab.data import read_bank
from catlab.ui.options import Options
from catlab.ui.scene import Menu
from tests.data.test_bank_models import UNNAMED, answers_under
from tests.pages import upload, visit

GERMAN = "Aufgabe;Steigung;Lage\n" + "".join(f"A{k};1,{k};{k - 15},5\n" for k in range(10, 20))
pages = pytest.mark.parametrize("page", [name for name in PAGES if "bank_file" in PAGES[name].settings.param])


def with_bank(page, content):
    visitor = visit(page)
    upload(visitor, "bank_file", "bank.csv", content)
    return visitor


def menu(visitor, label):
    heads = [cell for table in visitor.scene.tables for cell in table.head]
    menus = [it for it in (*visitor.scene.actions, *heads) if isinstance(it, Menu)]
    return next((it for it in menus if it.label.startswith(label)), None)


def chosen(menu):
    return next(option.text for option in menu.options if option.chosen)


def choose(visitor, label, text):
    changes = next(it.changes for it in menu(visitor, label).options if it.text.startswith(text))
    visitor.handle({"change": dict(changes)})


def drawn(visitor):
    return [repr(picture) for picture in visitor.scene.pictures]


@pages
def test_the_assumed_model_stands_beside_its_control(page):
    visitor = with_bank(page, UNNAMED)
    assert chosen(menu(visitor, "Bank’s model, assumed")) == "Graded"
    assert "model='graded'" in visitor.scene.code
    before = drawn(visitor)
    choose(visitor, "Bank’s model", "Partial credit")
    assert (menu(visitor, "Bank’s model").label, visitor.problem) == ("Bank’s model", "")
    assert "model='gpcm'" in visitor.scene.code
    assert drawn(visitor) != before
    assert not any("assumed" in note for note in visitor.scene.notes)


@pages
def test_nothing_shows_where_nothing_is_in_doubt(page):
    assert {"bank_check", "bank_scale"} <= set(visit(page).scene.hidden)
    visitor = with_bank(page, "item,a,cb1,cb2\n" + "".join(f"q{k},1,{k / 9},2\n" for k in range(9)))
    assert (menu(visitor, "Bank’s model"), visitor.problem) == (None, "")


@pages
def test_a_table_that_is_not_understood_is_asked_about(page):
    visitor = with_bank(page, GERMAN)
    assert "Steigung, Lage? Choose in the menu" in visitor.scene.readout
    assert visitor.scene.tables[0].rows[0] == ("A10", "1,10", "-5,5")
    choose(visitor, "Lage", "Difficulty")
    assert "under Steigung" in visitor.scene.readout
    choose(visitor, "Steigung", "Slope")
    assert "holds 10 items" in visitor.scene.readout
    visitor.handle({"change": dict(visitor.scene.actions[-1].changes)})
    assert visitor.scene.pictures
    assert "columns={2: 'a', 3: 'b'}" in visitor.scene.code

    upload(visitor, "bank_file", "next.csv", UNNAMED)
    assert (visitor.settings.bank_columns, visitor.problem) == ("", "")


def test_a_wrong_answer_can_be_taken_back():
    visitor = with_bank("stopping", GERMAN)
    choose(visitor, "Lage", "Difficulty")
    choose(visitor, "Steigung", "Guessing")
    assert "c must be" in visitor.scene.readout
    choose(visitor, "Steigung", "Slope")
    assert "holds 10 items" in visitor.scene.readout
    visitor.handle({"set": "bank_columns", "value": "99a"})
    assert "no one column is called 99" in visitor.scene.readout


def test_another_scale_is_asked_about():
    visitor = with_bank("stopping", "item,b\n" + "".join(f"q{k},{k}\n" for k in range(35, 66)))
    assert "Choose under Scale" in visitor.scene.readout
    choose(visitor, "Scale", "T scores")
    assert "scale=(50.0, 10.0)" in visitor.scene.code
    visitor.handle({"set": "bank_scale", "value": "49,5; 7"})
    assert "scale=(49.5, 7.0)" in visitor.scene.code
    visitor.handle({"set": "bank_scale", "value": "50 0"})
    assert visitor.settings.bank_scale == "49,5; 7"


def test_a_model_that_we_lack_leaves_the_last_bank_in_use():
    visitor = with_bank("stopping", UNNAMED)
    before = visitor.scene.readout
    upload(visitor, "bank_file", "other.csv", "item,model,a,b\nx,nominal,1,0.5\n")
    assert ("nominal response model" in visitor.notices[0], visitor.scene.readout) == (True, before)


@pytest.mark.parametrize(("model", "title"), [("graded", "Graded"), ("gpcm", "Partial credit")])
def test_in_the_lab_the_responses_decide(model, title):
    visitor = with_bank("lab", UNNAMED)
    upload(visitor, "responses_file", "answers.csv", answers_under(model))
    assert chosen(menu(visitor, "Bank’s model, by the responses")) == title
    assert f"model={model!r}" in visitor.scene.code
    assert any("log-likelihood" in note for note in visitor.scene.notes)


def test_an_instructors_bank_has_the_same_control(tmp_path):
    (tmp_path / "ours.csv").write_bytes(UNNAMED)
    visitor = visit("stopping?bank=ours.csv", options=Options(data=tmp_path))
    choose(visitor, "Bank’s model, assumed", "Partial credit")
    assert BankSource.of(visitor.settings, visitor.inputs).read().bank == read_bank(UNNAMED, model="gpcm")
