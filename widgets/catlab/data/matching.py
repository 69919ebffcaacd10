"""Responses made ready for the engine: matched to a bank if there is one, and coded from 0."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..engine.bank import Bank
from ..engine.checks import InputError, listed
from ..engine.grid import Array, frozen
from .responses import MAX_CODE, Responses, stray
from .sheets import key, naming

NOT_AN_ITEM = re.compile(
    r"(total|sum|raw|final|test)?(score|points|marks?|correct)?|percent(age)?|grade|mean|average|(true)?theta"
    r"|age|sex|gender|group|class|section|school|year|weight|date|time(stamp)?|duration|nr|no|number|row|index|attempt|form|version|cohort"
)


@dataclass(frozen=True, eq=False)
class Dataset:
    """People x items responses from 0, NaN where missing, with whatever else is known about them.

    Attributes:
        bank: parameters for the same items in the same order, if any came with the responses.
        theta: the true θs of simulated people.
        notes: how the data were read or made, in plain sentences.
        details: the file's other columns that say who each person is, by heading.
        left_out: the label of each row that was not read as a person, and why.
    """

    responses: Array
    ids: Array
    items: tuple[str, ...]
    content: tuple[str, ...] | None = None
    bank: Bank | None = None
    theta: Array | None = None
    notes: tuple[str, ...] = ()
    details: Mapping[str, Array] = field(default_factory=dict)
    left_out: tuple[tuple[str, str], ...] = ()

    def who(self, rows: slice | Array = slice(None)) -> dict[str, Array]:
        """The columns that identify these people, to begin a table with."""
        return {heading: column[rows] for heading, column in {"id": self.ids, **self.details}.items()}

    @property
    def on_offer(self) -> str:
        """How many items a post-hoc test can choose from. Empty if that is nearly all, for nearly all."""
        counts = (~np.isnan(self.responses)).sum(axis=1)
        if not counts.any() or counts[counts > 0].mean() >= 0.9 * len(self.items):
            return ""
        low, middle, high = np.quantile(counts[counts > 0], [0, 0.5, 1], method="lower")
        many = f"{low:,}" if low == high else f"{low:,} to {high:,} (median {middle:,})"
        return f"Each person can be given only the items they answered: {many} of the {len(self.items):,}."

    @property
    def size(self) -> str:
        missing = np.isnan(self.responses).mean()
        share = "none" if not missing else "under 0.1%" if missing < 0.001 else f"{missing:.1%}"
        people = "1 person" if len(self.ids) == 1 else f"{len(self.ids):,} people"
        return f"{people} × {len(self.items):,} items, with {share} of the responses missing."

    def with_bank(self, bank: Bank) -> "Dataset":
        """The same people's responses to the items of this bank."""
        lines = np.arange(1, len(self.ids) + 1)[:, None]
        table = Responses("The data set", self.responses.astype(np.float32), self.ids, self.items, lines, "")
        matched = prepare(table, bank, coded_from=0)
        return replace(matched, theta=self.theta, notes=(*self.notes, *matched.notes))


def prepare(table: Responses, bank: Bank | None = None, coded_from: int | None = None) -> Dataset:
    """Match the items by name, or by position where one side has no names, and settle the coding."""
    with naming(table.name):
        names = table.items or tuple(str(place + 1) for place in range(table.values.shape[1]))
        columns = _item_columns(table, bank)
        notes = [f"Read as {table.layout}.", *table.notes] if table.layout else []
        if bank is not None:
            bank, columns, how = _match(table, columns, bank)
            notes += how
        used = set(columns)
        if unused := [name for place, name in enumerate(names) if place not in used]:
            notes.append(f"Columns that are {'not in the bank' if bank else 'not items'}: {listed(unused)}.")
        values = np.ascontiguousarray(table.values[:, columns])
        lines = np.broadcast_to(table.lines, table.values.shape)
        for column in filter(table.words.__contains__, columns):
            person, text = table.words[column]
            raise InputError(stray(names[column], text, lines[person, column]))

        missing = np.isnan(values)
        if missing.all():
            raise InputError("it holds no responses.")
        if len(values) >= 10 and missing.mean() > 0.05 and np.nanmin(values) == np.nanmax(values) == 1:
            raise InputError(
                "every response is a 1 or a blank. A blank is missing, so write 0 for a wrong answer."
            )
        lowest, highest = _coding(values, bank, coded_from)
        if (odd := ~((values >= lowest) & (values <= highest) & (values == values.round()) | missing)).any():
            person, item = divmod(int(odd.argmax()), len(columns))
            legal = f", where the codes are {lowest} to {np.broadcast_to(highest, len(columns))[item]}"
            code = f"{values[person, item]:g}"
            raise InputError(stray(names[columns[item]], code, lines[person, columns[item]], legal))
    values -= lowest
    items = bank.names if bank else tuple(names[column] for column in columns)
    if absent := int(missing.all(axis=1).sum()):
        notes.append(f"People with no responses, whose estimate stays at the prior: {absent:,}.")
    rated = (values > 1).any(axis=0)
    if not bank and 0 < rated.mean() < 0.5:
        odd_ones = listed([items[item] for item in np.flatnonzero(rated)])
        notes.append(
            f"Most items have two codes, but these have more, and are taken as graded: {odd_ones}. If one "
            "is not an item, remove its column."
        )
    if table.layout:
        notes.append(f"Coded from {lowest} to {np.max(highest)}.")
    return Dataset(frozen(values), table.ids, items, bank.content if bank else None, bank, notes=tuple(notes))


