"""One respondent's test in pictures and words. A step counts from 1, and nothing after it is shown."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..engine.design import Design
from ..engine.grid import NODES, WEIGHTS, Array
from ..engine.summaries import Z95
from ..studies.trace import Trace
from ..ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    NOW,
    TRUTH,
    Area,
    Axis,
    Dots,
    Line,
    Mark,
    Picture,
    Rule,
    from_zero,
    stepped,
)
from ..ui.words import number, strong
from .axes import on_scale, scale_axis

CRITERIA = {
    "mfi": "information",
    "mlwi": "likelihood-weighted information",
    "mpwi": "posterior-weighted information",
    "mei": "expected information",
    "mepv": "expected drop in variance",
    "kl": "KL divergence",
    "klp": "posterior KL divergence",
}
# Information keeps its size from step to step; these two shrink as the test goes on.
SHRINKING = {"mepv": (0.025, 0.1, 0.4), "kl": (0.12, 0.5, 2, 8), "klp": (0.12, 0.3, 0.8)}


@dataclass(frozen=True)
class Steps:
    """A test, and the θ to mark beside it, if there is one to show."""

    test: Trace
    design: Design
    truth: float | None
    truth_label: str = "True θ"

    @property
    def estimator(self) -> str:
        return "MLE" if self.design.estimator == "ml" else self.design.estimator.upper()

    @property
    def rule(self) -> str:
        """Rules with no criterion worth plotting are shown by information."""
        return self.design.select if self.design.select in CRITERIA else "mfi"  # type: ignore[return-value]

    @property
    def criterion(self) -> str:
        return CRITERIA[self.rule]

    def merit(self, step: int) -> Array:
        """Each item's criterion just before this step."""
        if self.rule == "mfi":
            return self.test.bank.information(self.test.estimate.theta[step - 1])
        # The engine's MEPV is minus the variance that would be left; adding today's gives the drop.
        return self.test.merit[step - 1] + (self.posterior_sd[step - 1] ** 2 if self.rule == "mepv" else 0)

    def merit_text(self, value: float) -> str:
        return number(value, 3 if self.rule in SHRINKING else 2)

    @property
    def information_tops(self) -> tuple[float, ...]:
        return (1.6, 2.4, 4, 6) if abs(self.test.bank.a).max() > 1.7 else (0.8, 1.6)

    @cached_property
    def posterior_sd(self) -> Array:
        mass = self.test.posterior * WEIGHTS
        return np.sqrt(np.maximum(mass @ NODES**2 - (mass @ NODES) ** 2, 0))

    def scale(self, label: str, answered: int) -> Axis:
        """The same for the items and the posterior, which are shown one above the other."""
        return scale_axis(np.append(self.test.bank.location, self.test.estimate.theta[: answered + 1]), label)

    def estimate_line(self, answered: int, when: str = "") -> Rule:
        theta, exists = self.test.estimate.theta[answered], self.test.estimate.exists[answered]
        label = f"{self.estimator}{when}" if exists else f"No {self.estimator}: the grid’s end"
        return Rule(DESIGN, label, x=theta, dash="solid")

    def items_picture(self, step: int) -> Picture:
        bank, merit, item = self.test.bank, self.merit(step), self.test.items[step - 1]
        b, given = on_scale(bank.location), self.test.items[: step - 1]
        left = np.setdiff1d(np.arange(len(bank)), self.test.items[:step])
        tops = SHRINKING.get(self.rule, self.information_tops)
        at = f" at the {self.estimator}" if self.rule == "mfi" else ""
        marks: list[Mark] = [
            Dots(b[left], merit[left], BACKGROUND, "Available", 7, alpha=0.6),
            Dots(b[given], merit[given], DESIGN, "Already given", 10, "x"),
            Dots(b[item], merit[item], NOW, "Given now", 17),
            self.estimate_line(step - 1, " before"),
        ]
        return Picture(
            f"Each item’s {self.criterion}{at}",
            self.scale("Item difficulty b", step),
            from_zero(merit, *tops),
            marks,
            f"The bank's {len(bank)} items by difficulty and {self.criterion}. {self.choice(step)}",
        )

    def posterior_curve(self, answered: int) -> tuple[Array, Array]:
        """Smoothed between the nodes, where it is high enough to see."""
        density = self.test.posterior[answered]
        seen = np.flatnonzero(density > 5e-4 * density.max())
        near = slice(max(seen[0] - 1, 0), seen[-1] + 2)
        x = np.linspace(NODES[near][0], NODES[near][-1], 61)
        return x, np.exp(np.interp(x, NODES[near], np.log(density[near])))

    def posterior_picture(self, answered: int) -> Picture:
        x, density = self.posterior_curve(answered)
        marks: list[Mark] = [
            Line(NODES[20:101:2], self.test.posterior[0, 20:101:2], BACKGROUND, "Prior", "dotted", 2),
            Area(x, 0, density, DESIGN, "Posterior"),
            Line(x, density, DESIGN),
            self.estimate_line(answered),
        ]
        if self.truth is not None:
            marks.append(Rule(TRUTH, self.truth_label, x=self.truth))
        return Picture(
            f"Where θ may be after {answered} answer{'s' * (answered != 1)}",
            self.scale("θ", answered),
            from_zero(density, 1.6, 2.4, 4),
            marks,
            f"The posterior density of θ beside the prior. {self.belief(answered)}",
        )

    def step_axis(self) -> Axis:
        return Axis(
            -0.4, max(self.design.max_items if self.design.fixed_length else len(self.test), 5) + 0.4, "Step"
        )

    def history_picture(self, answered: int) -> Picture:
        steps = np.arange(answered + 1)
        theta, se, exists = (values[steps] for values in self.test.estimate)
        mle, _, has_mle = (values[steps] for values in self.test.mle)
        edge = stepped(np.append(theta[exists], mle[has_mle]), 3, 4, 6) + 0.5
        theta, high = np.where(exists, theta, np.nan), np.append(False, self.test.answers[:answered] > 0)
        none = (steps > 0) & ~has_mle
        low_end, high_end = (np.nan_to_num(theta + side * Z95 * np.minimum(se, 99)) for side in (-1, 1))
        right, wrong = ("Right", "Wrong") if self.test.bank.is_binary else ("Above 0", "Answered 0")
        banded = steps > steps[~exists].max(initial=-1)  # so as not to bridge steps that have no estimate
        marks: list[Mark] = [
            Line(steps, theta, DESIGN, self.estimator),
            Area(steps[banded], low_end[banded], high_end[banded], DESIGN, "95% interval", 0.13),
            Dots(steps[high], theta[high], DESIGN, right, 10),
            Dots(steps[1:][~high[1:]], theta[1:][~high[1:]], DESIGN, wrong, 10, alpha=0),
            Dots(steps[none], np.sign(mle[none]) * (edge - 0.3), COMPARED, "No MLE", 10, "x"),
        ]
        if self.design.estimator != "ml":
            marks.insert(-1, Dots(steps[has_mle], mle[has_mle], COMPARED, "MLE", 7, "square"))
        if self.truth is not None:
            marks.append(Rule(TRUTH, self.truth_label, y=self.truth))
        alt = f"The {self.estimator} at each step: {', '.join(map(number, theta))}. {self.belief(answered)}"
        return Picture("The estimate", self.step_axis(), Axis(-edge, edge), marks, alt)

    @np.errstate(divide="ignore")
    def information_se(self, answered: int) -> Array:
        """1 / sqrt(the information of the items given) at each step's estimate, from step 1."""
        bank, theta = self.test.bank, self.test.estimate.theta[1 : answered + 1]
        return 1 / np.sqrt(np.tril(bank.information(theta)[:, self.test.items[:answered]]).sum(axis=1))

    def error_picture(self, answered: int) -> Picture:
        steps, sd, se = (
            np.arange(answered + 1),
            self.posterior_sd[: answered + 1],
            self.information_se(answered),
        )
        in_view = se < 3
        marks: list[Mark] = [
            Line(steps, sd, DESIGN, "Posterior SD"),
            Dots(steps, sd, DESIGN, size=6),
            Line(
                steps[1:],
                np.minimum(se, 9),
                COMPARED,
                "1 / √information (no prior)",
                "dashed",
            ),
            Dots(steps[1:][in_view], se[in_view], COMPARED, size=6, marker="square"),
        ]
        alt = f"The posterior SD at each step: {', '.join(map(number, sd))}."
        return Picture("Its uncertainty", self.step_axis(), from_zero(se[in_view], 1.3, 2, 3), marks, alt)

    def estimate(self, answered: int) -> str:
        theta, _, exists = (values[answered] for values in self.test.estimate)
        return number(theta) if exists else "none"

    def choice(self, step: int) -> str:
        bank, item, before = self.test.bank, self.test.items[step - 1], self.test.estimate.theta[step - 1]
        where = (
            f"an {self.estimator} of" if self.design.estimator in ("eap", "ml") else f"a {self.estimator} of"
        )
        where = where if self.test.estimate.exists[step - 1] else "the grid’s end,"
        return (
            f"At {where} {strong(number(before))}, the test gives item {bank.names[item]}: "
            f"a = {strong(number(bank.a[item]))}, b = {strong(number(bank.location[item]))}, "
            f"{self.criterion} {strong(self.merit_text(self.merit(step)[item]))}."
        )

    def answer(self, step: int) -> str:
        given = self.test.answers[step - 1]
        return strong(("wrong", "right")[given] if self.test.bank.is_binary else f"category {given}")

    def belief(self, answered: int) -> str:
        mle, _, exists = (values[answered] for values in self.test.mle)
        answers = self.test.answers[:answered]
        top = self.test.bank.categories[self.test.items[:answered]] - 1
        if exists:
            about_mle = f"the MLE is {strong(number(mle))}"
        elif not answered:
            about_mle = f"there is {strong('no MLE')} yet"
        elif self.test.bank.is_binary and ((answers == top).all() or not answers.any()):
            about_mle = (
                f"there is {strong('no MLE')}, as every answer is {'right' if answers[0] else 'wrong'}"
            )
        else:
            about_mle = f"there is {strong('no MLE')}, as the likelihood is highest at the end of the scale"
        sd = strong(number(self.posterior_sd[answered]))
        if self.design.estimator == "ml":
            return f"The posterior SD is {sd}; {about_mle}."
        return (
            f"The {self.estimator} is {strong(self.estimate(answered))}, with posterior SD {sd}; {about_mle}."
        )

    def so_far(self, answered: int) -> str:
        return (
            f"Answers so far: {strong(' '.join(map(str, self.test.answers[:answered])))}." if answered else ""
        )

    def story(self, step: int) -> str:
        return (
            f"{self.choice(step)} The answer is {self.answer(step)}. {self.belief(step)} {self.so_far(step)}"
        )

    def columns(self, answered: int) -> dict[str, Any]:
        bank, items, after = self.test.bank, self.test.items[:answered], slice(1, answered + 1)
        estimate, mle = self.test.estimate, self.test.mle
        return {
            "step": range(1, answered + 1),
            "item": [bank.names[item] for item in items],
            "a": bank.a[items],
            "b": bank.location[items],
            "answer": self.test.answers[:answered],
            "estimate": np.where(estimate.exists, estimate.theta, np.nan)[after],
            "posterior_sd": self.posterior_sd[after],
            "mle": np.where(mle.exists, mle.theta, np.nan)[after],
        }
