from dataclasses import dataclass

import numpy as np

from ...engine.bank import Bank
from ...engine.design import Design
from ...engine.running import run
from ...engine.simulation import simulate_responses
from ...studies import lesson
from ...studies.trace import Trace, answered_by_hand, trace
from ...ui.inputs import Inputs
from ...ui.jobs import working
from ...ui.memo import remembered
from ..code import script
from ..sources import BankSource
from .settings import OneCatSettings


@dataclass(frozen=True)
class Case:
    """What decides the whole test. Stepping through it changes none of this."""

    bank: BankSource
    guessing: float
    design: Design
    seed: int
    theta: float | None
    answers: str

    @classmethod
    def of(cls, it: OneCatSettings, inputs: Inputs) -> "Case":
        bank = BankSource.of(it, inputs)
        if it.who == "you":
            return cls(bank, it.guessing, it.design, 0, None, it.answers[: it.length])
        theta = np.random.default_rng(it.seed).uniform(-2.5, 2.5) if it.who == "mystery" else it.theta
        return cls(bank, it.guessing, it.design, it.seed, theta, "")

    @property
    def is_the_lessons(self) -> bool:
        return self.bank.is_the_lessons and not self.seed

    def items(self) -> Bank:
        return (
            lesson.bank(100, 0.0, 1.2, self.guessing) if self.bank.is_the_lessons else self.bank.for_lesson()
        )


@remembered
def whole_test(case: Case) -> Trace:
    bank = case.items()
    if case.theta is None:
        answers = [answer == "1" for answer in case.answers]
        responses = answered_by_hand(bank, case.design, answers, working("Replaying your answers"))
    elif case.is_the_lessons:
        responses = lesson.one_respondent(case.theta).responses(bank)
    else:
        responses = simulate_responses(bank, case.theta, case.seed)
    return trace(run(bank, case.design, responses))


def code(case: Case, answered: int, mystery: bool) -> str:
    theta = f"np.random.default_rng({case.seed}).uniform(-2.5, 2.5)" if mystery else case.theta
    if case.theta is None:
        responses = f"trace.answered_by_hand(bank, design, {[int(answer) for answer in case.answers]})"
    elif case.is_the_lessons:
        responses = f"lesson.one_respondent({theta}).responses(bank)"
    else:
        responses = f"catlab.simulate_responses(bank, {theta}, seed={case.seed})"
    guessing = f", guessing={case.guessing}" if case.guessing else ""
    return script(
        f"bank = {f'lesson.bank(100, sd=1.2{guessing})' if case.bank.is_the_lessons else case.bank.code}",
        f"design = {case.design}",
        f"responses = {responses}",
        "test = trace.trace(catlab.run(bank, design, responses))",
        "",
        f"theta, se, exists = (values[{answered}] for values in test.estimate)  # after {answered} answers",
        'print(f"{theta:.2f}" if exists else "no estimate")',
    )
