"""What a run of tests leaves behind."""

from dataclasses import dataclass

import numpy as np

from .bank import Bank
from .curves import MISSING
from .design import Design
from .grid import Array

STOP_REASONS = ("length", "target SE", "classified", "cap", "bank exhausted")
LENGTH, TARGET_SE, CLASSIFIED, CAP, EXHAUSTED = range(len(STOP_REASONS))
GOING_ON = -1


@dataclass(frozen=True, eq=False)
class Result:
    """Finished tests. Every array has a row a respondent.

    Attributes:
        theta, se: the final estimate and its standard error.
        exists: false where ML has no maximum, so that `theta` is only the end of the grid.
        items, answers: bank indices in the order given, and the answers; -1 after the test's end.
        reason: an index into STOP_REASONS; `stopped_by` has the words.
        passed: the decision, when the design classifies.
    """

    bank: Bank
    design: Design
    theta: Array
    se: Array
    exists: Array
    length: Array
    items: Array
    answers: Array
    reason: Array
    passed: Array | None

    @classmethod
    def blank(cls, bank: Bank, design: Design, people: int) -> "Result":
        steps = (people, min(design.max_items, len(bank)))
        return cls(
            bank,
            design,
            theta=np.zeros(people),
            se=np.ones(people),
            exists=np.ones(people, bool),
            length=np.zeros(people, int),
            items=np.full(steps, MISSING, np.int32),
            answers=np.full(steps, MISSING, np.int8),
            reason=np.full(people, GOING_ON, np.int8),
            passed=np.zeros(people, bool) if design.classify else None,
        )

    def __len__(self) -> int:
        return len(self.theta)

    def __repr__(self) -> str:
        return f"<Result of {len(self)} tests under {self.design}>"

    @property
    def stopped_by(self) -> Array:
        return np.array(STOP_REASONS)[self.reason]

    @property
    def forced(self) -> Array | None:
        """Where the test ended before the pass/fail rule was sure."""
        return self.reason != CLASSIFIED if self.design.classify else None

    def item_names(self, person: int) -> list[str]:
        """One respondent's items, in the order given."""
        return [self.bank.names[item] for item in self.items[person, : self.length[person]]]
