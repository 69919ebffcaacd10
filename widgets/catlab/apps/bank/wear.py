"""What happens when the most-seen items wear out?"""

import numpy as np

from ...engine.bank import Bank
from ...engine.checks import InputError
from ...engine.grid import Array
from ...engine.summaries import exposure, summarize
from ...studies import lesson
from ...studies.wear import Wear
from ...ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    NOW,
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
from ...ui.words import count, number, percent, strong
from .. import terms
from ..axes import on_scale, scale_axis
from ..code import script
from ..items import item_tips
from ..sources import BankSource
from .results import WEARING, bank_code, chosen_bank, wearing_design, worn
from .settings import BankSettings

BANDS = np.arange(-4, 5) / 2  # their middles; the two at the ends take everyone beyond


def wear_scene(it: BankSettings, source: BankSource) -> Scene:
    bank = chosen_bank(source, lesson.EXPOSURE_ITEMS)
    items, drift = min(it.worn, len(bank) - 1), it.drift if it.change == "drift" else None
    here = plain = worn(source, 1.0, items, drift, it.retire, it.seed)
    ceiling, notes = 1.0, []
    try:
        here, ceiling = worn(source, it.ceiling, items, drift, it.retire, it.seed), it.ceiling
    except InputError as impossible:
        notes.append(f"{impossible} These tests have no ceiling.")
    studies = {"No ceiling": (plain, COMPARED)} if ceiling < 1 else {}
    studies[f"Ceiling of {ceiling:.0%}" if ceiling < 1 else "No ceiling"] = here, DESIGN
    rmse = [summarize(result, here.theta).rmse.value for result in (here.before, here.after)]
    return Scene(
        _sentence(it, here),
        [_items(it, bank, here), _rises(studies)],
        notes=notes,
        figures=[
            *(
                Figure(
                    "Scores rise by" if len(studies) == 1 else f"Rise, {name.lower()}",
                    number(study.rise),
                    color,
                )
                for name, (study, color) in reversed(studies.items())
            ),
            Figure(f"Real error ({terms.RMSE})", " → ".join(map(number, rmse))),
            Figure(
                f"Reported {terms.UNCERTAINTY}",
                " → ".join(number(r.se.mean()) for r in (here.before, here.after)),
            ),
        ],
        source=f"{WEARING:,} N(0, 1) people, {count(int(here.before.length.max()), 'item')} each",
        downloads={"Scores before and after": here.table},
        code=script(
            bank_code(source, lesson.EXPOSURE_ITEMS),
            f"theta = catlab.simulate_people({WEARING}, seed={it.seed})",
            f"for design in {list(map(wearing_design, dict.fromkeys([1.0, ceiling])))}:",
            f"    study = catlab.wear(bank, {items}, theta, design, drift={drift}, retire={it.retire}, seed={it.seed})",
            '    print(f"Scores rise by {study.rise:.2f}")',
            "for result in (study.before, study.after):",
            "    summary = catlab.summarize(result, theta)",
            '    print(f"RMSE {summary.rmse.value:.2f}, reported {summary.se.value:.2f}")',
        ),
        limits={"worn": len(bank) - 1},
    )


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
    what = (
        f"{number(it.drift, 1)} easier than the test believes"
        if it.change == "drift"
        else "known to everyone"
    )
    return f"With {which} {what}, {strong(percent(share))} of all answers are tainted."


def _items(it: BankSettings, bank: Bank, study: Wear) -> Picture:
    is_worn, rates = np.isin(np.arange(len(bank)), study.items), exposure(study.before).rates
    if it.retire:
        rates = np.zeros(len(bank))
        rates[~is_worn] = exposure(study.after).rates
    size = 3 + 12 * abs(bank.a) / max(abs(bank.a).max(), 1e-9) * min(1, (150 / len(bank)) ** 0.5)

    def dots(which: Array, color: str, label: str, marker: str) -> Dots:
        items = np.flatnonzero(which)
        tip = item_tips(bank, items, lambda item: f"Seen by {percent(rates[item])}.")
        x = on_scale(bank.location[items])
        return Dots(x, 100 * rates[items], color, label, size[items], marker, 0.6, ids=items, tip=tip)

    state = "Retired" if it.retire else "Leaked" if it.change == "leak" else "Drifted"
    marks: list[Mark] = [
        Rule(TRUTH, "Ceiling", y=100 * it.ceiling),
        dots(~is_worn, BACKGROUND, "Sound; larger is steeper", "circle"),
        dots(is_worn, NOW, state, "square"),
    ]
    return Picture(
        "People who see the item (%)" if it.retire else "People who saw the item when new (%)",
        scale_axis(bank.location, "Difficulty"),
        Axis(-5, 107),
        marks,
        f"Each item by its difficulty and the share who see it. {state}: {count(len(study.items), 'item')}.",
        handles=[
            Handle("Exposure ceiling", y=100 * it.ceiling, up="ceiling", at=lambda _, y: {"ceiling": y / 100})
        ],
    )


def _rises(studies: dict[str, tuple[Wear, str]]) -> Picture:
    lines = [
        Line(BANDS, _rise_by_theta(study), color, name, "solid" if color == DESIGN else "dashed")
        for name, (study, color) in studies.items()
    ]
    rises = np.array([line.y for line in lines])
    top = stepped(rises, 0.5, 1, 2, 3, 4)
    return Picture(
        "Rise in the score",
        Axis(-2.2, 2.2, "True θ"),
        Axis(min(-0.15 * top, 1.1 * rises.min()), 1.03 * top),
        [Rule(BACKGROUND, y=0, dash="solid", width=1), *lines],
        f"Scores rise by {number(rises[-1, 0])} at the bottom of the scale, and by {number(rises[-1, -1])} at the top.",
    )


def _rise_by_theta(study: Wear) -> Array:
    band = abs(study.theta[:, None] - BANDS).argmin(axis=1)
    return np.bincount(band, study.after.theta - study.before.theta) / np.bincount(band)
