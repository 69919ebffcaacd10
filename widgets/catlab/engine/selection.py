"""Selection rules. Each gives every item a merit for every respondent; the highest is chosen.

A rule is any function from `Tests` to an array that broadcasts to (respondents, items). Below, u is
the current estimate, i(θ) an item's information and P_k its probability of answer k. Averages over the
likelihood or the posterior are normalised, which changes no choice and cannot underflow.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from .checks import FARTHEST, InputError, check_between
from .grid import Array
from .state import Tests
from .streams import Stream

SelectionRule = Callable[[Tests], Array]


def mfi(tests: Tests) -> Array:
    """Maximum Fisher information: i(u) (Lord, 1977)."""
    return tests.bank.information(tests.theta)


def mlwi(tests: Tests) -> Array:
    """Information averaged over the likelihood (Veerkamp & Berger, 1997)."""
    return tests.likelihood @ tests.tables["information"][:, 0].T


def mpwi(tests: Tests) -> Array:
    """Information averaged over the posterior (van der Linden, 1998)."""
    return tests.posterior @ tests.tables["information"][:, 0].T


def mei(tests: Tests) -> Array:
    """Maximum expected information (van der Linden, 1998), in catR's form.

    The sum of P_k(u) times the item's observed information at the EAP that answer k would lead to.
    """
    bank, mean = tests.bank, (tests.posterior @ tests.nodes)[:, None]
    probabilities = bank.formulas.probabilities(tests.theta[:, None], bank.items)
    merit = np.zeros(probabilities.shape[1:])
    for answer, _, shift in _outlook(tests):
        possible = np.minimum(answer, bank.categories - 1)
        observed = bank.formulas.observed_information(mean + shift, bank.items, possible)
        merit += probabilities[answer] * observed
    return merit


def mepv(tests: Tests) -> Array:
    """Minus the posterior variance expected after the answer (Owen, 1975; van der Linden, 1998).

    That is the variance now, less the expected squared move of the EAP under the posterior predictive.
    """
    mean, square = (tests.posterior @ tests.nodes[:, None] ** [1, 2]).T[..., None]
    return sum((predicted * shift**2 for _, predicted, shift in _outlook(tests)), mean**2 - square)


def kl(tests: Tests) -> Array:
    """The sum of P_k(u) log(P_k(u) / P_k(θ)), averaged over the likelihood (after Chang & Ying, 1996)."""
    return _divergence(tests, tests.likelihood)


def klp(tests: Tests) -> Array:
    """The divergence of `kl`, averaged over the posterior."""
    return _divergence(tests, tests.posterior)


def random(tests: Tests) -> Array:
    """Any item, with equal probabilities."""
    return tests.uniforms(Stream.ORDER)


def nearest_b(tests: Tests) -> Array:
    """Minus the distance from u to the item's location: the rule within a-strata (Chang & Ying, 1999)."""
    return -abs(tests.theta[:, None] - tests.bank.location)


def fixed_form(tests: Tests) -> Array:
    """Information at the prior's mean, whatever the answers."""
    return tests.bank.information(tests.prior.mean)


@dataclass(frozen=True)
class InformationAt:
    """i(theta) whatever the answers: a fixed form or, at a cut, the usual partner of the SPRT."""

    theta: float = 0.0

    def __post_init__(self) -> None:
        check_between("theta", self.theta, -FARTHEST, FARTHEST)

    def __call__(self, tests: Tests) -> Array:
        return tests.bank.information(self.theta)


@dataclass(frozen=True)
class TargetP:
    """Minus the distance from P_1(u) to `p`, for binary items (Seo & Choi, 2018)."""

    p: float = 0.6

    def __post_init__(self) -> None:
        check_between("p", self.p, 0, 1)

    def __call__(self, tests: Tests) -> Array:
        if not tests.bank.is_binary:
            raise InputError("target_p needs right-or-wrong items, not graded or partial credit ones.")
        return -abs(tests.bank.probabilities(tests.theta)[..., 1] - self.p)


RULES: dict[str, SelectionRule] = {
    **{rule.__name__: rule for rule in (mfi, mlwi, mpwi, mei, mepv, kl, klp, random, nearest_b)},
    "target_p": TargetP(),
    "fixed_form": fixed_form,
}


def _outlook(tests: Tests) -> Iterator[tuple[int, Array, Array]]:
    """Each answer, its probability under the posterior for each item, and how far it would move the EAP."""
    posterior, categories = tests.posterior, tests.bank.categories
    weights = np.stack([posterior, posterior * (tests.nodes - (posterior @ tests.nodes)[:, None])])
    rest = np.array([1.0, 0.0])[:, None, None]  # answer 0 gets what is left, which saves a third of the time
    for answer in reversed(range(categories.max())):
        sums = weights @ (tests.tables.probability[:, answer].T * (answer < categories)) if answer else rest
        rest = rest - sums
        # The floor keeps rounding error in an impossible answer from passing for a move.
        yield answer, sums[0], sums[1] / np.maximum(sums[0], 1e-12)


def _divergence(tests: Tests, weights: Array) -> Array:
    merit = np.zeros((len(tests), len(tests.bank)))
    for answer, p in enumerate(tests.bank.formulas.probabilities(tests.theta[:, None], tests.bank.items)):
        log_ratio = np.log(p + 1e-300)
        log_ratio -= weights @ tests.tables["log_probability"][:, answer].T
        merit += p * log_ratio
    return merit
