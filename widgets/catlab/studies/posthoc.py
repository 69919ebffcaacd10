"""Post-hoc CATs: who takes them, designs that suit a bank, the cut, and where the bank runs thin."""

import numpy as np

from ..engine.bank import Bank
from ..engine.constraints import Randomesque
from ..engine.design import Design
from ..engine.grid import Array
from ..engine.result import Result
from ..engine.state import Tests
from ..engine.stopping import SPRT
from ..engine.streams import Stream, generator
from .summaries import Summary

TARGET_SE, CAP = 0.3, 100
NEARLY_ALL = 0.85
SHORT_TESTS = (20, 10, 4, 2)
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
    """The lesson's five and their shorter kin, fixed forms, the rule that PROMIS uses, and pass/fail."""
    return {
        **{f"random{short}": Design(max_items=short, select="random") for short in SHORT_TESTS},
        **{f"info{length}": Design(max_items=length) for length in (2, 4, 8, 10, 20, 40)},
        **LESSON_DESIGNS,
        "target_4_12": Design(max_items=12, min_items=4, target_se=TARGET_SE),
        **{_form(short): Design(max_items=short, select="fixed_form") for short in SHORT_TESTS},
        "sprt": Design(max_items=CAP, select="at_cut", classify=SPRT(cut)),
    }


def suited_to(bank: Bank, on_offer: float | None = None) -> list[str]:
    """The names of the `designs` worth trying, when a typical person can be given `on_offer` of the items.

    The longest fixed test leaves a third of them unused. Ratings get short tests, and no pass or fail.

    >>> suited_to(Bank(b=[[-1, 0, 1]] * 28))
    ['random4', 'info4', 'info8', 'target', 'target_4_12', 'form4']
    """
    rated, items = np.median(bank.categories) > 2, on_offer or len(bank)
    short = next((n for n in SHORT_TESTS if 3 * n <= items and not (rated and n > 4)), SHORT_TESTS[-1])
    fixed = [f"random{short}", f"info{short}", *([f"info{2 * short}"] if 2 * short < items else [])]
    if rated:
        return [*fixed, "target", *(["target_4_12"] if items > 12 else []), _form(short)]
    return [*fixed, "target", "target_top5", _form(short), "sprt"]


def _form(length: int) -> str:
    return "form" if length == 20 else f"form{length}"


def well_answered(responses: Array) -> Array:
    """A mask of those who answered at least half as many items as the fullest rows hold.

    The fullest are the top 100, or the top half of a smaller group, so that one long row sets no standard.
    """
    answered = (~np.isnan(responses)).sum(axis=1)
    ranked = np.sort(answered[answered > 0])[::-1]
    return 2 * answered >= ranked[min(len(ranked) // 2, 99)]


def sample(able: Array, most: int, seed: int = 0) -> Array:
    """A mask of at most `most` of the people in the mask `able`, drawn at random."""
    chosen = generator(seed, Stream.PEOPLE).permutation(np.flatnonzero(able))[:most]
    return np.isin(np.arange(len(able)), chosen)


def hold_out(responses: Array, most: int, share: float = 0.5, seed: int = 0) -> Array:
    """A mask of people to take the CAT: at most `most`, and at most `share` of those who can.

    Only those who answered nearly as much as anyone can. For the rest, a CAT would have little choice.
    """
    answered = (~np.isnan(responses)).sum(axis=1)
    able = answered >= NEARLY_ALL * answered.max()
    return sample(able, max(min(most, int(share * able.sum())), 1), seed)


def cut_at(scores: Array, percentile: float) -> tuple[float, int]:
    """A cut at this percentile, and how many people tie there if it had to be moved off them.

    On a tie, rounding alone would decide who passes. The cut then goes halfway to the next score.

    >>> cut_at(np.array([-2, -2, -2, -1, 0, 1]), 10)
    (-1.5, 3)
    """
    cut = float(np.percentile(scores, percentile))
    tied, apart = int((abs(scores - cut) < 1e-3).sum()), scores[abs(scores - cut) > 0.05]
    if tied < max(3, 0.02 * len(scores)) or not len(apart):
        return round(cut, 3), 0
    beside = apart[apart > cut].min() if apart.max() > cut else apart.max()
    return round(float(cut + beside) / 2, 3), tied


def log_ratios(bank: Bank, rule: SPRT, items: Array, answers: Array) -> Array:
    """The log of the ratio that the SPRT watches, before any of these answers and after each."""
    each_alone = Tests(bank, items[:, None], answers[:, None])
    return np.append(0, rule.log_ratio(each_alone).cumsum())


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
