"""Requests and states, on a page made for the purpose."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catlab.ui.options import Options
from catlab.ui.pictures import DESIGN, Axis, Dots, Handle, Line, Picture, Tip
from catlab.ui.scene import Action, Figure, Menu, Page, Scene, Table
from catlab.ui.screen import Screen
from catlab.ui.settings import MORE, Settings, Slider
from catlab.ui.shapes import outline
from catlab.ui.takeaways import HAND_IN
from catlab.ui.visit import Visit
from catlab.ui.words import strong, term, to_html, to_text
from tests.pages import ask

NASTY = "</script><img src=x>\"'"


class Toy(Settings):
    x = Slider("X", 0.0, (-2, 2), 0.5)
    picked = Slider("Picked", 0, (0, 9), place=MORE)


def toy(settings, inputs):
    dots = Dots(
        [0, 1], [1, 2], DESIGN, NASTY, tip=lambda at: Tip(f"{NASTY} {at}"), tap=lambda at: {"picked": 7 + at}
    )
    marks = [dots, Line([0, 1, 2], [1, float("nan"), 3], DESIGN, "Line")]
    picture = Picture(
        "Toy", Axis(-2, 2, NASTY), Axis(0, 3), marks, NASTY, handles=[Handle("X", 0, across="x")]
    )
    action = Action(NASTY, {"x": 1}, chosen=True)
    table = Table(
        "Numbers", ["Name", "Value"], [["=1+1", "−1,200.5"], [NASTY, "–"], ["c", Menu(NASTY, [action])]]
    )
    return Scene(NASTY, [picture], [table], figures=[Figure(term(NASTY, NASTY), NASTY)], actions=[action])


@pytest.fixture
def screen():
    shown = Screen(Visit(Page("toy", "Toy", Toy, toy), "", Options()))
    shown.state()
    return shown


@pytest.mark.parametrize(("to", "stop"), [(0.8, 1), (-0.6, -0.5), (99, 2)])
def test_a_drag_goes_to_the_nearest_stop(screen, to, stop):
    assert ask(screen, drag="x", picture=0, x=to, y=0)["values"]["x"] == stop


def test_a_tap_on_a_dot_counts_only_in_the_scene_it_was_made_in(screen):
    state = ask(screen, tap=True, picture=0, mark=0, dot=1, scene=1)
    assert state["values"]["picked"] == 8
    assert "Picked: <b>8</b>" in state["html"]["changed"]
    assert ask(screen, tap=True, picture=0, mark=0, dot=0, scene=1)["values"]["picked"] == 8


def test_a_reply_names_its_request(screen):
    state = ask(screen, point=True, picture=0, mark=0, dot=1, id="mine")
    assert (state["asked"], state["reply"].strip()[-11:]) == ("mine", " 1</strong>")


def test_text_stays_text_everywhere(screen):
    text = screen.answer(json.dumps({"download": HAND_IN, "page": "javascript:alert(1)"}))
    state = json.loads(text)
    assert "</script" not in text
    assert state["pictures"][0]["alt"] == NASTY
    tip = ask(screen, point=True, picture=0, mark=0, dot=0)["reply"]
    for html in [*state["html"].values(), state["pictures"][0]["caption"], state["reply"]["text"], tip]:
        assert "<img" not in html
        assert 'href="javascript' not in html


def test_tables_and_plots_download_as_numbers(screen):
    def rows(title):
        return list(csv.reader(ask(screen, download=title)["reply"]["text"].splitlines()))

    assert rows("Numbers")[1:] == [["'=1+1", "-1200.5"], [NASTY, ""], ["c", NASTY]]
    points = [(row[0], float(row[2]), float(row[3])) for row in rows("Plotted: Toy")[1:]]
    assert points == [(NASTY, 0, 1), (NASTY, 1, 2), ("Line", 0, 1), ("Line", 2, 3)]


KEYS = [
    "drag",
    "tap",
    "point",
    "picture",
    "mark",
    "dot",
    "x",
    "y",
    "set",
    "value",
    "change",
    "download",
    "press",
]
VALUES = st.sampled_from([0, 1, -1, 9, 0.5, 1e308, float("nan"), True, None, "x", "", [], {}, {"x": []}])


@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=7))
def test_any_request_gets_a_state(request_):
    screen = Screen(Visit(Page("toy", "Toy", Toy, toy), "", Options()))
    assert ask(screen, **request_)["turn"] == 1


@given(st.floats(-1e3, 1e3), st.floats(1e-2, 1e4))
def test_ticks_are_few_distinct_and_on_the_axis(low, span):
    axis = Axis(low, low + span)
    ticks = outline(Picture("", axis, axis, [], ""))["x"]["ticks"]
    assert 3 <= len({text for _, text in ticks}) == len(ticks) <= 9
    assert all(axis.low - 1e-6 <= place <= axis.high + 1e-6 for place, _ in ticks)
    assert all(float(text.replace("−", "-").replace(",", "")) == place for place, text in ticks)


def test_a_term_inside_emphasis():
    text = f"It is {strong(term('SE', 'where a = 1 < 2'))}."
    assert to_text(text) == "It is SE."
    assert 'data-meaning="where a = 1 &lt; 2">SE</button></b>' in to_html(text)
