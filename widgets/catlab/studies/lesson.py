"""The lesson's own banks and respondents, redrawn with its generator so that its figures come out.

These are only inputs: every figure comes from the engine's one loop.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from statistics import NormalDist

import numpy as np

from ..engine.bank import Bank
from ..engine.design import Design
from ..engine.grid import Array, frozen
from ..engine.running import run
from ..engine.simulation import answers_from

SLOPE_SEED, ONE_CAT_SEED, STOPPING_SEED, EXPOSURE_THETA_SEED, EXPOSURE_SEED = 11, 21, 5, 3, 9
THETAS = frozen(np.arange(-6, 7) / 2)
PEOPLE_AT_EACH_THETA = 25
STOPPING_ITEMS, CAP = 150, 60
EXPOSURE_ITEMS, EXPOSURE_PEOPLE, EXPOSURE_LENGTH = 100, 500, 20
AREAS = ("Algebra", "Geometry", "Measures", "Statistics")
REPLAYED: dict[float, list[int]] = {}  # by the bank's SD. A built site brings these with it.


@dataclass(frozen=True, eq=False)
class Sample:
    """Simulated people: their θs, a uniform for each bank item, and one for each randomesque pick."""

    theta: Array
    uniforms: Array
    picks: Array | None = None

    def responses(self, bank: Bank) -> Array:
        return answers_from(bank, self.theta, self.uniforms)


def uniforms(seed: int, count: int) -> Array:
    """The first values of the Mulberry32 generator (public domain), whose k-th state is seed + k steps."""
    x = np.uint32(seed) + np.arange(1, count + 1, dtype=np.uint32) * np.uint32(0x6D2B79F5)
    x = (x ^ (x >> 15)) * (x | 1)
    x ^= x + (x ^ (x >> 7)) * (x | 61)
    return frozen((x ^ (x >> 14)) / 2**32)


def normals(seed: int, count: int) -> Array:
    """Box-Muller normals, each from two successive uniforms."""
    u, v = uniforms(seed, 2 * count).reshape(count, 2).T
    return frozen(np.sqrt(-2 * np.log(u)) * np.cos(2 * np.pi * v))


@lru_cache(maxsize=8)
def normal_quantiles(count: int) -> Array:
    """Values that follow N(0, 1) as closely as so many can, with none of a sample's luck."""
    return frozen(np.array([NormalDist().inv_cdf((rank + 0.5) / count) for rank in range(count)]))


@lru_cache(maxsize=32)
def bank(items: int, mean: float = 0.0, sd: float = 1.0, guessing: float = 0.0) -> Bank:
    """Difficulties at evenly spaced normal quantiles, and lognormal slopes around 1.2."""
    b = mean + sd * normal_quantiles(items)
    return Bank(a=1.2 * np.exp(0.3 * normals(SLOPE_SEED, items)), b=b, c=guessing)


def with_content(plain: Bank, clustering: float = 1.0) -> Bank:
    """The same items in four equal areas. `clustering` is Algebra's share of the steepest quarter."""
    quarter = len(plain) // 4
    steep = round(clustering * quarter)
    area = np.full(len(plain), -1)  # by rank of slope, steepest first
    for start, stop, number in ((0, quarter, steep), (quarter, len(plain), quarter - steep)):
        area[start + ((np.arange(number) + 0.5) * (stop - start) / max(number, 1)).astype(int)] = 0
    area[area < 0] = 1 + np.arange(len(plain) - quarter) % 3
    rank = np.argsort(np.argsort(-abs(plain.a), kind="stable"))
    return Bank(plain.a, plain.b, plain.c, np.array(AREAS)[area[rank]], plain.names, plain.model)


def one_respondent(theta: float, items: int = 100) -> Sample:
    return Sample(np.array([theta]), uniforms(ONE_CAT_SEED, items)[None])


@cache
def fixed_length_sample() -> Sample:
    """The people behind the lesson's figures for 20 items."""
    theta = frozen(THETAS.repeat(PEOPLE_AT_EACH_THETA))
    stream = uniforms(STOPPING_SEED, len(theta) * (STOPPING_ITEMS + 20))
    return Sample(theta, stream.reshape(len(theta), -1)[:, :STOPPING_ITEMS])


@cache
def target_se_sample(bank_sd: float) -> Sample:
    """The people behind the lesson's figures for a target of 0.3."""
    theta, stream = _target_se_stream()
    return Sample(theta, frozen(stream[np.add.outer(target_se_starts(bank_sd), np.arange(STOPPING_ITEMS))]))


def target_se_starts(bank_sd: float) -> list[int]:
    """Where each person's answers start in the lesson's stream.

    The lesson spends a uniform on each item given, so that depends on every test before. Finding out means
    replaying them one at a time.
    """
    if bank_sd not in REPLAYED:
        theta, stream = _target_se_stream()
        items, design = bank(STOPPING_ITEMS, 0.0, bank_sd), Design(max_items=CAP, target_se=0.3)
        starts = [0]
        for person in theta[:-1]:
            sample = Sample(np.array([person]), stream[None, starts[-1] :][:, :STOPPING_ITEMS])
            test = run(items, design, sample.responses(items))
            starts.append(starts[-1] + STOPPING_ITEMS + int(test.length[0]))
        REPLAYED[bank_sd] = starts
    return REPLAYED[bank_sd]


def _target_se_stream() -> tuple[Array, Array]:
    theta = frozen(THETAS.repeat(PEOPLE_AT_EACH_THETA))
    return theta, uniforms(STOPPING_SEED, len(theta) * (STOPPING_ITEMS + CAP))


@cache
def exposure_sample(stratified: bool = False) -> Sample:
    """The lesson's 500 people. Under a-stratification it draws no picks, so their answers differ."""
    width = EXPOSURE_ITEMS + (0 if stratified else EXPOSURE_LENGTH)
    rows = uniforms(EXPOSURE_SEED, EXPOSURE_PEOPLE * width).reshape(EXPOSURE_PEOPLE, width)
    picks = None if stratified else rows[:, EXPOSURE_ITEMS:]
    return Sample(normals(EXPOSURE_THETA_SEED, EXPOSURE_PEOPLE), rows[:, :EXPOSURE_ITEMS], picks)
