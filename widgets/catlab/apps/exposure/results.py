"""Who is tested, on which bank, and what they see."""

from dataclasses import dataclass
from typing import NamedTuple

from ...engine.bank import Bank
from ...engine.checks import InputError
from ...engine.constraints import SympsonHetter
from ...engine.design import Design
from ...engine.grid import Array, Population, frozen
from ...engine.running import run, tune_exposure
from ...engine.simulation import simulate_people, simulate_responses
from ...studies import lesson
from ...studies.summaries import Exposure, Summary, exposure, exposure_by_theta, summarize, summarize_by_theta
from ...ui.inputs import Inputs
from ...ui.jobs import working
from ...ui.memo import remembered
from ..sources import BankSource
from .settings import AMONG, ExposureSettings

FRONTIER_PEOPLE = 5000  # with 500, noise in the RMSE would be as large as the differences
QUICK_CELLS = 200_000
EDGES = (-1, 1)  # between the bands of AMONG
FEWEST = 10  # people in a band, below which a share of them means little


@dataclass(frozen=True)
class Setup:
    """The bank and the people. With `clustering`, a bank that has no content areas is given some."""

    bank: BankSource
    people: int
    seed: int
    population: Population
    clustering: float | None

    @classmethod
    def of(cls, it: ExposureSettings, inputs: Inputs) -> "Setup":
        bank = BankSource.of(it, inputs)
        people = FRONTIER_PEOPLE if it.view == "price" else it.people
        invented = it.view == "content" and not _plain(bank).content
        return cls(bank, people, it.seed, it.population, it.clustering if invented else None)

    @property
    def is_the_lessons(self) -> bool:
        usual = (self.people, self.seed, self.population) == (lesson.EXPOSURE_PEOPLE, 0, Population())
        return self.bank.is_the_lessons and usual

    def has_the_lessons_picks(self, design: Design) -> bool:
        """The lesson drew only enough for its own length."""
        return self.is_the_lessons and design.longest(self.items()) <= lesson.EXPOSURE_LENGTH

    def items(self) -> Bank:
        plain = _plain(self.bank)
        return plain if self.clustering is None else _with_content(self.bank, self.clustering)


class Outcome(NamedTuple):
    """For the people of one band, or for everyone."""

    summary: Summary
    seen: Exposure

    @property
    def over_half(self) -> int:
        return int((self.seen.rates > 0.5).sum())

    @property
    def rmse(self) -> float:
        return self.summary.rmse.value


def outcome(setup: Setup, design: Design, among: str) -> Outcome:
    found = _outcomes(setup, design)[among]
    if found.summary.n < FEWEST:
        raise InputError(
            f"Only {found.summary.n} of these people have {AMONG[among]}, which is too few to look at. "
            "Choose another band, or under More change the population."
        )
    return found


@remembered
def _outcomes(setup: Setup, design: Design) -> dict[str, Outcome]:
    bank, picks = setup.items(), None
    if isinstance(design.exposure, SympsonHetter):
        design = _tuned(setup.bank, design)
    progress = working(f"Testing {setup.people:,} people", slow=setup.people * len(bank) > QUICK_CELLS)
    if setup.is_the_lessons:
        sample = lesson.exposure_sample(stratified=bool(design.strata))
        theta, responses = sample.theta, sample.responses(bank)
        picks = sample.picks if setup.has_the_lessons_picks(design) else None
    else:
        theta, responses = _simulated(setup.bank, setup.people, setup.seed, setup.population)
    result = run(bank, design, responses, seed=setup.seed, picks=picks, progress=progress)
    bands = map(Outcome, summarize_by_theta(result, theta, EDGES), exposure_by_theta(result, theta, EDGES))
    return dict(zip(AMONG, [Outcome(summarize(result, theta), exposure(result)), *bands], strict=True))


def _plain(bank: BankSource) -> Bank:
    return lesson.bank(lesson.EXPOSURE_ITEMS) if bank.is_the_lessons else bank.for_lesson()


@remembered
def _with_content(bank: BankSource, clustering: float) -> Bank:
    return lesson.with_content(_plain(bank), clustering)


@remembered
def _simulated(bank: BankSource, people: int, seed: int, population: Population) -> tuple[Array, Array]:
    theta = simulate_people(people, seed, population.mean, population.sd)
    return frozen(theta), frozen(simulate_responses(_plain(bank), theta, seed))


@remembered
def _tuned(bank: BankSource, design: Design) -> Design:
    return tune_exposure(_plain(bank), design, working("Tuning Sympson–Hetter on other people", slow=True))
