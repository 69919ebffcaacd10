"""Content balancing and exposure control: each narrows the items that a respondent may be given next."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from .bank import Bank
from .checks import InputError, check_between, check_count
from .grid import Array, row_max
from .state import Tests
from .streams import Stream

TIE = 1e-12


def best(merit: Array) -> Array:
    """Each row's highest column. Values equal but for rounding are ties, and go to the lower index."""
    top = row_max(merit)
    return (merit >= top - TIE * abs(top)).argmax(axis=1)


def _unless_empty(narrowed: Array, fallback: Array) -> Array:
    empty = ~narrowed.any(axis=1)
    narrowed[empty] = fallback[empty]
    return narrowed


@dataclass(frozen=True)
class Balance:
    """Next, the content area that is most items short of its share (Kingsbury & Zara, 1989).

    `shares` maps areas to weights, which are scaled to sum to 1. By default they are the bank's own.
    """

    shares: Mapping[str, float] | tuple[tuple[str, float], ...] = ()

    def __post_init__(self) -> None:
        shares = {str(area): share for area, share in dict(self.shares).items()}
        if shares and not (min(shares.values()) >= 0 and 0 < sum(shares.values()) < np.inf):
            raise InputError(f"Content shares must be 0 or more, and not all 0, but they are {shares}.")
        object.__setattr__(self, "shares", tuple(sorted(shares.items())))

    def targets(self, bank: Bank) -> Array:
        """The share of the test that each of the bank's areas should get."""
        if not bank.areas:
            raise InputError("Content balancing needs a bank whose items have content areas.")
        shares = dict(self.shares)
        if shares and set(shares) != set(bank.areas):
            raise InputError(
                f"The shares are for {', '.join(shares)}, but the bank's areas are {', '.join(bank.areas)}."
            )
        weights = np.array([shares[area] for area in bank.areas]) if shares else np.bincount(bank.area_of)
        return weights / weights.sum()

    def narrow(self, tests: Tests, allowed: Array) -> Array:
        targets, area_of = self.targets(tests.bank), tests.bank.area_of
        cells = area_of[tests.items] + len(targets) * np.arange(len(tests))[:, None]
        given = np.bincount(cells.ravel(), minlength=len(tests) * len(targets)).reshape(len(tests), -1)
        short = np.where(targets > 0, targets * (tests.step + 1) - given, -len(area_of) - 1.0)
        by_area = np.argsort(area_of)
        starts = np.searchsorted(area_of[by_area], np.arange(len(targets)))
        short[~np.logical_or.reduceat(allowed[:, by_area], starts, axis=1)] = -np.inf
        return allowed & (area_of == best(short.round(9))[:, None])


@dataclass(frozen=True)
class Strata:
    """a-stratification: equal groups of items by slope, used in equal stages (Chang & Ying, 1999)."""

    count: int = 4
    steepest_first: bool = False

    def __post_init__(self) -> None:
        check_count("The number of strata", self.count)

    def narrow(self, tests: Tests, allowed: Array, max_items: int) -> Array:
        size = len(tests.bank)
        slopes = -abs(tests.bank.a) if self.steepest_first else abs(tests.bank.a)
        stratum = np.argsort(np.argsort(slopes, kind="stable")) * self.count // size
        stage = tests.step * self.count // min(max_items, size)
        return _unless_empty(allowed & (stratum == stage), allowed)


@dataclass(frozen=True)
class Randomesque:
    """One of the `top` best items, at random (Kingsbury & Zara, 1989)."""

    top: int = 5

    def __post_init__(self) -> None:
        check_count("top", self.top)

    def pick(self, tests: Tests, merit: Array) -> Array:
        candidates = np.minimum((merit > -np.inf).sum(axis=1), self.top)
        rank = (tests.luck(Stream.PICKS)[:, tests.step] * candidates).astype(int)
        for better in range(rank.max()):
            passing_over = np.flatnonzero(rank > better)
            merit[passing_over, best(merit[passing_over])] = -np.inf
        return best(merit)


@dataclass(frozen=True)
class SympsonHetter:
    """Each item is open to each respondent only with some probability (Hetter & Sympson, 1997).

    `run` tunes the probabilities so that no item is seen by more than `ceiling` of a N(0, 1) population.
    """

    ceiling: float = 0.25
    probabilities: tuple[float, ...] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.ceiling != 1:
            check_between("ceiling", self.ceiling, 0, 1)

    def pick(self, tests: Tests, merit: Array) -> Array:
        probabilities = np.array(self.probabilities)
        open_merit = np.where(tests.luck(Stream.LOTTERY) < probabilities, merit, -np.inf)
        items = best(open_merit)
        # With every item closed, the one least held back does least harm to the ceiling.
        closed = open_merit[np.arange(len(tests)), items] == -np.inf
        items[closed] = np.where(merit[closed] > -np.inf, probabilities, -1).argmax(axis=1)
        return items
