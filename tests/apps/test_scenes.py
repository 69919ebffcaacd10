"""What must hold on every page."""

import csv
import re
from html import unescape

import numpy as np
import pytest
from bokeh.core.validation import check_integrity
from hypothesis import given, settings
from hypothesis import strategies as st

from catlab.apps import PAGES
from catlab.ui.address import write_address
from catlab.ui.charts import figure
from catlab.ui.lesson_text import load_text
from catlab.ui.pictures import Dots, Line
from catlab.ui.settings import ADDRESS_ONLY, MAIN, Slider
from catlab.ui.shapes import outline
from catlab.ui.takeaways import HAND_IN, csv_files
from catlab.ui.words import to_text
from tests.pages import any_settings, download, said, upload, visit

SCENARIOS = [(name, it) for name, page in PAGES.items() for it in load_text(name, page.settings).scenarios]
VIEWS = [
    *(f"one_cat?view={view}&step=7" for view in ("test", "history", "why", "update")),
    "one_cat?view=item&second=1",
    "one_cat?view=choose&picks=3.44.",
    "one_cat?who=you&answers=1101&select=kl&estimator=wle",
    "one_cat?who=mystery&seed=3&step=15&guessing=0.2",
    "one_cat?bank=depression&step=3",
    *(f"stopping?view={view}" for view in ("length", "reported", "limits")),
    "stopping?rule=se&form=20&pin=rule%3Dfixed",
    "stopping?rule=sprt&seed=2",
    "stopping?rule=interval&bank=exam",
    *(f"exposure?view={view}" for view in ("items", "methods", "content")),
    "exposure?method=stratified&start=2",
    "exposure?method=sympson_hetter&seed=4",
    "exposure?view=price",
    "exposure?among=high&length=30&population_mean=0.5",
    "bank?placed=-2_2_2&best=1",
    "bank?view=calibration",
    "bank?view=wear",
    "lab",
    "lab?view=data&data=depression",
    "lab?view=bank&data=licensing",
    "lab?show=bands&data=class&reference=true&design=sprt",
    "lab?show=person&step=4&data=simulated&bank=depression&design=own&top=3",
    "lab?data=class&design=own&strata=2&ceiling=0.4",
    "lab?view=compare&data=class&cap=10",
]


def assert_sensible(scene):
    assert scene.readout
    assert not re.search(r"\b(nan|inf|None)\b", said(scene))
    for picture in scene.pictures:
        assert picture.alt
        assert any(shape["x"] for shape in outline(picture)["shapes"] if shape["layer"] != "texts")
        for mark in picture.marks:
            # Only references may run off the plot, and the standard error of a whole bank at its far ends.
            if (
                isinstance(mark, Dots | Line)
                and mark.label not in ("Equal", "Whole bank")
                and "√" not in mark.label
            ):
                y = np.asarray(mark.y, float)
                assert not ((y > picture.y.high) | (y < picture.y.low)).any(), (picture.title, mark.label)


@pytest.mark.parametrize(("page", "scenario"), SCENARIOS, ids=[f"{n}?{it.address}" for n, it in SCENARIOS])
def test_a_scenario_shows_what_its_text_says(page, scenario):
    shown = said(visit(f"{page}?{scenario.address}").scene)
    claims = [unescape(claim) for claim in re.findall(r"<strong>(.*?)</strong>", scenario.text)]
    assert claims
    assert [claim for claim in claims if not re.search(rf"(?<![\d.]){re.escape(claim)}(?!\d)", shown)] == []


@pytest.mark.parametrize("address", VIEWS)
def test_the_code_prints_what_is_on_screen(address, capsys, monkeypatch):
    scene = visit(address).scene
    assert_sensible(scene)
    drawn = []
    monkeypatch.setattr("bokeh.io.show", lambda column: drawn.extend(column.children))
    exec(scene.code, {})
    assert [it.title.text for it in drawn] == [to_text(it.title) for it in scene.pictures]
    printed = re.findall(r"(?<![\w.])-?\d[\d,.]*\d%?(?!\w)|\b\d%", capsys.readouterr().out)
    assert printed
    assert {number.replace("-0.00", "0.00").replace("-", "−") for number in printed} <= set(
        re.findall(r"−?\d[\d,.]*\d%?|\d%", said(scene))
    )


