"""Where a sheet's table begins, under any title."""

from collections import Counter

import numpy as np

from ...engine.checks import InputError
from ...engine.grid import Array
from ..limits import MAX_CODE
from ..sheets import BLANKS, Sheet, key
from . import words
from .cells import mark

WIDTH = 300  # columns enough to tell a header by


def find_start(sheet: Sheet) -> tuple[int, bool]:
    """The sheet's row where the table starts, and whether that row is a header."""
    top = [cells[:WIDTH] for cells in sheet.top]
    numbers = np.array([[mark(cell) for cell in cells] for cells in top])
    answers, strangers = _answers(top, numbers)
    widest = np.median([np.flatnonzero(np.array(cells) != "").max(initial=0) + 1 for cells in top[-5:]])

    def is_full(row: int) -> bool:
        return sum(map(bool, top[row])) >= max(widest - max(1, widest // 5), 2)

    def has_answers(row: int) -> bool:
        return bool(answers[row, 1:].sum() >= max(2 * strangers[row, 1:].sum(), 1))

    starts = (row for row in range(len(top)) if has_answers(row) and (is_full(row) or answers[row].sum() > 1))
    first = next(starts, None)
    if first is None:
        return next(filter(is_full, range(len(top))), 0), True

    # Of the full rows above, the header has the most different names, and the shortest.
    def merit(row: int) -> tuple[int, ...]:
        names = {cell.lower() for cell in top[row]} - BLANKS
        return len(names), np.isinf(numbers[row]).sum(), -len("".join(top[row][1:])), row

    if titles := [row for row in range(first) if is_full(row) and strangers[row, 1:].any()]:
        return max(titles, key=merit), True
    if _is_header(top[first], numbers[first:], strangers[first]):
        return first, True
    return next(row for row in range(first + 1) if is_full(row) or has_answers(row)), False


def chosen_start(sheet: Sheet, header_row: int) -> tuple[int, bool]:
    if header_row == 0:
        return find_start(sheet)[0], False
    if header_row not in sheet.lines:
        raise InputError(f"row {header_row} is empty, so it cannot be the header.")
    return int(np.searchsorted(sheet.lines, header_row)), True


def _answers(top: list[list[str]], numbers: Array) -> tuple[Array, Array]:
    """In the columns that hold answers, which cells are like them, and which are filled but are not."""
    distinct_rows = {tuple(cells) for cells in top if len(set(cells)) > 0.8 * len(cells)}
    rows = [*distinct_rows, *(cells for cells in top if tuple(cells) not in distinct_rows)]
    seen = Counter((place, cell) for cells in rows for place, cell in enumerate(cells))
    recurs = np.array([[seen[place, cell] > 1 for place, cell in enumerate(cells)] for cells in top])
    is_letter = np.array([[len(cell) == 1 for cell in cells] for cells in top])
    is_number, is_word = np.isfinite(numbers), np.isinf(numbers)
    foot = slice(len(top) // 2, None)
    is_numeric = is_number[foot].sum(axis=0) >= is_word[foot].sum(axis=0)
    is_code = is_number & (((numbers >= 0) & (numbers <= MAX_CODE)) | recurs)
    answers = np.where(is_numeric, is_code, (is_word & (recurs | is_letter)) | (is_number & recurs))
    strangers = ~np.isnan(numbers) & ~answers
    holds_answers = answers[foot].sum(axis=0) >= strangers[foot].sum(axis=0)
    return answers & holds_answers, strangers & holds_answers


def _is_header(cells: list[str], numbers: Array, strangers: Array) -> bool:
    """Items named 1, 2, 3, ... look like answers, but count upward, or all differ and outgrow the codes."""
    names, below = numbers[0, 1:][np.isfinite(numbers[0, 1:])], numbers[1:, 1:]
    below = below[:, np.isfinite(numbers[0, 1:])]
    highest = below[below <= MAX_CODE].max(initial=0) if len(below) else np.inf
    counting = (
        len(names) >= 4 and not np.isfinite(numbers[0, 0]) and (names == np.arange(len(names)) + 1).all()
    )
    counting |= len(names) >= 3 and (numbers[0] == np.arange(len(cells)) + 1).all()
    outgrowing = len(set(names)) == len(names) > 1 and names.max() > highest
    named = (strangers & np.isinf(numbers[0]))[1:].sum() > 1
    return bool(counting or outgrowing or named or words.PERSON.fullmatch(key(cells[0])))
