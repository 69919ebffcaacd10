from dataclasses import replace
from typing import Any

import numpy as np

from ...engine.bank import Bank
from ...engine.checks import InputError
from ...engine.design import RandomStart
from ...engine.grid import Array
from ...ui.jobs import in_parts
from ...ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    TRUTH,
    Area,
    Axis,
    Dots,
    Line,
    Mark,
    Picture,
    Rule,
    Text,
)
from ...ui.scene import Scene, Table
from ...ui.words import count, number, percent, strong
from ..common import on_scale, scale_axis, summary_columns
from ..sources import bank_notes, on_bank
from .content import content_scene
from .results import Outcome, Setup, code, outcome
from .settings import METHODS, PLAIN, SETTING_OF, ExposureSettings

BASELINE = "Maximum information"
SHARES = Axis(-5, 107)
STYLES = {
    "randomesque": ("circle", "solid"),
    "stratified": ("square", "dashed"),
    "sympson_hetter": ("triangle", "dotted"),
}
FRONTIER = {
    "randomesque": (1, 2, 3, 5, 7, 10),
    "stratified": (2, 3, 4, 6, 10),
    "sympson_hetter": (1.0, 0.6, 0.4, 0.3, 0.25),
}


def scene(settings: ExposureSettings) -> Scene:
    setup = Setup.of(settings)
    shown = {"items": _items, "methods": _methods, "price": _price, "content": content_scene}[settings.view](
        settings, setup
    )
    whose, which = (
        "the lesson’s " if setup.is_the_lessons else "",
        f", sample {setup.seed}" if setup.seed else "",
    )
    source = f"Simulated: {whose}{setup.people:,} people{which}{on_bank(setup.bank)}"
    return replace(shown, source=source, notes=[*shown.notes, *bank_notes(setup.bank)])


def _setting(method: str, value: float) -> str:
    return {"randomesque": f"top {value}", "stratified": f"{value} strata"}.get(
        method
    ) or f"ceiling {value:.0%}"


def _name(settings: ExposureSettings, method: str) -> str:
    return f"{METHODS[method]}, {_setting(method, getattr(settings, SETTING_OF[method]))}"


def _code(settings: ExposureSettings, setup: Setup) -> str:
    figures = (
        "overlap {seen.overlap:.0%}, "
        if settings.view == "price"
        else "most seen {seen.most_seen:.0%}, unused {seen.unused}, "
    )
    return code(setup, settings.design(settings.method), figures)


def _facts(it: Outcome) -> str:
    return (
        f"top item seen by {strong(percent(it.seen.most_seen))}, {strong(it.over_half)} seen by over half, "
        f"{strong(it.seen.unused)} never used; RMSE {strong(number(it.summary.rmse.value))}."
    )


def _items(settings: ExposureSettings, setup: Setup) -> Scene:
    bank, name = setup.items(), _name(settings, settings.method)
    plain, controlled = outcome(setup, PLAIN), outcome(setup, settings.design(settings.method))
    by_item = {"item": bank.names, "a": bank.a, "b": bank.location}
    return Scene(
        f"{BASELINE}: {_facts(plain)}\n{name}: {_facts(controlled)}",
        [_dots(BASELINE, bank, plain, COMPARED), _dots(name, bank, controlled, DESIGN)],
        downloads={
            "Exposure of each item": lambda: {
                **by_item,
                BASELINE: plain.seen.rates,
                name: controlled.seen.rates,
            }
        },
        code=_code(settings, setup),
    )


def _dots(name: str, bank: Bank, it: Outcome, color: str) -> Picture:
    b, share, used = on_scale(bank.location), 100 * it.seen.rates, it.seen.rates > 0
    size = 1 + 16 * abs(bank.a) / max(abs(bank.a).max(), 1e-9) * min(1, (150 / len(bank)) ** 0.5)
    axis = scale_axis(bank.location, "Item difficulty b")
    marks: list[Mark] = [
        Dots(b[used], share[used], color, "Larger is steeper", size[used], alpha=0.5),
        Dots(b[~used], 0, BACKGROUND, "Never used", size[~used], alpha=0),
        Rule(TRUTH, "Half", y=50),
    ]
    return Picture(
        f"{name}: % who saw each item",
        replace(axis, low=-3, high=3) if abs(b).max() < 2.8 else axis,
        SHARES,
        marks,
        f"Each item by its difficulty and the share who saw it: {_facts(it)}",
    )


def _columns(outcomes: dict[str, Outcome]) -> dict[str, Any]:
    return {
        "method": list(outcomes),
        **{
            name: [getattr(it.seen, name) for it in outcomes.values()]
            for name in ("most_seen", "unused", "overlap")
        },
        "seen_by_over_half": [it.over_half for it in outcomes.values()],
        **summary_columns([it.summary for it in outcomes.values()], "rmse"),
    }