@pytest.mark.parametrize("address", VIEWS)
def test_downloads_are_whole_and_labelled_simulated(address):
    visitor = visit(address)
    assert visitor.scene.source.startswith("Simulated")
    assert csv_files(visitor.scene)
    assert visitor.scene.figures[0].value in unescape(download(visitor, HAND_IN)["text"])
    for title in csv_files(visitor.scene):
        file = download(visitor, title)
        assert "simulated" in file["name"]
        assert len(list(csv.DictReader(file["text"].splitlines()))) >= 1


@pytest.mark.parametrize("address", VIEWS)
def test_at_most_five_controls_are_in_view(address):
    visitor = visit(address)
    main = {name for name, control in visitor.settings.controls().items() if control.precedence == MAIN}
    assert len(main - visitor.settings.unused()) <= 5


@pytest.mark.parametrize(
    "address",
    ["one_cat", "one_cat?view=history&step=15", "stopping", "stopping?rule=se", "stopping?rule=sprt",
     "exposure", "exposure?method=stratified", "exposure?view=content", "lab?data=class",
     "lab?data=class&view=bank"],
)  # fmt: skip
def test_every_slider_at_both_ends(address):
    opening = visit(address).settings
    for name, control in opening.controls().items():
        if (
            isinstance(control, Slider)
            and control.precedence != ADDRESS_ONLY
            and name not in opening.unused()
        ):
            for end in control.bounds:
                visitor = visit(address)
                visitor.handle({"set": name, "value": end})
                assert (visitor.problem, visitor.notices) == ("", []), (name, end)
                assert_sensible(visitor.scene)


QUICK = {
    "live": {},
    "one_cat": {
        "bank": st.sampled_from(["lesson", "exam", "depression"]),
        "answers": st.text("01", max_size=8),
    },
    "stopping": {"bank": st.sampled_from(["lesson", "depression"]), "people": st.just(25)},
    "exposure": {
        "bank": st.sampled_from(["lesson", "licensing", "depression"]),
        "people": st.just(500),
        "among": st.just("all"),  # a band can be empty, which its own tests see to
        "view": st.sampled_from(["items", "methods", "content"]),
        "ceiling": st.just(1.0),
    },
    "bank": {
        "bank": st.sampled_from(["lesson", "depression"]),
        "placed": st.sampled_from(["", "0_2.5", "-6"]),
        "length": st.just(20),
        "seed": st.just(0),
        "ceiling": st.just(1.0),
    },
    "lab": {
        "data": st.just("class"),
        "bank": st.just("none"),
        "view": st.sampled_from(["data", "bank", "cat"]),
        "min_slope": st.sampled_from([-0.1, 1.0]),
        "ceiling": st.just(1.0),
    },
}


@pytest.mark.parametrize("page", PAGES)
@settings(max_examples=30)
@given(data=st.data())
def test_any_settings_give_a_sensible_scene(page, data):
    visitor = visit(f"{page}?{write_address(data.draw(any_settings(PAGES[page].settings, **QUICK[page])))}")
    assert visitor.problem == ""
    assert_sensible(visitor.scene)


@pytest.mark.parametrize(
    "address", [view for view in VIEWS if "bank=" not in view and not view.startswith("lab")]
)
@pytest.mark.parametrize("rows", ["1,0\n", "1,0\n-2,1\n0,0\n40,9\n"], ids=["one item", "odd items"])
def test_the_lessons_pages_take_any_bank(address, rows):
    visitor = visit(address)
    upload(visitor, "bank_file", "odd.csv", f"a,b\n{rows}")
    assert visitor.scene.readout or "cannot be met" in visitor.problem


@pytest.mark.parametrize("address", VIEWS)
def test_a_readout_is_two_to_four_figures_and_one_sentence(address):
    scene = visit(address).scene
    assert 2 <= len(scene.figures) <= 4
    assert len(re.findall(r"[.?!](?: |$)", to_text(scene.readout))) == 1


@pytest.mark.parametrize("address", VIEWS)
def test_bokeh_finds_nothing_wrong_with_a_picture(address):
    for picture in visit(address).scene.pictures:
        issues = check_integrity(figure(picture).references())
        assert (issues.error, issues.warning) == ([], [])