def _item_columns(table: Responses, bank: Bank | None) -> list[int]:
    """All but the names, totals and facts about people that a class's spreadsheet has beside its items."""
    columns = [
        c
        for c in range(table.values.shape[1])
        if c not in table.words or np.isfinite(table.values[:, c]).any()
    ]
    if table.items is None or table.layout == "long":
        return columns
    named = {name.casefold() for name in bank.names} if bank else set()
    columns = [
        c
        for c in columns
        if table.items[c].casefold() in named or not NOT_AN_ITEM.fullmatch(key(table.items[c]))
    ]
    # Under any heading, a total gives itself away by being half of its row's sum.
    top = np.nan_to_num(table.values[:200, columns])
    is_total = (2 * top == top.sum(axis=1, keepdims=True)).all(axis=0) & (top.max(axis=0, initial=0) > 2)
    return [c for c, total in zip(columns, is_total, strict=True) if not total or len(columns) < 4]


def _match(table: Responses, columns: list[int], bank: Bank) -> tuple[Bank, list[int], list[str]]:
    """The bank's items that have responses, their columns, and what to tell the user."""
    headings = [table.items[column] for column in columns] if table.items else []
    places_by_name = table.items or [str(place + 1) for place in range(table.values.shape[1])]
    found: dict[int, int] = {}
    for spelling in (str, _loosely):
        taken = set(found.values())
        places = {spelling(name): place for place, name in enumerate(places_by_name) if place not in taken}
        for item, name in enumerate(bank.names):
            if item not in found and spelling(name) in places:
                found[item] = places.pop(spelling(name))
    unnamed = _only_numbered(headings) or _only_numbered(bank.names)
    if unnamed and 0 < len(found) < len(bank) == len(columns):
        raise InputError(
            f"only {len(found):,} of the bank's {len(bank):,} item numbers are in it, so its items could be "
            "matched by number or by position. Give the items the same names in both."
        )
    if unnamed and (len(found) < len(bank) or (not headings and _only_numbered(bank.names))):
        if len(columns) != len(bank):
            raise InputError(
                f"it has {len(columns):,} items and the bank has {len(bank):,}, and one of them has no item "
                "names to match by. Name the items in both, or give both the same items in the same order."
            )
        if _only_numbered(bank.names) and not _only_numbered(headings):
            bank = Bank(bank.a, bank.b, bank.c, bank.content, headings)
        return bank, columns, ["Items were matched by position, as one side has no names."]
    if not found:
        raise InputError(
            f"none of its items ({listed(headings, 3)}) is in the bank ({listed(bank.names, 3)})."
        )
    notes = ["Items were matched by name."]
    if absent := [name for item, name in enumerate(bank.names) if item not in found]:
        notes.append(f"Left out of the bank, as they have no responses: {listed(absent)}.")
    return bank.subset(sorted(found)), [found[item] for item in sorted(found)], notes


def _loosely(name: str) -> str:
    """Equal for names that differ only by case, or by what R's make.names does to them."""
    return re.sub(r"^x(?=\d)", "", re.sub(r"\W", ".", name.casefold()))


def _only_numbered(names: Sequence[str]) -> bool:
    """Are these just 1, 2, 3 or V1, V2, V3, which R writes when there are no names?"""
    return all(name.removeprefix("V") == str(place) for place, name in enumerate(names, 1))


def _coding(values: Array, bank: Bank | None, coded_from: int | None) -> tuple[int, int | Array]:
    """The lowest and highest legal codes. Any code outside them is stray."""
    codes = np.unique(values[(values >= 0) & (values <= MAX_CODE)]).astype(int).tolist()
    counts = {code: (values == code).sum(axis=0) for code in codes}
    answered = (~np.isnan(values)).sum(axis=0)

    def total(code: int) -> int:
        return int(np.sum(counts.get(code, 0)))

    def is_rare(code: int) -> bool:
        """A slip of the keys, rather than a category that any item really has."""
        nowhere_common = not (counts.get(code, 0) > np.maximum(0.01 * answered, 1)).any()
        return bool(nowhere_common and total(code) < 0.02 * answered.sum())

    if bank is not None:
        categories = int(bank.categories.max())
        if coded_from is None and not total(0) and not total(categories) and categories > 2:
            raise InputError(
                f"it has neither a 0 nor a {categories}, so it could be coded from 0 or from 1. "
                "Say which: --coded-from on the command line, or under More in the lab."
            )
        lowest = int(total(categories) > total(0)) if coded_from is None else coded_from
        return lowest, lowest + bank.categories - 1

    lowest = int(is_rare(0) and total(2) > total(0)) if coded_from is None else coded_from
    highest = lowest + 1
    while total(highest + 1):
        highest += 1
    return lowest, highest - (highest == lowest + 2 and is_rare(highest))
