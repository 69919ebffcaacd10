"""How large a user's file may be."""

import math

from ..engine.checks import InputError

MAX_BYTES, MAX_UNZIPPED = 100 * 2**20, 400 * 2**20
MAX_CELLS, MAX_ITEMS, MAX_CODE = 30_000_000, 10_000, 20
SPARE = 60  # rows for titles and a header, and columns for ids and totals, which do not count


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        rounded_up = math.ceil(10 * size / 2**20) / 10
        raise InputError(f"it is {rounded_up:,.1f} MB, and the limit is {MAX_BYTES // 2**20} MB.")


def check_cells(rows: int, columns: int) -> None:
    """A sheet's size, before it is known which of its cells are responses."""
    if columns > MAX_ITEMS + SPARE:
        raise InputError(f"it has {columns:,} columns, and the limit is {MAX_ITEMS:,} items.")
    if (rows - SPARE) * (columns - min(SPARE, 1 + columns // 10)) > MAX_CELLS:
        raise _too_many(rows, columns)


def check_responses(people: int, items: int) -> None:
    if items > MAX_ITEMS:
        raise InputError(f"it has {items:,} items, and the limit is {MAX_ITEMS:,}.")
    if people * items > MAX_CELLS:
        raise _too_many(people, items)


def too_many_categories(subject: str, count: int) -> InputError:
    return InputError(f"{subject} {count} categories, and the limit is {MAX_CODE + 1}. Merge some of them.")


def _too_many(rows: int, columns: int) -> InputError:
    return InputError(f"it has {rows:,} × {columns:,} cells, and the limit is {MAX_CELLS // 10**6} million.")
