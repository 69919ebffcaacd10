"""What does a small calibration cost?"""

from dataclasses import replace

import numpy as np

from ...engine.checks import InputError
from ...engine.grid import Array
from ...studies.calibration import FEWEST_ITEMS
from ...studies.calibration_error import Recalibration
from ...studies.summaries import exposure
from ...ui.jobs import in_parts, so_far
from ...ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    Handle,
    Picture,
    Rule,
)
from ...ui.scene import Figure, Scene
from ...ui.words import number, percent, strong
from .. import terms
from ..code import script
from ..columns import summary_columns
from ..sources import BankSource
from . import pictures
from .results import TESTED, bank_code, calibrated, chosen_bank
from .settings import BankSettings


def calibration_scene(it: BankSettings, source: BankSource) -> Scene:
    if len(chosen_bank(source)) < FEWEST_ITEMS:
        return Scene(f"A bank of fewer than {FEWEST_ITEMS} items cannot be calibrated.", source="nobody yet")
    by_size = {it.calibrators: calibrated(source, it.calibrators, it.length, it.seed)}
    for size in in_parts("Calibrating on other numbers of people", pictures.SIZES):
        so_far(lambda: _scene(it, source, by_size))
        try:
            by_size[size] = calibrated(source, size, it.length, it.seed)
        except InputError:  # too few people for three items' answers to vary
            continue
    return _scene(it, source, by_size)


def _scene(it: BankSettings, source: BankSource, by_size: dict[int, Recalibration]) -> Scene:
    here, by_size = by_size[it.calibrators], dict(sorted(by_size.items()))
    summaries = [each.summary for each in by_size.values()]
    return Scene(
        _sentence(here),
        [pictures.estimated_slopes(here), _sizes_picture(it, by_size)],
        notes=[
            "This is one calibration. The fewer the people, the more another would differ: try New sample."
        ],
        figures=[
            Figure(f"Reported {terms.UNCERTAINTY}", number(here.summary.se.value), COMPARED),
            Figure(f"Real error ({terms.RMSE})", number(here.summary.rmse.value), DESIGN),
            Figure(f"{terms.INTERVAL('95% intervals')} that hold θ", percent(here.summary.coverage.value)),
        ],
        source=f"N(0, 1) people, of whom {TESTED:,} are tested",
        downloads={
            "True and estimated items": here.table,
            "Summary by calibration size": lambda: {
                "calibrators": list(by_size),
                **summary_columns(summaries, "se", "rmse", "coverage"),
            },
        },
        code=script(
            bank_code(source),
            f"theta = catlab.simulate_people({TESTED}, seed={it.seed})",
            f"design = Design(max_items={it.length})",
            "studies = {",
            f"    size: catlab.calibration_error(bank, size, theta, design, seed={it.seed})",
            f"    for size in {list(by_size)}",
            "}",
            f"study = studies[{it.calibrators}]",
            "se, rmse, coverage = study.summary.se, study.summary.rmse, study.summary.coverage",
            'print(f"Reported {se.value:.2f}, real {rmse.value:.2f}, coverage {coverage.value:.0%}")',
            "plot.show(plot.estimated_slopes(study), plot.calibration_sizes(studies))",
        ),
    )


def _sentence(study: Recalibration) -> str:
    def error(weights: Array) -> str:
        excess = abs(study.result.bank.a) @ weights / max(abs(study.truth.a) @ weights, 1e-9) - 1
        if abs(excess) <= 0.005:
            return strong("about right")
        return f"{strong(f'{abs(excess):.0%}')} too {'high' if excess > 0 else 'low'}"

    return (
        f"Calibration puts the {terms.SLOPE('slopes')} {error(np.ones(len(study.truth)))} across the bank, "
        f"and {error(exposure(study.result).rates)} among the items that tests choose."
    )


def _sizes_picture(it: BankSettings, by_size: dict[int, Recalibration]) -> Picture:
    picture, here = pictures.calibration_sizes(by_size, it.calibrators), np.log(it.calibrators)
    handle = Handle(
        "People calibrated on",
        x=here,
        across="calibrators",
        at=lambda x, _: {"calibrators": np.exp(min(x, 9))},
    )
    return replace(picture, marks=[Rule(BACKGROUND, x=here, dash="dotted"), *picture.marks], handles=[handle])
