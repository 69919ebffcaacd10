"""A test design: how to start, choose, score and stop."""

from dataclasses import dataclass, fields

import numpy as np

from .bank import Bank
from .checks import InputError, check_between, check_choice, check_count, check_kind
from .constraints import Balance, Randomesque, Strata, SympsonHetter
from .grid import STANDARD, Prior
from .scoring import ESTIMATORS
from .selection import RULES, InformationAt, SelectionRule
from .stopping import SPRT, Interval

SELECTIONS = (*RULES, "at_cut")
STARTS = ("rule", "most_informative")


@dataclass(frozen=True)
class RandomStart:
    """Begin with this many random items."""

    items: int = 1

    def __post_init__(self) -> None:
        check_count("The number of random first items", self.items)


@dataclass(frozen=True, kw_only=True, repr=False)
class Design:
    """How an adaptive test is run. Frozen and hashable; its repr is the code that makes it.

    Args:
        max_items: the test's length (20), or its cap when it can stop sooner (none).
        min_items: no test stops on `target_se` or `classify` with fewer items.
        target_se: stop once the standard error is at most this.
        classify: stop once `Interval` or `SPRT` is sure of pass or fail.
        select: a name in `SELECTIONS`, or a rule of your own. By default "mfi", or "nearest_b" with strata.
        start: "rule" (`select` at the prior), "most_informative" (at its mean) or `RandomStart(k)`.
        estimator: "eap", "map", "ml" or "wle", during the test.
        final_estimator: another estimator for the reported score.
        prior: `Prior(mean, sd)`, for the EAP, the MAP and the start.
        content: `Balance()` to follow a blueprint.
        strata: `Strata(k)` for a-stratification.
        exposure: `Randomesque(top)` or `SympsonHetter(ceiling)`.

    >>> Design(max_items=60, target_se=0.3, exposure=Randomesque(5))
    Design(max_items=60, target_se=0.3, exposure=Randomesque(top=5))
    """

    max_items: int | None = None
    min_items: int = 1
    target_se: float | None = None
    classify: Interval | SPRT | None = None
    select: str | SelectionRule | None = None
    start: str | RandomStart = "rule"
    estimator: str = "eap"
    final_estimator: str | None = None
    prior: Prior = STANDARD
    content: Balance | None = None
    strata: Strata | None = None
    exposure: Randomesque | SympsonHetter | None = None

    def __post_init__(self) -> None:
        if self.max_items is None and self.fixed_length:
            object.__setattr__(self, "max_items", 20)
        check_count("min_items", self.min_items)
        if self.max_items is not None:
            check_count("max_items", self.max_items)
        if self.max_items and self.min_items > self.max_items:
            raise InputError(f"min_items ({self.min_items}) cannot be above max_items ({self.max_items}).")
        if self.target_se is not None:
            check_between("target_se", self.target_se, 0, np.inf)
        check_choice("estimator", self.estimator, ESTIMATORS)
        if self.final_estimator is not None:
            check_choice("final_estimator", self.final_estimator, ESTIMATORS)
        if not (self.select is None or callable(self.select)):
            check_choice("select", self.select, SELECTIONS)
        if not isinstance(self.start, RandomStart):
            check_choice("start, unless it is a RandomStart,", self.start, STARTS)
        check_kind("classify", self.classify, Interval, SPRT)
        check_kind("content", self.content, Balance)
        check_kind("strata", self.strata, Strata)
        check_kind("exposure", self.exposure, Randomesque, SympsonHetter)
        check_kind("prior", self.prior, Prior, optional=False)
        if self.classify:
            check_between("cut", self.classify.cut, *self.prior.nodes[[0, -1]])
        if self.select == "at_cut" and self.classify is None:
            raise InputError("at_cut needs a cut: classify by interval or SPRT, or use InformationAt(cut).")
        if self.select == "random" and isinstance(self.exposure, Randomesque):
            raise InputError("Randomesque adds nothing to random selection: drop one of the two.")
        if self.strata and self.strata.count > (self.max_items or 0):
            raise InputError(f"{self.strata.count} strata need max_items of as many, not {self.max_items}.")

    def __repr__(self) -> str:
        values = ((part.name, getattr(self, part.name), part.default) for part in fields(self))
        changed = (f"{name}={value!r}" for name, value, default in values if value != default)
        return f"Design({', '.join(changed)})"

    @property
    def fixed_length(self) -> bool:
        return self.target_se is None and self.classify is None

    def longest(self, bank: Bank) -> int:
        """The most items that a test from this bank can have."""
        return min(self.max_items or len(bank), len(bank))

    def balances_at(self, step: int) -> bool:
        """catR draws its random first items from the whole bank."""
        starting = isinstance(self.start, RandomStart) and step < self.start.items
        return not (starting and self.content and self.content.rule == "catr")

    def rule_at(self, step: int) -> SelectionRule:
        """The rule that chooses an item after `step` have been given."""
        if isinstance(self.start, RandomStart) and step < self.start.items:
            return RULES["random"]
        if self.start == "most_informative" and step == 0:
            return RULES["fixed_form"]
        if self.select == "at_cut" and self.classify:
            return InformationAt(self.classify.cut)
        if callable(self.select):
            return self.select
        return RULES[self.select or ("nearest_b" if self.strata else "mfi")]