def _methods(settings: ExposureSettings, setup: Setup) -> Scene:
    outcomes, notes = {BASELINE: outcome(setup, PLAIN)}, []
    ranks = np.arange(1, len(setup.items()) + 1)

    def falling(name: str) -> Array:
        return -100 * np.sort(-outcomes[name].seen.rates)

    marks: list[Mark] = [Area(ranks, 0, falling(BASELINE), COMPARED, BASELINE, 0.3)]
    if settings.start:
        outcomes["Random start alone"] = outcome(setup, replace(PLAIN, start=RandomStart(settings.start)))
    for method, title in METHODS.items():
        try:
            outcomes[_name(settings, method)] = outcome(setup, settings.design(method))
            marks.append(Line(ranks, falling(_name(settings, method)), DESIGN, title, STYLES[method][1]))
        except InputError as impossible:
            notes.append(str(impossible))
    rows = [
        [
            name,
            percent(it.seen.most_seen),
            str(it.over_half),
            str(it.seen.unused),
            percent(it.seen.overlap),
            number(it.summary.rmse.value),
        ]
        for name, it in outcomes.items()
    ]
    safest = min(outcomes, key=lambda name: outcomes[name].seen.overlap)
    readout = (
        f"Under maximum information two people share {strong(percent(outcomes[BASELINE].seen.overlap))} of "
        f"their items. The least overlap here is {strong(percent(outcomes[safest].seen.overlap))} "
        f"({safest}), where the RMSE is {strong(number(outcomes[safest].summary.rmse.value))} against "
        f"{strong(number(outcomes[BASELINE].summary.rmse.value))}."
    )
    axis = Axis(0, len(ranks) + 1, "Items, from most to least seen")
    caption = "Side by side" + (
        f", after {count(settings.start, 'random first item')}" if settings.start else ""
    )
    return Scene(
        readout,
        [
            Picture(
                "People who saw the item (%)",
                axis,
                SHARES,
                marks,
                f"A falling curve for each method. {readout}",
            )
        ],
        [
            Table(
                caption,
                ["Method", "Most-seen item", "Seen by over half", "Never used", "Overlap", "RMSE"],
                rows,
            )
        ],
        notes,
        downloads={"Summary of the methods": lambda: _columns(outcomes)},
        code=_code(settings, setup),
    )


def _price(settings: ExposureSettings, setup: Setup) -> Scene:
    now = getattr(settings, SETTING_OF[settings.method])
    points = [
        (method, value)
        for method, values in FRONTIER.items()
        for value in sorted({*values, *([now] if method == settings.method else [])})
    ]
    chosen, plain, outcomes = outcome(setup, settings.design(settings.method)), outcome(setup, PLAIN), {}
    for method, value in in_parts("Trying every setting of every method", points):
        try:
            outcomes[method, value] = outcome(setup, settings.design(method, value))
        except InputError:  # a ceiling that a small bank cannot meet
            continue

    def place(it: Outcome) -> tuple[float, float]:
        return 100 * it.seen.overlap, it.summary.rmse.value

    marks: list[Mark] = []
    for method, (marker, dash) in STYLES.items():
        values = [value for name, value in outcomes if name == method]
        if values:
            x, y = np.array([place(outcomes[method, value]) for value in values]).T
            color, end = DESIGN if method == settings.method else COMPARED, int(x.argmin())
            marks += [Line(x, y, color, dash=dash, width=2), Dots(x, y, color, METHODS[method], 9, marker)]
            marks.append(Text(x[end], y[end], _setting(method, values[end]), anchor="center_right"))
    marks += [
        Dots(*place(plain), TRUTH, BASELINE, 13, "diamond"),
        Dots(*place(chosen), DESIGN, "Your setting", 24, alpha=0),
    ]
    x, y = np.array([place(it) for it in (plain, *outcomes.values())]).T
    readout = (
        f"{_name(settings, settings.method)}, takes the overlap between two people’s tests from "
        f"{strong(percent(plain.seen.overlap))} to {strong(percent(chosen.seen.overlap))}, and the RMSE from "
        f"{strong(number(plain.summary.rmse.value))} to {strong(number(chosen.summary.rmse.value))}. "
        "Lower and further left is better."
    )
    across = Axis(
        max(5 * (x.min() // 5) - 10, -8),
        5 * (x.max() // 5) + 7,
        "Overlap: the share of their items that two people have in common (%)",
    )
    up = Axis(0.02 * (y.min() // 0.02) - 0.005, 0.02 * (y.max() // 0.02) + 0.025)
    named = {f"{METHODS[method]}, {_setting(method, value)}": it for (method, value), it in outcomes.items()}
    return Scene(
        readout,
        [
            Picture(
                "Root mean squared error (RMSE)",
                across,
                up,
                marks,
                f"RMSE against overlap for three methods. {readout}",
            )
        ],
        downloads={"Every setting of every method": lambda: _columns({BASELINE: plain, **named})},
        code=_code(settings, setup),
    )
