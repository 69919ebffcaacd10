"""Long tables, with a row an answer: which columns are the person, the item and the response."""

import math
import re
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from ...engine.checks import InputError, listed
from ..layout import Answer, Choices, Doubt, named, reference
from ..sheets import key
from ..tables import Table, count_groups, determines, firsts, groups
from . import words
from .cells import Profile
from .families import families, likely_items
from .pairs import keys_beside

ITEM_NAME = re.compile(r"(q|i|it|item|question|aufgabe|frage)[ ._-]?\d+\w?", re.IGNORECASE)
MOST_OCCASIONS, MOST_ROWS = 200, 200_000


@dataclass
class Long:
    ids: list[int]
    item: int
    response: int = -1
    details: list[int] = field(default_factory=list)
    key: int | None = None
    doubts: list[Doubt] = field(default_factory=list)


def find_long(table: Table, profiles: list[Profile], choices: Choices) -> Long | None:
    """The columns of people and of items, if the table is long."""
    if choices.wide:
        return None
    ids = named(choices.id, table.headings)
    person = ids[0] if ids else _headed(profiles, re.compile("id"), words.PERSON)
    chosen = named([choices.item_column], table.headings) if choices.item_column else []
    item = chosen[0] if chosen else _headed(profiles, words.ITEM)
    is_chosen = bool(choices.item_column or choices.response_column)
    response = _headed(profiles, words.RESPONSE)
    if person is not None and item is not None:
        has_one_row_each = count_groups([table.columns[person]]) == len(table) and len(profiles) > 5
        if is_chosen or (response is not None and not has_one_row_each):
            return Long(ids or [person], item)
    if not is_chosen and (
        not any(table.headings) or _has_columns_of_items(profiles) or keys_beside(profiles)
    ):
        return None
    pairs = [pair for pair in _crossings(table, profiles) if {person, item} - {None} <= set(pair)]
    if not pairs and item is not None and (is_chosen or response is not None):
        raise InputError(f"it has the column {table.title(item)}, but no id to say whose answers these are.")
    if not pairs and is_chosen:
        raise InputError("no columns of people and of items were found, so it cannot be read as long.")
    if not pairs:
        return None
    first, second = (profiles[place] for place in pairs[0])
    lean = _leaning(first, person, item) - _leaning(second, person, item)
    if lean or len(first.tally) > len(second.tally):
        return Long([second.place], first.place) if lean < 0 else Long([first.place], second.place)
    one, other = (reference(place, table.headings) for place in pairs[0])
    answers = (
        Answer(f"{one} holds the people", Choices(id=(one,), item_column=other)),
        Answer(f"{other} holds the people", Choices(id=(other,), item_column=one)),
    )
    doubt = Doubt(f"it has a row for each {one} and {other}, but either could be the people.", answers)
    return Long([first.place], second.place, doubts=[doubt])


def settle_long(
    long: Long, table: Table, profiles: list[Profile], choices: Choices, dropped: list[int]
) -> None:
    """Find the responses, and ask about anything that has a person answer an item twice."""
    person, item = table.columns[long.ids[0]].index, table.columns[long.item].index
    others = [p for p in profiles if p.place not in (*long.ids, long.item, *dropped) and p.filled]
    chosen = named([choices.response_column], table.headings) if choices.response_column else []
    chosen = chosen or [p.place for p in others if key(p.heading) == "resp"]
    long.details, long.ids = long.ids[1:], long.ids[:1]
    others = [p for p in others if p.place not in chosen]
    of_people = [p for p in others if p.is_text and determines(person, table.columns[p.place].index)]
    long.details += [p.place for p in of_people if len(p.tally) > 1 and not choices.id and len(table) > 20]

    room = max((int(person.max()) + 1) * (int(item.max()) + 1), 2**16)  # narrow numbers sort faster
    cells = np.sort(person.astype(np.min_scalar_type(-room)) * (int(item.max()) + 1) + item)
    if (cells[1:] == cells[:-1]).any():
        occasion = _occasion(long, table, others)
        others = [p for p in others if p is not occasion]
    if chosen:
        long.response = chosen[0]
    else:
        long.response = _response(long, table, [p for p in others if p not in of_people or len(others) == 1])
    rest = [p for p in others if p.place != long.response]
    if len(choices.key) == 1 and choices.key[0].casefold() in map(str.casefold, table.headings):
        long.key = named(choices.key, table.headings)[0]
    elif not choices.key and choices.key_row is None:
        _find_key(long, table, profiles[long.response], rest)


def _headed(profiles: list[Profile], *patterns: re.Pattern[str]) -> int | None:
    return next(
        (p.place for pattern in patterns for p in profiles if pattern.fullmatch(key(p.heading))), None
    )


def _has_columns_of_items(profiles: list[Profile]) -> bool:
    items = [p for p in likely_items(profiles) if len(p.tally) > 1]
    return len(items) > 4 or bool(families(items)) or (len(items) > 2 and len({p.codes for p in items}) == 1)


