"""Response files: read the cells, propose a layout, and apply it."""

from dataclasses import dataclass
from typing import Any

from ..engine.bank import Bank
from .applying import responses_of
from .dataset import Dataset
from .layout import Choices, Layout, Unsettled
from .proposal import propose_layout
from .sheets import Sheet, Source, naming, read_sheets, sheet_named


@dataclass(frozen=True, eq=False)
class Responses:
    """A file's cells as they stand."""

    name: str
    sheets: tuple[Sheet, ...]

    @property
    def cells(self) -> int:
        return sum(len(sheet.lines) * len(sheet.columns) for sheet in self.sheets)


def read_responses(source: Source, name: str | None = None) -> Responses:
    """Read a path, or a file's bytes. Pass the result to `prepare`."""
    with naming(source, name) as name:
        return Responses(name, read_sheets(source))


def propose(file: Responses, bank: Bank | None = None, **choices: Any) -> Layout:
    """How the file would be read, given any of `Choices`, and the doubts that are left."""
    with naming(file.name, file.name):
        return propose_layout(file.sheets, Choices(**choices), bank)


def apply_layout(file: Responses, layout: Layout, bank: Bank | None = None) -> Dataset:
    """Read the file as the layout says. Raises `Unsettled` if the layout has a doubt."""
    if layout.doubts:
        raise Unsettled(file.name, layout.doubts[0])
    with naming(file.name, file.name):
        return responses_of(sheet_named(file.sheets, layout.sheet), layout, bank)


def prepare(
    table: Responses, bank: Bank | None = None, coded_from: int | None = None, **choices: Any
) -> Dataset:
    """The responses from 0, matched to the bank if there is one: `propose`, then `apply_layout`."""
    return apply_layout(table, propose(table, bank, coded_from=coded_from, **choices), bank)
