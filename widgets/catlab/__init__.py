"""Computerized adaptive testing, for learning and teaching.

>>> import catlab
>>> bank = catlab.Bank(a=1.5, b=[step / 10 for step in range(-30, 31)])
>>> responses = catlab.simulate_responses(bank, theta=[-1.0, 0.0, 2.0], seed=1)
>>> catlab.run(bank, catlab.Design(max_items=20), responses).length.tolist()
[20, 20, 20]
"""

from importlib import import_module

from .engine.bank import Bank
from .engine.checks import InputError
from .engine.constraints import Balance, Randomesque, Strata, SympsonHetter
from .engine.design import Design, RandomStart
from .engine.grid import NODES, Population, Prior
from .engine.result import Result
from .engine.running import rescore, run, score, tune_exposure
from .engine.scoring import Estimate
from .engine.selection import InformationAt, TargetP
from .engine.simulation import simulate_people, simulate_responses
from .engine.state import Tests
from .engine.stopping import SPRT, Interval
from .studies.calibration import calibrate
from .studies.calibration_error import calibration_error
from .studies.comparison import compare
from .studies.group import estimate_group
from .studies.summaries import (
    Exposure,
    Measure,
    Summary,
    exposure,
    exposure_by_theta,
    summarize,
    summarize_by_theta,
)
from .studies.wear import wear
from .studies.writing import best_items, new_items, try_items, writing_order

__all__ = [
    "NODES",
    "SPRT",
    "Balance",
    "Bank",
    "Design",
    "Estimate",
    "Exposure",
    "InformationAt",
    "InputError",
    "Interval",
    "Measure",
    "Population",
    "Prior",
    "RandomStart",
    "Randomesque",
    "Result",
    "Strata",
    "Summary",
    "SympsonHetter",
    "TargetP",
    "Tests",
    "best_items",
    "calibrate",
    "calibration_error",
    "compare",
    "estimate_group",
    "exposure",
    "exposure_by_theta",
    "new_items",
    "rescore",
    "run",
    "score",
    "simulate_people",
    "simulate_responses",
    "summarize",
    "summarize_by_theta",
    "try_items",
    "tune_exposure",
    "wear",
    "writing_order",
]


def __getattr__(name: str) -> object:
    """`catlab.plot` loads Bokeh, so it waits until it is asked for."""
    if name == "plot":
        return import_module(".plot", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
