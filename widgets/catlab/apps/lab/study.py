"""One set of people under every rule of step 3."""

from dataclasses import dataclass

import numpy as np

from ...engine.design import Design
from ...engine.grid import Array
from ...engine.result import Result
from ...engine.summaries import Summary, summarize
from ...ui.pictures import DESIGN, Axis, Dots, Mark, Picture, from_zero
from ..axes import scale_axis
from .results import Screening, Sitting, tests
from .settings import DESIGN_TITLES, LabSettings

MOST_DOTS = 1000


@dataclass(frozen=True)
class Study:
    settings: LabSettings
    screening: Screening
    people: Sitting
    cut: float
    designs: dict[str, Design]

    @property
    def against_truth(self) -> bool:
        return self.settings.reference == "true" and self.people.truth is not None

    @property
    def reference(self) -> Array:
        return self.people.truth if self.against_truth else self.people.full  # type: ignore[return-value]

    @property
    def reference_name(self) -> str:
        return "True θ" if self.against_truth else "Full-bank score"

    def result(self, name: str | None = None) -> Result:
        return tests(self.screening, self.designs[name or self.settings.design])

    def summary(self, result: Result) -> Summary:
        return summarize(result, self.reference, None if result.design.classify else self.cut)

    def dots(self, title: str, values: Array, heights: Axis, extra: list[Mark], alt: str) -> Picture:
        """Each person's value against their reference θ."""
        people = Dots(
            self.reference[:MOST_DOTS],
            values[:MOST_DOTS],
            DESIGN,
            DESIGN_TITLES[self.settings.design],
            4,
            alpha=0.3,
        )
        return Picture(title, scale_axis(self.reference, self.reference_name), heights, [people, *extra], alt)

    def lengths(self, extra: list[Mark]) -> Picture:
        length = self.result().length
        alt = f"Test lengths from {length.min()} to {length.max()}, with a median of {np.median(length):.0f}."
        return self.dots("Items each person took", length, from_zero(length, 20, 40, 60, 100), extra, alt)
