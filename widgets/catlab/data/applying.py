"""Read a sheet as a layout says. Nothing here guesses."""

from collections.abc import Iterable

import numpy as np

from ..engine.bank import Bank
from ..engine.grid import Array, frozen
from .dataset import Dataset
from .layout import CHOSEN, ID, ITEMS, RESPONSES, Layout
from .matching import part_of
from .sheets import Column, Sheet
from .tables import Spread, Table, count_groups


def responses_of(sheet: Sheet, layout: Layout, bank: Bank | None = None) -> Dataset:
    """`bank` is the one that the layout was proposed with."""
    whole = Table.of(sheet, layout.start, layout.has_header)
    table = whole.without([row.line for row in layout.left_out], layout.where)
    columns, people = table.columns, table
    if layout.is_long:
        spread = Spread.of(table, layout.ids[0], layout.places(ITEMS)[0], layout.places(RESPONSES)[0])
        columns, people = spread.columns, table[spread.first_rows]
    values = np.empty((len(layout.items), len(people)), np.float32)
    for row, item in zip(values, layout.items, strict=True):
        row[:] = coded(columns[item.place], item.codes)

    notes = list(layout.notes)
    parts = [people.columns[place] for place in layout.ids]
    if parts:
        ids = parts[0].text if len(parts) == 1 else parts[0].text + " " + parts[1].text
        if repeats := len(people) - count_groups(parts):
            notes.append(f"Blank or repeated ids: {repeats:,}. Each row counts as a person.")
    else:
        # Empty rows, and people who are not read, keep their numbers, so that results match the file's rows.
        above = sheet.lines[sheet.lines < whole.lines[0]].max(initial=0)
        nobodys = [row.line for row in layout.left_out if row.why != CHOSEN]
        uncounted = np.union1d(nobodys, sheet.bare_lines[sheet.bare_lines > above])
        ids = people.lines - above - np.searchsorted(uncounted, people.lines)
    if absent := int(np.isnan(values).all(axis=0).sum()):
        notes.append(f"People with no responses, whose estimate stays at the prior: {absent:,}.")
    details = {}
    for place in layout.places(ID):
        if (place,) != layout.ids:
            heading = people.title(place)
            is_taken = heading == "id" or heading in details
            details[f"{heading} (column {place + 1})" if is_taken else heading] = people.columns[place].text

    names, areas = tuple(item.name for item in layout.items), tuple(item.content for item in layout.items)
    content = areas if all(areas) else None
    if bank:
        bank = part_of(bank, [item.in_bank or 0 for item in layout.items], names)
        names, content = bank.names, bank.content or content
    left_out = tuple((row.label or f"Row {row.line}", row.why) for row in layout.left_out)
    responses = frozen(np.ascontiguousarray(values.T))
    return Dataset(responses, ids, names, content, bank, None, tuple(notes), details, left_out)


def coded(column: Column, codes: Iterable[tuple[str, int]]) -> Array:
    """The cells' categories, NaN where missing."""
    category = dict(codes)
    return np.array([category.get(text, np.nan) for text in column.texts], np.float32).take(column.index)
