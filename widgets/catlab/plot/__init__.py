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
    span,
    uncertainty,
    update,
)
from .responses import item_scores, person_scores
from .upkeep import calibration_sizes, estimated_slopes, new_items, new_lengths, score_rise, worn_items

__all__ = [
    "against_length",
    "bank_information",
    "bias",
    "calibration_sizes",
    "candidates",
    "content",
    "cut_short",
    "decisions",
    "each_error",
    "each_length",
    "error",
    "estimated_slopes",
    "estimates",
    "exposure",
    "exposure_ranks",
    "figure",
    "history",
    "information",
    "item_against_data",
    "item_curves",
    "item_information",
    "item_scores",
    "items_left",
    "length",
    "new_items",
    "new_lengths",
    "order_effect",
    "order_items",
    "passing",
    "person_scores",
    "posterior",
    "price",
    "race",
    "reported_error",
    "score_rise",
    "selection",
    "show",
    "slopes",
    "span",
    "traced",
    "uncertainty",
    "update",
    "worn_items",
]
