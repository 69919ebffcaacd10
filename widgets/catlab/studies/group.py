"""Where a group stands on a bank's scale, and whether the prior is far from that."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import MISSING, Bank
from ..engine.checks import InputError
from ..engine.grid import STANDARD, Prior
from ..engine.streams import Stream, generator
from .em import Answers, Fit, count_answers, first_guess, fixed_table, maximise

MOST_PEOPLE = 20_000  # more would only add decimals
FEWEST_PEOPLE = 10
FAR_MEAN, FAR_SD = 0.3, 1.25  # in the prior's SDs, and as a ratio either way
BEYOND_CHANCE = 6.9  # half the chi-square with two degrees of freedom that is passed once in 1,000
LEAST_SPREAD = 0.3  # the group's SD over the test's standard error, below which the SD cannot be told from 0
UNKNOWN = "These responses cannot tell the group's mean and SD."


@dataclass(frozen=True)
class Group:
    """The normal distribution of θ that best explains a group's responses.

    Attributes:
        mean, sd: NaN where the responses cannot tell them: too few people, or no spread among them.
        is_far: they differ from the prior's by enough to move scores, and by more than chance.
    """

    mean: float
    sd: float
    is_far: bool
    assumed: Prior

    def __str__(self) -> str:
        if np.isnan(self.sd):
            return UNKNOWN
        return self.advice or f"{self._found}, which is near enough to the prior."

    @property
    def _found(self) -> str:
        mean, sd = self.prior.mean, self.prior.sd
        return f"On this bank's scale these people have a mean of {mean:g} and an SD of {sd:g}"

    @property
    def prior(self) -> Prior:
        """The prior to offer: the group's own, rounded as it is shown."""
        if np.isnan(self.sd):
            raise InputError(UNKNOWN)
        decimals = max(2, 1 - int(np.floor(np.log10(self.sd))))
        return Prior(round(self.mean, decimals) + 0.0, round(self.sd, decimals))

    @property
    def advice(self) -> str:
        """Empty unless the prior is far from the group."""
        if not self.is_far:
            return ""
        return (
            f"{self._found}, but the prior has {self.assumed.mean:g} and {self.assumed.sd:g}. "
            "EAP and MAP scores are pulled toward the prior."
        )


def estimate_group(bank: Bank, responses: ArrayLike, prior: Prior = STANDARD) -> Group:
    """The mean and SD of θ by marginal maximum likelihood, with the bank's items held fixed.

    Unlike the mean and SD of the people's scores, these owe nothing to the prior or to measurement error.

    >>> import catlab
    >>> bank = Bank(a=1, b=np.linspace(-3, 3, 30))
    >>> group = estimate_group(bank, catlab.simulate_responses(bank, 2 * catlab.simulate_people(5000) + 1))
    >>> round(group.mean, 1), round(group.sd, 1), group.is_far
    (1.0, 2.0, True)
    """
    codes = bank.encode(responses)
    if len(codes) > MOST_PEOPLE:
        codes = codes[generator(0, Stream.PEOPLE).choice(len(codes), MOST_PEOPLE, replace=False)]
    answered = codes != MISSING
    unknown = Group(np.nan, np.nan, False, prior)
    if (
        (codes > 0).any(axis=1) & (answered & (codes < bank.categories - 1)).any(axis=1)
    ).sum() < FEWEST_PEOPLE:
        return unknown  # all right or all wrong says only which side someone is on

    answers = Answers(codes, count_answers(codes, bank.categories.max()))
    table, start = fixed_table(bank, bank.categories.max()), first_guess(bank)
    fit = maximise(answers, Fit(table.rescaled(*start), *start), max_cycles=100)
    information = bank.information(fit.mean + fit.sd * np.array([-1, 0, 1])).max(axis=0)
    if fit.sd**2 * information @ answered[answered.any(axis=1)].mean(axis=0) < LEAST_SPREAD**2:
        return unknown
    *_, under_prior = answers.expect(table.rescaled(prior.mean, prior.sd))
    differs = abs(fit.mean - prior.mean) > FAR_MEAN * prior.sd or not 1 / FAR_SD < fit.sd / prior.sd < FAR_SD
    is_far = differs and fit.log_likelihood - under_prior > BEYOND_CHANCE
    return Group(fit.mean, fit.sd, bool(is_far), prior)
