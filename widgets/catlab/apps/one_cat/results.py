"""Who is tested on what, and the tests that follow."""

from dataclasses import dataclass

import numpy as np

from ...engine.bank import Bank
from ...engine.design import Design
from ...engine.grid import Array
from ...engine.running import run
from ...engine.simulation import simulate_responses
from ...studies import lesson
from ...studies.trace import Trace, answered_by_hand, trace
from ...ui.inputs import Inputs
from ...ui.memo import remembered
from ..sources import BankSource
from .settings import OneCatSettings

MYSTERY_RANGE = (-2.5, 2.5)


@dataclass(frozen=True)
class Case:
    """What decides the whole test. Stepping through it changes none of this.

    Attributes:
        theta: None for a person who answers by hand, in `categories`.
    """

    bank: BankSource
    guessing: float
    design: Design
    seed: int = 0
    theta: float | None = None
    categories: tuple[int, ...] = ()
    is_mystery: bool = False

    @classmethod
    def of(cls, it: OneCatSettings, inputs: Inputs) -> "Case":
        test = BankSource.of(it, inputs), it.guessing, it.design
        if it.who == "you":
            return cls(*test, categories=it.categories)
        if it.who == "mystery":
            return cls(
                *test, it.seed, np.random.default_rng(it.seed).uniform(*MYSTERY_RANGE), is_mystery=True
            )
        return cls(*test, it.seed, it.theta)

    @property
    def is_the_lessons(self) -> bool:
        return self.bank.is_the_lessons and not self.seed

    @property
    def source(self) -> str:
        on_file = self.bank.on_bank if self.bank.file else ""
        if self.theta is None:
            return f"Simulated test, with your answers{on_file}"
        who = "the lesson’s respondent" if self.is_the_lessons and not self.is_mystery else "one respondent"
        return f"Simulated: {who}{on_file}"

    def items(self) -> Bank:
        return (
            lesson.bank(100, 0.0, 1.2, self.guessing) if self.bank.is_the_lessons else self.bank.for_lesson()
        )

    def responses(self) -> Array:
        bank = self.items()
        if self.theta is None:
            return answered_by_hand(bank, self.design, self.categories, by_category=True)
        if self.is_the_lessons:
            return lesson.one_respondent(self.theta).responses(bank)
        return simulate_responses(bank, self.theta, self.seed)

    def code(self, test: Trace) -> list[str]:
        """The lines that make `result`, and `test`, which is its trace."""
        theta = (
            f"np.random.default_rng({self.seed}).uniform{MYSTERY_RANGE}" if self.is_mystery else self.theta
        )
        if self.theta is None:
            given = test.answers[: len(self.categories)].tolist()
            by_category = "" if test.bank.is_binary else ", by_category=True"
            responses = f"trace.answered_by_hand(bank, design, {given}{by_category})"
        elif self.is_the_lessons:
            responses = f"lesson.one_respondent({theta}).responses(bank)"
        else:
            responses = f"catlab.simulate_responses(bank, {theta}, seed={self.seed})"
        guessing = f", guessing={self.guessing}" if self.guessing else ""
        return [
            f"bank = {f'lesson.bank(100, sd=1.2{guessing})' if self.bank.is_the_lessons else self.bank.code}",
            f"design = {self.design}",
            f"responses = {responses}",
            "result = catlab.run(bank, design, responses)",
            "test = trace.trace(result)  # row k of each array is after k answers",
        ]


@remembered
def whole_test(case: Case) -> Trace:
    return trace(run(case.items(), case.design, case.responses()))
