from dataclasses import dataclass

from ...engine.bank import Bank
from ...engine.constraints import SympsonHetter
from ...engine.design import Design
from ...engine.running import run, tune_exposure
from ...engine.simulation import simulate_people, simulate_responses
from ...engine.summaries import Exposure, Summary, exposure, summarize
from ...studies import lesson
from ...ui.inputs import Inputs
from ...ui.jobs import working
from ...ui.memo import remembered
from ..code import script
from ..sources import LESSON, BankSource
from .settings import ExposureSettings

FRONTIER_PEOPLE = 5000  # with 500, noise in the RMSE would be as large as the differences
QUICK_CELLS = 200_000


@dataclass(frozen=True)
class Setup:
    """The bank and the people. With `clustering`, a bank that has no content areas is given some."""

    bank: BankSource
    people: int
    seed: int
    clustering: float | None

    @classmethod
    def of(cls, it: ExposureSettings, inputs: Inputs) -> "Setup":
        bank = BankSource.of(it, inputs)
        people = FRONTIER_PEOPLE if it.view == "price" else it.people
        invented = it.view == "content" and not _plain(bank).content
        return cls(bank, people, it.seed, it.clustering if invented else None)

    @property
    def is_the_lessons(self) -> bool:
        return (self.bank.option, self.people, self.seed) == (LESSON, lesson.EXPOSURE_PEOPLE, 0)

    def items(self) -> Bank:
        plain = _plain(self.bank)
        return plain if self.clustering is None else lesson.with_content(plain, self.clustering)


@dataclass(frozen=True)
class Outcome:
    summary: Summary
    seen: Exposure

    @property
    def over_half(self) -> int:
        return int((self.seen.rates > 0.5).sum())


def _plain(bank: BankSource) -> Bank:
    return lesson.bank(lesson.EXPOSURE_ITEMS) if bank.is_the_lessons else bank.for_lesson()


@remembered
def outcome(setup: Setup, design: Design) -> Outcome:
    bank, picks = setup.items(), None
    if isinstance(design.exposure, SympsonHetter):
        design = _tuned(setup.bank, design)
    progress = working(f"Testing {setup.people:,} people", slow=setup.people * len(bank) > QUICK_CELLS)
    if setup.is_the_lessons:
        sample = lesson.exposure_sample(stratified=bool(design.strata))
        theta, responses, picks = sample.theta, sample.responses(bank), sample.picks
    else:
        theta = simulate_people(setup.people, setup.seed)
        responses = simulate_responses(bank, theta, setup.seed)
    result = run(bank, design, responses, seed=setup.seed, picks=picks, progress=progress)
    return Outcome(summarize(result, theta), exposure(result))


@remembered
def _tuned(bank: BankSource, design: Design) -> Design:
    return tune_exposure(_plain(bank), design, working("Tuning Sympson–Hetter on other people", slow=True))


def code(setup: Setup, design: Design, figures: str) -> str:
    bank = "lesson.bank(100)" if setup.bank.is_the_lessons else setup.bank.code
    if setup.is_the_lessons:
        people = [
            f"sample = lesson.exposure_sample({'stratified=True' if design.strata else ''})",
            "theta, responses = sample.theta, sample.responses(bank)",
        ]
    else:
        people = [
            f"theta = catlab.simulate_people({setup.people}, seed={setup.seed})",
            f"responses = catlab.simulate_responses(bank, theta, seed={setup.seed})",
        ]
    luck = "picks=sample.picks" if setup.is_the_lessons else f"seed={setup.seed}"
    return script(
        f"bank = {bank if setup.clustering is None else f'lesson.with_content({bank}, {setup.clustering})'}",
        *people,
        f"design = {design}",
        f"result = catlab.run(bank, design, responses, {luck})",
        "",
        "seen, rmse = catlab.exposure(result), catlab.summarize(result, theta).rmse.value",
        f'print(f"{figures}RMSE {{rmse:.2f}}")',
    )
