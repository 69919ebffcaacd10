"""One sheet's layout, from its header down to its codes."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from ...engine.bank import Bank
from ...engine.checks import InputError, listed
from ..layout import ID, IGNORED, ITEM, ITEMS, KEY, RESPONSES, Choices, Item, Layout, Role, Row, named
from ..limits import MAX_CODE, check_responses
from ..matching import in_bank, match
from ..sheets import Sheet, to_number
from ..tables import Spread, Table
from .cells import Profile, mark, sample
from .coding import Answers, settle_codes, worth_in
from .columns import DERIVED, Columns, families, item_names, likely_items, sort_columns
from .header import chosen_start, find_start
from .long import Long, find_long, settle_long
from .people import evident_ids, id_of, identifying
from .rows import CONTENT, MOST, sort_rows

CHOSEN, NOT_IN_BANK = "as chosen", "not in the bank"


def propose_sheet(sheet: Sheet, choices: Choices, bank: Bank | None) -> Layout:
    row, has_header = (
        find_start(sheet) if choices.header_row is None else chosen_start(sheet, choices.header_row)
    )
    layout = Layout(sheet.name, int(sheet.lines[row]), has_header)
    table = Table.of(sheet, layout.start, has_header)
    layout = replace(layout, where=tuple(_condition(table, text) for text in choices.where))
    profiles = Profile.all_of(sample(table))
    long = find_long(table, profiles, choices)
    layout, answers = (
        _long(layout, table, long, choices) if long else _wide(layout, table, profiles, choices, bank)
    )
    if layout.doubts and (long or not answers):
        return layout
    _check_names([item.name for item in answers])
    _give_key(answers, () if long and long.key is not None else choices.key)
    items, notes = list(layout.items), list(layout.notes)
    if bank:
        try:
            pairs, how = match([item.name for item in items], bank, has_header)
        except InputError:
            if layout.doubts:  # settling which columns are items may be all that it takes
                return layout
            raise
        if unused := [item.name for place, item in enumerate(items) if place not in pairs]:
            how.append(f"Items that are {NOT_IN_BANK}: {listed(unused)}.")
        categories = bank.categories
        answers = [
            replace(answers[place], categories=int(categories[found])) for place, found in pairs.items()
        ]
        items, notes = [items[place]._replace(in_bank=found) for place, found in pairs.items()], notes + how
    coding = settle_codes(answers, choices)
    return replace(
        layout,
        items=tuple(i._replace(codes=tuple(a.codes.items())) for i, a in zip(items, answers, strict=True)),
        notes=(*notes, *coding.notes),
        doubts=(*layout.doubts, *coding.doubts),
    )


def _condition(table: Table, condition: str) -> tuple[int, str]:
    heading, equals, wanted = condition.partition("=")
    if not equals:
        raise InputError(f"a condition is written like wave=1, not {condition}.")
    place = named([heading.strip()], table.headings)[0]
    texts, wanted = sorted(set(table.columns[place].text.tolist())), wanted.strip()
    for text in texts:
        if text.casefold() == wanted.casefold() or to_number(text) == to_number(wanted) != np.inf:
            return place, text
    raise InputError(f"no row has {wanted} under {table.title(place)}. It has {listed(texts)}.")


def _wide(
    layout: Layout, whole: Table, profiles: list[Profile], choices: Choices, bank: Bank | None
) -> tuple[Layout, list[Answers]]:
    headings = whole.headings
    dropped, kept, only = (
        set(named(names, headings)) for names in (choices.drop, choices.keep, choices.items)
    )
    chosen_ids = named(choices.id, headings)
    banked = set(in_bank(headings, bank)) if bank else set()
    evident = [p for p in evident_ids(profiles) if p not in dropped | kept | only | banked]
    closed = {*dropped, *chosen_ids, *evident}
    fixed = sorted(((only | kept) if only else banked | kept if banked else set()) - closed)

    likely = fixed or [p.place for p in likely_items([p for p in profiles if p.place not in closed])]
    likely = sorted({*likely, *kept} - closed)
    is_lone = len(likely) == 1 and not fixed and not any(map(str.isdigit, headings[likely[0]]))
    if not likely or is_lone:
        raise _no_items([p for p in profiles if p.place not in closed])
    rows = sort_rows(whole, likely, choices)
    table = whole.without([row.line for row in rows.left_out], layout.where)
    profiles = profiles if table is whole else Profile.all_of(sample(table))
    key, most, content = (rows.cells(whole, why) for why in (KEY, MOST, CONTENT))
    if fixed:
        found = Columns([profiles[place] for place in fixed])
    else:
        keyed = {p.place for p in profiles if key and p.place > likely[0] and _is_option(key[p.place], p)}
        found = sort_columns(
            [p for p in profiles if p.place not in closed],
            headings,
            (kept | keyed) - closed,
            [profiles[p] for p in {*dropped, *chosen_ids}],
        )
    if not found.items and not found.doubts:
        raise _no_items(profiles)
    places = [p.place for p in found.items]
    check_responses(len(table), len(places))

    roles = dict.fromkeys(places, ITEM)
    others = [
        p
        for p in profiles
        if p.place not in roles and p.place not in closed and found.why_not.get(p.place) != DERIVED
    ]
    ids = [*chosen_ids, *evident, *identifying(others, found.items or [profiles[likely[0]]])]
    ids = list(dict.fromkeys(ids))
    roles |= dict.fromkeys(ids, ID)
    why = found.why_not | dict.fromkeys(dropped, CHOSEN)
    default = CHOSEN if only else NOT_IN_BANK if banked else ""
    columns = tuple(
        Role(heading, roles[place]) if place in roles else Role(heading, IGNORED, why.get(place, default))
        for place, heading in enumerate(headings)
    )
    names = item_names(headings, places) if places else []
    if not all(names):
        raise InputError(f"column {places[names.index('')] + 1} has no heading.")
    answers = [
        Answers(
            name,
            table.columns[p],
            table.lines,
            key[p] if key and mark(key[p]) == mark(key[p]) else "",
            _worth(name, headings[p], most and most[p]),
            f"#{p + 1}",
        )
        for name, p in zip(names, places, strict=True)
    ]
    layout = replace(
        layout,
        columns=columns,
        ids=tuple(chosen_ids[:1])
        if len(chosen_ids) == 1 and len(profiles[chosen_ids[0]].tally) > len(table) / 2
        else id_of([profiles[place] for place in ids]),
        items=tuple(
            Item(n, p, content=content[p] if content else "") for n, p in zip(names, places, strict=True)
        ),
        left_out=tuple(rows.left_out),
        doubts=(*rows.doubts, *found.doubts),
    )
    shape = f"wide, {'with' if ids else 'without'} ids" + ("" if layout.has_header else ", no header")
    return replace(layout, notes=_described(layout, shape, table)), answers


def _is_option(key: str, column: Profile) -> bool:
    """A letter in the key's row marks an item, whatever its heading."""
    return column.is_text and key.casefold() in column.words and not column.all_differ


