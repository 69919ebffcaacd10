"""Random numbers: a stream for each purpose, and in it a fixed place for each respondent."""

from enum import IntEnum

import numpy as np

from .checks import check_count


class Stream(IntEnum):
    PEOPLE = 0
    ANSWERS = 1
    ORDER = 2  # random selection and random starts
    PICKS = 3  # randomesque
    LOTTERY = 4  # Sympson-Hetter
    AREAS = 5  # catR's content balancing


def generator(seed: int, stream: Stream, skip: int = 0) -> np.random.Generator:
    """The stream, `skip` uniforms in."""
    check_count("seed", seed, least=0)
    return np.random.Generator(np.random.PCG64([seed, stream]).advance(skip))
