"""The simulated people whom a study of a bank tests."""

import numpy as np
from numpy.typing import ArrayLike

from ..engine.checks import InputError
from ..engine.grid import Array
from ..engine.simulation import simulate_people

PEOPLE = 1000


def people_at(theta: ArrayLike | None, seed: int) -> Array:
    """The θs given or, without any, a sample from N(0, 1)."""
    values = simulate_people(PEOPLE, seed) if theta is None else np.atleast_1d(np.asarray(theta, float))
    if values.ndim != 1 or not len(values) or not np.isfinite(values).all():
        raise InputError("theta must be one finite number for each person.")
    return values
