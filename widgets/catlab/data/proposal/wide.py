"""Wide tables, with a row a person: the rows first, and then the columns of those that are people."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from ...engine.bank import Bank
from ...engine.checks import InputError, listed
from ..layout import CHOSEN, ID, IGNORED, ITEM, KEY, Answer, Choices, Doubt, Item, Layout, Role, named
from ..limits import MAX_CODE, check_responses
from ..matching import in_bank
from ..tables import Table
from .answers import Answers
from .cells import Profile, mark, sample
from .columns import DERIVED, Columns, references, sort_columns, titles
from .families import families, is_fact, likely_items
from .long import ITEM_NAME
from .marks import worth_in
from .pairs import headed_by_worth, keys_beside
from .people import evident_ids, id_of, identifying
from .rows import CONTENT, MOST, sort_rows


@dataclass(frozen=True)
class _Given:
    """What is known of the columns before they are looked into.

    Attributes:
        fixed: all the items, if the user, a bank or an export's pairs of columns say which they are.
        why: the rest are then not items.
        names: what each column would be called as an item.
    """

    ids: list[int]
    dropped: set[int]
    kept: set[int]
    fixed: list[int]
    why: str
    names: list[str]
    worths: dict[int, float]
    keys: dict[int, str]

    @classmethod
    def of(cls, profiles: list[Profile], choices: Choices, bank: Bank | None) -> "_Given":
        headings = [profile.heading for profile in profiles]
        dropped, kept, only = (set(named(it, headings)) for it in (choices.drop, choices.keep, choices.items))
        worths, keys = headed_by_worth(headings), keys_beside(profiles)
        names = [
            headings[place - 1 if place in worths else place + (place + 1 in worths)]
            for place in range(len(headings))
        ]
        banked = set(in_bank(names, bank) if bank else ())
        fixed = only or banked or {place for place, worth in worths.items() if worth} or set(keys)
        evident = [place for place in evident_ids(profiles) if place not in dropped | kept | fixed]
        ids = list(dict.fromkeys([*named(choices.id, headings), *evident]))
        kept -= {*dropped, *ids}
        items = sorted((fixed | kept) - {*dropped, *ids}) if fixed else []
        why = CHOSEN if only else "not in the bank" if banked else ""
        return cls(ids, dropped, kept, items, why, names, worths, keys)

    def open(self, profiles: list[Profile]) -> list[Profile]:
        return [p for p in profiles if p.place not in self.dropped and p.place not in self.ids]


def wide_layout(
    layout: Layout, whole: Table, profiles: list[Profile], choices: Choices, bank: Bank | None
) -> tuple[Layout, list[Answers]]:
    given = _Given.of(profiles, choices, bank)
    likely = given.fixed or sorted({p.place for p in likely_items(given.open(profiles))} | given.kept)
    is_said = given.fixed or given.kept
    is_lone = len(likely) == 1 and not is_said and not any(map(str.isdigit, whole.headings[likely[0]]))
    if not likely or is_lone:
        return _without_items(layout, whole, given.open(profiles)), []
    rows = sort_rows(whole, likely, choices)
    table = whole.without([row.line for row in rows.left_out], layout.where)
    profiles = profiles if table is whole else Profile.all_of(sample(table))
    key, most, content = (rows.cells(whole, why) for why in (KEY, MOST, CONTENT))

    found = _items(profiles, given, likely, key)
    if not found.items and not found.doubts:
        return _without_items(layout, whole, given.open(profiles)), []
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

    turned = () if choices.id or choices.wide else _turned(profiles[0], found.items)
    items, answers = [], []
    names, alike = _names(given, places)
    for place, name in zip(places, names, strict=True):
        right = given.keys.get(place, "") if np.isnan(mark(key[place])) else key[place]
        worth = given.worths.get(place, worth_in(table.headings[place]))
        worth = mark(most[place]) if np.isfinite(mark(most[place])) else worth
        items.append(Item(name, place, content=content[place]))
        answers.append(Answers(name, table.columns[place], table.lines, f"#{place + 1}", right, worth))
    return replace(
        layout,
        columns=tuple(columns),
        ids=id_of([profiles[place] for place in ids], is_chosen=bool(choices.id)),
        items=tuple(items),
        left_out=tuple(rows.left_out),
        doubts=(*turned, *rows.doubts, *alike, *found.doubts),
    ), answers


def _items(profiles: list[Profile], given: _Given, likely: list[int], key: list[str]) -> Columns:
    if given.fixed:
        return Columns([profiles[place] for place in given.fixed])
    # An option in the key's row marks an item, whatever its heading.
    options = {word for place in likely for word in profiles[place].words if profiles[place].is_text}
    keyed = {p.place for p in given.open(profiles[likely[0] :]) if key[p.place].casefold() in options}
    closed = [profiles[place] for place in sorted({*given.dropped, *given.ids})]
    return sort_columns(given.open(profiles), [p.heading for p in profiles], given.kept | keyed, closed)


def _names(given: _Given, places: list[int]) -> tuple[list[str], list[Doubt]]:
    """Items that share a name are asked about, and then told apart by their columns."""
    names = {place: given.names[place] for place in places}
    if not any(names.values()):
        return [str(number) for number in range(1, len(places) + 1)], []
    alike, doubts = defaultdict(list), []
    for place, name in names.items():
        alike[name.casefold()].append(place)
    for name, group in alike.items():
        if name and len(group) == 1:
            continue
        numbers = tuple(f"#{place + 1}" for place in group)
        if not given.kept.issuperset(group):
            text = (
                f"these items have the same name: {listed([names[place] for place in group])}."
                if name
                else f"column {group[0] + 1} has no heading."
            )
            answers = [Answer("Use each as an item", Choices(keep=numbers))]
            answers += [Answer(f"Leave out column {it[1:]}", Choices(drop=(it,))) for it in numbers[:3]]
            doubts.append(Doubt(text, tuple(answers)))
        names |= {place: f"{names[place]} (column {place + 1})".lstrip() for place in group}
    return list(names.values()), doubts


def _turned(first: Profile, items: list[Profile]) -> tuple[Doubt, ...]:
    """Some teachers write a row an item, and a column a person."""
    if not (first.all_differ and all(map(ITEM_NAME.fullmatch, first.tally))) or families(items):
        return ()
    text = (
        f"its rows are named like items ({listed(list(first.tally), 3)}). If its columns are people, turn "
        "the table round in a spreadsheet first: copy it, and paste it transposed."
    )
    return (Doubt(text, (Answer("The rows are people", Choices(wide=True)),)),)


def _without_items(layout: Layout, table: Table, profiles: list[Profile]) -> Layout:
    """A question, if any columns could hold answers, so that the user can say which do."""
    for family in families([p for p in profiles if p.filled and not p.is_text])[:1]:
        values = np.concatenate([p.values[np.isfinite(p.values)] for p in family])
        if not (values % 1).any() and values.max() > MAX_CODE and len(set(values)) > MAX_CODE + 1:
            raise InputError(
                f"{titles(family)} run from {values.min():g} to {values.max():g}, and the limit is "
                f"{MAX_CODE + 1} categories. Merge some of them."
            )
    could = [p for p in profiles if 1 < len(p.tally) <= min(MAX_CODE + 1, p.filled / 2)]
    if len(could) < 2:
        raise InputError(
            "no responses were found. They must be scored, as 0 and 1 or as 1, 2, 3, ..., or have a key."
        )
    likely = [p for p in could if not is_fact(p)] or could
    answer = Answer(f"The items are {titles(likely)}", Choices(keep=references(likely, table.headings)))
    doubt = Doubt("no responses were found, as no columns share their codes. Which are the items?", (answer,))
    return replace(layout, columns=tuple(Role(it, IGNORED) for it in table.headings), doubts=(doubt,))
