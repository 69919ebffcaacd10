"""Content balancing and exposure control: each narrows the items that a respondent may be given next."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from .bank import Bank
from .checks import InputError, check_between, check_choice, check_count, check_kind
from .grid import Array, Population, Prior
from .state import Tests
from .streams import Stream

BALANCING_RULES = ("shortfall", "catr")


@dataclass(frozen=True)
class Balance:
    """Next, the content area that is most items short of its share (Kingsbury & Zara, 1989).

    `shares` maps areas to weights, which are scaled to sum to 1. By default they are the bank's own.
    `rule="catr"` first serves every area not yet seen, and then compares proportions so far.
    """

    shares: Mapping[str, float] | tuple[tuple[str, float], ...] = ()
    rule: str = "shortfall"

    def __post_init__(self) -> None:
        check_choice("The balancing rule", self.rule, BALANCING_RULES)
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
        targets = self.targets(tests.bank)
        members = tests.bank.area_of == np.arange(len(targets))[:, None]
        given = members.T.take(tests.items.T, axis=0).sum(axis=0)
        short = (targets * (tests.step + 1) - given).round(9)
        if self.rule == "catr":
            short = np.where(given == 0, 2, targets - given / max(tests.step, 1)).round(9)
            order = (np.arange(len(targets)) + tests.step * len(targets)) % len(tests.bank)
            short += 1e-10 * tests.uniforms(Stream.AREAS, order)
        short[:, targets == 0] = -len(tests.bank)
        items_left = np.matmul(allowed, members.T, dtype="f4")
        return allowed & members[np.where(items_left, short, -np.inf).argmax(axis=1)]


@dataclass(frozen=True)
class Strata:
    """a-stratification: equal groups of items by slope, used in equal stages (Chang & Ying, 1999)."""

    count: int = 4
    steepest_first: bool = False

    def __post_init__(self) -> None:
        check_count("The number of strata", self.count)

    def narrow(self, tests: Tests, allowed: Array, length: int) -> Array:
        slopes = -abs(tests.bank.a) if self.steepest_first else abs(tests.bank.a)
        stratum = np.argsort(np.argsort(slopes, kind="stable")) * self.count // len(slopes)
        stage = tests.step * self.count // length
        narrowed = allowed & (stratum == stage)
        return np.where(narrowed.any(axis=1, keepdims=True), narrowed, allowed)


@dataclass(frozen=True)
class Randomesque:
    """One of the `top` best items, at random (Kingsbury & Zara, 1989)."""

    top: int = 5

    def __post_init__(self) -> None:
        check_count("top", self.top)


@dataclass(frozen=True)
class SympsonHetter:
    """Each item is open to each respondent only with some probability (Hetter & Sympson, 1997).

    `run` tunes the probabilities so that no item is seen by more than `ceiling` of the `population`,
    which by default is what the design's prior says.
    """

    ceiling: float = 0.25
    probabilities: tuple[float, ...] | None = field(default=None, repr=False)
    population: Population | None = None

    def __post_init__(self) -> None:
        check_kind("population", self.population, Population, Prior)
        if self.ceiling != 1:
            check_between("ceiling", self.ceiling, 0, 1)

    def narrow(self, tests: Tests, allowed: Array) -> Array:
        if tests.open_items is None:
            tests.open_items = tests.uniforms(Stream.LOTTERY) < np.array(self.probabilities)
        narrowed = allowed & tests.open_items
        # With every item closed, the one least held back does least harm to the ceiling.
        if len(stuck := np.flatnonzero(~narrowed.any(axis=1))):
            narrowed[stuck, np.where(allowed[stuck], np.array(self.probabilities), -1).argmax(axis=1)] = True
        return narrowed
