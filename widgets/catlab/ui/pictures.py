"""What a plot shows and what can be done to it, as plain data, and the colours that all pages share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..engine.grid import Array
from .settings import Changes

# After Okabe and Ito's palette for colour-blind readers. Shape or dash always repeats what colour says.
DESIGN = "#0a6cb4"  # the test as you have set it: its estimates, items and results
COMPARED = "#c0609a"  # whatever it is being compared with
NOW = "#e87400"  # the item given at this step
WHOLE_BANK = "#00875f"  # all the items together
BACKGROUND = "#98a1ab"  # context: the items, the prior, the people, the options not chosen
TRUTH = "#23272e"  # the true θ, a target, a cut or a blueprint


@dataclass(frozen=True)
class Axis:
    """`ticks` is True for round numbers, False for none, or the text for each place."""

    low: float
    high: float
    label: str = ""
    ticks: bool | Mapping[float, str] = True


@dataclass(frozen=True, eq=False)
class Line:
    """NaN breaks it."""

    x: ArrayLike
    y: ArrayLike
    color: str
    label: str = ""
    dash: str = "solid"
    width: float = 2.75


@dataclass(frozen=True)
class Rule:
    """A line right across the plot, at an x or at a y."""

    color: str
    label: str = ""
    x: float | None = None
    y: float | None = None
    dash: str = "dashed"
    width: float = 1.75


@dataclass(frozen=True, eq=False)
class Area:
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    color: str
    label: str = ""
    alpha: float = 0.16


@dataclass(frozen=True, eq=False)
class Dots:
    """`tip` and `tap` are given the place, in `x`, of the dot that was touched.

    Attributes:
        ids: whole numbers by which a dot is followed from scene to scene, even into another mark.
        tip: what to show for a dot that is pointed at.
        tap: what tapping a dot changes.
    """

    x: ArrayLike
    y: ArrayLike
    color: str
    label: str = ""
    size: ArrayLike = 8
    marker: str = "circle"
    alpha: float = 1.0  # of the fill: 0 is hollow
    _: KW_ONLY
    ids: ArrayLike | None = None
    tip: "Callable[[int], Tip] | None" = None
    tap: Callable[[int], Changes] | None = None

    def __len__(self) -> int:
        return np.broadcast(self.x, self.y).size


@dataclass(frozen=True)
class Text:
    x: float
    y: float
    text: str
    color: str = TRUTH
    anchor: str = "bottom_center"


Mark = Line | Rule | Area | Dots | Text


@dataclass(frozen=True)
class Handle:
    """A grip for dragging the sliders named in `across` and `up`. Its arrow keys step them too.

    A slider takes the pointer's x or y, unless `at` turns the pair into changes. Either way the value is
    brought to the slider's nearest stop. With no `y` the grip stands at the top of the plot, and with no
    `x` at its right end.
    """

    label: str
    x: float | None = None
    y: float | None = None
    across: str = ""
    up: str = ""
    color: str = TRUTH
    at: Callable[[float, float], Changes] | None = None

    @property
    def name(self) -> str:
        return f"{self.across} {self.up}".strip()

    def changes(self, x: float, y: float) -> Changes:
        return (
            self.at(x, y) if self.at else {name: to for name, to in ((self.across, x), (self.up, y)) if name}
        )


@dataclass(frozen=True, eq=False)
class Picture:
    """The title says what the height is. Marks with a label make the legend; `alt` says it all in words.

    Attributes:
        tap: what a tap at any (x, y) changes.
        share: its part of the height, among pictures that are stacked.
    """

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    alt: str
    _: KW_ONLY
    handles: Sequence[Handle] = ()
    tap: Callable[[float, float], Changes] | None = None
    share: float = 1


@dataclass(frozen=True)
class Tip:
    """A card beside a dot, such as an item's name, its parameters and its curve."""

    title: str
    text: str = ""
    picture: Picture | None = None


def from_zero(values: ArrayLike, *tops: float) -> Axis:
    """Up to the first of `tops` that holds the values, so that an axis moves seldom, and in steps."""
    top = stepped(values, *tops)
    below = stepped(np.minimum(values, 0), 0.025 * top)  # room for any that are negative
    return Axis(-below, 1.025 * top)


def stepped(values: ArrayLike, *tops: float) -> float:
    sizes = abs(np.asarray(values, float))
    needed = sizes[np.isfinite(sizes)].max(initial=0)
    top = next((top for top in tops if needed <= top), tops[-1])
    while needed > top:
        top *= 2
    return top


def bars(x: Array, heights: Array, width: float, color: str, label: str = "", alpha: float = 0.9) -> Area:
    sides = (x[:, None] + width / 2 * np.array([-1, -1, 1, 1])).ravel()
    return Area(sides, 0, np.outer(heights, [0, 1, 1, 0]).ravel(), color, label, alpha)
