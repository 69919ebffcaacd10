"""Which columns say who each person is."""

import re

import numpy as np

from ..sheets import key
from . import words
from .cells import Profile, mark

# A time, a date or a duration.
WHEN = re.compile(r"\d:\d\d|^\d+[-/.]\d+[-/.]\d+|^\d+ \w")


def evident_ids(profiles: list[Profile]) -> list[int]:
    """Columns that can be no items: those headed as ids, and a first one that numbers the rows."""
    places = [p.place for p in profiles if words.PERSON.fullmatch(key(p.heading))]
    first, others = profiles[0], profiles[1:20]
    highest = np.median([max(p.codes, default=1) for p in others] or [1])
    counts_rows = len(first.tally) == len(first.values) and np.mean(first.values > highest) >= 0.3
    counts_rows |= len(first.values) > 5 and bool((first.values == np.arange(len(first.values)) + 1).all())
    is_unheaded = not first.heading and any(p.heading for p in others)
    is_id = is_unheaded or (counts_rows and not first.is_text)
    return [*places, 0] if is_id and first.place == 0 and 0 not in places else places


def identifying(others: list[Profile], items: list[Profile]) -> list[int]:
    """Of the columns that are not items: names, addresses and numbers, and the groups that people are in."""
    first, last = items[0].place, items[-1].place
    before = {p.place - 1: p for p in items}
    places = []
    for column in others:
        if len(column.tally) < 2 and len(column.values) > 1:
            continue
        if column.is_text:
            is_when = 2 * sum(bool(WHEN.search(text)) for text in column.tally) > len(column.tally)
            score = before.get(column.place)
            is_answer = score and len(before) > 1 and items[1].place - first > 1
            is_short = max(map(len, column.tally)) <= 80
            stands_apart = column.place < first or (column.place > last and column.all_differ)
            if stands_apart and is_short and not is_when and not is_answer:
                places.append(column.place)
        elif len(column.tally) == len(column.values) and all(
            t.isdigit() and mark(t) > 999 for t in column.tally
        ):
            places.append(column.place)
    return places


def id_of(ids: list[Profile], is_chosen: bool) -> tuple[int, ...]:
    """The one column that tells people apart best, or else two together, such as last and first name."""
    if is_chosen and 2 * len(ids[0].tally) > len(ids[0].values):
        return (ids[0].place,)
    unique = [column for column in ids if len(column.tally) == len(column.values)]
    formal = [
        c
        for c in unique
        if words.PERSON.fullmatch(key(c.heading)) or re.search(r"[@\d]", next(iter(c.tally)))
    ]
    if unique:
        return ((formal or unique)[0].place,)
    ranked = sorted(ids, key=lambda column: -len(column.tally))
    if len(ids) > 1 and not ranked[0].all_differ:
        return tuple(sorted(column.place for column in ranked[:2]))
    return tuple(column.place for column in ranked[:1])
