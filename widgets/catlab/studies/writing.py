"""A writing order: which items a bank needs next, and what they would do to its tests."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import count as counting
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.checks import InputError, check_between, check_count
from ..engine.constraints import Balance
from ..engine.design import Design
from ..engine.grid import Array
from ..engine.result import Result
from ..engine.running import Progress, portion, run
from ..engine.simulation import answers_from, simulate_responses
from ..engine.streams import Stream, generator
from .placement import best_places
from .report import Report
from .upkeep import for_changed_bank, joined, people_at

MOST_NEW_ITEMS = 500
DIFFICULTIES = np.arange(-40, 41) / 10
FEW_ITEMS = 4  # where so few reach the target, tests are quick enough to place items by trial
TRIALS, TRIAL_PEOPLE, TRIAL_SEED = 40, 2000, 2**61


@dataclass(frozen=True, eq=False, repr=False)
class WritingOrder(Report):
    """New items, and the same simulated people's tests without them and with them.

    Attributes:
        items: the new items. `after.bank` is the old ones followed by these.
        theta: the people's true θs, to summarise `before` and `after` against.
    """

    items: Bank
    theta: Array
    before: Result
    after: Result

    def sentences(self) -> list[str]:
        return [
            f"{when} these {len(self.items)} items, {len(self.theta):,} simulated people's tests have a mean "
            f"length of {result.length.mean():.1f} and a mean SE of {result.se.mean():.3f}."
            for when, result in (("Without", self.before), ("With", self.after))
        ]

    def needed(self) -> "WritingOrder":
        """Without the new items that no test gave, unless that is all of them. The tests stay as they are."""
        given = np.isin(len(self.before.bank) + np.arange(len(self.items)), self.after.items)
        return replace(self, items=self.items.subset(given)) if given.any() else self

    def table(self) -> dict[str, list[object]]:
        """How many items to write at each difficulty, in each content area."""
        areas = self.items.content or [""] * len(self.items)
        rows = sorted(Counter(zip((self.items.location.round(2) + 0).tolist(), areas, strict=True)).items())
        return {
            "difficulty": [difficulty for (difficulty, _), _ in rows],
            **({"content": [area for (_, area), _ in rows]} if self.items.content else {}),
            "slope": [float(self.items.a[0])] * len(rows),
            "items": [number for _, number in rows],
        }


def writing_order(
    bank: Bank,
    count: int = 20,
    theta: ArrayLike | None = None,
    design: Design | None = None,
    *,
    slope: float | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> WritingOrder:
    """The best `count` items to add for people at `theta`, with their tests before and after.

    By default the test is `usual_design(bank)`, and the people are drawn from its prior.

    >>> order = writing_order(Bank(a=1.5, b=np.linspace(-3, 0, 60)), 10)
    >>> bool(order.items.b.min() > 0), bool(order.after.length.mean() < order.before.length.mean())
    (True, True)
    """
    items = best_items(bank, count, theta, design, slope=slope)
    return try_items(bank, items, theta, design, seed=seed, progress=progress)


def best_items(
    bank: Bank,
    count: int = 20,
    theta: ArrayLike | None = None,
    design: Design | None = None,
    *,
    slope: float | None = None,
) -> Bank:
    """The items of `writing_order`, without the tests.

    They shorten a test that stops on a target SE, and make one of fixed length more precise.
    For pass or fail they go to the cut.
    """
    check_count("The number of new items", count)
    if count > MOST_NEW_ITEMS:
        raise InputError(f"A writing order is for at most {MOST_NEW_ITEMS} items, not {count:,}.")
    design = design or usual_design(bank)
    theta, unit = people_at(theta, 0, design.prior, people=100_000), 10 ** np.round(np.log10(design.prior.sd))
    difficulties = unit * (DIFFICULTIES + np.round(np.median(theta) / unit))
    candidates = new_items(bank, difficulties, slope=slope)
    chosen, areas = best_places(bank, candidates, count, theta, design)
    content = [bank.areas[area] for area in areas] if bank.areas else None

    def items_at(places: Array) -> Bank:
        return new_items(bank, difficulties[places], content, slope=slope)

    best_few = np.sort(joined(bank, items_at(chosen)).information(np.median(theta)))[-FEW_ITEMS:]
    if design.target_se and best_few.sum() >= design.target_se**-2:
        chosen = _by_trial(bank, items_at, chosen, theta, replace(design, exposure=None))
    return items_at(chosen)


def _by_trial(
    bank: Bank, items_at: Callable[[Array], Bank], places: Array, theta: Array, design: Design
) -> Array:
    """Move items at random, and keep the moves that shorten real tests.

    A test of a few items is mostly its first, badly aimed steps, which information alone does not foresee.
    """
    people = np.quantile(theta, (np.arange(TRIAL_PEOPLE) + 0.5) / TRIAL_PEOPLE)
    best, luck = (
        try_items(bank, items_at(places), people, design, seed=TRIAL_SEED),
        generator(0, Stream.ORDER),
    )
    for _ in range(min(TRIALS, TRIALS * 100 // len(bank))):  # a large bank's take longer, and gain less
        moved, which = places.copy(), luck.integers(len(places), size=1 + len(places) // 8)
        moved[which] = (moved[which] + luck.integers(-25, 26, len(which))).clip(0, len(DIFFICULTIES) - 1)
        trial = try_items(bank, items_at(moved), people, design, seed=TRIAL_SEED, before=best.before)
        if trial.after.length.sum() < best.after.length.sum():
            best, places = trial, moved
    return places


def new_items(
    bank: Bank,
    difficulties: ArrayLike,
    content: Iterable[object] | None = None,
    *,
    slope: float | None = None,
) -> Bank:
    """Items like the bank's typical one, moved to these difficulties; by default with `typical_slope`.

    Without `content`, they are dealt to the bank's areas in turn.
    """
    difficulties = np.atleast_1d(np.asarray(difficulties, float))
    usual = np.flatnonzero(bank.categories == np.bincount(bank.categories).argmax())
    typical = usual[np.argsort(abs(bank.a[usual]))[len(usual) // 2]]
    slope = typical_slope(bank) if slope is None else slope
    check_between("The new items' slope", slope, 0, np.inf)
    steps = bank.thresholds[typical, : bank.categories[typical] - 1] - bank.location[typical]
    if content is None and bank.areas:
        content = np.resize(bank.areas, len(difficulties))
    taken = set(bank.names)
    names = (name for number in counting(1) if (name := f"new{number}") not in taken)
    return Bank(
        a=slope,
        b=difficulties[:, None] + steps * (-1 if bank.a[typical] < 0 else 1),
        c=bank.c[typical],
        content=content,
        names=islice(names, len(difficulties)),
        model=bank.model[typical],
    )


def try_items(
    bank: Bank,
    items: Bank,
    theta: ArrayLike | None = None,
    design: Design | None = None,
    *,
    seed: int = 0,
    before: Result | None = None,
    progress: Progress | None = None,
) -> WritingOrder:
    """Test the same people, giving the same answers, without these items and with them.

    `before` saves the first run, if an earlier trial on this bank, people, design and seed has it.
    """
    design = design or usual_design(bank)
    theta = people_at(theta, seed, design.prior)
    old = simulate_responses(bank, theta, seed)
    # An item to a row, so that adding one changes nobody's answers to the others.
    luck = generator(seed + 1, Stream.ANSWERS).random((len(items), len(theta))).T
    if before is None:
        before = run(bank, design, old, seed=seed, progress=portion(progress, 0, 2))
    larger = joined(bank, items)
    design = for_changed_bank(design, bank, larger)
    responses = np.hstack([old, answers_from(items, theta, luck)])
    after = run(larger, design, responses, seed=seed, progress=portion(progress, 1, 2))
    return WritingOrder(items, theta, before, after)


def usual_design(bank: Bank) -> Design:
    """To an SE of 0.3 or 60 items, balanced if the bank has content areas."""
    return Design(max_items=60, target_se=0.3, content=Balance() if bank.areas else None)


def typical_slope(bank: Bank) -> float:
    """The upper quartile: new items are piloted, and the flat ones thrown away."""
    return float(f"{np.quantile(abs(bank.a), 0.75):.3g}") or 1.0
