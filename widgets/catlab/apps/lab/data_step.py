"""Step 1: what was read, and for a file, how."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ...data import Choices, read_responses
from ...data.layout import Doubt
from ...engine.checks import InputError
from ...engine.grid import Array
from ...ui.inputs import Inputs
from ...ui.jobs import working
from ...ui.memo import remembered
from ...ui.pictures import BACKGROUND, Axis, Picture, bars, from_zero
from ...ui.scene import Action, Figure, Scene, Table
from ...ui.uploads import Upload
from ...ui.words import percent, strong
from ..code import script
from .data_settings import DataSettings
from .first_rows import FirstRows
from .origin import Origin, dataset, reading
from .proposal import proposal
from .reading_settings import BY_KEY

ROWS, COLUMNS = 5, 10


@dataclass(frozen=True)
class Overview:
    """Scores are shares of the highest code."""

    on_offer: str
    missing: str
    highest: int
    item_answers: Array
    item_scores: Array
    person_scores: Array


@remembered
@np.errstate(invalid="ignore")
def overview(origin: Origin) -> Overview:
    data = dataset(origin)
    working("Describing the responses", slow=data.responses.size > 2_000_000)
    answered, highest = ~np.isnan(data.responses), max(int(np.nanmax(data.responses)), 1)
    items, people = (np.nansum(data.responses, axis) / answered.sum(axis) / highest for axis in (0, 1))
    return Overview(data.on_offer, data.missing, highest, answered.sum(axis=0), items, people)


def data_scene(settings: DataSettings, inputs: Inputs) -> Scene:
    origin = Origin.of(settings, inputs)
    return _file_scene(settings, origin, origin.file) if origin.file else _as_used(origin)


def _file_scene(settings: DataSettings, origin: Origin, file: Upload) -> Scene:
    """The file's first rows stay in view whatever comes of reading it, as they hold the way to mend it."""
    hidden = () if settings.key or settings.coded_from == BY_KEY else ("key",)
    undo = [Action("Undo my changes", settings.as_proposed)] if origin.choices.made else []
    try:
        doubts = proposal(file, origin.choices, origin.bank).doubts
        scene = _question(settings, origin.choices, doubts[0]) if doubts else _as_used(origin)
    except InputError as fault:
        scene = Scene(str(fault))
    rows = _first_rows(settings, origin, file)
    if scene.figures:
        views = [
            Action(text, {"as_used": it}, it == settings.as_used)
            for it, text in enumerate(("The file", "The scores"))
        ]
        if settings.as_used:
            return replace(scene, actions=views, hidden=hidden)
        advice = "Check what each column and row was taken for, and change any that is wrong."
        scene = replace(scene, readout=advice, pictures=(), actions=views)
    elif scene.actions:  # the answers to a question should stand alone
        hidden = hidden if "key" in scene.hidden else ()
    menus = rows.menus() if rows and (scene.figures or not scene.actions) else []
    return replace(
        scene, tables=[rows.table()] if rows else [], actions=[*scene.actions, *menus, *undo], hidden=hidden
    )


def _first_rows(settings: DataSettings, origin: Origin, file: Upload) -> FirstRows | None:
    """With as much of the visitor's choices as the file can be read by."""
    chosen = origin.choices
    fewer = Choices(sheet=chosen.sheet, header_row=chosen.header_row)
    for choices, bank in (
        (chosen, origin.bank),
        (chosen, None),
        (replace(chosen, key=()), None),
        (fewer, None),
        (Choices(), None),
    ):
        with suppress(InputError):
            return FirstRows(file.read(read_responses), proposal(file, choices, bank), settings, chosen)
    return None


def _question(settings: DataSettings, choices: Choices, doubt: Doubt) -> Scene:
    answers = [
        Action(it.text, settings.changes_for(choices | it.choices))
        for it in doubt.answers
        if not it.is_example
    ]
    wants_key = any(it.is_example for it in doubt.answers)
    how = "Choose below, or type the key." if wants_key else "Which is it?" if len(answers) > 1 else ""
    text = f"{strong('A question about your file:')} {doubt.text} {how}"
    return Scene(text, actions=answers, hidden=() if wants_key else ("key",))


def _as_used(origin: Origin) -> Scene:
    data, seen = dataset(origin), overview(origin)
    score = "Right answers (%)" if seen.highest == 1 else "Mean answer (% of the highest)"
    corner = [
        [str(person), *("" if np.isnan(code) else f"{code:.0f}" for code in row)]
        for person, row in zip(data.ids[:ROWS], data.responses[:ROWS, :COLUMNS], strict=True)
    ]
    notes = [" ".join(filter(None, [*data.notes, seen.on_offer]))]
    notes += [" ".join(origin.bank.read().notes)] if origin.bank else []
    by_item = {"item": data.items, "answers": seen.item_answers, "mean": seen.item_scores * seen.highest}
    middle, low, high = (
        percent(pick(shares))
        for pick, shares in (
            (np.nanmedian, seen.person_scores),
            (np.nanmin, seen.item_scores),
            (np.nanmax, seen.item_scores),
        )
    )
    return Scene(
        f"The middle person scored {strong(middle)} of the most possible, and the items’ means run from {low} to {high}.",
        [_histogram("People", seen.person_scores, score), _histogram("Items", seen.item_scores, score)],
        [Table("The first responses, as used: counted from 0", ["Person", *data.items[:COLUMNS]], corner)],
        list(filter(None, notes)),
        figures=[
            Figure("People", f"{len(data.ids):,}"),
            Figure("Items", f"{len(data.items):,}"),
            Figure("Categories", str(seen.highest + 1)),
            Figure("Missing", seen.missing),
        ],
        downloads={"Mean answer to each item": lambda: by_item},
        code=script(reading(origin), "print(data.size)"),
    )


def _histogram(title: str, shares: Array, label: str) -> Picture:
    shares = shares[~np.isnan(shares)]
    counts, edges = np.histogram(100 * shares, 20, (0, 100))
    low, middle, high = map(percent, np.quantile(shares, [0, 0.5, 1]))
    return Picture(
        title,
        Axis(-2, 102, label),
        from_zero(counts, max(int(counts.max()), 5)),
        [bars(edges[:-1] + 2.5, counts, 4.4, BACKGROUND)],
        f"A histogram of {title.lower()}, from {low} to {high}, with a median of {middle}.",
    )
