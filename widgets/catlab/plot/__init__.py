"""The pages' pictures for your own bank and results, as whole Bokeh figures.

Pass them to `show`, or put them in any Panel layout.
"""

from .by_theta import bias, cut_short, error, information, length, passing, reported_error
from .drawing import figure, show
from .item_use import content, exposure, exposure_ranks, price, slopes
from .one_test import (
    candidates,
    history,
    item_curves,
    item_information,
    items_left,
    posterior,
    race,
    selection,
    uncertainty,
    update,
)

__all__ = [
    "bias",
    "candidates",
    "content",
    "cut_short",
    "error",
    "exposure",
    "exposure_ranks",
    "figure",
    "history",
    "information",
    "item_curves",
    "item_information",
    "items_left",
    "length",
    "passing",
    "posterior",
    "price",
    "race",
    "reported_error",
    "selection",
    "show",
    "slopes",
    "uncertainty",
    "update",
]
