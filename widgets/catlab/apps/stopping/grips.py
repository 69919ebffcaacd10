"""What the page adds to a picture: the bank or the people in a strip beneath, and grips on settings."""

from dataclasses import replace

import numpy as np

from ...engine.bank import Bank
from ...engine.grid import Population
from ...ui.pictures import BACKGROUND, DESIGN, WHOLE_BANK, Area, Dots, Handle, Line, Mark, Picture
from ..items import item_tips
from .results import Shape
from .settings import StoppingSettings

STRIP = 0.16  # of the plot's height: less than one step of its ticks, so that none is negative
REACH = 1.5  # the spread's grip stands this many SDs from the centre's, clear of it even on a narrow bank
INSET = 0.06  # of θ, so that a dot or a grip at the edge is whole


def with_items(picture: Picture, bank: Bank) -> Picture:
    """A dot for each item, at its difficulty."""
    items, low, high = np.arange(len(bank)), picture.x.low + INSET, picture.x.high - INSET
    x = np.clip(bank.location, low, high)
    y = _in_strip(picture, 0.15 + 0.6 * (np.argsort(np.argsort(x, kind="stable")) * 0.618 % 1))
    label = "Items, by difficulty"
    dots = Dots(x, y, BACKGROUND, label, 4, alpha=0.6, ids=items, tip=item_tips(bank, items))
    return _with_strip(picture, dots)


def with_bank(picture: Picture, shape: Shape) -> Picture:
    """The lesson's bank can also be moved and stretched."""
    shown, y = with_items(picture, shape.items()), float(_in_strip(picture, 0.45))
    if not shape.bank.is_the_lessons:
        return shown
    edge = shape.mean + REACH * shape.sd
    edge = edge if edge <= picture.x.high - INSET else 2 * shape.mean - edge
    handles = [
        Handle("Centre of the bank", shape.mean, y, across="bank_mean", color=WHOLE_BANK),
        Handle(
            "Spread of the bank",
            edge,
            y,
            across="bank_sd",
            color=WHOLE_BANK,
            at=lambda x, _: {"bank_sd": abs(x - shape.mean) / REACH},
        ),
    ]
    bar = Line([shape.mean, edge], [y, y], WHOLE_BANK)
    return replace(shown, marks=[*shown.marks, bar], handles=[*shown.handles, *handles])


def with_population(picture: Picture, population: Population) -> Picture:
    x = np.linspace(picture.x.low, picture.x.high, 67)
    bell = np.exp(population.log_density(x) - population.log_density(np.array(population.mean)))
    hump = Area(x, _in_strip(picture, 0), _in_strip(picture, 0.88 * bell), BACKGROUND, "Population", 0.5)
    return _with_strip(picture, hump)


def with_grip(picture: Picture, settings: StoppingSettings, *names: str) -> Picture:
    """A grip on each of these settings that the rule uses."""
    grips = {
        "length": Handle("Test length", y=min(settings.length, picture.y.high), up="length", color=DESIGN),
        "target": Handle("Target SE", y=settings.target, up="target"),
        "cut": Handle("Cut", x=settings.cut, across="cut"),
    }
    used = [grips[name] for name in names if name not in settings.unused()]
    return replace(picture, handles=[*picture.handles, *used])


def _in_strip(picture: Picture, share: np.ndarray | float) -> np.ndarray:
    return -STRIP * picture.y.high * (1 - np.asarray(share))


def _with_strip(picture: Picture, mark: Mark) -> Picture:
    return replace(picture, y=replace(picture.y, low=-STRIP * picture.y.high), marks=[*picture.marks, mark])
