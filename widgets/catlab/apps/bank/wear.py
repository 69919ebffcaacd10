"""What happens when the most-seen items wear out?"""

from dataclasses import replace

import numpy as np

from ...engine.checks import InputError
from ...studies import lesson
from ...studies.summaries import exposure, summarize
from ...studies.wear import Wear
from ...ui.pictures import (
    COMPARED,
    DESIGN,
    TRUTH,
    Handle,
    Picture,
    Rule,
)
from ...ui.scene import Figure, Scene
from ...ui.words import count, number, percent, strong, term
from .. import terms
from ..code import script
from ..sources import BankSource
from . import pictures
from .results import WEARING, bank_code, chosen_bank, wearing_design, worn
from .settings import BankSettings

SCORES = term("Scores", "The estimates of θ, on a scale where the population’s SD is 1.")
TIED = "Many items tie at a ceiling, so which of them are seen most is luck: try New sample."


def wear_scene(it: BankSettings, source: BankSource) -> Scene:
    most = len(chosen_bank(source, lesson.EXPOSURE_ITEMS)) - 1
    items, drift = min(it.worn, most), it.drift if it.change == "drift" else None
    by_ceiling, notes = {1.0: worn(source, 1.0, items, drift, it.retire, it.seed)}, []
    if it.ceiling < 1:
        try:
            by_ceiling[it.ceiling] = worn(source, it.ceiling, items, drift, it.retire, it.seed)
            notes.append(TIED)
        except InputError as impossible:
            notes.append(f"{impossible} These tests have no ceiling.")
    studies = list(by_ceiling.values())
    here = studies[-1]
    if len(here.after.bank) < here.before.length.max():
        notes.append(f"The bank is down to {count(len(here.after.bank), 'item')}, so tests are now shorter.")
    return Scene(
        _sentence(it, here),
        [_items_picture(it, here), pictures.rises(studies)],
        notes=notes,
        figures=_figures(*reversed(studies)),
        source=f"{WEARING:,} N(0, 1) people, {count(int(here.before.length.max()), 'item')} each",
        downloads={"Scores before and after": here.table},
        code=_code(it, source, list(by_ceiling), items, drift),
        limits={"worn": most},
    )


def _figures(study: Wear, without_ceiling: Wear | None = None) -> list[Figure]:
    both = [summarize(result, study.theta) for result in (study.before, study.after)]
    return [
        Figure(f"{SCORES} rise by", number(study.rise), DESIGN),
        *([Figure("With no ceiling", number(without_ceiling.rise), COMPARED)] if without_ceiling else []),
        Figure(f"Real error ({terms.RMSE})", " → ".join(number(each.rmse.value) for each in both)),
        Figure(f"Reported {terms.UNCERTAINTY}", " → ".join(number(each.se.value) for each in both)),
    ]


def _sentence(it: BankSettings, study: Wear) -> str:
    if not len(study.items):
        return "No item has worn out yet."
    which = "the most-seen item" if len(study.items) == 1 else f"the {len(study.items)} most-seen items"
    if it.retire:
        return (
            f"With {which} retired, others take over the work: the next in line is seen by "
            f"{strong(percent(exposure(study.after).most_seen))} of people."
        )
    share = np.isin(study.after.items, study.items).sum() / study.after.length.sum()
    drifted = f"{number(it.drift, 1)} easier than the test believes"
    known = "known to everyone" if study.before.bank.is_binary else "always given the highest answer"
    what = drifted if it.change == "drift" else known
    return f"With {which} {what}, {strong(percent(share))} of all answers are tainted."


def _items_picture(it: BankSettings, study: Wear) -> Picture:
    picture = pictures.worn_items(study)
    handle = Handle(
        "Exposure ceiling", y=100 * it.ceiling, up="ceiling", at=lambda _, y: {"ceiling": y / 100}
    )
    label = (
        "Ceiling"
        if study.before.design.exposure
        else "Ceiling: off"
        if it.ceiling == 1
        else "Ceiling: too low"
    )
    return replace(picture, marks=[Rule(TRUTH, label, y=100 * it.ceiling), *picture.marks], handles=[handle])


def _code(
    it: BankSettings, source: BankSource, ceilings: list[float], items: int, drift: float | None
) -> str:
    how = (f", drift={drift}" if drift else "") + (", retire=True" if it.retire else "")
    return script(
        bank_code(source, lesson.EXPOSURE_ITEMS),
        f"theta = catlab.simulate_people({WEARING}, seed={it.seed})",
        f"designs = {[wearing_design(ceiling) for ceiling in ceilings]}",
        f"studies = [catlab.wear(bank, {items}, theta, design{how}, seed={it.seed}) for design in designs]",
        "",
        "for study in studies:",
        '    print(f"Scores rise by {study.rise:.2f}")',
        "for result in (study.before, study.after):",
        "    summary = catlab.summarize(result, theta)",
        '    print(f"RMSE {summary.rmse.value:.2f}, reported {summary.se.value:.2f}")',
        "plot.show(plot.worn_items(study), plot.score_rise(*studies))",
    )
