"""Who is tested, on which bank, and what comes of it."""

from dataclasses import dataclass

import numpy as np

from ...engine.bank import Bank
from ...engine.design import Design
from ...engine.grid import Array, Population
from ...engine.running import run
from ...engine.simulation import simulate_responses
from ...engine.stopping import SPRT
from ...studies import lesson
from ...studies.lesson import THETAS
from ...studies.summaries import Summary, summarize
from ...ui.inputs import Inputs
from ...ui.jobs import working
from ...ui.memo import remembered
from ..sources import LESSON, BankSource
from .profiles import Profile, whole_bank_rmse
from .settings import StoppingSettings

QUICK_CELLS = 250_000  # people x items that can be tested while the visitor waits
NEAR = 0.2  # how far from the cut is close to it, for a rule with no δ of its own

# The lesson draws other people for each of its three sets of figures. Under a target SE, who they are
# depends on the SD of its bank.
LESSON_SETS = {"A": None, "B": 1.0, "C": 0.3}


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


@dataclass(frozen=True)
class People:
    """Those at each θ, who make the curves. No slider changes them, and no pin."""

    each: int
    seed: int
    lesson_set: str  # a key of LESSON_SETS, or "" for a sample of our own

    @classmethod
    def of(cls, it: StoppingSettings) -> "People":
        if it.seed or it.people != lesson.PEOPLE_AT_EACH_THETA or it.bank != LESSON:
            return cls(it.people, it.seed, "")
        return cls(it.people, 0, "C" if it.sample == "narrow" else "B" if it.rule == "se" else "A")

    @property
    def theta(self) -> Array:
        return THETAS.repeat(self.each)

    @property
    def in_population(self) -> int:
        """How many others are tested for the headline figures."""
        return max(1000, 10 * self.each)

    def responses(self, bank: Bank) -> Array:
        if not self.lesson_set:
            return simulate_responses(bank, self.theta, self.seed)
        bank_sd = LESSON_SETS[self.lesson_set]
        return (_replayed(bank_sd) if bank_sd else lesson.fixed_length_sample()).responses(bank)


@dataclass(frozen=True)
class Outcome:
    population: Summary
    profile: Profile


def near_distance(design: Design) -> float:
    return design.classify.delta if isinstance(design.classify, SPRT) else NEAR


def close_to_cut(design: Design) -> Array:
    """More θs for a pass/fail test, since all that is hard about it happens between two of the usual ones."""
    if not design.classify:
        return np.empty(0)
    near = design.classify.cut + near_distance(design) * np.array([-1, -0.5, 0, 0.5, 1])
    return np.setdiff1d(near.round(3) + 0.0, THETAS)


@remembered
def outcome(shape: Shape, people: People, population: Population, design: Design) -> Outcome:
    bank, near = shape.items(), close_to_cut(design).repeat(people.each)
    group = population.mean + population.sd * lesson.normal_quantiles(people.in_population)
    theta = np.concatenate([people.theta, near, group])
    progress = working(f"Testing {len(theta):,} people", slow=len(theta) * len(bank) > QUICK_CELLS)
    others = [simulate_responses(bank, some, people.seed) for some in (near, group) if len(some)]
    result = run(bank, design, np.vstack([people.responses(bank), *others]), progress=progress)
    in_group = np.arange(len(theta)) >= len(theta) - len(group)
    return Outcome(summarize(result, theta, among=in_group), Profile.of(result, theta, among=~in_group))


@remembered
def with_every_item(shape: Shape, people: People) -> Array:
    bank = shape.items()
    progress = working("Scoring the whole bank", slow=len(people.theta) * len(bank) > QUICK_CELLS)
    return whole_bank_rmse(bank, people.responses(bank), people.theta, progress=progress)


@remembered
def _replayed(bank_sd: float) -> lesson.Sample:
    working("Replaying the lesson’s sample", slow=True)
    return lesson.target_se_sample(bank_sd)
