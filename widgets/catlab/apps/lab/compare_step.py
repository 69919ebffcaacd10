"""Step 4: the paper's comparison of methods, as a heat map beside its Table 3."""

import csv
from collections.abc import Callable
from functools import cache

import numpy as np

from ...engine.grid import Array
from ...folders import ASSETS
from ...studies.calibration import MODELS
from ...studies.comparison import ESTIMATORS, RANDOM_ITEMS, RULES, Cell, paper_design
from ...ui.inputs import Inputs
from ...ui.scene import Scene, Shaded, Table
from ...ui.words import number, percent, plain, strong, tenths
from ..code import script
from ..titles import RULE_TITLES
from .origin import Origin, dataset, reading
from .results import MOST_COMPARED, comparison
from .settings import MEASURES, LabSettings

WRITERS: dict[str, Callable[[float], str]] = {"length": tenths, "agreement": percent}
PAPER_NOTE = (
    "Table 3 is from Seo & Choi (2018), CC BY 4.0, on the real licensing exam. It is context, not a "
    "target: its Rasch scale is not ours, and its 3PL errors look like a failed calibration. Each half has "
    "its own shading."
)


@cache
def papers_table() -> dict[tuple[str, str, str], dict[str, str]]:
    rows = csv.DictReader((ASSETS / "data" / "paper_table3.csv").read_text().splitlines())
    return {(row["model"], row["estimator"], row["rule"]): row for row in rows}


def compare_scene(settings: LabSettings, inputs: Inputs) -> Scene:
    origin, measure = Origin.of(settings, inputs), settings.measure
    study = comparison(origin, settings.pass_mark, settings.level, settings.cap, settings.seed)
    balanced, write = bool(dataset(origin).content), WRITERS.get(measure, number)
    cells = sorted(study.cells, key=lambda it: (list(MODELS).index(it.model), ESTIMATORS.index(it.estimator)))
    ours = np.array([getattr(cell.summary, measure).value for cell in cells])
    halves, groups = [ours], [("", 1), ("On these data", len(RULES))]
    notes = [
        f"The design: {RANDOM_ITEMS} random items, then ML{', with content balancing,' * balanced} until "
        f"the {100 * settings.level:g}% interval is clear of {plain(settings.pass_mark)} or {settings.cap} "
        "items are given. A row’s estimator gives the final score. Figures are against that model’s "
        "full-bank EAP, and bias is the CAT’s score minus that.",
    ]
    notes.append(f"Rules: {'; '.join(RULE_TITLES[rule] for rule in RULES)}.")
    if measure == "agreement":
        notes.append("The paper studies a pass/fail test, but does not report how often its decisions agree.")
    elif cells[0].model != "graded":
        halves.append(
            np.array([float(papers_table()[it.model, it.estimator, it.rule][measure]) for it in cells])
        )
        groups.append(("The paper’s Table 3", len(RULES)))
        notes.append(PAPER_NOTE)
    if without := max(cell.summary.no_estimate for cell in cells):
        notes.append(
            f"In a cell, up to {without:,} people have no estimate, and count at the end of the grid (±6)."
        )

    shaded = [
        [Shaded(write(value), shade) for value, shade in zip(half, _merit(half, measure), strict=True)]
        for half in halves
    ]
    rows = [
        [_row_name(cells[start]), *(cell for half in shaded for cell in half[start : start + len(RULES)])]
        for start in range(0, len(cells), len(RULES))
    ]
    merit = _merit(ours, measure)
    best, worst = int(merit.argmax()), int(merit.argmin())

    def name(place: int) -> str:
        """The final estimator changes neither a test's length nor its decision."""
        cell = cells[place]
        return f"{MODELS[cell.model] if measure in WRITERS else _row_name(cell)}, {cell.rule.upper()}"

    by_rule = np.ptp(ours.reshape(-1, len(RULES)), axis=1).max()
    first, form = cells[0], {"length": ".1f", "agreement": ".0%"}.get(measure, ".2f")
    return Scene(
        f"For {first.summary.n:,} people, "
        f"{MEASURES[measure] if measure == 'rmse' else MEASURES[measure].lower()} is best at "
        f"{strong(write(ours[best]))} ({name(best)}) and worst at {strong(write(ours[worst]))} "
        f"({name(worst)}). Within a row, the largest gap between rules is "
        f"{strong(write(by_rule))}.",
        tables=[
            Table(
                f"{MEASURES[measure]}: darker is better",
                ["Model, final score", *(rule.upper() for rule in RULES * len(halves))],
                rows,
                groups=groups,
            )
        ],
        notes=[*notes, *study.notes],
        downloads={"Every figure for every cell": study.table},
        code=script(
            reading(origin),
            f"tested = posthoc.hold_out(data.responses, {MOST_COMPARED}, share=1, seed={settings.seed})",
            f"design = {paper_design(settings.pass_mark, settings.level, settings.cap, balanced)}",
            "study = catlab.compare(",
            f"    data.responses, design, content=data.content, among=tested, seed={settings.seed}",
            ")",
            "",
            "for cell in study.cells:",
            f'    print(cell.model, cell.estimator, cell.rule, f"{{cell.summary.{measure}.value:{form}}}")',
        ),
    )


def _merit(values: Array, measure: str) -> Array:
    """From 0 for the worst to 1 for the best."""
    good = np.nan_to_num(values if measure in ("correlation", "agreement") else -abs(values))
    return (good - good.min()) / (np.ptp(good) or 1)


def _row_name(cell: Cell) -> str:
    return f"{MODELS[cell.model]}, {cell.estimator.upper()}"
