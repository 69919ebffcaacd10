"""What a cell says, and what a sample of a column's cells is like."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ...engine.grid import Array
from ..limits import MAX_CODE
from ..sheets import Column, to_number
from ..tables import Table

DECIMAL = r"\d+(?:[.,]\d+)?"
OUT_OF = re.compile(rf"(-?{DECIMAL})? ?/ ?({DECIMAL})")
SAMPLE_ROWS, SAMPLE_CELLS = 2000, 600_000


@lru_cache(4096)
def mark(text: str) -> float:
    """As `to_number`, but "2 / 3" is 2, and Google Forms' "-- / 3" is blank."""
    if "/" in text and (parts := OUT_OF.fullmatch(text.removeprefix("-- "))):
        return to_number(parts[1] or "")
    return to_number(text)


def sample(table: Table) -> Table:
    """Rows from all over a long table, always with its first and last few."""
    size = int(np.clip(SAMPLE_CELLS // len(table.columns), 100, SAMPLE_ROWS))
    if len(table) <= size:
        return table
    between = np.sort(np.random.default_rng(0).choice(len(table) - 20, size - 20, replace=False)) + 10
    return table[np.r_[:10, between, len(table) - 10 : len(table)]]


@dataclass(frozen=True, eq=False)
class Profile:
    """One column of a sample. `values` are NaN where blank, and infinite where they are words."""

    place: int
    heading: str
    column: Column
    values: Array
    tally: dict[str, int]  # of the cells that are not blank

    @classmethod
    def all_of(cls, table: Table) -> list["Profile"]:
        profiles = []
        for place, (heading, column) in enumerate(zip(table.headings, table.columns, strict=True)):
            tally, marks = {}, np.full(len(column.texts), np.nan)
            counts = np.bincount(column.index)
            for code in counts.nonzero()[0].tolist():
                marks[code] = value = mark(text := column.texts[code])
                if value == value:
                    tally[text] = int(counts[code])
            profiles.append(cls(place, heading, column, marks[column.index], tally))
        return profiles

    @cached_property
    def filled(self) -> int:
        return sum(self.tally.values())

    @cached_property
    def is_text(self) -> bool:
        return 2 * sum(count for text, count in self.tally.items() if mark(text) == np.inf) > self.filled

    @cached_property
    def codes(self) -> frozenset[float]:
        """Its numbers that are in the range of responses."""
        return frozenset(x for x in map(mark, self.tally) if 0 <= x <= MAX_CODE + 1)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(text.casefold() for text in self.tally)

    @property
    def all_differ(self) -> bool:
        """Or nearly so, as two students can have one name."""
        return len(self.tally) >= 0.9 * self.filled > 0.45 * len(self.values)

    @cached_property
    def is_coded(self) -> bool:
        """Could these be scored responses? Ages, times and percentages could not."""
        if self.is_text:
            return False
        numbers = {x for x in map(mark, self.tally) if x != np.inf}
        if sum(1 for x in numbers if 4 * x % 1) > 8:
            return False
        small = sum(count for text, count in self.tally.items() if mark(text) in self.codes)
        return 2 * small >= self.filled or (len(numbers) <= 8 and bool(numbers & {0, 1}))

    @property
    def has_fractions(self) -> bool:
        return any(mark(text) % 1 > 0 for text in self.tally)

    @cached_property
    def scores(self) -> Array:
        return np.where((self.values >= 0) & (self.values <= MAX_CODE + 1), self.values, np.nan)


def matrix(profiles: list[Profile]) -> Array:
    """People x items, NaN wherever there is no score."""
    return np.column_stack([profile.scores for profile in profiles])


def centred(scores: Array) -> Array:
    """Less each item's mean, with 0 for a blank."""
    means = np.nansum(scores, axis=0) / np.maximum((scores == scores).sum(axis=0), 1)
    return np.nan_to_num(scores - means)


def correlations(first: Array, second: Array) -> Array:
    """Column by column, of centred scores. It is 0 where either does not vary."""
    spread = np.sqrt((first**2).sum(axis=0) * (second**2).sum(axis=0))
    return (first * second).sum(axis=0) / np.maximum(spread, 1e-9)


def intercorrelations(scores: Array) -> Array:
    """Of each item with each other item, and 0 on the diagonal."""
    deviations = centred(scores)
    deviations /= np.maximum(np.linalg.norm(deviations, axis=0), 1e-9)
    return (deviations.T @ deviations) * (1 - np.eye(scores.shape[1]))


def directions(scores: Array) -> Array:
    """1 for each item, and -1 for one that runs against the rest, if turning those clearly helps."""
    (people, items), pairs = scores.shape, intercorrelations(scores)
    signs = np.where(np.linalg.eigh(pairs)[1][:, -1] < 0, -1, 1)
    turned, unturned = signs @ pairs @ signs, max(pairs.sum(), 0)
    # Turning helps unrelated items too, by about the root of their number in standard errors.
    by_chance = (np.sqrt(items) + 1) * np.sqrt(2 * items * (items - 1) / people)
    return signs if people >= 10 and turned - unturned > max(by_chance, turned / 3) else np.ones(items)


def item_rest(scores: Array) -> Array:
    """Each item's correlation with the sum of the others."""
    deviations = centred(scores)
    return correlations(deviations, deviations.sum(axis=1, keepdims=True) - deviations)
