"""What a run of tests leaves behind."""

import numpy as np

from ..tabular import Columns, Tabular
from .bank import Bank
from .checks import FARTHEST, check_between
from .design import Design
from .grid import Array
from .scoring import Estimate
from .tables import MISSING

STOP_REASONS = ("length", "target SE", "classified", "cap", "bank exhausted", "no answers")
LENGTH, TARGET_SE, CLASSIFIED, CAP, EXHAUSTED, NO_ANSWERS = range(len(STOP_REASONS))
GOING_ON = -1


class Result(Tabular):
    """Finished tests. Every array has a row a respondent.

    Attributes:
        theta, se: the final estimate and its standard error.
        exists: false where ML has no maximum, so that `theta` is only the end of the grid.
        items, answers: bank indices in the order given, and the answers; -1 after the test's end.
        reason: an index into STOP_REASONS; `stopped_by` has the words.
        passed: the decision, when the design classifies. False too for those with none: see `decision`.
        seed, first: as given to `run`.
    """

    def __init__(self, bank: Bank, design: Design, people: int, seed: int = 0, first: int = 0) -> None:
        """Room for the tests, which the loop fills in as they end."""
        self.bank, self.design, self.seed, self.first = bank, design, seed, first
        self.theta, self.se = np.zeros(people), np.ones(people)
        self.exists = np.full(people, design.estimator in ("eap", "map"))  # with no answers, only a prior
        self.length = np.zeros(people, int)
        self.items = np.full((people, design.longest(bank)), MISSING, np.int32)
        self.answers = np.full(self.items.shape, MISSING, np.int8)
        self.reason = np.full(people, GOING_ON, np.int8)
        self.passed = np.zeros(people, bool) if design.classify else None

    def __len__(self) -> int:
        return len(self.theta)

    @property
    def stopped_by(self) -> Array:
        return np.array(STOP_REASONS)[self.reason]

    @property
    def tested(self) -> Array:
        """False for those who answered nothing. They get no decision, and are in no summary."""
        return self.length > 0

    @property
    def decision(self) -> Array | None:
        """In words: pass, fail, or nothing for someone who was not tested."""
        if self.passed is None:
            return None
        return np.where(self.tested, np.where(self.passed, "pass", "fail"), "")

    @property
    def forced(self) -> Array | None:
        """Where the test ended before the pass/fail rule was sure."""
        return (self.reason != CLASSIFIED) & self.tested if self.design.classify else None

    def on_scale(self, mean: float = 50, sd: float = 10) -> Estimate:
        """Scores to report, mean + sd θ, with their errors. By default, T-scores."""
        check_between("The scale's mean", mean, -FARTHEST, FARTHEST)
        check_between("The scale's SD", sd, 0, FARTHEST)
        return Estimate(mean + sd * self.theta, sd * self.se, self.exists)

    def columns(self) -> Columns:
        names = ["theta", "se", "exists", "length", "stopped_by", "decision", "forced"]
        return {name: column for name in names if (column := getattr(self, name)) is not None}

    def item_names(self, person: int) -> list[str]:
        """One respondent's items, in the order given."""
        return [self.bank.names[item] for item in self.items[person, : self.length[person]]]
