"""A bank file's table, and the proposal of which column is which."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..engine.checks import InputError, listed
from ..engine.grid import Array
from . import bank_words as said
from .bank_choices import BankChoices
from .bank_words import IGNORE, SERIES, UNKNOWN, Role
from .limits import MAX_ITEMS
from .sheets import Column, Sheet, Source, all_differ, key, naming, read_sheet, to_number

MAX_COLUMNS = 200
SUMMARIES: dict[str, Callable[[Array], Any]] = {
    **dict.fromkeys(("mean", "average", "avg"), np.mean),
    **dict.fromkeys(("sd", "stdev", "stddev", "standarddeviation"), lambda it: np.std(it, ddof=1)),
    **dict.fromkeys(("min", "minimum"), np.min),
    **dict.fromkeys(("max", "maximum"), np.max),
    **dict.fromkeys(("sum", "total"), np.sum),
    "median": np.median,
}
NO_BANK = "no header of a bank was found. It needs columns a and b (or b1, b2, ...)."


@dataclass(frozen=True, eq=False)
class BankTable:
    """A bank file's cells. `remarks` is the text above and below them."""

    name: str
    headings: list[str]
    columns: list[Column]
    lines: Array
    remarks: str
    notes: tuple[str, ...]

    @cached_property
    def numbers(self) -> list[Array]:
        return [column.numbers for column in self.columns]

    def label(self, place: int) -> str:
        return self.headings[place] or f"column {place + 1}"

    def values(self, place: int) -> Array:
        """A column's numbers, without its blanks and words."""
        return self.numbers[place][np.isfinite(self.numbers[place])]

    def is_numeric(self, place: int) -> bool:
        return len(self.values(place)) > np.isinf(self.numbers[place]).sum()

    @cached_property
    def rated_score(self) -> int | None:
        """Winsteps' column of scores, if one is too high for items that are right or wrong."""
        places = {key(it).removeprefix("total").removeprefix("raw"): n for n, it in enumerate(self.headings)}
        if not {"measure", "score", "count"} <= places.keys():
            return None
        return (
            places["score"] if (self.numbers[places["score"]] > self.numbers[places["count"]]).any() else None
        )

    def roles(self, choices: BankChoices) -> list[Role]:
        """The user's roles, and the proposed ones for all other columns."""
        chosen = {self._place(column): name for column, name in choices.columns}
        taken = {Role(name) for name in chosen.values()} - {IGNORE}
        roles = [
            Role(chosen[place]) if place in chosen else IGNORE if role in taken else role
            for place, role in enumerate(self._proposal)
        ]
        for name in set(SERIES) & set(chosen.values()):
            places = [place for place, role in enumerate(roles) if role.name == name]
            for number, place in enumerate(places, 1):
                roles[place] = Role(name, number)
        return roles

    @cached_property
    def _proposal(self) -> list[Role]:
        return [UNKNOWN if place == self.rated_score else it for place, it in enumerate(_propose(self))]

    def _place(self, column: str | int) -> int:
        for spelling in (str, key):
            places = [p for p, name in enumerate(self.headings) if spelling(name) == spelling(str(column))]
            if len(places) == 1 and isinstance(column, str):
                return places[0]
        if str(column).isdecimal() and 0 < int(column) <= len(self.headings):
            return int(column) - 1
        there = listed([self.label(place) for place in range(len(self.headings))], 12)
        raise InputError(f"no one column is called {column}. Give a number from 1, or one of: {there}.")


def read_bank_table(source: Source, name: str | None = None) -> BankTable:
    """Asks nothing, so that a page can show the table beside any question about it."""
    with naming(source, name) as name:
        sheet = read_sheet(source)
        if len(sheet.columns) > MAX_COLUMNS and sum(map(bool, sheet.top[-1])) > MAX_COLUMNS:
            raise InputError(NO_BANK)
        headings, columns, lines = sheet.table(*_start(sheet))
        if len(lines) > MAX_ITEMS:
            raise InputError(f"it has {len(lines):,} items, and the limit is {MAX_ITEMS:,}.")
        end, notes = _end_of_items(columns)
        around = np.flatnonzero(~np.isin(sheet.lines, lines))[: len(sheet.top)]
        remarks = "\n".join(" ".join(sheet.row(row)) for row in around)
        return BankTable(
            name, headings, [column[:end] for column in columns], lines[:end], remarks, (*sheet.notes, *notes)
        )


