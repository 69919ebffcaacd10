"""Simulated data that need no download: the lesson's class, and stand-ins for three real tables.

Each stand-in is drawn to resemble the summaries that the lesson or the paper prints. No real response
or item parameter is in it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from statistics import NormalDist

import numpy as np

from ..engine.bank import Bank
from ..engine.grid import Array, frozen
from ..engine.simulation import simulate_people, simulate_responses
from ..folders import ASSETS
from .banks import read_bank
from .dataset import Dataset
from .responses import prepare, read_responses

LICENSING_AREAS = tuple(np.repeat(list("ABCDEFGH"), [45, 45, 45, 25, 154, 20, 20, 6]).tolist())


def simulated(bank: Bank, people: int, seed: int, note: str) -> Dataset:
    """N(0, 1) people answering every item of a bank."""
    theta = frozen(simulate_people(people, seed))
    responses = frozen(simulate_responses(bank, theta, seed))
    return Dataset(responses, np.arange(1, people + 1), bank.names, bank.content, bank, theta, (note,))


@cache
def lesson_class() -> Dataset:
    """The 200 people and 200 items of the lesson's own simulation."""
    folder = ASSETS / "data"
    bank, responses, theta = (folder / f"simulate_{part}.csv" for part in ("bank", "responses", "theta"))
    data = prepare(read_responses(responses.read_bytes()), read_bank(bank.read_bytes()))
    true_theta = np.loadtxt(theta.read_text().splitlines(), delimiter=",", skiprows=1, usecols=1)
    return replace(
        data, theta=frozen(true_theta), notes=("Simulated by the lesson, so the true θs are known.",)
    )


@cache
def exam_bank() -> Bank:
    """Mostly easy items, the steep ones easier than average; 33 of 304 are flat or negative."""
    rng = np.random.default_rng(2020)
    b = _spread(271, {0: -7.15, 0.02: -4.2, 0.1: -2.73, 0.5: -1.25, 0.9: 0.2, 0.97: 2, 1: 4.21})
    steepness = np.argsort(np.argsort(rng.normal(size=271) - 0.8 * abs(b + 1.1)))
    a = _spread(271, {0: 0.3, 0.15: 0.58, 0.5: 1.05, 0.85: 1.6, 0.98: 2.15, 1: 2.59})[steepness]
    flat = np.concatenate([np.linspace(-0.35, -0.05, 11), np.linspace(0.06, 0.27, 22)])
    order = rng.permutation(304)
    a, b = np.append(a, flat)[order], np.append(b, rng.normal(0.3, 0.9, 33) / flat)[order]
    return Bank(a, b, names=_names("E", 304))


@cache
def depression_bank() -> Bank:
    """Steep five-category items that start to inform only where symptoms start."""
    rng = np.random.default_rng(56)
    first = _spread(56, {0: -1.2, 0.1: -0.7, 0.5: -0.04, 0.9: 0.8, 0.98: 1.5, 1: 2.7})
    a = rng.permutation(_spread(56, {0: 1.1, 0.2: 2.1, 0.5: 2.75, 0.9: 3.8, 1: 4.4}))
    gaps = rng.uniform(0.55, 0.9, (56, 3)) * (2.75 / a[:, None]) ** 0.4
    b = np.column_stack([first, gaps]).cumsum(axis=1)
    return Bank(a, rng.permutation(b), names=_names("D", 56))


@cache
def licensing_bank() -> Bank:
    """Easy, flat items in eight content areas."""
    rng = np.random.default_rng(2017)
    a = rng.permutation(_spread(360, {0: 0.05, 0.1: 0.18, 0.5: 0.52, 0.9: 1.0, 1: 1.5}))
    normal = [NormalDist().inv_cdf((rank + 0.5) / 360) for rank in range(360)]
    easiness = 1.45 + 1.6 * rng.permutation(normal) + 1.2 * (a - a.mean())
    return Bank(a, -easiness / a, content=LICENSING_AREAS, names=_names("L", 360))


@cache
def exam() -> Dataset:
    return _stand_in(exam_bank(), 5388, "the lesson's medical exam (CMSCE)")


@cache
def depression() -> Dataset:
    """As in the real table, 781 people answered all 56 items and most of the others only 7."""
    data = _stand_in(depression_bank(), 14_909, "the lesson's depression bank (PROMIS)")
    rng = np.random.default_rng(57)
    asked = rng.permutation(np.repeat([56, 7, 14], [781, 13_975, 153]))
    place = (np.arange(56) - 7 * rng.integers(0, 8, (len(asked), 1))) % 56
    return replace(
        data, responses=frozen(np.where(place < asked[:, None], data.responses, np.float32("nan")))
    )


@cache
def licensing() -> Dataset:
    return _stand_in(licensing_bank(), 3259, "the paper's licensing exam (KMLE)")


@cache
def next_year() -> Dataset:
    """An abler group's answers to 20 of the exam bank's items, and to 30 new ones."""
    old, rng = exam_bank(), np.random.default_rng(2021)
    sound = old.subset(np.flatnonzero((old.a > 1) & (abs(old.b) < 2))[:20])
    a, b = np.append(sound.a, rng.uniform(0.8, 2, 30)), np.append(sound.b, rng.normal(0.8, 0.8, 30))
    theta = frozen(simulate_people(1500, 2021, mean=0.5))
    note = "Simulated: a group with a mean of 0.5 answers 20 of the exam bank’s items and 30 new ones."
    responses = frozen(simulate_responses(Bank(a, b), theta, 2021))
    return Dataset(
        responses, np.arange(1, 1501), (*sound.names, *_names("N", 30)), theta=theta, notes=(note,)
    )


DATASETS: dict[str, Callable[[], Dataset]] = {
    "exam": exam,
    "depression": depression,
    "licensing": licensing,
    "class": lesson_class,
    "next_year": next_year,
}
BANKS: dict[str, Callable[[], Bank]] = {
    "exam": exam_bank,
    "depression": depression_bank,
    "licensing": licensing_bank,
}


def _stand_in(bank: Bank, people: int, original: str) -> Dataset:
    """Without its bank, which has to be calibrated as the real one would."""
    note = f"Simulated to resemble the published summaries of {original}. No response in it is real."
    return replace(simulated(bank, people, len(bank), note), bank=None)


def _spread(count: int, quantiles: dict[float, float]) -> Array:
    return np.interp(np.linspace(0, 1, count), list(quantiles), list(quantiles.values()))


def _names(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{number:03}" for number in range(1, count + 1)]
