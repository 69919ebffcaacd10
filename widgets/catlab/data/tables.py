"""The part of a sheet that holds responses, and its cells by person and item."""

from collections.abc import Iterable, Sequence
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

    def without(self, lines: Sequence[int], where: Iterable[tuple[int, str]] = ()) -> "Table":
        """Less these rows, and those that have anything but the wanted text in a column."""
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
    def of(cls, table: Table, ids: Sequence[int], item: int, response: int) -> "Spread":
        for place in (ids[0], item):
            if not (filled := table.columns[place].filled).all():
                raise InputError(f"row {table.lines[filled.argmin()]} has no {table.title(place)}.")
        person, place_of = groups([table.columns[place] for place in ids]), groups([table.columns[item]])
        first_rows, answers = firsts(person), table.columns[response]
        names = table.columns[item][firsts(place_of)].text.tolist()
        check_responses(len(first_rows), len(names))
        cells = place_of * len(first_rows) + person
        lines = np.zeros((len(names), len(first_rows)), np.int32)
        index = np.full(lines.shape, len(answers.texts), np.min_scalar_type(len(answers.texts)))
        lines.ravel()[cells], index.ravel()[cells] = table.lines, answers.index
        texts = np.append(answers.texts, "")
        return cls(names, [Column(texts, row) for row in index], first_rows, lines)


def groups(columns: Sequence[Column]) -> Array:
    """For each row, the number of its combination of texts, counted in order of appearance."""
    import pandas as pd

    numbers = pd.factorize(columns[0].index)[0]
    for column in columns[1:]:
        numbers = pd.factorize(numbers * len(column.texts) + column.index)[0]
    return numbers


def firsts(numbers: Array) -> Array:
    """The first row of each of `groups`."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))


def determines(numbers: Array, values: Array) -> bool:
    """Do the rows of each of `groups` all have one value?"""
    return bool((values[firsts(numbers)][numbers] == values).all())