def _end_of_items(columns: list[Column]) -> tuple[int, list[str]]:
    """Where the summaries begin that a spreadsheet or a paper prints under its items, and a note on them."""
    end = size = len(columns[0].index)
    labels: list[str] = []
    while end > 2 and (
        named := [text for it in columns if key(text := it.texts[it.index[end - 1]]) in SUMMARIES]
    ):
        end, labels = end - 1, [named[0], *labels]
    if not labels:
        return size, []
    numbers = [(column[:end].numbers, column[end:].numbers) for column in columns]
    for row, label in enumerate(labels):
        pairs = [(above[np.isfinite(above)], own[row]) for above, own in numbers if np.isfinite(own[row])]
        if all(len(above) < 2 or abs(SUMMARIES[key(label)](above) - own) < 0.051 for above, own in pairs):
            return end, [f"Rows that are not items: {listed(labels)}."]
    return size, [f"Taken as items, as they do not sum up the rows above: {listed(labels)}."]


def _start(sheet: Sheet) -> tuple[int, bool]:
    """The table's first row, and whether that is a header."""

    def has_fraction(cells: list[str]) -> bool:
        return any(np.isfinite(number) and number % 1 for number in map(to_number, cells))

    for row, cells in enumerate(sheet.top):
        roles = [role for role in map(said.certain_role, cells) if role]
        among_words = sheet.spaced and len({role.name for role in roles}) < 2
        names_difficulties = any(role.name in SERIES and (role.number or not among_words) for role in roles)
        if names_difficulties and not has_fraction(cells):
            return row, True
    # With no heading that we know, a bank shows by its fractions, in rows as wide as most.
    widths = [sum(map(bool, cells)) for cells in sheet.top]
    narrowest = Counter(widths).most_common(1)[0][0] / 2
    wide = [row for row, width in enumerate(widths) if width > max(narrowest, 1)]
    first = next((row for row in wide if has_fraction(sheet.top[row])), None)
    if first is None and max(widths) <= 3:  # too narrow for responses, so perhaps whole difficulties
        first = next((row for row in wide if np.isfinite(to_number(sheet.top[row][widths[row] - 1]))), None)
    if first is None:
        raise InputError(NO_BANK)
    for row in reversed(range(first)):
        if not np.isfinite([to_number(cell) for cell in sheet.top[row]]).any() and row in wide:
            return row, True
        if widths[row] < 2:
            return row + 1, False
    return 0, False


def _propose(table: BankTable) -> list[Role]:
    roles = [said.certain_role(heading) or UNKNOWN for heading in table.headings]
    names = [place for place, role in enumerate(roles) if role.name == "item"]
    for place in sorted(names, key=lambda place: key(table.headings[place]) != "item")[1:]:
        roles[place] = IGNORE
    for place in range(len(roles)):
        roles[place] = _by_its_cells(table, place, roles)
    for place, heading in enumerate(table.headings):
        name = said.looked_up(said.LIKELY, said.stem(heading))
        if name and roles[place] == UNKNOWN and Role(name) not in roles:
            is_text = not table.is_numeric(place) and table.columns[place].filled.all()
            if is_text if name in ("content", "model") else table.is_numeric(place):
                roles[place] = Role(name)
    if not names and roles[0] == UNKNOWN and _holds_names(table):
        # Words that repeat are not names, so look further for those.
        distinct = (p for p, role in enumerate(roles) if role == UNKNOWN and _is_distinct_text(table, p))
        roles[0 if all_differ(table.columns[0]) else next(distinct, 0)] = Role("item")
    roles = _beside_difficulties(table, _after_the_model(table, _as_winsteps(table, roles)))
    has_slopes = any(role.name in ("a", "parameter") for role in roles)
    return [
        IGNORE if role == UNKNOWN and _is_harmless(table, place, has_slopes) else role
        for place, role in enumerate(roles)
    ]


