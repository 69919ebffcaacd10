"""Step 1: what was read and, for a file, how."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...data import Choices, Dataset, read_responses
from ...data.layout import Doubt
from ...engine.checks import InputError
from ...ui.inputs import Inputs
from ...ui.jobs import working
from ...ui.memo import remembered
from ...ui.scene import Action, Figure, Menu, Scene, Table
from ...ui.uploads import Upload
from ...ui.words import percent, strong
from ..code import script
from .data_settings import DataSettings
from .first_rows import FirstRows
from .origin import Origin, dataset, reading
from .overview import Overview
from .proposal import proposal
from .reading_settings import BY_KEY

ROWS, COLUMNS = 5, 10
VIEWS = {False: "The file", True: "The scores"}


def data_scene(settings: DataSettings, inputs: Inputs) -> Scene:
    origin = Origin.of(settings, inputs)
    return _file_scene(settings, origin, origin.file) if origin.file else _scores_scene(origin)


def _file_scene(settings: DataSettings, origin: Origin, file: Upload) -> Scene:
    """The file's first rows stay in view whatever comes of reading it, as they hold the way to mend it."""
    hidden = () if settings.key or settings.coded_from == BY_KEY else ("key",)
    undo = [Action("Undo my changes", settings.as_proposed)] if origin.choices.made else []
    rows = _first_rows(settings, origin, file)
    tables = [rows.table()] if rows else []
    menus: list[Action | Menu] = [*(rows.menus() if rows else ()), *undo]
    try:
        if doubts := proposal(file, origin.choices, origin.bank).doubts:
            wants_key = any(answer.is_example for answer in doubts[0].answers)
            question = f"{strong('A question about your file:')} {doubts[0].text}"
            question += " Type the key, or choose below." * wants_key
            tables = [_answers(settings, origin.choices, doubts[0]), *tables]
            return Scene(question, tables=tables, actions=menus, hidden=() if wants_key else hidden)
        scene = _scores_scene(origin)
    except InputError as fault:
        return Scene(str(fault), tables=tables, actions=menus, hidden=hidden)
    views = [Action(title, {"as_used": it}, it == settings.as_used) for it, title in VIEWS.items()]
    if settings.as_used:
        return replace(scene, actions=views, hidden=hidden)
    readout = f"{scene.readout} {_items_in_words(dataset(origin))} Change below whatever was misread."
    return replace(
        scene,
        readout=readout,
        figures=(),
        pictures=(),
        tables=tables,
        actions=[*views, *menus],
        hidden=hidden,
    )


def _first_rows(settings: DataSettings, origin: Origin, file: Upload) -> FirstRows | None:
    """Laid out by as many of the visitor's choices as the file can be read by."""
    chosen = origin.choices
    fewer = (
        chosen,
        replace(chosen, key=()),
        Choices(sheet=chosen.sheet, header_row=chosen.header_row),
        Choices(),
    )
    for choices, bank in [(chosen, origin.bank), *((it, None) for it in fewer)]:
        with suppress(InputError):
            return FirstRows(file.read(read_responses), proposal(file, choices, bank), settings, chosen)
    return None


def _answers(settings: DataSettings, choices: Choices, doubt: Doubt) -> Table:
    answers = [it for it in doubt.answers if not it.is_example]
    return Table(
        "Which is it?", [], [[Action(it.text, settings.changes_for(choices | it.choices))] for it in answers]
    )


def _items_in_words(data: Dataset) -> str:
    first, last = (name if len(name) <= 30 else f"{name[:29]}…" for name in (data.items[0], data.items[-1]))
    return f"The first item is “{first}”, and the last “{last}”." if len(data.items) > 1 else ""


@remembered
def _described(origin: Origin) -> tuple[str, str, Overview]:
    data = dataset(origin)
    working("Describing the responses", slow=data.responses.size > 2_000_000)
    return data.size, data.on_offer, Overview.of(data.responses)


def _scores_scene(origin: Origin) -> Scene:
    data, (size, on_offer, seen) = dataset(origin), _described(origin)
    corner = [
        [str(person), *("" if np.isnan(code) else f"{code:.0f}" for code in row)]
        for person, row in zip(data.ids[:ROWS], data.responses[:ROWS, :COLUMNS], strict=True)
    ]
    notes = (*data.notes, on_offer), origin.bank.read().notes if origin.bank else ()
    by_item = {"item": data.items, "answers": seen.item_answers, "mean": seen.item_scores * seen.highest}
    return Scene(
        strong(size),
        [seen.people(), seen.items()],
        [Table("The first responses, as used: counted from 0", ["Person", *data.items[:COLUMNS]], corner)],
        [text for sentences in notes if (text := " ".join(sentences).strip())],
        figures=[
            Figure("Median person", percent(np.nanmedian(seen.person_scores))),
            Figure("Hardest item", percent(np.nanmin(seen.item_scores))),
            Figure("Easiest item", percent(np.nanmax(seen.item_scores))),
        ],
        downloads={"Mean answer to each item": lambda: by_item},
        code=script(
            reading(origin),
            "print(data.size)",
            "plot.show(plot.person_scores(data.responses), plot.item_scores(data.responses))",
        ),
    )
