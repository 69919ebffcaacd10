"""One item, or two: whom does it tell you about?"""

from dataclasses import replace

import numpy as np

from ...engine.bank import Bank
from ...engine.grid import Array
from ...ui.pictures import COMPARED, DESIGN, Handle, Text
from ...ui.scene import Figure, Scene
from ...ui.words import number, percent, series, strong, tenths
from .. import curves, terms
from ..code import script
from ..steps import code
from .settings import OneCatSettings

FINE = np.arange(-400, 401) / 100
ITEMS = (("First", "a", "b", DESIGN), ("Second", "a2", "b2", COMPARED))


def item_scene(settings: OneCatSettings) -> Scene:
    items, theta = ITEMS[: 1 + settings.second], settings.at
    a, b = ([getattr(settings, item[part]) for item in items] for part in (1, 2))
    bank = Bank(a=a, b=b, c=settings.guessing)
    labels = [f"{name} item" for name, *_ in items] if settings.second else [""]
    response, information = curves.response(bank, labels, theta), curves.information(bank, labels, theta)
    person = Handle("The person’s θ", theta, across="at")
    handles = [handle for item in items for handle in _handles(settings, *item)]
    names = [] if settings.second else [_name(handle) for handle in handles]
    response = replace(response, marks=[*response.marks, *names], handles=handles)

    chance, here = bank.probabilities(theta)[:, 1], bank.information(theta)
    if settings.second:
        figures = [
            Figure(f"{name}’s {terms.INFORMATION}", number(here[item]), color)
            for item, (name, *_, color) in enumerate(items)
        ]
    else:
        figures = [
            Figure("Chance right", percent(chance[0]), DESIGN),
            Figure(terms.INFORMATION.label, number(here[0]), DESIGN),
        ]
    guessing = f", c={settings.guessing}" if settings.guessing else ""
    return Scene(
        _compared(bank, theta) if settings.second else _alone(bank, theta),
        [response, replace(information, handles=[person])],
        layout="stack",
        figures=figures,
        source=f"Simulated: {'two items' if settings.second else 'an item'} of your making",
        downloads={"The curves": lambda: _columns(bank)},
        code=script(
            f"bank = catlab.Bank(a={a}, b={b}{guessing})",
            f"theta = {theta}",
            *([] if settings.second else ['print(f"Chance right {bank.probabilities(theta)[0, 1]:.0%}")']),
            'print("Information", *(f"{value:.2f}" for value in bank.information(theta)))',
            code.show("plot.item_curves(bank, theta=theta)", "plot.item_information(bank, theta=theta)"),
        ),
    )


def _handles(settings: OneCatSettings, name: str, slope: str, difficulty: str, color: str) -> list[Handle]:
    """One at the curve's middle, and one a unit further up it, whose height sets the slope."""
    a, b, c = getattr(settings, slope), getattr(settings, difficulty), settings.guessing
    whose = f"{name} item’s " if settings.second else ""
    middle, above = Bank(a=a, b=[b], c=c).probabilities([b, b + 1])[:, 0, 1]

    def slope_through(_: float, height: float) -> dict[str, float]:
        share = np.clip((height - c) / (1 - c), 0.01, 0.99)
        return {slope: float(np.log(share / (1 - share)))}

    return [
        Handle(f"{whose}difficulty".capitalize(), b, middle, across=difficulty, color=color),
        Handle(f"{whose}slope".capitalize(), b + 1, above, up=slope, color=color, at=slope_through),
    ]


def _name(handle: Handle) -> Text:
    """Under the curve, unless that would run off the plot."""
    assert handle.x is not None and handle.y is not None
    anchor = "top_left" if handle.x < 2.5 else "top_right" if handle.up else "bottom_right"
    return Text(handle.x, handle.y + (-0.04 if "top" in anchor else 0.04), handle.label, handle.color, anchor)


def _alone(bank: Bank, theta: float) -> str:
    near = bank.location + FINE  # guessing moves a flat item's peak well above its difficulty
    best = near[bank.information(near)[:, 0].argmax()]
    there = percent(bank.probabilities(best)[0, 1])
    who = "people like this one," if abs(best - theta) < 0.05 else "people"
    return (
        f"This {terms.ITEM} tells you most about {who} whose {terms.THETA} is {strong(tenths(best))}: "
        f"their chance of a right answer is {strong(there)}."
    )


def _compared(bank: Bank, theta: float) -> str:
    first, second = bank.information(FINE).T
    lead, here = second - first, bank.information(theta)
    if np.allclose(lead, 0):
        return "The two items are the same, so neither tells you more."
    crossings = list(dict.fromkeys(tenths(it - 0.005) for it in FINE[1:][np.diff(lead > 0)]))
    if number(here[0]) == number(here[1]):  # as the figures show them
        opening = f"The two items tell you about equally {'little' if here.max() < 0.05 else 'much'} here"
        elsewhere = f"but the {strong('second' if lead.sum() > 0 else 'first')} is never behind"
    else:
        opening = (
            f"The {strong('second' if here[1] > here[0] else 'first')} item tells you more about this person"
        )
        elsewhere = "and about anyone else on this scale"
    swap = f"and the lead changes where {terms.THETA} is {series(crossings)}"
    return f"{opening}, {swap if crossings else elsewhere}."


def _columns(bank: Bank) -> dict[str, Array]:
    theta = FINE[::10]
    columns = {"theta": theta}
    for item, name in enumerate(bank.names):
        columns[f"chance_right_{name}"] = bank.probabilities(theta)[:, item, 1]
        columns[f"information_{name}"] = bank.information(theta)[:, item]
    return columns
