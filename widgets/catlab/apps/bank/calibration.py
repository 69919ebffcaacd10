"""What does a small calibration cost?"""

import numpy as np

from ...engine.checks import InputError
from ...ui.jobs import in_parts, so_far
from ...ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    TRUTH,
    Axis,
    Dots,
    Handle,
    Line,
    Mark,
    Picture,
    Rule,
    stepped,
)
from ...ui.scene import Figure, Scene
from ...ui.words import number, percent, strong
from .. import terms
from ..code import script
from ..columns import measures, summary_columns
from ..items import item_tips
from ..sources import BankSource
from .results import TESTED, Calibrated, bank_code, calibrated
from .settings import BankSettings

SIZES = (50, 100, 200, 500, 1000, 2000)
OFTEN = 0.2  # of people


def calibration_scene(it: BankSettings, source: BankSource) -> Scene:
    here = calibrated(source, it.calibrators, it.length, it.seed)
    by_size = {it.calibrators: here}
    for size in in_parts("Calibrating on other numbers of people", SIZES):
        so_far(lambda: _scene(it, source, by_size))
        try:
            by_size[size] = calibrated(source, size, it.length, it.seed)
        except InputError:  # too few people for three items' answers to vary
            continue
    return _scene(it, source, by_size)


def _scene(it: BankSettings, source: BankSource, by_size: dict[int, Calibrated]) -> Scene:
    here, by_size = by_size[it.calibrators], dict(sorted(by_size.items()))
    summaries = [each.summary for each in by_size.values()]
    return Scene(
        f"Calibration puts the {terms.SLOPE('slopes')} {_error(here, np.ones(len(here.rates)))} across the bank, "
        f"and {_error(here, here.rates)} among the items that tests choose.",
        [_slopes(here), _honesty(it, by_size)],
        notes=[
            "This is one calibration. With few people another can differ by several points: try New sample."
        ],
        figures=[
            Figure(f"Reported {terms.UNCERTAINTY}", number(here.summary.se.value), COMPARED),
            Figure(f"Real error ({terms.RMSE})", number(here.summary.rmse.value), DESIGN),
            Figure(f"{terms.INTERVAL('95% intervals')} that hold θ", percent(here.summary.coverage.value)),
        ],
        source=f"calibrated on {it.calibrators:,} people and tested on {TESTED:,} others, all N(0, 1)",
        downloads={
            "True and estimated items": lambda: {
                "item": here.truth.names,
                "true_a": here.truth.a,
                "estimated_a": here.estimated.a,
                "true_b": here.truth.location,
                "estimated_b": here.estimated.location,
                "exposure": here.rates,
            },
            "Summary by calibration size": lambda: {
                "calibrators": list(by_size),
                **summary_columns(summaries, "se", "rmse", "coverage"),
            },
        },
        code=script(
            bank_code(source),
            f"theta = catlab.simulate_people({TESTED}, seed={it.seed})",
            f"design = Design(max_items={it.length})",
            f"study = catlab.calibration_error(bank, {it.calibrators}, theta, design, seed={it.seed})",
            "se, rmse, coverage = study.summary.se, study.summary.rmse, study.summary.coverage",
            'print(f"Reported {se.value:.2f}, real {rmse.value:.2f}, coverage {coverage.value:.0%}")',
        ),
    )


def _error(it: Calibrated, weights: np.ndarray) -> str:
    excess = abs(it.estimated.a) @ weights / max(abs(it.truth.a) @ weights, 1e-9) - 1
    if abs(excess) <= 0.005:
        return strong("about right")
    return f"{strong(f'{abs(excess):.0%}')} too {'high' if excess > 0 else 'low'}"


def _slopes(it: Calibrated) -> Picture:
    true, estimated = abs(it.truth.a), abs(it.estimated.a)
    right = stepped(true, 3, 4, 5, 6)
    top = stepped(estimated.clip(max=2 * right), right, 1.5 * right, 2 * right)
    size = (5 + 13 * np.sqrt(it.rates)) * min(1, (150 / len(true)) ** 0.25)

    def dots(which: np.ndarray, color: str, label: str, alpha: float) -> Dots:
        items = np.flatnonzero(which)
        tip = item_tips(
            it.truth,
            items,
            lambda k: f"Estimated slope {number(it.estimated.a[k])}. Seen by {percent(it.rates[k])}.",
        )
        y = estimated[items].clip(max=top)
        return Dots(true[items], y, color, label, size[items], alpha=alpha, ids=items, tip=tip)

    often = it.rates > OFTEN
    return Picture(
        "Estimated slope" + (f" (above {top:g} at the edge)" if estimated.max() > top else ""),
        Axis(0, 1.03 * right, "True slope"),
        Axis(0, 1.05 * top),
        [
            Line([0, right], [0, right], TRUTH, "Equal", "dashed", 1.75),
            dots(~often, BACKGROUND, "Other items", 0),
            dots(often, DESIGN, f"Given to over {OFTEN:.0%} of people", 0.55),
        ],
        f"Of the {often.sum()} items that are given most, {(often & (estimated > true)).sum()} have a slope that "
        "was overestimated.",
    )


def _honesty(it: BankSettings, by_size: dict[int, Calibrated]) -> Picture:
    x, here = np.log(list(by_size)), np.log(it.calibrators)
    reported, real = (
        measures([each.summary for each in by_size.values()], name)[0] for name in ("se", "rmse")
    )
    marks: list[Mark] = [Rule(BACKGROUND, x=here, dash="dotted")]
    for values, color, label, dash in [
        (real, DESIGN, "Real (RMSE)", "solid"),
        (reported, COMPARED, "Reported", "dashed"),
    ]:
        marks += [Line(x, values, color, label, dash), Dots([here], values[x == here], color, size=11)]
    ticks = {float(np.log(size)): f"{size:,}" for size in SIZES}
    return Picture(
        "Error of the estimates",
        Axis(min(ticks) - 0.2, max(ticks) + 0.25, "People in the calibration", ticks),
        Axis(0, stepped([real, reported], 0.3, 0.45, 0.6, 0.9)),
        marks,
        "Reported and real error: "
        + "; ".join(
            f"{a:.2f} and {b:.2f} with {n:,} people" for a, b, n in zip(reported, real, by_size, strict=True)
        ),
        handles=[
            Handle(
                "People in the calibration",
                x=here,
                across="calibrators",
                at=lambda x, _: {"calibrators": np.exp(min(x, 9))},
            )
        ],
    )