def _crossings(table: Table, profiles: list[Profile]) -> list[tuple[int, int]]:
    """Pairs of columns whose texts recur, but hardly ever together, or once for each of a few occasions."""
    if len(profiles) < 3:
        return []
    if len(table) > MOST_ROWS:
        table = table[np.random.default_rng(0).choice(len(table), MOST_ROWS, replace=False)]

    def count(*places: int) -> int:
        return count_groups([table.columns[place] for place in places])

    def is_key(*places: int) -> bool:
        """Unique, though chance alone would have repeated several rows."""
        repeats = len(table) ** 2 / (2 * math.prod(sizes[place] for place in places))
        return repeats > len(places) ** 2 and count(*places) >= 0.99 * len(table)

    sizes = {p.place: count(p.place) for p in profiles[:15] if p.filled >= 0.98 * len(p.values)}
    recurring = [it for it in sizes if 2 < sizes[it] <= len(table) / 2 and not profiles[it].has_fractions]
    pairs = [(a, b) for a, b in combinations(recurring, 2) if count(a, b) >= 2 * max(sizes[a], sizes[b])]
    found = [pair for pair in pairs if is_key(*pair)]
    if not found and len(profiles) > 3:
        for a, b in pairs:
            occasions = (
                it for it in sizes if it not in (a, b) and 1 < sizes[it] <= min(10, sizes[a], sizes[b])
            )
            found += [(a, b)] if any(is_key(a, b, occasion) for occasion in occasions) else []
    # A question's place in the test also crosses with people, but the item is named or comes first.
    return sorted(found, key=lambda pair: (-sum(profiles[place].is_text for place in pair), pair))


def _leaning(column: Profile, person: int | None, item: int | None) -> int:
    """Above 0 if it is more like people, and below 0 if it is more like items."""
    are_addresses = all("@" in text for text in column.tally)
    are_items = all(ITEM_NAME.fullmatch(text) for text in column.tally)
    return 2 * (column.place == person) - 2 * (column.place == item) + are_addresses - are_items


def _occasion(long: Long, table: Table, others: list[Profile]) -> Profile:
    """Ask which wave, rater or attempt to read."""
    pair = [table.columns[place] for place in (long.ids[0], long.item)]
    cells = groups(pair)
    few = [
        p for p in others if len(p.tally) <= MOST_OCCASIONS and not words.RESPONSE.fullmatch(key(p.heading))
    ]
    apart = {p: int(groups([*pair, table.columns[p.place]]).max()) for p in few}
    best = max(apart, key=lambda p: (apart[p], -len(p.tally)), default=None)
    repeats = len(table) - 1 - int(cells.max())
    is_a_slip = best is None or (repeats < 3 and not words.FACT.fullmatch(key(best.heading)))
    if best is None or is_a_slip or apart[best] - cells.max() < (repeats if repeats < 20 else repeats / 4):
        again = int(np.setdiff1d(np.arange(len(table)), firsts(cells))[0])
        who, what = (column[[again]].text[0] for column in pair)
        first = table.lines[firsts(cells)[cells[again]]]
        raise InputError(
            f"row {table.lines[again]} repeats id {who} and item {what} from row {first}. "
            "Keep one answer for each person and item."
        )
    name, column = reference(best.place, table.headings), table.columns[best.place]
    texts = sorted(set(column.text.tolist()), key=lambda text: (len(text), text))
    answers = tuple(
        Answer(f"Read {name} {text or 'blank'}", Choices(where=(f"{name}={text}",))) for text in texts
    )
    text = f"people answered an item more than once, under different values of {name} ({listed(texts)})."
    long.doubts.append(Doubt(text, answers[:12]))
    return best


def _response(long: Long, table: Table, others: list[Profile]) -> int:
    person, item = (table.columns[place] for place in (long.ids[0], long.item))

    def varies(column: Profile) -> bool:
        index = table.columns[column.place].index
        return not determines(person.index, index) and not determines(item.index, index)

    def scores(raw: Profile, scored: Profile) -> bool:
        """Is one the other's score: fewer codes, and which answer earns which differs by item?"""
        answers, index = table.columns[raw.place], table.columns[scored.place].index
        follows = determines(groups([item, answers]), index) and not determines(answers.index, index)
        return follows and (len(scored.tally) < len(raw.tally) or scored.codes == {0, 1} != raw.codes)

    few = [p for p in others if p.is_coded or (p.is_text and len(p.tally) <= 50)]
    varying = (
        [p for p in few if varies(p)] or [p for p in few if words.RESPONSE.fullmatch(key(p.heading))] or few
    )
    rivals = [p for p in varying if not any(scores(p, other) for other in varying if other is not p)]
    headed = [p for p in rivals if words.RESPONSE.fullmatch(key(p.heading))]
    rivals = [p for p in rivals if not p.is_text] or rivals
    headed = [p for p in headed if p in rivals]
    if len(headed) == 1 and (headed[0].codes <= {0, 1} or not any(p.codes == {0, 1} for p in rivals)):
        return headed[0].place
    if not rivals:
        raise InputError("it has a row for each person and item, but no column of scored responses.")
    if len(rivals) > 1:
        names = [
            reference(p.place, table.headings) for p in (headed if len(headed) == len(rivals) else rivals)
        ]
        answers = tuple(Answer(f"Read {name}", Choices(response_column=name)) for name in names)
        long.doubts.append(Doubt(f"either {' or '.join(names)} could be the scored answers.", answers))
    return rivals[0].place


def _find_key(long: Long, table: Table, response: Profile, others: list[Profile]) -> None:
    """A column that has one answer for each item, and that people often match."""
    item = table.columns[long.item].index
    for column in others:
        is_alike = len(column.words) > 1 and column.words <= response.words and 0 not in response.codes
        if not is_alike or not determines(item, table.columns[column.place].index):
            continue
        name = reference(column.place, table.headings)
        if response.is_text or words.KEY.fullmatch(key(column.heading)):
            long.key = column.place
        elif np.mean(column.values == response.values) > 1.4 / len(response.tally):
            answers = Answer("Score by it", Choices(key=(name,))), Answer("It is not", Choices(drop=(name,)))
            long.doubts.append(Doubt(f"the column {name} may be the key to {response.heading}.", answers))
