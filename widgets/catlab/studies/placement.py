"""Where new items do a bank most good, worked out from information alone, without giving any test.

A test is pictured as taking the most informative items at the person's θ, best first. A new item joins it
by pushing out a weaker one, which makes every candidate's worth a subtraction.
"""

import numpy as np

from ..engine.bank import Bank
from ..engine.design import Design
from ..engine.grid import Array

LONGEST = 150  # items; what a longer test lacks at this length still counts against it
SHORTFALL = 0.3  # small enough that a shorter mean test comes first, and reaching the target second
TIE_BREAK = 0.1
BANDS = 40  # of θ, into which people are grouped
MISAIM = np.array([-0.5, 0.0, 0.5])  # a test chooses at its estimate, which is about this far from the truth


def best_places(
    bank: Bank, candidates: Bank, count: int, theta: Array, design: Design
) -> tuple[Array, Array]:
    """For each of `count` new items, which candidate to write, and its index in the bank's areas.

    Items are placed one at a time where they save most, and then each is moved if it can now do better.
    """
    # A fixed form takes only items that are among the best at the prior's mean.
    aim = design.prior.mean if design.select == "fixed_form" else theta
    people, edges = np.histogram(design.classify.cut if design.classify else aim, BANDS)
    at = ((edges[:-1] + edges[1:]) / 2)[people > 0]
    weights = people[people > 0] / people.sum()
    old, new = (
        items.information(at[:, None] + MISAIM * design.prior.sd).mean(axis=1) for items in (bank, candidates)
    )
    new = new.T.astype(np.float32)

    length = min(design.max_items or LONGEST, len(bank) + count, LONGEST)
    shares = design.content.targets(bank) if design.content else np.ones(1)
    pool_of = bank.area_of if design.content else np.zeros(len(bank), int)
    pools = [_best_first(old[:, pool_of == pool], length) for pool in range(len(shares))]
    taken = _taken_from_each(shares, length)

    def best_next(others: list[tuple[int, int]]) -> tuple[int, int]:
        ranked = [
            _best_first(np.column_stack([items, *(new[c] for c, p in others if p == pool)]), length)
            for pool, items in enumerate(pools)
        ]
        precision = design.prior.sd**-2 + sum(
            _at_each_step(r.cumsum(axis=1), n, 0) for r, n in zip(ranked, taken, strict=True)
        )
        costs = []
        for items, n in zip(ranked, taken, strict=True):
            gain = np.maximum(new[..., None] - _at_each_step(items, n, np.inf), 0)
            # Where tests would gain next to nothing, prefer the place where the bank is thinnest.
            share = new / (1 + items.sum(axis=1) + new)
            costs.append((_cost(precision + gain, design) - TIE_BREAK * share) @ weights)
        pool, candidate = np.unravel_index(np.argmin(costs), np.shape(costs))
        return int(candidate), int(pool)

    placed: list[tuple[int, int]] = []
    for _ in range(count):
        placed.append(best_next(placed))
    for _ in range(count):
        placed = [*placed[1:], best_next(placed[1:])]
    chosen, areas = np.array(sorted(placed)).T
    return chosen, areas if design.content or not bank.areas else _thinnest_areas(bank, candidates, chosen)


def _best_first(information: Array, length: int) -> Array:
    padded = np.hstack([information, np.zeros((len(information), length))], dtype=np.float32)
    return -np.sort(-padded, axis=1)[:, :length]


def _taken_from_each(shares: Array, length: int) -> Array:
    """How many items a balanced test has taken from each area after each step."""
    taken = np.zeros((length + 1, len(shares)), int)
    for step in range(1, length + 1):
        taken[step] = taken[step - 1]
        taken[step, np.argmax(shares * step - taken[step])] += 1
    return taken[1:].T


def _at_each_step(ranked: Array, taken: Array, before_any: float) -> Array:
    return np.where(taken > 0, ranked[:, taken - 1], np.float32(before_any))


def _cost(precision: Array, design: Design) -> Array:
    """The items needed to reach the target or, without one, the error variance at the end in percent."""
    if not design.target_se:
        return 100 / precision[..., -1]
    needed, length = design.target_se**-2, precision.shape[-1]
    short = (precision < needed).sum(axis=-1, keepdims=True)
    below, above = (
        np.take_along_axis(precision, (short + k).clip(0, length - 1), -1)[..., 0] for k in (-1, 0)
    )
    reached = short[..., 0] + (needed - below) / np.maximum(above - below, 1e-9) * (short[..., 0] > 0)
    # A test that ends short of the target is charged for what it lacks.
    return np.where(
        above >= needed, np.maximum(reached, design.min_items), length * (needed / above) ** SHORTFALL
    )


def _thinnest_areas(bank: Bank, candidates: Bank, chosen: Array) -> Array:
    """With no blueprint to serve, each item goes to the area that tells least there for its size."""
    at, sizes = candidates.location[chosen], np.bincount(bank.area_of)
    information = bank.information(at) @ (bank.area_of[:, None] == np.arange(len(sizes)))
    added, areas = candidates.information(at)[:, chosen], []
    for item in range(len(chosen)):
        areas.append(np.argmin((information[item] + added[item, item] / 2) / sizes))
        information[:, areas[-1]] += added[:, item]
    return np.array(areas)
