"""The pictures of the lab's first step. Responses are people x items, from 0, with NaN where missing."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..apps.lab.overview import Overview
from .drawing import figure


def person_scores(responses: ArrayLike) -> Any:
    """A histogram of people's mean answers."""
    return figure(Overview.of(np.asarray(responses, float)).people())


def item_scores(responses: ArrayLike) -> Any:
    """A histogram of items' mean answers."""
    return figure(Overview.of(np.asarray(responses, float)).items())
