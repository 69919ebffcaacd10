"""Phrases that several views use."""

import numpy as np

from ...engine.grid import Array
from ...ui.pictures import DESIGN
from ...ui.scene import Figure
from ...ui.words import plain, series, tenths
from .. import terms
from ..population import population_name
from .trials import Trial


def whom_and_how_long(trial: Trial) -> list[Figure]:
    return [
        Figure(terms.POPULATION.label, population_name(trial.population)),
        Figure("Items, on average", tenths(trial.overall.length.value), DESIGN),
    ]


def stretches(theta: Array, holds: Array) -> str:
    """Where something holds, as in “from −3 to −2 and at 3”."""
    if holds.all():
        return "at every θ"
    starts, stops = np.flatnonzero(np.diff(holds, prepend=False, append=False)).reshape(-1, 2).T
    ends = [(plain(theta[start]), plain(theta[stop - 1])) for start, stop in zip(starts, stops, strict=True)]
    return series([f"at {first}" if first == last else f"from {first} to {last}" for first, last in ends])
