"""Responses that are ready for the engine."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ..engine.bank import Bank
from ..engine.checks import InputError
from ..engine.grid import Array, frozen
from .matching import match, part_of
from .sheets import naming


@dataclass(frozen=True, eq=False)
class Dataset:
    """People x items responses from 0, NaN where missing, with whatever else is known about them.

    Attributes:
        bank: parameters for the same items in the same order, if any came with the responses.
        theta: the true θs of simulated people.
        notes: how the data were read or made, in plain sentences.
        details: the file's other columns that say who each person is, by heading.
        left_out: the label of each row that was not read as a person, and why.
    """

    responses: Array
    ids: Array
    items: tuple[str, ...]
    content: tuple[str, ...] | None = None
    bank: Bank | None = None
    theta: Array | None = None
    notes: tuple[str, ...] = ()
    details: Mapping[str, Array] = field(default_factory=dict)
    left_out: tuple[tuple[str, str], ...] = ()

    def who(self, rows: slice | Array = slice(None)) -> dict[str, Array]:
        """The columns that identify these people, to begin a table with."""
        return {heading: column[rows] for heading, column in {"id": self.ids, **self.details}.items()}

    @property
    def on_offer(self) -> str:
        """How many items a post-hoc test can choose from. Empty if that is nearly all, for nearly all."""
        counts = (~np.isnan(self.responses)).sum(axis=1)
        if not counts.any() or counts[counts > 0].mean() >= 0.9 * len(self.items):
            return ""
        low, middle, high = np.quantile(counts[counts > 0], [0, 0.5, 1], method="lower")
        many = f"{low:,}" if low == high else f"{low:,} to {high:,} (median {middle:,})"
        return f"Each person can be given only the items they answered: {many} of the {len(self.items):,}."

    @property
    def missing(self) -> str:
        share = np.isnan(self.responses).mean()
        return "none" if not share else "under 0.1%" if share < 0.001 else f"{share:.1%}"

    @property
    def size(self) -> str:
        people = "1 person" if len(self.ids) == 1 else f"{len(self.ids):,} people"
        return f"{people} × {len(self.items):,} items, with {self.missing} of the responses missing."

    def with_bank(self, bank: Bank) -> "Dataset":
        """The same people's responses to the items of this bank."""
        with naming("The data set"):
            pairs, notes = match(self.items, bank)
            bank = part_of(bank, list(pairs.values()), [self.items[place] for place in pairs])
            responses = np.ascontiguousarray(self.responses[:, list(pairs)], np.float32)
            if (beyond := (responses >= bank.categories).any(axis=0)).any():
                item = int(beyond.argmax())
                raise InputError(
                    f"item {bank.names[item]} has codes up to {np.nanmax(responses[:, item]):g}, but the "
                    f"bank gives it only {bank.categories[item]} categories."
                )
        changes = {"responses": frozen(responses), "items": bank.names, "content": bank.content}
        return replace(self, **changes, bank=bank, notes=(*self.notes, *notes))  # type: ignore[arg-type]
