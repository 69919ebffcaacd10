"""A visitor's own bank, in a browser."""

from tests.apps.test_own_bank import GERMAN
from tests.data.test_bank_models import UNNAMED


def given(page, content):
    return page.set("bank_file", {"name": "bank.csv", "mimeType": "text/csv", "buffer": content})


def choose(page, label, option):
    page.page.get_by_role("combobox", name=label).select_option(label=option)
    return page.settle()


def test_the_assumed_model_is_changed_on_the_stage(tab):
    page = given(tab("stopping"), UNNAMED)
    before = page.said()
    assert choose(page, "Bank’s model, assumed", "Partial credit").said() != before
    assert page.address()["bank_model"] == "gpcm"


def test_columns_are_named_on_the_stage(tab):
    page = given(tab("exposure"), GERMAN.encode())
    choose(page, "Lage", "Difficulty, threshold or step (b)")
    assert "holds 10 items" in choose(page, "Steigung", "Slope (a)").said()
    assert page.press("Use this bank").plotted()
