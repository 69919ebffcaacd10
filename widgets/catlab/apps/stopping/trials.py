"""The designs on show: the one that is set, the one that is pinned, and a fixed form."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...engine.design import Design
from ...engine.grid import Population
from ...studies.summaries import Summary
from ...ui.inputs import Inputs
from ...ui.words import count, percent, plain
from .. import terms
from .profiles import Profile
from .results import Outcome, People, Shape, outcome
from .settings import StoppingSettings


@dataclass(frozen=True)
class Trial:
    """`key` names it in the code, `title` in a legend or a table, and `noun` in a sentence."""

    key: str
    title: str
    noun: str
    shape: Shape
    people: People
    population: Population
    design: Design

    @cached_property
    def _outcome(self) -> Outcome:
        return outcome(self.shape, self.people, self.population, self.design)

    @property
    def profile(self) -> Profile:
        return self._outcome.profile

    @property
    def overall(self) -> Summary:
        return self._outcome.population

    @property
    def short_title(self) -> str:
        return self.title.partition(":")[0]

    def variable(self, name: str) -> str:
        return f"{self.key}_{name}".lstrip("_")

    @property
    def far_end(self) -> float:
        """−3 or 3: whichever is farther from the middle of the bank, and so likely to be served worse."""
        return 3.0 if np.median(self.shape.items().location) < -0.05 else -3.0


def trials_of(settings: StoppingSettings, inputs: Inputs) -> list[Trial]:
    """The design that is set comes first."""

    def trial(key: str, title: str, noun: str, it: StoppingSettings, design: Design) -> Trial:
        return Trial(key, title, noun, Shape.of(it, inputs), People.of(it), it.population, design)

    trials = [trial("", "This design", "this design", settings, settings.design)]
    size = len(trials[0].shape.items())
    if pinned := settings.pinned:
        title = f"Pinned: {', '.join(_particulars(pinned, settings, size))}"
        trials.append(trial("pinned", title, "the pinned design", pinned, pinned.design))
    if settings.form:
        form = Design(max_items=settings.form, select="fixed_form")
        title = f"Fixed form: {count(min(settings.form, size), 'item')}"
        trials.append(trial("form", title, f"the {terms.FIXED_FORM}", settings, form))
    return trials


def profiles_of(trials: list[Trial]) -> dict[str, Profile]:
    return {trial.title: trial.profile for trial in trials}


def _particulars(it: StoppingSettings, beside: StoppingSettings, bank_size: int) -> list[str]:
    parts = {
        "fixed": [count(min(it.length, bank_size), "item")],
        "se": [f"SE {plain(it.target)}"],
        "interval": [f"{100 * it.level:g}% interval at {plain(it.cut)}"],
        "sprt": [f"SPRT at {plain(it.cut)}", f"δ {plain(it.delta)}", f"errors {percent(it.errors)}"],
    }[it.rule]
    if it.rule != "fixed":
        parts.append(f"cap {it.cap}")
    if it.classifies and (it.at != "cut" or beside.at != "cut"):
        parts.append(f"items at the {it.at}")
    if "bank_sd" not in it.unused() and (it.bank_mean, it.bank_sd) != (beside.bank_mean, beside.bank_sd):
        parts.append(f"bank {plain(it.bank_mean)} ± {plain(it.bank_sd)}")
    return parts
