"""Bank files: catlab's own, and what users of the R packages mirt and catR save."""

import re
from dataclasses import dataclass

import numpy as np

from ..engine.bank import Bank
from ..engine.checks import InputError, listed
from ..engine.grid import Array
from .responses import MAX_CODE
from .sheets import Column, Sheet, Source, key, naming, read_sheet

MAX_ITEMS = 10_000
SYNONYMS = {
    "item": ("items", "itemid", "itemname", "name", "id", "label", "question"),
    "a": ("a1", "alphaj", "slope", "discrimination", "dscrmn"),
    "b": ("difficulty", "dffclt"),
    "c": ("g", "guess", "guessing", "gussng"),
    "d": ("intercept",),
    "u": ("upper",),
    "content": ("group", "area", "contentarea", "domain", "topic"),
}
ROLES = {name: role for role, names in SYNONYMS.items() for name in (role, *names)}
NOT_MODELLED = {
    r"ak\d+|d0|deltaj?\d+|lambdaj|bj|cj?\d+": "a partial credit, rating scale or nominal model",
    r"a[2-9]|alpha\d": "a model with several slopes an item",
}


@dataclass(frozen=True)
class BankFile:
    """A bank, and sentences on how its file was read."""

    bank: Bank
    notes: tuple[str, ...] = ()


def read_bank(source: Source, name: str | None = None) -> Bank:
    """Read a bank from a path, or from a file's bytes. docs/formats.md has the layouts."""
    return read_bank_file(source, name).bank


def read_bank_file(source: Source, name: str | None = None) -> BankFile:
    with naming(source, name):
        sheet = read_sheet(source)
        start = bank_header(sheet)
        if start is None:
            raise InputError("no header of a bank was found. It needs columns a and b (or b1, b2, ...).")
        read = _bank(*sheet.table(start, header=True))
        return BankFile(read.bank, (*sheet.notes, *read.notes))


def bank_header(sheet: Sheet) -> int | None:
    """The first row that names item parameters, if any does."""
    for row, cells in enumerate(sheet.top):
        roles = {_role(cell) for cell in cells if cell}
        if roles & {"b", "b1", "d", "d1"} and (
            not sheet.spaced or len(roles & set(SYNONYMS)) > 1 or "b1" in roles
        ):
            return row
    return None


def _role(heading: str) -> str:
    if re.search(r"\((s\.?e\.?|sd|std.*)\)", heading, re.IGNORECASE):
        return "standard error"
    name = re.sub(
        r"^(betaj|threshold)(?=\d)", "b", key(re.sub(r"\(.*\)", "", heading).removeprefix("items."))
    )
    return ROLES.get(name, name)


def _bank(headings: list[str], columns: list[Column], lines: Array) -> BankFile:
    if len(lines) > MAX_ITEMS:
        raise InputError(f"it has {len(lines):,} items, and the limit is {MAX_ITEMS:,}.")
    places: dict[str, int] = {}
    ignored = []
    for place, heading in enumerate(headings):
        role = _role(heading)
        for pattern, model in NOT_MODELLED.items():
            if re.fullmatch(pattern, role):
                raise InputError(f"the column {heading} belongs to {model}, which catlab does not have.")
        if role == "b0":
            raise InputError("thresholds are numbered from b1. Rename b0 to b1, b1 to b2, and so on.")
        if role in places and role != "item":
            raise InputError(f"the columns {headings[places[role]]} and {heading} mean the same. Remove one.")
        if role in SYNONYMS or re.fullmatch(r"[bd]\d+", role):
            places[role] = place if key(heading) == role else places.get(role, place)
        elif place:
            ignored.append(heading or f"column {place + 1}")
    if 0 not in places.values() and (not headings[0] or np.isinf(columns[0].numbers).any()):
        places.setdefault("item", 0)
    elif 0 not in places.values():
        ignored.insert(0, headings[0])

    def texts(role: str) -> Array | None:
        if role not in places or not columns[places[role]].filled.any():
            return None
        if not (filled := columns[places[role]].filled).all():
            raise InputError(f"row {lines[filled.argmin()]} has no {role}.")
        return columns[places[role]].text

    names = texts("item")

    def where(item: int) -> str:
        return f"item {item + 1 if names is None else names[item]} (row {lines[item]})"

    def numbers(role: str) -> Array:
        if role not in places:
            return np.full(len(lines), np.nan)
        values = columns[places[role]].numbers
        if np.isinf(values).any():
            item = int(np.isinf(values).argmax())
            text = columns[places[role]].text[item]
            raise InputError(f"{where(item)} has {headings[places[role]]} = {text}, which is not a number.")
        return values

    def series(letter: str) -> Array:
        """b1, b2, ..., with a plain b standing in for b1 where binary and graded items are mixed."""
        count = max((int(role[1:]) for role in places if re.fullmatch(rf"{letter}\d\d?", role)), default=1)
        if count > MAX_CODE:
            raise InputError(f"it has {count} thresholds an item, and the limit is {MAX_CODE}.")
        table = np.column_stack([numbers(f"{letter}{k + 1}") for k in range(count)])
        if (
            both := np.isfinite(table[:, 0]) & (abs(numbers(letter) - table[:, 0]) > 0)
        ).any() and letter == "b":
            raise InputError(
                f"{where(int(both.argmax()))} has both b and b1. If b1, b2, ... are offsets from b, add b to "
                "them; either way, remove the column b."
            )
        table[:, 0] = np.where(np.isnan(table).all(axis=1), numbers(letter), table[:, 0])
        return table

    notes = [f"Columns not used: {listed(ignored)}."] if ignored else []
    if "a" not in places:
        if ignored:
            raise InputError(f"there is no column a. If {listed(ignored)} holds the slopes, call it a.")
        notes.append("There is no column of slopes, so every slope is 1.")
    a = numbers("a") if "a" in places else np.ones(len(lines))
    # Beside b, catR's d is the upper asymptote; without b, mirt's d is an intercept.
    if places.keys() & {"b", "b1"}:
        b, upper = series("b"), numbers("u" if "u" in places else "d")
    else:
        with np.errstate(divide="ignore", invalid="ignore"):
            b, upper = -series("d") / a[:, None], numbers("u")
        notes.append("Intercepts were turned into difficulties, as b = −d / a.")
    if (odd := abs(upper - 1) > 1e-9).any():
        item = int(odd.argmax())
        raise InputError(
            f"{where(item)} has an upper asymptote of {upper[item]:g}, but catlab's is always 1."
        )
    with np.errstate(invalid="ignore"):
        disordered = (np.diff(a[:, None] * b) < 0).any(axis=1)
    if disordered.any():
        raise InputError(
            f"{where(int(disordered.argmax()))} has thresholds out of order, as in a partial credit model. "
            "catlab has only the graded model, whose thresholds ascend."
        )
    bank = Bank(a, b, np.nan_to_num(numbers("c")), texts("content"), names)
    if not bank.is_binary:
        notes.append(
            "Thresholds are taken as graded; a partial credit bank can look the same, and would be wrong."
        )
    return BankFile(bank, tuple(notes))
