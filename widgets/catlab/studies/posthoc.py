"""Post-hoc CATs: who is held out to take them, the lesson's designs, and where a bank runs thin."""

import numpy as np

from ..engine.constraints import Randomesque
from ..engine.design import Design
from ..engine.grid import Array
from ..engine.result import Result
from ..engine.stopping import SPRT
from ..engine.streams import Stream, generator
from ..engine.summaries import Summary

TARGET_SE, CAP = 0.3, 100
NEARLY_ALL = 0.85
BAND_EDGES = (-1.0, 0.0, 1.0, 2.0)
BAND_NAMES = ("up to −1", "−1 to 0", "0 to 1", "1 to 2", "above 2")

LESSON_DESIGNS = {
    "random20": Design(max_items=20, select="random"),
    "info20": Design(max_items=20),
    "info40": Design(max_items=40),
    "target": Design(max_items=CAP, target_se=TARGET_SE),
    "target_top5": Design(max_items=CAP, target_se=TARGET_SE, exposure=Randomesque(5)),
}


def designs(cut: float) -> dict[str, Design]:
    """The lesson's five, a fixed form, and pass/fail at the cut."""
    return {
        **LESSON_DESIGNS,
        "form": Design(max_items=20, select="fixed_form"),
        "sprt": Design(max_items=CAP, select="at_cut", classify=SPRT(cut)),
    }


def hold_out(responses: Array, most: int, share: float = 0.5, seed: int = 0) -> Array:
    """A mask of people to take the CAT: at most `most`, and at most `share` of those who can.

    Only those who answered nearly as much as anyone can. For the rest, a CAT would have little choice.
    """
    answered = (~np.isnan(responses)).sum(axis=1)
    able = np.flatnonzero(answered >= NEARLY_ALL * answered.max())
    chosen = generator(seed, Stream.PEOPLE).permutation(able)[: max(min(most, int(share * len(able))), 1)]
    return np.isin(np.arange(len(responses)), chosen)


def share_reaching(result: Result, target: float = TARGET_SE) -> float:
    return float((result.se <= target).mean())


def costs(bands: list[Summary]) -> dict[int, float]:
    """Items spent for each unit of precision gained, in each band with enough people to tell.

    Length alone would not do: on a small bank, everyone is given all of it.
    """
    return {
        place: band.length.value / max(1 / band.se.value**2 - 1, 1e-9)
        for place, band in enumerate(bands)
        if band.n >= 3 and band.length.value
    }


def thin_end(bands: list[Summary]) -> str | None:
    """The end where precision costs over 1.5 times what it does in the best band: top, bottom or both."""
    cost = list(costs(bands).values())
    if len(cost) < 2:
        return None
    bottom, top = (end > 1.5 * min(cost) for end in (cost[0], cost[-1]))
    if bottom and top and max(cost[0], cost[-1]) < 2 * min(cost[0], cost[-1]):
        return "both"
    return ("top" if cost[-1] > cost[0] else "bottom") if bottom or top else None