def _worth(name: str, heading: str, most: str | None) -> float:
    return mark(most) if most else to_number(heading) if name != heading and heading else worth_in(heading)


def _no_items(profiles: list[Profile]) -> InputError:
    for family in families([p for p in profiles if p.filled and not p.is_text])[:1]:
        values = np.concatenate([p.values[np.isfinite(p.values)] for p in family])
        if not (values % 1).any():
            return InputError(
                f"{listed([p.heading or f'#{p.place + 1}' for p in family], 3)} run from {values.min():g} to "
                f"{values.max():g}, and the limit is {MAX_CODE + 1} categories. Merge some of them."
            )
    return InputError(
        "no responses were found. They must be scored, as 0 and 1 or as 1, 2, 3, ..., or have a key."
    )


def _long(layout: Layout, table: Table, long: Long, choices: Choices) -> tuple[Layout, list[Answers]]:
    table = table.without(choices.drop_rows, layout.where)
    # In a long file these may name columns or items.
    headings = {heading.casefold() for heading in table.headings}
    of_columns = [name for name in choices.drop if name.casefold() in headings or name.startswith("#")]
    dropped = named(of_columns, table.headings)
    settle_long(long, table, Profile.all_of(sample(table)), choices, [*dropped, *dict(layout.where)])
    roles = dict.fromkeys((*long.ids, *long.details), ID) | {long.item: ITEMS, long.response: RESPONSES}
    if len(roles) < len(long.ids) + len(long.details) + 2:
        raise InputError("the people, the items and the responses must be three different columns.")
    why = dict.fromkeys(dropped, CHOSEN) | ({} if long.key is None else {long.key: KEY})
    columns = tuple(Role(h, roles.get(p, IGNORED), why.get(p, "")) for p, h in enumerate(table.headings))
    left_out = tuple(Row(line, "", CHOSEN) for line in choices.drop_rows)
    layout = replace(
        layout, columns=columns, ids=tuple(long.ids), left_out=left_out, doubts=tuple(long.doubts)
    )
    if long.doubts:
        return layout, []
    spread = Spread.of(table, long.ids[0], long.item, long.response)
    places = set(named(choices.items, spread.names, "item") or range(len(spread.names)))
    places -= set(
        named([name for name in choices.drop if name not in of_columns], spread.names, "item or column")
    )
    if not places:
        raise InputError("no items are left to read.")
    keys = {}
    if long.key is not None:
        keys = dict(zip(table.columns[long.item].text, table.columns[long.key].text, strict=True))
    items = tuple(Item(spread.names[place], place) for place in sorted(places))
    answers = [
        Answers(i.name, spread.columns[i.place], spread.lines[i.place], keys.get(i.name, "")) for i in items
    ]
    shape = (
        f"long, with the items in {table.title(long.item)} and the responses in {table.title(long.response)}"
    )
    return replace(layout, items=items, notes=_described(layout, shape, table)), answers


def _described(layout: Layout, shape: str, table: Table) -> tuple[str, ...]:
    notes = [f"Read as {shape}."]
    notes += [f"Only rows where {table.title(place)} is {text} were read." for place, text in layout.where]
    if len(ids := layout.places(ID)) > 1:
        notes.append(f"People are identified by {listed([table.title(place) for place in ids])}.")
    reasons = defaultdict(list)
    for place in layout.places(IGNORED):
        reasons[layout.columns[place].why].append(table.title(place))
    if reasons:
        groups = (listed(titles, 8) + (f" ({why})" if why else "") for why, titles in reasons.items())
        notes.append(f"Columns not used: {'; '.join(groups)}.")
    if layout.left_out:
        rows = [f"{row.label or 'no label'} (row {row.line}, {row.why})" for row in layout.left_out]
        notes.append(f"Not read as people: {listed(rows, 8)}.")
    return tuple(notes)


def _give_key(items: list[Answers], key: tuple[str, ...]) -> None:
    if len(key) == 1 and len(items) > 1:
        key = tuple(key[0].replace(",", " ").split() if set(key[0]) & {",", " "} else key[0])
    if key and len(key) != len(items):
        raise InputError(f"the key has {len(key):,} answers, but there are {len(items):,} items.")
    for item, answer in zip(items, key, strict=False):
        item.key = "" if answer == "-" else answer


def _check_names(names: list[str]) -> None:
    for name, count in Counter(name.casefold() for name in names).most_common(1):
        if count > 1:
            alike = [other for other in names if other.casefold() == name]
            raise InputError(f"these items have the same name: {listed(alike)}.")
