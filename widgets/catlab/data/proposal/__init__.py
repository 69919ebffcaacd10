"""Propose how to read a response file, from its structure first and its words last.

`sheet` goes through the steps: `header`, then `long` or `wide` (`rows`, `columns`, `people`), then `coding`.
Where two readings are plausible, a step records a doubt in place of picking one.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...engine.bank import Bank
from ...engine.checks import InputError, listed
from ..applying import responses_of
from ..layout import KEY, Answer, Choices, Doubt, Layout
from ..sheets import Sheet, sheet_named
from .sheet import propose_sheet


def propose_layout(sheets: Sequence[Sheet], choices: Choices, bank: Bank | None) -> Layout:
    shown = [sheet for sheet in sheets if not sheet.hidden] or sheets
    shown = [sheet_named(sheets, choices.sheet)] if choices.sheet else shown
    layouts, refusals = {}, []
    for sheet in sorted(shown, key=lambda sheet: -len(sheet.lines) * len(sheet.columns)):
        try:
            layouts[sheet] = propose_sheet(sheet, choices, bank)
        except InputError as refusal:
            refusals.append((sheet, refusal))
    if not layouts:
        raise refusals[0][1]
    rivals = _rivals(layouts)
    layout = layouts[rivals[0]]
    # A sheet that was refused for a fault of its own may still be the one that the user means.
    rivals += [
        sheet
        for sheet, _ in refusals
        if len(sheet.columns) >= len(rivals[0].columns) and len(sheet.lines) > len(rivals[0].lines) + 5
    ]
    if len(rivals) > 1:
        names = [sheet.name for sheet in sheets if sheet in rivals]
        answers = tuple(Answer(f"Read {name}", Choices(sheet=name)) for name in names)
        layout = replace(
            layout, doubts=(Doubt(f"the sheets {listed(names)} hold different responses.", answers),)
        )
    if len(sheets) > 1:
        layout = replace(
            layout, notes=(f"Of the {len(sheets)} sheets, {layout.sheet} was read.", *layout.notes)
        )
    return layout


def _rivals(layouts: dict[Sheet, Layout]) -> list[Sheet]:
    """The sheets that could be meant: not small ones, nor one that is another before it was scored."""
    if len(layouts) == 1:
        return list(layouts)

    def shape(sheet: Sheet) -> tuple[int, int]:
        layout = layouts[sheet]
        people = int((sheet.lines >= layout.start + layout.has_header).sum()) - len(layout.left_out)
        return people, 1 if layout.is_long else len(layout.items)

    def is_raw(sheet: Sheet) -> bool:
        return bool(layouts[sheet].doubts) or any(row.why == KEY for row in layouts[sheet].left_out)

    most = max(people * items for people, items in map(shape, layouts))
    large = [
        s
        for s in layouts
        if 5 * shape(s)[0] * shape(s)[1] >= most and (layouts[s].is_long or shape(s)[1] > 2)
    ]
    kept: list[Sheet] = []
    for sheet in sorted(large or layouts, key=is_raw):
        layout = layouts[sheet]
        twins = [other for other in kept if shape(other) == shape(sheet) and not layouts[other].doubts]
        if layout.doubts:
            is_repeat = bool(twins) and not any(item.codes for item in layout.items)
        else:
            own = responses_of(sheet, layout).responses.tobytes()
            is_repeat = any(responses_of(other, layouts[other]).responses.tobytes() == own for other in twins)
        if not is_repeat:
            kept.append(sheet)
    return kept
