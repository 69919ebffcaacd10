"""One set of people under every design of step 3."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...engine.grid import Array
from ...engine.result import Result
from ...studies.posthoc import cut_at
from ...studies.summaries import Summary, summarize
from ...ui.pictures import Dots, Handle, Picture, Tip
from ...ui.words import count, number, plain
from .designs import Offer, offers
from .results import Seating, Sitting, sitting, tests
from .settings import LabSettings


@dataclass(frozen=True)
class Study:
    settings: LabSettings
    seating: Seating

    @cached_property
    def people(self) -> Sitting:
        return sitting(self.seating)

    @cached_property
    def cut_and_ties(self) -> tuple[float, int]:
        it = self.settings
        cut, tied = (it.cut, 0) if it.cut_by == "theta" else cut_at(self.people.on_one_bank, it.percentile)
        inside = self.seating.prior.nodes[[1, -2]].round(3)
        return float(np.clip(cut, *inside)), tied

    @property
    def cut(self) -> float:
        return self.cut_and_ties[0]

    @cached_property
    def offers(self) -> list[Offer]:
        return offers(self.settings, self.seating, self.cut)

    @property
    def chosen(self) -> Offer:
        return next(offer for offer in self.offers if offer.chosen)

    @property
    def decides(self) -> bool:
        """Whether a cut belongs on the page: ratings have no pass mark unless one is asked for."""
        by_agreement = self.settings.show == "length" and self.settings.yardstick == "agreement"
        return by_agreement or any(offer.design.classify for offer in self.offers)

    @property
    def against_truth(self) -> bool:
        return self.settings.reference == "true" and self.seating.data.theta is not None

    @cached_property
    def reference(self) -> Array:
        truth = self.seating.data.theta
        return truth[self.people.rows] if self.against_truth and truth is not None else self.people.full

    @property
    def reference_name(self) -> str:
        return "True θ" if self.against_truth else "Full-bank score"

    def result(self, offer: Offer | None = None) -> Result:
        return tests(self.seating, (offer or self.chosen).design)

    def cut_for(self, result: Result) -> float | None:
        """A pass/fail design is judged by its own decisions, and any other by its estimates at the cut."""
        return None if result.design.classify else self.cut

    def summary(self, result: Result) -> Summary:
        return summarize(result, self.reference, self.cut_for(result))

    def who(self, person: int) -> str:
        row = np.flatnonzero(self.people.rows)[person : person + 1]
        name, *details = (str(column[0]) for column in self.seating.data.who(row).values())
        return ", ".join(
            [f"ID {name}" if name.isdigit() else name, *[it for it in details[:2] if it not in name]]
        )

    def reported(self, theta: float) -> str:
        """On the reporting scale."""
        mean, sd = self.settings.reporting_scale
        return number(mean + sd * theta, 0 if sd >= 10 else 1 if sd > 2 else 2)

    @property
    def cut_note(self) -> str:
        cut, tied = self.cut_and_ties
        note = f"The cut is θ = {number(cut)}"
        if self.settings.scale:
            note += f" (a score of {self.reported(cut)})"
        if self.settings.cut_by == "theta":
            return f"{note}."
        rank = f"percentile {plain(self.settings.percentile)}"
        if tied:
            return f"{note}: {rank} falls on {tied:,} people tied at one score, so it is moved off them."
        return f"{note}, at {rank} of the full-bank scores."

    @property
    def cut_handle(self) -> Handle:
        if self.settings.cut_by == "theta":
            return Handle("Cut", x=self.cut, across="cut")
        scores = self.people.on_one_bank
        return Handle(
            "Cut", x=self.cut, across="percentile", at=lambda x, _: {"percentile": 100 * (scores < x).mean()}
        )

    def touchable(self, picture: Picture) -> Picture:
        """Its dots, whose ids are people, say who they are, and open that person's test."""
        result = self.result()

        def tip(person: int) -> Tip:
            estimate = self.reported(result.theta[person]) if result.exists[person] else "none"
            return Tip(
                self.who(person),
                f"{count(int(result.length[person]), 'item')}, estimate {estimate}. "
                f"{self.reference_name} {self.reported(self.reference[person])}. Tap to see this test.",
            )

        def touching(dots: Dots) -> Dots:
            people = np.asarray(dots.ids)
            return replace(
                dots,
                tip=lambda dot: tip(int(people[dot])),
                tap=lambda dot: {"show": "person", "person": int(people[dot]) + 1},
            )

        return replace(picture, marks=[touching(it) if isinstance(it, Dots) else it for it in picture.marks])
