"""Response files, wide or long, as they stand: their coding is settled when they meet a bank."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from ..engine.checks import InputError, listed
from ..engine.grid import Array, frozen
from .sheets import BLANKS, Column, Sheet, Source, all_differ, check_cells, key, naming, read_sheet, to_number

PERSON = re.compile(
    r"(person|student|respondent|subject|participant|examinee|candidate|user|case)(id|no)?|[ps]?id"
)
ITEM = re.compile(r"(item|question)(id|name)?")
RESPONSE = ("resp", "response", "answer", "score", "correct", "value")
SUMMING_UP = re.compile(
    r"(class|item)?(totals?|sum|mean|average|median)|pointspossible|max(imum)?(points|score)|answerkey"
)
MAX_CODE = 20


@dataclass(frozen=True, eq=False)
class Responses:
    """A people x items table of the numbers in a file, NaN where blank.

    Attributes:
        items: the names, or None if the file has none.
        lines: the row in the file of each person (wide, as a column) or each answer (long).
        layout: how the file was laid out, in words; empty for responses that came from no file.
        words: for columns that hold text, the first such cell's person and text.
    """

    name: str
    values: Array
    ids: Array
    items: tuple[str, ...] | None
    lines: Array
    layout: str
    words: dict[int, tuple[int, str]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def read_responses(source: Source, name: str | None = None) -> Responses:
    """Read responses from a path, or from a file's bytes. Pass the result to `prepare`."""
    with naming(source, name) as name:
        sheet = read_sheet(source)
        table = _table(name, sheet)
        return replace(table, notes=(*sheet.notes, *table.notes))


def _table(name: str, sheet: Sheet) -> Responses:
    for start, cells in enumerate(sheet.top):
        if (places := _long_columns(cells)) is not None:
            return _long(name, *sheet.table(start, header=True), places)
    return _wide(name, *sheet.table(*_wide_start(sheet)))


def _long_columns(headings: list[str]) -> tuple[str, str, str] | None:
    def find(pattern: str | re.Pattern[str]) -> str | None:
        return next((heading for heading in headings if re.fullmatch(pattern, key(heading))), None)

    person, item = find("id") or find(PERSON), find(ITEM)
    response, *rivals = list(filter(None, map(find, RESPONSE))) or [""]
    if person and item and rivals and key(response) != "resp":
        raise InputError(
            f"either {response} or {rivals[0]} could be the scored answers. Rename that one to resp."
        )
    if item and response and not person:
        raise InputError(
            f"it has the columns {item} and {response}, but no id to say whose answers they are."
        )
    return (person, item, response) if person and item and response else None


def _long(
    name: str, headings: list[str], columns: list[Column], lines: Array, wanted: tuple[str, ...]
) -> Responses:
    import pandas as pd

    person, item, response = (columns[headings.index(heading)] for heading in wanted)
    for heading, column in zip(wanted, (person, item), strict=False):
        if not column.filled.all():
            raise InputError(f"row {lines[column.filled.argmin()]} has no {heading}.")
    (row, people), (place, items) = pd.factorize(person.index), pd.factorize(item.index)
    check_cells(len(people), len(items))
    names = tuple(item.texts[items])
    _check_unique(names)
    line_of = np.zeros((len(people), len(items)), np.int32)
    line_of[row, place] = lines
    if np.count_nonzero(line_of) < len(lines):
        cells = row * len(items) + place
        again = int(pd.Index(cells).duplicated().argmax())
        raise InputError(
            f"row {lines[again]} repeats id {person[[again]].text[0]} and item {names[place[again]]} "
            f"from row {lines[(cells == cells[again]).argmax()]}. Keep one answer for each person and item."
        )
    numbers = response.numbers
    values = np.full(line_of.shape, np.nan, np.float32)
    values[row, place] = numbers.clip(-1e30, 1e30)
    if (wordy := np.isinf(numbers)).any():
        first = wordy.argmax()
        raise InputError(stray(names[place[first]], response[[first]].text[0], lines[first]))
    others = [heading for heading in headings if heading and heading not in wanted]
    notes = (f"Columns not used: {listed(others)}.",) if others else ()
    return Responses(name, frozen(values), person.texts[people], names, line_of, "long", notes=notes)


def stray(item: str, code: object, line: int, legal: str = "") -> str:
    return (
        f"item {item} has the stray code {code} in row {line}{legal}. "
        "Responses are whole numbers from 0 or 1; leave a missing one blank, or write NA."
    )


