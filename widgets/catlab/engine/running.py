"""The engine's entry points: check the input, then feed the loop or an estimator block by block."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from .bank import Bank
from .checks import InputError, Question, check_choice, check_kind
from .constraints import SympsonHetter
from .design import Design
from .grid import STANDARD, Array, Prior
from .loop import give_tests
from .result import Result
from .scoring import ESTIMATORS, Estimate
from .simulation import blocks, simulate_people, simulate_responses
from .state import Tests
from .streams import Stream, generator

Progress = Callable[[float], object]

STEEPEST_GUESSABLE = 10_000  # the EAP needs a node within every cliff that could hide a peak
ROUNDS, ROUND_PEOPLE, ROUGH_ROUNDS = 20, 500, 8  # of tuning; after the rough ones, counts are pooled
ALIKE = 400  # tests of about one length are scored together, so that short ones need little padding
TUNING_SEED = 2**63  # far from any seed a user types, so tuning never sees the people it is judged on


def run(
    bank: Bank,
    design: Design,
    responses: ArrayLike,
    *,
    seed: int = 0,
    first: int = 0,
    picks: Array | None = None,
    progress: Progress | None = None,
) -> Result:
    """Give an adaptive test to each row of `responses`, looking only at the answers it asks for.

    Args:
        responses: people x items, with categories from 0 and NaN for a missing answer.
        seed: for the design's random choices.
        first: the number of the first row, so that part of a group gets the choices it would in the whole.
        picks: your own uniforms for `Randomesque`, people x steps.
        progress: called now and then with the share done; an exception from it stops the run.

    >>> bank = Bank(a=1.5, b=np.linspace(-3, 3, 61))
    >>> result = run(bank, Design(max_items=3), np.ones((1, 61)))
    >>> result.item_names(0), result.theta.round(2).tolist()
    (['31', '36', '40'], [1.26])
    """
    codes, design = bank.encode(responses), ready(bank, design)
    result = Result(bank, design, len(codes), seed, first)
    for block in blocks(len(codes), bank):
        nothing = np.empty((len(codes[block]), 0), np.intp)
        tests = Tests(bank, nothing, nothing, design.prior, seed, first + block.start)
        if picks is not None:
            tests.drawn[Stream.PICKS] = picks[block]
        give_tests(tests, codes[block], result, np.arange(block.start, block.stop))
        if progress:
            progress(block.stop / len(codes))
    if design.max_items is None:
        used = np.s_[:, : result.length.max()]
        result.items, result.answers = result.items[used].copy(), result.answers[used].copy()
    return rescore(result, design.final_estimator) if design.final_estimator else result


def score(bank: Bank, responses: ArrayLike, estimator: str = "eap", prior: Prior = STANDARD) -> Estimate:
    """Score each row on every item it answered.

    >>> score(Bank(b=[-1, 0, 1]), [[1, 1, 0], [1, 1, 1]], "ml").exists.tolist()
    [True, False]
    """
    check_scale(bank, prior)
    codes = bank.encode(responses)
    return _score(bank, np.broadcast_to(bank.items, codes.shape), codes, estimator, prior)


def rescore(result: Result, estimator: str) -> Result:
    """The same tests and decisions, with the final score from another estimator."""
    final = copy(result)
    final.design = replace(result.design, final_estimator=estimator)
    final.theta, final.se, final.exists = result.theta.copy(), result.se.copy(), result.exists.copy()
    for rows in np.array_split(np.argsort(result.length), len(result) // ALIKE + 1):
        used = np.s_[rows, : result.length[rows[-1]]]
        part = _score(result.bank, result.items[used], result.answers[used], estimator, result.design.prior)
        final.theta[rows], final.se[rows], final.exists[rows] = part
    return final


def ready(bank: Bank, design: Design) -> Design:
    """The design, checked against the bank and with its exposure control tuned."""
    check_scale(bank, design.prior)
    untuned = isinstance(design.exposure, SympsonHetter) and design.exposure.probabilities is None
    return _tune_once(bank, design) if untuned else design


def check_scale(bank: Bank, prior: Prior) -> None:
    """Refuse cliffs too steep to integrate, and ask about a bank that lies off the prior's grid."""
    check_kind("prior", prior, Prior, optional=False)
    low, high = prior.nodes[[0, -1]]
    item, limit = np.argmax(abs(bank.a) * (bank.c > 0)), STEEPEST_GUESSABLE / max(prior.sd, 1)
    if bank.c[item] and abs(bank.a[item]) > limit:
        raise InputError(
            f"Item {bank.names[item]} has a = {bank.a[item]:g}, but an item that can be guessed needs a "
            f"slope of at most {limit:g} in size under this prior."
        )
    if not ((bank.thresholds >= low) & (bank.thresholds <= high)).any():
        raise Question(
            f"No item tells anything where the prior is (mean {prior.mean:g}, SD {prior.sd:g}): b runs from "
            f"{np.nanmin(bank.b):g} to {np.nanmax(bank.b):g}. Is the bank on another scale? Then give the "
            "prior's mean and SD on that scale (--prior-mean and --prior-sd, or Prior), or rescale the bank."
        )


