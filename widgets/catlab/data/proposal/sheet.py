"""One sheet's layout, from its header down to its codes."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from ...engine.bank import Bank
from ...engine.checks import InputError, listed
from ..layout import CHOSEN, ID, IGNORED, ITEMS, KEY, RESPONSES, Choices, Item, Layout, Role, Row, named
from ..matching import match
from ..sheets import BLANKS, Sheet, to_number
from ..tables import Spread, Table
from .answers import Answers
from .cells import Profile, sample
from .coding import settle_codes
from .header import chosen_start, find_start
from .keys import give_key
from .long import Long, find_long, settle_long
from .wide import wide_layout


def propose_sheet(sheet: Sheet, choices: Choices, bank: Bank | None) -> Layout:
    row, has_header = (
        find_start(sheet) if choices.header_row is None else chosen_start(sheet, choices.header_row)
    )
    layout = Layout(sheet.name, int(sheet.lines[row]), has_header)
    table = Table.of(sheet, layout.start, has_header)
    layout = replace(layout, where=tuple(_condition(table, text) for text in choices.where))
    profiles = Profile.all_of(sample(table))
    long = find_long(table, profiles, choices)
    if long:
        layout, answers = _long_layout(layout, table, long, choices)
    else:
        layout, answers = wide_layout(layout, table, profiles, choices, bank)
    layout = replace(layout, notes=_described(layout, table))
    if not answers:
        return layout
    _check_names([item.name for item in answers])
    give_key(answers, () if long and long.key is not None else choices.key)
    if bank:
        try:
            layout, answers = _matched(layout, answers, bank)
        except InputError:
            if layout.doubts:  # settling which columns are items may be all that it takes
                return layout
            raise
    coding = settle_codes(answers, choices)
    items = [
        item._replace(codes=tuple(it.codes.items())) for item, it in zip(layout.items, answers, strict=True)
    ]
    notes, doubts = (*layout.notes, *coding.notes), (*layout.doubts, *coding.doubts)
    return replace(layout, items=tuple(items), notes=notes, doubts=doubts)


def _matched(layout: Layout, answers: list[Answers], bank: Bank) -> tuple[Layout, list[Answers]]:
    """Only the items that the bank has, in its order."""
    pairs, notes = match([item.name for item in answers], bank, layout.has_header)
    items = tuple(layout.items[place]._replace(in_bank=found) for place, found in pairs.items())
    answers = [replace(answers[place], categories=int(bank.categories[it])) for place, it in pairs.items()]
    return replace(layout, items=items, notes=(*layout.notes, *notes)), answers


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


def _long_layout(layout: Layout, table: Table, long: Long, choices: Choices) -> tuple[Layout, list[Answers]]:
    left_out = [Row(line, "", CHOSEN) for line in choices.drop_rows]
    for row in sorted({*range(len(table))[:3], *range(len(table))[-5:]}):
        who, what = (table.columns[place][[row]].text[0] for place in (long.ids[0], long.item))
        if what.casefold() in BLANKS or not who:
            left_out.append(Row(int(table.lines[row]), who, "no person or no item"))
    table = table.without([row.line for row in left_out], layout.where)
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
    layout = replace(
        layout, columns=columns, ids=tuple(long.ids), left_out=tuple(left_out), doubts=tuple(long.doubts)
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
        Answers(i.name, spread.columns[i.place], spread.lines[i.place], i.name, keys.get(i.name, ""))
        for i in items
    ]
    return replace(layout, items=items), answers


def _described(layout: Layout, table: Table) -> tuple[str, ...]:
    if layout.is_long:
        items, responses = (table.title(layout.places(role)[0]) for role in (ITEMS, RESPONSES))
        notes = [f"Read as long, with the items in {items} and the responses in {responses}."]
    else:
        header = "" if layout.has_header else ", no header"
        notes = [f"Read as wide, {'with' if layout.ids else 'without'} ids{header}."]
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


def _check_names(names: list[str]) -> None:
    for name, count in Counter(name.casefold() for name in names).most_common(1):
        if count > 1:
            alike = [other for other in names if other.casefold() == name]
            raise InputError(f"these items have the same name: {listed(alike)}.")