def _wide_start(sheet: Sheet) -> tuple[int, bool]:
    """The row where the table starts, under any title, and whether that row is a header."""
    numbers: list[Array] = [np.array([to_number(cell) for cell in cells]) for cells in sheet.top]
    is_code = [(row >= 0) & (row <= MAX_CODE) for row in numbers]
    widest = np.median([np.flatnonzero(np.array(cells) != "").max() + 1 for cells in sheet.top[-5:]])

    def is_full(row: int) -> bool:
        return sum(map(bool, sheet.top[row])) >= max(widest - 1, 2)

    def has_answers(row: int) -> bool:
        return int(is_code[row][1:].sum()) >= max(int(np.isinf(numbers[row][1:]).sum()) - 2, 1)

    starts = [
        row for row in range(len(numbers)) if has_answers(row) and (is_full(row) or is_code[row].sum() > 1)
    ]
    if not starts:
        raise InputError("no responses were found. They must be scored, as 0 and 1 or as 1, 2, 3, ...")
    first = starts[0]

    # Of the full rows above, the header has the most different names. Any other is a title, or an absentee.
    names = {
        row: len({cell.lower() for cell in sheet.top[row]} - BLANKS) for row in range(first) if is_full(row)
    }
    titles = [row for row in names if np.isinf(numbers[row][1:]).any() or (numbers[row][1:] > MAX_CODE).any()]
    if titles:
        return max(titles, key=lambda row: (names[row], row)), True
    below = [row[1:][code[1:]] for row, code in zip(numbers[first + 1 :], is_code[first + 1 :], strict=True)]
    if _is_header(sheet.top[first], numbers[first], below):
        return first, True
    return next(row for row in range(first + 1) if is_full(row) or has_answers(row)), False


def _is_header(cells: list[str], numbers: Array, codes_below: list[Array]) -> bool:
    """Items named 1, 2, 3, ... look like answers, but count upward, or all differ and outgrow the codes."""
    names = numbers[1:][np.isfinite(numbers[1:])]
    highest = max((codes.max(initial=0) for codes in codes_below), default=np.inf)
    counting = len(names) >= 4 and not np.isfinite(numbers[0]) and (names == np.arange(len(names)) + 1).all()
    outgrowing = len(set(names)) == len(names) > 1 and names.max() > highest
    return bool(counting or outgrowing or PERSON.fullmatch(key(cells[0])) or np.isinf(numbers[1:]).sum() > 1)


def _wide(name: str, headings: list[str], columns: list[Column], lines: Array) -> Responses:
    labels = [place for place, heading in enumerate(headings) if PERSON.fullmatch(key(heading))]
    if 0 not in labels and _holds_ids(headings, columns):
        labels.append(0)
    places = [place for place in range(len(columns)) if place not in labels]
    if not places:
        raise InputError("it has ids, but no responses.")
    names = tuple(headings[place] for place in places)
    if any(names) and not all(names):
        raise InputError(f"column {places[names.index('')] + 1} has no heading.")
    _check_unique(names if any(names) else ())

    notes = []
    if summing := _summing_rows(columns):
        notes.append(
            f"Not read as people: {listed([f'{text} (row {lines[row]})' for row, text in summing.items()])}."
        )
        people = np.delete(np.arange(len(lines)), list(summing))
        columns, lines = [column[people] for column in columns], lines[people]
    ids = columns[labels[0]].text if labels else np.arange(1, len(lines) + 1)
    values, words = np.empty((len(places), len(lines)), np.float32), {}
    for item, place in enumerate(places):
        numbers = columns[place].numbers
        if (wordy := np.isinf(numbers)).any():
            words[item] = int(wordy.argmax()), columns[place][wordy].text[0]
        values[item] = np.where(wordy, np.nan, numbers.clip(-1e30, 1e30))
    if repeats := len(ids) - len(set(ids)):
        notes.append(f"Blank or repeated ids: {repeats:,}. Each row counts as a person.")
    layout = f"wide, {'with' if labels else 'without'} ids" + ("" if any(names) else ", no header")
    return Responses(
        name,
        frozen(values.T),
        ids,
        names if any(names) else None,
        lines[:, None],
        layout,
        words,
        tuple(notes),
    )


def _summing_rows(columns: list[Column]) -> dict[int, str]:
    """Rows at the head or foot whose label says that they are nobody's answers."""
    count = len(columns[0].index)
    ends = sorted({0, count - 3, count - 2, count - 1}) if count > 4 else []
    cells = ((row, text) for column in columns[:3] for row, text in zip(ends, column[ends].text, strict=True))
    return {row: text for row, text in cells if SUMMING_UP.fullmatch(key(text))}


def _holds_ids(headings: list[str], columns: list[Column]) -> bool:
    """Is the first column ids, though its heading does not say so?"""
    if any(headings) and not headings[0]:
        return True
    first = columns[0].numbers
    if np.isinf(first).mean() > 0.5:
        return True
    codes = np.concatenate([column[:100].numbers for column in columns[1:20]] or [first])
    highest = codes[codes <= MAX_CODE].max(initial=1)
    return all_differ(columns[0]) and bool((first > highest).mean() >= 0.3)


def _check_unique(names: tuple[str, ...]) -> None:
    for name, count in Counter(name.casefold() for name in names).most_common(1):
        if count > 1:
            alike = [other for other in names if other.casefold() == name]
            raise InputError(f"these items have the same name: {listed(alike)}.")
