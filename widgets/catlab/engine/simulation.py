"""Simulated respondents and their answers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from .bank import Bank
from .checks import InputError, check_count
from .grid import NODES, Array, Population
from .streams import Stream, generator

BLOCK_CELLS = 400_000


def blocks(people: int, bank: Bank) -> Iterator[slice]:
    """Split people into groups whose working arrays stay in the processor's cache."""
    # Until glibc has seen a large block freed, it returns memory at every step (mallopt(3)): twice the time.
    np.empty(24 * 2**20, np.uint8)
    size = BLOCK_CELLS // max(len(bank) * int(bank.categories.max()) // 2, len(NODES)) + 1
    return (slice(start, min(start + size, people)) for start in range(0, people, size))


def simulate_people(people: int, seed: int = 0, mean: float = 0.0, sd: float = 1.0) -> Array:
    """True θs from N(mean, sd^2). A larger sample with the same seed begins with the smaller one."""
    check_count("The number of people", people)
    population = Population(mean, sd)
    return generator(seed, Stream.PEOPLE).normal(population.mean, population.sd, people)


def simulate_responses(bank: Bank, theta: ArrayLike, seed: int = 0, first: int = 0) -> Array:
    """Everyone's answer to every item, shaped (people, items), from 0. `first` is as in `run`.

    >>> simulate_responses(Bank(a=2, b=[-9, 9]), theta=[0.0, 1.0], seed=1).tolist()
    [[1, 0], [1, 0]]
    """
    theta = np.atleast_1d(np.asarray(theta, float))
    if theta.ndim != 1 or not np.isfinite(theta).all():
        raise InputError("theta must be one finite number for each person.")
    stream = generator(seed, Stream.ANSWERS, first * len(bank))
    responses = np.empty((len(theta), len(bank)), np.int8)
    for block in blocks(len(theta), bank):
        responses[block] = answers_from(bank, theta[block], np.asarray(stream.random(responses[block].shape)))
    return responses


def answers_from(bank: Bank, theta: Array, uniforms: Array) -> Array:
    """Answers that reach category k wherever the uniform is below P(answer >= k)."""
    answers, at_least = np.zeros(uniforms.shape, np.int8), 0
    for probability in bank.formulas.probabilities(theta[:, None], bank.items)[:0:-1]:
        at_least = probability + at_least
        answers += uniforms < at_least
    return answers
