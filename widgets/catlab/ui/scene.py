"""Everything that a page shows for one set of settings. Pages make scenes; the stage shows them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from markupsafe import Markup

from ..data.writing import Columns
from .pictures import Picture
from .settings import Changes, Settings
from .words import to_text


class Figure(NamedTuple):
    """One of a read-out's two to four labelled numbers. A colour ties it to a mark in the plots."""

    label: str
    value: str
    color: str = ""


class Action(NamedTuple):
    """A button that depends on the results. `chosen` marks it as in force; `keys` are its shortcuts."""

    text: str
    changes: Changes
    chosen: bool = False
    keys: str = ""


class Menu(NamedTuple):
    """A menu that depends on the results. It shows the option that is `chosen`."""

    label: str
    options: Sequence[Action]


class Shaded(NamedTuple):
    """A heat-map cell; the shade runs from 0 to 1."""

    text: str
    shade: float


@dataclass(frozen=True)
class Table:
    """A cell is text, Shaded, an Action or a Menu. A row's first is its heading. `marked` stands out."""

    caption: str
    head: Sequence[Any]
    rows: Sequence[Sequence[Any]]
    marked: int | None = None
    groups: Sequence[tuple[str, int]] = ()  # headings above `head`, each with the columns it spans


@dataclass(frozen=True, eq=False)
class Scene:
    """Texts are plain, with `strong` for emphasis and `term` for a word that explains itself.

    Attributes:
        readout, figures: one sentence, and the numbers beside it. A phone shows the numbers first.
        layout: "pair" (any number side by side), "stack", or "beside" (with the tables to the right).
        actions: buttons and menus above the pictures.
        card: HTML from a template of the page's own, above the pictures.
        source: whose data these are; it begins with "Simulated" if they are.
        downloads: by title, what makes each file, besides those of the tables and pictures on show.
        not_simulated: titles of downloads that are real, whatever `source` says of the pictures.
        code: Python that prints the figures and draws the pictures.
        hidden, disabled, limits: for controls that depend on the results.
    """

    readout: str = ""
    pictures: Sequence[Picture] = ()
    tables: Sequence[Table] = ()
    notes: Sequence[str] = ()
    layout: str = "pair"
    figures: Sequence[Figure] = ()
    actions: Sequence[Action | Menu] = ()
    card: Markup = field(default_factory=Markup)
    source: str = ""
    downloads: Mapping[str, Callable[[], Columns]] = field(default_factory=dict)
    not_simulated: Collection[str] = ()
    code: str = ""
    hidden: Collection[str] = ()
    disabled: Collection[str] = ()
    limits: Mapping[str, float] = field(default_factory=dict)

    def said(self) -> str:
        """The figures and the sentence, as plain text."""
        return to_text(" ".join([*(f"{it.label}: {it.value}." for it in self.figures), self.readout]).strip())


@dataclass(frozen=True)
class Page:
    """`name` is its address, and the name of its two files in lessons/. `label` stands in the menu."""

    name: str
    label: str
    settings: type[Settings]
    scene: Callable[[Any, Any], Scene]  # of its settings, and the Inputs
    entrance: str = ""  # the query that the menu and the home page lead to, with its "?"
    is_shared: bool = True  # may visitors with the same settings and no files be given one scene?