def tune_exposure(bank: Bank, design: Design, progress: Progress | None = None) -> Design:
    """The design with its Sympson-Hetter probabilities tuned on people simulated from its population.

    Each round tests new people, and sets each item's probability to the ceiling over the share who were
    given it when it was open. Starting at the ceiling, and at most doubling, keeps the rounds near it.
    """
    if not isinstance(control := design.exposure, SympsonHetter):
        raise InputError("Only a design with SympsonHetter exposure control can be tuned.")
    population, ceiling = control.population or design.prior, control.ceiling

    def with_probabilities(values: Array) -> Design:
        return replace(design, exposure=replace(control, probabilities=tuple(values.tolist())))

    probabilities, counts = np.full(len(bank), float(ceiling)), []
    if ceiling == 1:
        return with_probabilities(probabilities)
    for done in range(ROUNDS):
        seed, part = TUNING_SEED + done, portion(progress, done, ROUNDS)
        theta = simulate_people(ROUND_PEOPLE, seed, population.mean, population.sd)
        responses = simulate_responses(bank, theta, seed)
        tests = run(bank, with_probabilities(probabilities), responses, seed=seed, progress=part)
        # The very numbers that those tests drew.
        lottery = generator(seed, Stream.LOTTERY).random(responses.shape) < probabilities
        counts.append([lottery.sum(axis=0), np.bincount(tests.items[tests.items >= 0], minlength=len(bank))])
        opened, given = np.mean(counts[min(done, ROUGH_ROUNDS) :], axis=0)
        length = given.sum() / ROUND_PEOPLE  # unless it is fixed, it falls in the rough rounds
        if length > ceiling * len(bank) + 1e-9 and (design.fixed_length or done >= ROUGH_ROUNDS):
            raise InputError(
                f"A ceiling of {ceiling:g} cannot be met: with a test length of {length:.3g} and a bank of "
                f"{len(bank)}, it must be at least {length / len(bank):.3g}."
            )
        probabilities = np.minimum(ceiling * (opened + 1e-3) / (given + 1e-6), 2 * probabilities).clip(max=1)
    return with_probabilities(probabilities)


_tune_once = lru_cache(maxsize=64)(tune_exposure)


def portion(progress: Progress | None, index: float, count: float) -> Progress | None:
    """Report one of `count` equal parts of a job as a share of the whole."""
    return progress and (lambda share: progress((index + share) / count))


def _score(bank: Bank, items: Array, answers: Array, estimator: str, prior: Prior) -> Estimate:
    check_choice("estimator", estimator, ESTIMATORS)
    groups = (Tests(bank, items[rows], answers[rows], prior=prior) for rows in blocks(len(items), bank))
    parts = map(ESTIMATORS[estimator], groups)
    return Estimate(*map(np.concatenate, zip(*parts, strict=True)))
