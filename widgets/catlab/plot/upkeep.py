"""The bank page's pictures: new items, calibration error and wear.

`yours` and `best` are writing orders, from `catlab.try_items` or `catlab.writing_order`.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..apps.bank import pictures
from ..engine.bank import Bank
from ..engine.result import Result
from ..studies.calibration_error import Recalibration
from ..studies.wear import Wear
from ..studies.writing import WritingOrder
from ..ui.charts import figure


def new_items(bank: Bank, yours: WritingOrder | None = None, best: WritingOrder | None = None) -> Any:
    """The bank's items by difficulty and slope, with the new ones among them."""
    own, suggested = (order.items if order else None for order in (yours, best))
    steepest = max((abs(items.a).max() for items in (own, suggested) if items), default=0)
    return figure(pictures.new_items(bank, own, suggested, steepest))


def new_lengths(
    theta: ArrayLike, before: Result, yours: WritingOrder | None = None, best: WritingOrder | None = None
) -> Any:
    """Test length against the true θ, without the new items and with them."""
    return figure(pictures.lengths(np.asarray(theta, float), before, yours, best))


def estimated_slopes(study: Recalibration) -> Any:
    """Each item's estimated slope against its true one, larger the more it is given."""
    return figure(pictures.estimated_slopes(study))


def calibration_sizes(studies: Mapping[int, Recalibration]) -> Any:
    """Reported and real error, for studies by their number of calibrators."""
    return figure(pictures.calibration_sizes(studies))


def worn_items(study: Wear) -> Any:
    """Each item's exposure against its difficulty, with the worn ones marked."""
    return figure(pictures.worn_items(study))


def score_rise(*studies: Wear) -> Any:
    """How far scores rise at each true θ."""
    return figure(pictures.rises(studies))
