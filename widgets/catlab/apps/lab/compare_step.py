"""Step 4: the paper's comparison of methods, as a heat map beside its Table 3."""

import csv
from collections.abc import Callable
from functools import cache

import numpy as np

from ...engine.grid import Array
from ...folders import ASSETS
from ...studies.calibration import FOR_RATINGS, MODELS
from ...studies.comparison import ESTIMATORS, RANDOM_ITEMS, RULES, Cell, paper_design
from ...ui.inputs import Inputs
from ...ui.scene import Figure, Scene, Shaded, Table
from ...ui.words import count, number, percent, plain, strong, tenths
from ..code import script
from ..titles import RULE_TITLES
from . import words
from .cautions import too_few
from .data_settings import SIMULATED
from .origin import Origin, dataset, reading
from .results import MOST_COMPARED, comparison, typical_answers
from .settings import MEASURES, LabSettings

WRITERS: dict[str, Callable[[float], str]] = {"length": tenths, "agreement": percent}
# The gap that runs from the lightest shade to the darkest, at least: a small one must look small.
WIDE_GAP = {"correlation": 0.2, "rmse": 0.3, "bias": 0.3, "length": 15}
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
    data, write = dataset(origin), WRITERS.get(measure, number)
    balanced = bool(data.content)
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
    elif cells[0].model not in FOR_RATINGS:
        halves.append(
            np.array([float(papers_table()[it.model, it.estimator, it.rule][measure]) for it in cells])
        )
        groups.append(("The paper’s Table 3", len(RULES)))
        notes.append(PAPER_NOTE)
    notes += [note for note in study.notes if "converge" in note]
    if without := max(cell.summary.no_estimate for cell in cells):
        notes.append(
            f"People with no estimate (at most {without:,} in a cell) count at the end of the grid, ±6."
        )

    baselines = np.array([words.without_a_test(cell.summary)[1] for cell in cells])
    shaded = [
        [Shaded(write(it), shade) for it, shade in zip(half, _shades(half, measure, baselines), strict=True)]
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
    figures = [
        Figure(f"Best ({name(best)})", write(ours[best])),
        Figure(f"Worst ({name(worst)})", write(ours[worst])),
    ]
    named = words.RMSE if measure == "rmse" else MEASURES[measure].lower()
    sentence = f"changing only the rule moves the {named} by at most {strong(write(by_rule))}"
    shading = "darker is better"
    if measure == "agreement":
        way, _ = words.without_a_test(first.summary)
        baseline = " to ".join(dict.fromkeys(map(percent, (baselines.min(), baselines.max()))))
        figures.append(Figure(way.capitalize(), baseline))
        beating = strong(f"{(ours > baselines + 0.01).sum()} of {len(cells)}")
        sentence = f"{beating} combinations beat {way}, with no test, by more than a point"
        shading = f"darker is further above {way}"
    else:
        figures.append(Figure("Largest gap between rules", write(by_rule)))
    if origin.bank and settings.data != SIMULATED:
        sentence += f"; {strong('the bank’s parameters are not used')}, as this step fits each model itself"
    scene = Scene(
        f"For {count(first.summary.n, 'person', 'people')}, {sentence}.",
        figures=figures,
        tables=[
            Table(
                f"{MEASURES[measure]}: {shading}",
                ["Model, final score", *(rule.upper() for rule in RULES * len(halves))],
                rows,
                groups=groups,
            )
        ],
        notes=list(filter(None, [data.on_offer if first.summary.n == len(data.ids) else "", *notes])),
        downloads={"Every figure for every cell": study.table},
        code=script(
            reading(origin),
            "able = posthoc.well_answered(data.responses)",
            f"tested = posthoc.sample(able, {MOST_COMPARED}, seed={settings.seed})",
            f"design = {paper_design(settings.pass_mark, settings.level, settings.cap, balanced)}",
            "study = catlab.compare(",
            f"    data.responses, design, content=data.content, among=tested, seed={settings.seed}",
            ")",
            "",
            "for cell in study.cells:",
            f'    print(cell.model, cell.estimator, cell.rule, f"{{cell.summary.{measure}.value:{form}}}")',
        ),
    )
    return too_few(scene, len(data.ids), typical_answers(origin))


def _shades(values: Array, measure: str, baselines: Array) -> Array:
    """From 0 to 1. Agreement is shaded by how much it gains, of what could be gained over having no test."""
    if measure == "agreement":
        return np.clip((values - baselines) / np.maximum(1 - baselines, 0.1), 0, 1)
    good = _merit(values, measure)
    return 1 - (good.max() - good) / max(np.ptp(good), WIDE_GAP[measure])


def _merit(values: Array, measure: str) -> Array:
    return np.nan_to_num(values if measure in ("correlation", "agreement") else -abs(values))


def _row_name(cell: Cell) -> str:
    return f"{MODELS[cell.model]}, {cell.estimator.upper()}"
