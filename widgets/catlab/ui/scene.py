"""Everything that a page shows for one set of settings. Pages make scenes; the frame puts them on screen."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..data.writing import Columns
from .pictures import Picture
from .settings import Settings


class Shaded(NamedTuple):
    """A heat-map cell; the shade runs from 0 to 1."""

    text: str
    shade: float


@dataclass(frozen=True)
class Table:
    """The first cell of a row is its heading. `marked` is the row to highlight."""

    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[Any]]
    marked: int | None = None
    groups: Sequence[tuple[str, int]] = ()  # headings above `head`, each with the columns it spans


@dataclass(frozen=True)
class Scene:
    """Texts are plain, with `strong` for emphasis.

    Attributes:
        layout: "pair" (side by side), "stack", or "beside" (one picture, with the tables next to it).
        source: whose data these are; it begins with "Simulated" if they are.
        downloads: by title, what makes each table.
        code: Python that prints what is on screen.
        hidden, disabled, limits: for controls that depend on the results.
    """

    readout: str = ""
    pictures: Sequence[Picture] = ()
    tables: Sequence[Table] = ()
    notes: Sequence[str] = ()
    layout: str = "pair"
    source: str = ""
    downloads: Mapping[str, Callable[[], Columns]] = field(default_factory=dict)
    code: str = ""
    hidden: Collection[str] = ()
    disabled: Collection[str] = ()
    limits: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Page:
    """`name` is its address, and the name of its two files in lessons/."""

    name: str
    settings: type[Settings]
    scene: Callable[[Any], Scene]
