"""The part of a sheet that holds responses, and its cells by person and item."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..engine.checks import InputError
from ..engine.grid import Array
from .limits import check_responses
from .sheets import Column, Sheet


@dataclass(frozen=True, eq=False)
class Table:
    """`lines` has each row's number in the file."""

    headings: list[str]
    columns: list[Column]
    lines: Array

    @classmethod
    def of(cls, sheet: Sheet, start: int, has_header: bool) -> "Table":
        return cls(*sheet.table(int(np.searchsorted(sheet.lines, start)), has_header))

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | Array) -> "Table":
        return Table(self.headings, [column[rows] for column in self.columns], self.lines[rows])

    def row(self, row: int) -> list[str]:
        return [column.texts[column.index[row]] for column in self.columns]

    def title(self, place: int) -> str:
        return self.headings[place] or f"column {place + 1}"

    def without(self, lines: Sequence[int], where: Sequence[tuple[int, str]] = ()) -> "Table":
        """Less these rows, and those that have anything but the wanted text in a column."""
        if not lines and not where:
            return self
        kept = ~np.isin(self.lines, lines)
        for place, text in where:
            kept &= (self.columns[place].texts == text)[self.columns[place].index]
        if not kept.any():
            raise InputError("no rows are left to read.")
        return self if kept.all() else self[kept]


@dataclass(frozen=True, eq=False)
class Spread:
    """A long table turned wide, with people and items in the order in which they first appear.

    Attributes:
        first_rows: the table's first row for each person.
        lines: items x people, the row in the file of each answer.
    """

    names: list[str]
    columns: list[Column]
    first_rows: Array
    lines: Array

    @classmethod
    def of(cls, table: Table, who: int, item: int, response: int) -> "Spread":
        for place in (who, item):
            if not (filled := table.columns[place].filled).all():
                raise InputError(f"row {table.lines[filled.argmin()]} has no {table.title(place)}.")
        (first_rows, person), (item_rows, place_of) = (in_order(table.columns[p].index) for p in (who, item))
        names, answers = table.columns[item][item_rows].text.tolist(), table.columns[response]
        check_responses(len(first_rows), len(names))
        cells = person.astype(np.intp) * len(names) + place_of
        lines = np.zeros((len(first_rows), len(names)), np.int32)
        index = np.full(lines.shape, len(answers.texts), np.min_scalar_type(len(answers.texts)))
        lines.ravel()[cells], index.ravel()[cells] = table.lines, answers.index
        texts = np.append(answers.texts, "")
        return cls(names, [Column(texts, row) for row in index.T.copy()], first_rows, lines.T)


def groups(columns: Sequence[Column]) -> Array:
    """For each row, a small number that stands for its combination of texts."""
    numbers = columns[0].index
    for column in columns[1:]:
        numbers = np.unique(numbers.astype(np.int64) * len(column.texts) + column.index, return_inverse=True)[
            1
        ]
    return numbers


def count_groups(columns: Sequence[Column]) -> int:
    return int(np.count_nonzero(np.bincount(groups(columns))))


def firsts(numbers: Array) -> Array:
    """The first row that has each number, or one past the last row if none has."""
    rows = np.full(int(numbers.max()) + 1, len(numbers))
    starts = np.flatnonzero(np.append(True, numbers[1:] != numbers[:-1]))  # only these can be first
    np.minimum.at(rows, numbers[starts], starts)
    return rows


def in_order(numbers: Array) -> tuple[Array, Array]:
    """The rows where a number first appears, and for every row the place of its number among those."""
    rows = firsts(numbers)
    order = np.argsort(rows)
    return rows[order][: (rows < len(numbers)).sum()], np.argsort(order).astype(np.int32).take(numbers)


def determines(numbers: Array, values: Array) -> bool:
    """Do all the rows with one number have one value?"""
    return bool((values[firsts(numbers)[numbers]] == values).all())
