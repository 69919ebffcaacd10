"""The pages' pictures for your own bank and results, as whole Bokeh figures.

Pass them to `show`, or put them in any Panel layout.
"""

from .by_theta import bias, cut_short, error, information, length, passing, reported_error
from .drawing import figure, show
from .item_use import content, exposure, exposure_ranks, price, slopes
from .lab import (
    against_length,
    bank_information,
    decisions,
    each_error,
    each_length,
    estimates,
    item_against_data,
    order_effect,
    order_items,
    traced,
)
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
    "against_length",
    "bank_information",
    "bias",
    "candidates",
    "content",
    "cut_short",
    "decisions",
    "each_error",
    "each_length",
    "error",
    "estimates",
    "exposure",
    "exposure_ranks",
    "figure",
    "history",
    "information",
    "item_against_data",
    "item_curves",
    "item_information",
    "items_left",
    "length",
    "order_effect",
    "order_items",
    "passing",
    "posterior",
    "price",
    "race",
    "reported_error",
    "selection",
    "show",
    "slopes",
    "traced",
    "uncertainty",
    "update",
]
