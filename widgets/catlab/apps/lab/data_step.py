"""Step 1: what was read."""

from dataclasses import dataclass

import numpy as np

from ...engine.grid import Array
from ...ui.inputs import Inputs
from ...ui.jobs import working
from ...ui.memo import remembered
from ...ui.pictures import BACKGROUND, Axis, Picture, bars, from_zero
from ...ui.scene import Scene, Table
from ...ui.words import percent, strong
from ..code import script
from .data_settings import DataSettings
from .origin import Origin, dataset, reading

ROWS, COLUMNS = 5, 10


@dataclass(frozen=True)
class Overview:
    """Scores are shares of the highest code."""

    size: str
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
    return Overview(data.size, highest, answered.sum(axis=0), items, people)


def data_scene(settings: DataSettings, inputs: Inputs) -> Scene:
    origin = Origin.of(settings, inputs)
    data, seen = dataset(origin), overview(origin)
    score = "Right answers (%)" if seen.highest == 1 else "Mean answer (% of the highest)"
    corner = [
        [str(person), *("" if np.isnan(code) else f"{code:.0f}" for code in row)]
        for person, row in zip(data.ids[:ROWS], data.responses[:ROWS, :COLUMNS], strict=True)
    ]
    notes = [*data.notes, *(origin.bank.read().notes if origin.bank else ())]
    by_item = {"item": data.items, "answers": seen.item_answers, "mean": seen.item_scores * seen.highest}
    return Scene(
        " ".join([strong(seen.size), *notes]),
        [_histogram("People", seen.person_scores, score), _histogram("Items", seen.item_scores, score)],
        [Table("The first responses, as used: counted from 0", ["Person", *data.items[:COLUMNS]], corner)],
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
