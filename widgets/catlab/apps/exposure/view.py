from dataclasses import replace

import numpy as np

from ...engine.bank import Bank
from ...engine.checks import InputError
from ...engine.design import RandomStart
from ...engine.grid import Array
from ...ui.inputs import Inputs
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
)
from ...ui.scene import Scene, Table
from ...ui.words import count, number, percent, strong
from ..axes import on_scale, scale_axis
from .content import content_scene
from .price import price_scene
from .results import Outcome, Setup, outcome
from .settings import METHODS, PLAIN, ExposureSettings
from .shared import BASELINE, STYLES, method_code, method_columns

SHARES = Axis(-5, 107)


def scene(settings: ExposureSettings, inputs: Inputs) -> Scene:
    setup = Setup.of(settings, inputs)
    shown = {"items": _items, "methods": _methods, "price": price_scene, "content": content_scene}[
        settings.view
    ](settings, setup)
    whose, which = (
        "the lesson’s " if setup.is_the_lessons else "",
        f", sample {setup.seed}" if setup.seed else "",
    )
    source = f"Simulated: {whose}{setup.people:,} people{which}{setup.bank.on_bank}"
    return replace(shown, source=source, notes=[*shown.notes, *setup.bank.notes])


def _facts(it: Outcome) -> str:
    return (
        f"top item seen by {strong(percent(it.seen.most_seen))}, {strong(it.over_half)} seen by over half, "
        f"{strong(it.seen.unused)} never used; RMSE {strong(number(it.summary.rmse.value))}."
    )


def _items(settings: ExposureSettings, setup: Setup) -> Scene:
    bank, name = setup.items(), settings.title(settings.method) + ", random start" * bool(settings.start)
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
        code=method_code(settings, setup),
    )


def _dots(name: str, bank: Bank, it: Outcome, color: str) -> Picture:
    b, share, used = on_scale(bank.location), 100 * it.seen.rates, it.seen.rates > 0
    size = 1 + 16 * abs(bank.a) / max(abs(bank.a).max(), 1e-9) * min(1, (150 / len(bank)) ** 0.5)
    axis = scale_axis(bank.location, "Item difficulty b")
    marks: list[Mark] = [
        Dots(b[used], share[used], color, "% who saw the item; larger is steeper", size[used], alpha=0.5),
        Dots(b[~used], 0, BACKGROUND, "Never used", size[~used], alpha=0),
        Rule(TRUTH, "Half", y=50),
    ]
    return Picture(
        name,
        replace(axis, low=-3, high=3) if abs(b).max() < 2.8 else axis,
        SHARES,
        marks,
        f"Each item by its difficulty and the share who saw it: {_facts(it)}",
    )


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
            outcomes[settings.title(method)] = outcome(setup, settings.design(method))
            marks.append(Line(ranks, falling(settings.title(method)), DESIGN, title, STYLES[method][1]))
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
        downloads={"Summary of the methods": lambda: method_columns(outcomes)},
        code=method_code(settings, setup),
    )
