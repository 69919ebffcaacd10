from dataclasses import dataclass

import numpy as np

from ...engine.bank import Bank
from ...engine.design import Design
from ...engine.grid import Array
from ...engine.running import run, score
from ...engine.simulation import simulate_responses
from ...engine.summaries import Summary, summarize, summarize_by_theta
from ...studies import lesson
from ...studies.lesson import THETAS
from ...ui.inputs import Inputs
from ...ui.jobs import working
from ...ui.memo import remembered
from ..code import script
from ..sources import LESSON, BankSource
from .settings import StoppingSettings

QUICK_CELLS = 100_000  # people x items that can be tested while the visitor waits


@dataclass(frozen=True)
class Shape:
    bank: BankSource
    mean: float
    sd: float

    @classmethod
    def of(cls, settings: StoppingSettings, inputs: Inputs) -> "Shape":
        return cls(BankSource.of(settings, inputs), settings.bank_mean, settings.bank_sd)

    def items(self) -> Bank:
        if self.bank.is_the_lessons:
            return lesson.bank(lesson.STOPPING_ITEMS, self.mean, self.sd)
        return self.bank.for_lesson()

    def code(self) -> str:
        return (
            f"lesson.bank(150, mean={self.mean}, sd={self.sd})"
            if self.bank.is_the_lessons
            else self.bank.code
        )


@dataclass(frozen=True)
class People:
    """Who is tested. No slider changes it.

    `replayed` is None for a NumPy sample. For the lesson's, it is the SD of the bank on which the lesson
    drew them under a target SE, or 0 for its fixed-length people.
    """

    each: int
    seed: int
    replayed: float | None

    @classmethod
    def of(cls, it: StoppingSettings) -> "People":
        if it.seed or it.people != lesson.PEOPLE_AT_EACH_THETA or it.bank != LESSON:
            return cls(it.people, it.seed, None)
        return cls(
            it.people, 0, 0.3 if it.sample == "narrow" else 1.0 if (it.pinned or it).rule == "se" else 0
        )

    @property
    def theta(self) -> Array:
        return THETAS.repeat(self.each)

    def responses(self, bank: Bank) -> Array:
        if self.replayed is None:
            return simulate_responses(bank, self.theta, self.seed)
        return (_replayed(self.replayed) if self.replayed else lesson.fixed_length_sample()).responses(bank)

    def code(self) -> str:
        if self.replayed is None:
            return f"catlab.simulate_responses(bank, theta, seed={self.seed})"
        sample = f"target_se_sample({self.replayed})" if self.replayed else "fixed_length_sample()"
        return f"lesson.{sample}.responses(bank)"


@dataclass(frozen=True)
class Outcome:
    overall: Summary
    by_theta: list[Summary]


@remembered
def outcome(shape: Shape, people: People, design: Design) -> Outcome:
    bank, theta = shape.items(), people.theta
    progress = working(f"Testing {len(theta):,} people", slow=len(theta) * len(bank) > QUICK_CELLS)
    result = run(bank, design, people.responses(bank), progress=progress)
    return Outcome(summarize(result, theta), summarize_by_theta(result, theta, THETAS[:-1]))


@remembered
def whole_bank_rmse(shape: Shape, people: People) -> Array:
    """At each θ, had these people answered every item."""
    bank = shape.items()
    progress = working("Scoring the whole bank", slow=len(people.theta) * len(bank) > QUICK_CELLS)
    rmse = []
    for theta, responses in zip(THETAS, np.split(people.responses(bank), len(THETAS)), strict=True):
        rmse.append(np.sqrt(np.mean((score(bank, responses).theta - theta) ** 2)))
        progress(len(rmse) / len(THETAS))
    return np.array(rmse)


@remembered
def _replayed(bank_sd: float) -> lesson.Sample:
    working("Replaying the lesson’s sample", slow=True)
    return lesson.target_se_sample(bank_sd)


def code(shape: Shape, people: People, design: Design, view: str) -> str:
    if view == "limits":
        shown = ["full = catlab.score(bank, responses).theta", "error = (full - theta)[theta == 0]"]
        shown.append('print(f"at zero, the whole bank\'s RMSE is {np.sqrt(np.mean(error**2)):.2f}")')
    elif view == "reported":
        shown = ["low = catlab.summarize(result, theta, among=theta == -3)"]
        shown.append(
            'print(f"posterior SD {low.se.value:.2f}, RMSE {low.rmse.value:.2f}, bias {low.bias.value:.2f}")'
        )
    else:
        second = "forced {summary.forced.value:.0%}" if design.classify else "RMSE {summary.rmse.value:.2f}"
        shown = [
            "summary = catlab.summarize(result, theta)",
            f'print(f"items {{summary.length.value:.1f}}, {second}")',
        ]
    return script(
        f"bank = {shape.code()}",
        f"theta = np.linspace(-3, 3, 13).repeat({people.each})",
        f"responses = {people.code()}",
        f"design = {design}",
        "result = catlab.run(bank, design, responses)",
        "",
        *shown,
    )
