"""Step 2: the calibrated and screened bank."""

from collections import Counter
from typing import Any

import numpy as np

from ...data import bank_table
from ...engine.grid import Array
from ...studies.calibration import MODELS
from ...studies.posthoc import TARGET_SE
from ...ui.inputs import Inputs
from ...ui.pictures import (
    BACKGROUND,
    TRUTH,
    WHOLE_BANK,
    Area,
    Axis,
    Line,
    Mark,
    Picture,
    Rule,
    bars,
    from_zero,
)
from ...ui.scene import Scene, Table
from ...ui.words import count, number, percent, series, strong, tenths
from ..code import script
from .code import seating
from .origin import dataset
from .results import Screening, checks, fitted, sitting
from .settings import LabSettings

MOST_ROWS = 500
THETA = np.linspace(-4, 4, 81)
AXIS = Axis(-4, 4, "θ")


def bank_scene(settings: LabSettings, inputs: Inputs) -> Scene:
    screening = Screening.of(settings, inputs)
    fit, people = fitted(screening.split), sitting(screening)
    infit, outfit, dimensions = checks(screening.split)
    information = people.bank.information(THETA).sum(axis=1)
    se = 1 / np.sqrt(np.maximum(information, 0.01))
    peak, beyond = THETA[information.argmax()], (np.interp(people.full, THETA, se) > TARGET_SE).mean()

    tested = count(len(people.ids), "person", "people")
    if fit.calibration:
        others = len(dataset(screening.split.origin).ids) - len(people.ids)
        model = MODELS[fit.calibration.model]
        how = f"A {model} model was fitted to {others:,} people, with {len(people.ids):,} held out."
    else:
        how = f"The item parameters are as given, and {tested} will be tested."
    out = [f"{n} for {reason}" for reason, n in Counter(filter(None, people.reasons)).items()]
    shape = (
        f"Information peaks at θ = {strong(tenths(peak))}. For {strong(percent(beyond))} of those tested, "
        f"even the whole bank’s 1 / √information is above {TARGET_SE}."
    )
    readout = (
        f"{how} The screen keeps {strong(f'{len(people.bank):,}')} of {count(len(fit.bank), 'item')}"
        f"{f' (out: {series(out)})' if out else ''}. {shape} {dimensions}"
    )

    heights, errors = (
        from_zero(information, 20, 40, 80, 160),
        from_zero(se[10:-10].clip(0, 3.2), 0.8, 1.6, 3.2),
    )
    curve: list[Mark] = [
        Area(THETA, 0, information, WHOLE_BANK, alpha=0.08),
        Line(THETA, information, WHOLE_BANK, "Whole bank"),
    ]
    error: list[Mark] = [
        Line(THETA, se, WHOLE_BANK, "Whole bank"),
        Rule(TRUTH, f"Target {TARGET_SE}", y=TARGET_SE),
    ]
    by_theta = ", ".join(
        f"{number(value)} at {tenths(theta)}" for theta, value in zip(THETA[::10], se[::10], strict=True)
    )

    columns: dict[str, Any] = {
        **bank_table(fit.bank),
        "infit": infit,
        "outfit": outfit,
        "why_out": people.reasons,
    }
    notes = [*(fit.calibration.notes if fit.calibration else ())]
    notes.append(
        "Infit and outfit are near 1 where the model fits: lower is too predictable, higher too erratic."
    )
    if len(fit.bank) > MOST_ROWS:
        notes.append(f"The table shows the first {MOST_ROWS} items. Download has them all.")
    return Scene(
        readout,
        [
            Picture("Information", AXIS, heights, [_crowd(people.full, heights), *curve], shape),
            Picture(
                "Standard error, as 1 / √information",
                AXIS,
                errors,
                [_crowd(people.full, errors), *error],
                by_theta,
            ),
        ],
        [_item_table(columns)],
        notes,
        downloads={
            "Screened bank": lambda: bank_table(people.bank),
            "All items with their fit": lambda: columns,
        },
        code=script(*seating(screening), "", 'print(f"{len(bank):,} items pass the screen")'),
    )


def _crowd(theta: Array, heights: Axis) -> Area:
    counts, edges = np.histogram(theta.clip(-3.99, 3.99), 32, (-4, 4))
    return bars(
        edges[:-1] + 0.125,
        counts / counts.max() * heights.high * 0.4,
        0.22,
        BACKGROUND,
        "Where the people are",
        0.45,
    )


def _item_table(columns: dict[str, Any]) -> Table:
    shown = [
        [cell if isinstance(cell, str) else number(cell) for cell in column[:MOST_ROWS]]
        for column in columns.values()
    ]
    titles = {
        "item": "Item",
        "content": "Content",
        "infit": "Infit",
        "outfit": "Outfit",
        "why_out": "Out because",
    }
    return Table("The items", [titles.get(name, name) for name in columns], list(zip(*shown, strict=True)))
