"""Helpers for checking what a scene claims against tests that are run apart from it."""

import io
import re
from contextlib import redirect_stdout
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
from hypothesis import strategies as st

from catlab import Bank
from catlab.apps import PAGES
from catlab.ui.address import write_address
from catlab.ui.pictures import Dots, Line
from catlab.ui.words import to_text
from tests.pages import any_settings, said, visit

_STEPS = np.linspace(-2, 2, 14)[:, None]
ODD_BANKS = {
    "one item": Bank(b=[0.0]),
    "odd items": Bank(a=[1, -2, 0, 40], b=[0, 1, 0, 9]),
    "twelve items": Bank(a=1.2, b=np.linspace(-2, 2, 12)),
    "all easy, with guessing": Bank(a=1.5, b=np.linspace(-5, -2, 30), c=0.25),
    "graded": Bank(a=2, b=_STEPS + np.array([-1, 0, 1]), content=list("xy") * 7),
    "partial credit": Bank(a=1.1, b=_STEPS + np.array([0.5, -0.5]), model="gpcm", content=["only"] * 14),
}


@st.composite
def any_visit(draw, page, **fixed):
    """Random settings, on the lesson's bank or an odd one."""
    bank = draw(st.sampled_from([None, None, None, *ODD_BANKS]))
    fixed = {
        name: value if isinstance(value, st.SearchStrategy) else st.just(value)
        for name, value in fixed.items()
    }
    usual = {name: st.just(control.default) for name, control in _bank_controls(page).items()}
    settings = draw(any_settings(PAGES[page].settings, **usual, **fixed))
    return on_bank(f"{page}?{write_address(settings)}", ODD_BANKS.get(bank))


def _bank_controls(page):
    controls = PAGES[page].settings.controls()
    return {name: controls[name] for name in ("bank", "bank_model", "bank_metric", "bank_check")}


def on_bank(address, bank):
    page, _, query = address.partition("?")
    visitor = visit(page)
    if bank:
        visitor.give("bank_file", bank)
    visitor.handle({"open": query + "&bank=upload" * bool(bank)})
    visitor.bank = bank
    return visitor


def run_code(visitor):
    """The variables of the code on show, with what it `printed` and the titles of the plots it `drew`."""
    names = {"my_bank": getattr(visitor, "bank", None)}
    with patch("bokeh.io.show") as show, redirect_stdout(io.StringIO()) as printed:
        exec(visitor.scene.code, names)
    drew = [plot.title.text for plot in show.call_args.args[0].children]
    return SimpleNamespace(**names, printed=printed.getvalue(), drew=drew)


def numbers(text):
    """In order. A share that is written <1% or >99% is within its rounding of 0% or 100%."""
    text = to_text(text).replace("−", "-").replace("<1%", "0.4%").replace(">99%", "99.6%")
    return [float(it.replace(",", "")) for it in re.findall(r"(?<![\w.])-?\d[\d,]*(?:\.\d+)?", text)]


def bold(text):
    return [value for it in re.findall("\ufdd0(.*?)\ufdd1", text) for value in numbers(it)]


def figures(scene):
    return {to_text(it.label): it.value for it in scene.figures}


def assert_calm_and_whole(visitor):
    scene = visitor.scene
    assert visitor.problem == ""
    assert 2 <= len(scene.figures) <= 4
    assert re.fullmatch(r"[^.]*(\.\d[^.]*)*\.", to_text(scene.readout)), "one sentence"
    assert not re.search(r"\b(nan|inf|None)\b", said(scene))
    for picture in scene.pictures:
        for mark in picture.marks:
            if isinstance(mark, Dots | Line):
                y = np.asarray(mark.y, float)
                assert not ((y > picture.y.high) | (y < picture.y.low)).any(), (picture.title, mark.label)
        for handle in picture.handles:
            assert handle.x is None or picture.x.low <= handle.x <= picture.x.high
            assert handle.y is None or picture.y.low <= handle.y <= picture.y.high


def assert_code_gives_the_figures(scene, ran):
    printed = numbers(ran.printed)
    for figure in scene.figures:
        if not figure.value.startswith("N("):
            slack = 0.5 if "%" in figure.value else 0
            assert all(any(abs(it - value) <= slack for it in printed) for value in numbers(figure.value)), (
                figure
            )
    assert len(ran.drew) == len(scene.pictures)
