"""Wide tables, with a row a person: the rows first, and then the columns of those that are people."""

from dataclasses import dataclass, replace

import numpy as np

from ...engine.bank import Bank
from ...engine.checks import InputError, listed
from ..layout import CHOSEN, ID, IGNORED, ITEM, KEY, Choices, Item, Layout, Role, named
from ..limits import MAX_CODE, check_responses
from ..matching import in_bank
from ..sheets import to_number
from ..tables import Table
from .answers import Answers
from .cells import Profile, mark, sample
from .columns import DERIVED, Columns, sort_columns
from .families import families, likely_items
from .marks import worth_in
from .people import evident_ids, id_of, identifying
from .rows import CONTENT, MOST, sort_rows


@dataclass(frozen=True)
class _Given:
    """What is known of the columns before they are looked into.

    Attributes:
        fixed: all the items, if the user or a bank says which they are. `why` then says so of the rest.
    """

    ids: list[int]
    dropped: set[int]
    kept: set[int]
    fixed: list[int]
    why: str

    @classmethod
    def of(cls, profiles: list[Profile], choices: Choices, bank: Bank | None) -> "_Given":
        headings = [profile.heading for profile in profiles]
        dropped, kept, only = (set(named(it, headings)) for it in (choices.drop, choices.keep, choices.items))
        fixed = only or set(in_bank(headings, bank) if bank else ())
        evident = [place for place in evident_ids(profiles) if place not in dropped | kept | fixed]
        ids = list(dict.fromkeys([*named(choices.id, headings), *evident]))
        kept -= {*dropped, *ids}
        items = sorted((fixed | kept) - {*dropped, *ids}) if fixed else []
        return cls(ids, dropped, kept, items, CHOSEN if only else "not in the bank" if fixed else "")

    def open(self, profiles: list[Profile]) -> list[Profile]:
        return [p for p in profiles if p.place not in self.dropped and p.place not in self.ids]


def wide_layout(
    layout: Layout, whole: Table, profiles: list[Profile], choices: Choices, bank: Bank | None
) -> tuple[Layout, list[Answers]]:
    given = _Given.of(profiles, choices, bank)
    likely = given.fixed or sorted({p.place for p in likely_items(given.open(profiles))} | given.kept)
    is_lone = len(likely) == 1 and not given.fixed and not any(map(str.isdigit, whole.headings[likely[0]]))
    if not likely or is_lone:
        raise _no_items(given.open(profiles))
    rows = sort_rows(whole, likely, choices)
    table = whole.without([row.line for row in rows.left_out], layout.where)
    profiles = profiles if table is whole else Profile.all_of(sample(table))
    key, most, content = (rows.cells(whole, why) for why in (KEY, MOST, CONTENT))

    found = _items(profiles, given, likely, key)
    places = [p.place for p in found.items]
    check_responses(len(table), len(places))
    roles = dict.fromkeys(places, ITEM)
    others = [
        p for p in given.open(profiles) if p.place not in roles and found.why_not.get(p.place) != DERIVED
    ]
    ids = [*given.ids, *identifying(others, found.items or [profiles[likely[0]]])]
    roles |= dict.fromkeys(ids, ID)
    why = found.why_not | dict.fromkeys(given.dropped, CHOSEN)
    columns = [
        Role(heading, roles[place]) if place in roles else Role(heading, IGNORED, why.get(place, given.why))
        for place, heading in enumerate(table.headings)
    ]

    items, answers = [], []
    for place, (name, worth) in zip(places, _names(table.headings, places), strict=True):
        right = "" if np.isnan(mark(key[place])) else key[place]
        worth = mark(most[place]) if np.isfinite(mark(most[place])) else worth
        items.append(Item(name, place, content=content[place]))
        answers.append(Answers(name, table.columns[place], table.lines, f"#{place + 1}", right, worth))
    return replace(
        layout,
        columns=tuple(columns),
        ids=id_of([profiles[place] for place in ids], is_chosen=bool(choices.id)),
        items=tuple(items),
        left_out=tuple(rows.left_out),
        doubts=(*rows.doubts, *found.doubts),
    ), answers


def _items(profiles: list[Profile], given: _Given, likely: list[int], key: list[str]) -> Columns:
    if given.fixed:
        return Columns([profiles[place] for place in given.fixed])
    # An option in the key's row marks an item, whatever its heading.
    options = {word for place in likely for word in profiles[place].words if profiles[place].is_text}
    keyed = {p.place for p in given.open(profiles[likely[0] :]) if key[p.place].casefold() in options}
    closed = [profiles[place] for place in sorted({*given.dropped, *given.ids})]
    found = sort_columns(given.open(profiles), [p.heading for p in profiles], given.kept | keyed, closed)
    if not found.items and not found.doubts:
        raise _no_items(profiles)
    return found


def _names(headings: list[str], places: list[int]) -> list[tuple[str, float]]:
    """Each item's name, and its highest mark if that is in the header."""
    own, before = ([headings[place - step] for place in places] for step in (0, 1))
    if not any(own):
        return [(str(number), np.nan) for number in range(1, len(places) + 1)]
    if not all(own):
        raise InputError(f"column {places[own.index('')] + 1} has no heading.")
    # Canvas heads each score with its worth, and puts the question in the column before.
    if places[0] and np.isfinite([*map(to_number, own)]).all() and np.isinf([*map(to_number, before)]).all():
        return list(zip(before, map(to_number, own), strict=True))
    return [(heading, worth_in(heading)) for heading in own]


def _no_items(profiles: list[Profile]) -> InputError:
    for family in families([p for p in profiles if p.filled and not p.is_text])[:1]:
        values = np.concatenate([p.values[np.isfinite(p.values)] for p in family])
        if not (values % 1).any() and values.max() > MAX_CODE:
            names = listed([p.heading or f"#{p.place + 1}" for p in family], 3)
            return InputError(
                f"{names} run from {values.min():g} to {values.max():g}, and the limit is {MAX_CODE + 1} "
                "categories. Merge some of them."
            )
    return InputError(
        "no responses were found. They must be scored, as 0 and 1 or as 1, 2, 3, ..., or have a key."
    )
