"""An exposure control at one setting: its design, and its name."""

import math
from dataclasses import dataclass, replace
from typing import Self

from ...engine.constraints import Randomesque, Strata, SympsonHetter
from ...engine.design import Design, RandomStart
from ...engine.grid import Population
from ...ui.words import count, percent, term
from .. import terms
from .settings import METHODS, SETTING_OF, ExposureSettings

MEANINGS = {
    "randomesque": "Each item is drawn at random from the few that would tell most.",
    "stratified": "The bank is split into strata by slope, and each supplies an equal part of the test.",
    "sympson_hetter": "Popular items are open to only some people, so that none is seen by more than about "
    "a set share of everyone: the ceiling.",
}


@dataclass(frozen=True)
class Control:
    """With no `method` it is maximum information, after `start` random items."""

    length: int
    start: int = 0
    method: str = ""
    value: float = 0
    steepest_first: bool = False
    population: Population | None = None

    @classmethod
    def of(cls, it: ExposureSettings, method: str, bank_size: int, value: float | None = None) -> Self:
        """The method at this value, or at its slider's. A ceiling too low to be met is raised."""
        value = getattr(it, SETTING_OF[method]) if value is None else value
        if method == "sympson_hetter":
            slider = it.param.ceiling
            steps = math.ceil(it.length / bank_size / slider.step - 1e-9)
            value = max(value, slider.nearest(steps * slider.step))
        population = None if it.population == Population() else it.population
        return cls(it.length, it.start, method, value, it.steepest_first, population)

    @property
    def design(self) -> Design:
        design = Design(max_items=self.length, start=RandomStart(self.start) if self.start else "rule")
        if self.method == "stratified":
            return replace(design, strata=Strata(int(self.value), self.steepest_first))
        if not self.method or self.value == 1:  # the top one, or a ceiling of 100%, holds nothing back
            return design
        if self.method == "randomesque":
            return replace(design, exposure=Randomesque(int(self.value)))
        return replace(design, exposure=SympsonHetter(self.value, population=self.population))

    @property
    def setting(self) -> str:
        return {
            "randomesque": f"top {self.value:g}",
            "stratified": f"{self.value:g} strata" + ", steepest first" * self.steepest_first,
            "sympson_hetter": f"ceiling {percent(self.value)}",
        }.get(self.method, "")

    @property
    def title(self) -> str:
        if not self.method:
            return "Random start alone" if self.start else "Maximum information"
        return f"{METHODS[self.method]}, {self.setting}" + ", random start" * bool(self.start)

    @property
    def name(self) -> str:
        """For a sentence, where it explains itself when tapped."""
        return self._in_words("", " with a random start")

    @property
    def phrase(self) -> str:
        """The name, with its settings."""
        return self._in_words(f" ({self.setting})", f" after {count(self.start, 'random first item')}")

    def _in_words(self, setting: str, start: str) -> str:
        if self.method:
            word = METHODS[self.method].replace("Randomesque", "randomesque")
            return term(word, MEANINGS[self.method]) + setting + start * bool(self.start)
        return terms.MAXIMUM_INFORMATION + start * bool(self.start)


def baselines(settings: ExposureSettings) -> list[Control]:
    """Maximum information, and then the random start alone if there is one."""
    return [Control(settings.length, start) for start in sorted({0, settings.start})]


def ceiling_notes(settings: ExposureSettings, bank_size: int) -> list[str]:
    used = Control.of(settings, "sympson_hetter", bank_size).value
    if "ceiling" in settings.unused() or used == settings.ceiling:
        return []
    items = min(settings.length, bank_size)
    return [
        f"A ceiling of {percent(settings.ceiling)} cannot be met, so {percent(used)} is used: with tests of "
        f"{count(items, 'item')} from a bank of {bank_size:,}, the average item is seen by "
        f"{percent(items / bank_size)} of people."
    ]
