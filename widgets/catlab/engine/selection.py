"""Selection rules. Each gives every item a merit for every respondent; the highest is chosen.

A rule is any function from `Tests` to an array that broadcasts to (respondents, items). Below, u is
the current estimate, i(θ) an item's information and P_k its chance of answer k. Averages over the
likelihood or the posterior are normalised, which changes no choice and cannot underflow.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from .checks import InputError, check_between
from .curves import MISSING
from .grid import NODES, Array
from .state import Tests
from .streams import Stream

Rule = Callable[[Tests], Array]


def mfi(tests: Tests) -> Array:
    """Maximum Fisher information: i(u) (Lord, 1977)."""
    if tests.step > np.log2(4 * len(tests)):  # by now, patterns of answers far outnumber people
        return tests.bank.information(tests.theta)
    estimates, whose = np.unique(tests.theta, return_inverse=True)  # early on, most people share theirs
    return tests.bank.information(estimates)[whose]


def mlwi(tests: Tests) -> Array:
    """Information averaged over the likelihood (Veerkamp & Berger, 1997)."""
    return tests.likelihood @ tests.bank.information_table[:, 0].T


def mpwi(tests: Tests) -> Array:
    """Information averaged over the posterior (van der Linden, 1998)."""
    return tests.posterior @ tests.bank.information_table[:, 0].T


def mei(tests: Tests) -> Array:
    """Maximum expected information (van der Linden, 1998), in catR's form.

    The sum of P_k(u) times the item's observed information at the EAP that answer k would lead to.
    """
    bank = tests.bank
    chances = bank.curves.chances(tests.theta[:, None])
    mean, _ = tests.moments
    merit = np.zeros_like(chances[0])
    for answer, (_, shift) in enumerate(_outlook(tests)):
        shift += mean[:, None]
        merit += chances[answer] * bank.answer_curves[:, answer].observed_information(shift)
    return merit


def mepv(tests: Tests) -> Array:
    """Minus the posterior variance expected after the answer (Owen, 1975; van der Linden, 1998).

    That is the variance now, less the expected squared move of the EAP under the posterior predictive.
    """
    _, variance = tests.moments
    return sum((chance * shift**2 for chance, shift in _outlook(tests)), -variance[:, None])


def kl(tests: Tests) -> Array:
    """The sum of P_k(u) log(P_k(u) / P_k(θ)), averaged over the likelihood (after Chang & Ying, 1996)."""
    return _divergence(tests, tests.likelihood)


def klp(tests: Tests) -> Array:
    """The divergence of `kl`, averaged over the posterior."""
    return _divergence(tests, tests.posterior)


def random(tests: Tests) -> Array:
    """Any item, with equal chances."""
    return tests.luck(Stream.ORDER)


def nearest_b(tests: Tests) -> Array:
    """Minus the distance from u to the item's location: the rule within a-strata (Chang & Ying, 1999)."""
    return -abs(tests.theta[:, None] - tests.bank.location)


@dataclass(frozen=True)
class InformationAt:
    """i(theta) whatever the answers: a fixed form or, at a cut, the usual partner of the SPRT."""

    theta: float = 0.0

    def __post_init__(self) -> None:
        check_between("theta", self.theta, NODES[0], NODES[-1])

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
            raise InputError("target_p needs right-or-wrong items, but this bank has graded ones.")
        return -abs(tests.bank.curves.at_least(tests.theta[:, None])[0] - self.p)


RULES: dict[str, Rule] = {
    **{rule.__name__: rule for rule in (mfi, mlwi, mpwi, mei, mepv, kl, klp, random, nearest_b)},
    "target_p": TargetP(),
    "fixed_form": InformationAt(0.0),
}


def _outlook(tests: Tests) -> Iterator[tuple[Array, Array]]:
    """For each answer to each item: its chance under the posterior, and how far it would move the EAP."""
    posterior = tests.posterior
    weights = np.stack([posterior, posterior * (NODES - (posterior @ NODES)[:, None])])
    at_least = np.array([1.0, 0.0])[:, None, None]
    for table in [*tests.bank.at_least_table, None]:
        above = np.zeros(1) if table is None else weights @ table
        chance, pull = at_least - above
        # The floor keeps rounding error in an impossible answer from passing for a move.
        yield chance, pull / np.maximum(chance, 1e-12)
        at_least = above


def _divergence(tests: Tests, weights: Array) -> Array:
    log_chances = tests.bank.log_chance_table[:, :MISSING]
    merit = np.zeros((len(tests), len(tests.bank)))
    for answer, chance in enumerate(tests.bank.curves.chances(tests.theta[:, None])):
        log_ratio = np.log(np.maximum(chance, 1e-300))
        log_ratio -= weights @ log_chances[:, answer].T
        merit += chance * log_ratio
    return merit
