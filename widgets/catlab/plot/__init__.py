"""The pages' pictures for your own bank and results, as whole Bokeh figures.

Pass them to `show`, or put them in any Panel layout.
"""

from .drawing import figure, show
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
    "candidates",
    "figure",
    "history",
    "item_curves",
    "item_information",
    "items_left",
    "posterior",
    "race",
    "selection",
    "show",
    "uncertainty",
    "update",
]