def _by_its_cells(table: BankTable, place: int, roles: list[Role]) -> Role:
    """Models and the metric give themselves away under any heading."""
    role, heading, values = roles[place], table.headings[place], table.values(place)
    if role == UNKNOWN or (role == Role("intercept") and heading == "D"):
        is_d = np.isin(values.round(1), (1, 1.7)).all() and len(values) == len(table.lines)
        if is_d and ((abs(values - 1.701) < 0.002).any() or (heading == "D" and "d" in table.headings)):
            return Role("metric")
    if role == UNKNOWN and not table.is_numeric(place):
        texts = Counter(table.columns[place].text[table.columns[place].filled].tolist())
        if texts and all(key(text) in ("logistic", "normal", "logit", "probit") for text in texts):
            return Role("metric")
        models = sum(count for text, count in texts.most_common(20) if said.is_model(text))
        if 2 * models > texts.total() and Role("model") not in roles:
            return Role("model")
    return role


def _holds_names(table: BankTable) -> bool:
    is_unnamed = not table.headings[0] and not (table.values(0) % 1).any()
    return is_unnamed or bool(np.isinf(table.numbers[0]).any())


def _is_distinct_text(table: BankTable, place: int) -> bool:
    return not table.is_numeric(place) and all_differ(table.columns[place])


def _as_winsteps(table: BankTable, roles: list[Role]) -> list[Role]:
    """Beside a Rasch measure, Winsteps prints slopes and asymptotes that are no part of its model."""
    if not {"entry", "measure"} <= set(map(key, table.headings)):
        return roles
    return [role if role.name in ("item", "b") else IGNORE for role in roles]


def _after_the_model(table: BankTable, roles: list[Role]) -> list[Role]:
    """TestDesign reads the numbers after the model by position, with any headings or none."""
    if Role("model") not in roles or any(role.name in SERIES for role in roles):
        return roles
    start = roles.index(Role("model")) + 1
    stems = {said.stem(heading).rstrip("0123456789") for heading in table.headings[start:]}
    if len(stems) != 1 or set(roles[start:]) != {UNKNOWN}:
        return roles
    return [*roles[:start], *(Role("parameter", place + 1) for place in range(len(roles) - start))]


@np.errstate(invalid="ignore", divide="ignore")
def _beside_difficulties(table: BankTable, roles: list[Role]) -> list[Role]:
    """Set aside columns that only repeat the difficulties. Any other d is catR's upper asymptote."""
    roles = list(roles)

    def numbers(role: Role) -> Array:
        return table.numbers[roles.index(role)] if role in roles else np.ones(len(table.lines))

    steps = np.array([numbers(role) for role in roles if role.name == "b" and role.number])
    if len(steps) > 1 and Role("b") in roles:
        means = np.nansum(steps, axis=0) / np.isfinite(steps).sum(axis=0)
        if np.allclose(numbers(Role("b")), means, atol=0.011) and (abs(means) > 0.011).any():
            roles[roles.index(Role("b"))] = IGNORE
    has_difficulties = any(role.name == "b" for role in roles)
    for place, role in enumerate(roles):
        if role.name == "intercept" and has_difficulties:
            twin = Role("b", role.number)
            implied = -numbers(Role("a")) * numbers(twin)
            if twin in roles and np.allclose(table.numbers[place], implied, 0.01, 0.02, equal_nan=True):
                roles[place] = IGNORE
            elif role.number is None and said.stem(table.headings[place]) == "d":
                roles[place] = Role("upper")
    return roles


def _is_harmless(table: BankTable, place: int, has_slopes: bool) -> bool:
    """Could this column be left out with no change to any item's curve?"""
    heading, values = table.headings[place], table.values(place)
    if not table.is_numeric(place):
        return not any(len(text) > 2 and said.is_model(text) for text in set(table.columns[place].text[:200]))
    if said.is_statistic(heading):
        return True
    if said.described(said.LACKED_COLUMNS, word := said.stem(heading)):
        return bool((values == (word in ("s", "asym", "asymmetry"))).all())  # as if it were not there
    if re.fullmatch(r"ak\d+", word):  # mirt's scoring of the categories, which partial credit fixes
        return bool((values == int(word[2:])).all())
    is_a_count = len(values) > 1 and ((np.diff(values) == 1).all() or values.min() > 5)
    return not (values % 1).any() and bool(has_slopes or is_a_count or said.is_count(heading))
