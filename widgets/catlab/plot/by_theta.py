"""The Stopping page's pictures.

`theta` is each person's true or full-bank θ. With more than 30 different values, people are grouped to the
nearest half of the prior's SD. `others` holds tests to compare with, as {name: (result, theta)}.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..apps.stopping import pictures
from ..apps.stopping.grips import with_items
from ..apps.stopping.profiles import Profile, whole_bank_rmse
from ..engine.bank import Bank
from ..engine.checks import InputError
from ..engine.grid import STANDARD, Prior
from ..engine.result import Result
from .drawing import figure

Others = Mapping[str, tuple[Result, ArrayLike]] | None


def length(result: Result, theta: ArrayLike, others: Others = None) -> Any:
    """The mean number of items at each θ, above the bank's difficulties."""
    return figure(with_items(pictures.length(_profiles(result, theta, others)), result.bank))


def error(result: Result, theta: ArrayLike, others: Others = None, responses: ArrayLike | None = None) -> Any:
    """The RMSE at each θ. With everyone's `responses`, also what the whole bank would give."""
    profiles, floor = _profiles(result, theta, others), None
    if responses is not None:
        floor = whole_bank_rmse(result.bank, responses, np.asarray(theta, float), result.design.prior)
    return figure(pictures.error(profiles, floor, in_full=True))


def reported_error(result: Result, theta: ArrayLike, others: Others = None) -> Any:
    """The standard error that the tests report, beside their real RMSE."""
    return figure(pictures.reported_error(_profiles(result, theta, others)))


def bias(result: Result, theta: ArrayLike, others: Others = None) -> Any:
    """The mean of estimate minus θ."""
    return figure(pictures.bias(_profiles(result, theta, others)))


def passing(result: Result, theta: ArrayLike, others: Others = None) -> Any:
    """The shares who pass, and whose decision is forced, near the cut."""
    if not result.design.classify:
        raise InputError("These tests decide nothing. Give the design classify=SPRT(cut) or Interval(cut).")
    return figure(pictures.passing(_profiles(result, theta, others)))


def cut_short(result: Result, theta: ArrayLike, others: Others = None) -> Any:
    """The share of tests that met the cap or ran out of items."""
    if result.design.fixed_length:
        raise InputError("Tests of a fixed length are not cut short. Give the design target_se or classify.")
    return figure(pictures.cut_short(_profiles(result, theta, others)))


def information(bank: Bank, prior: Prior = STANDARD) -> Any:
    """The whole bank's information, over the θs that the prior expects."""
    return figure(with_items(pictures.information(bank, prior), bank))


def _profiles(result: Result, theta: ArrayLike, others: Others) -> dict[str, Profile]:
    return {
        name: Profile.of(*tests) for name, tests in {"This design": (result, theta), **(others or {})}.items()
    }
