"""Roughly how much memory a result holds."""

from dataclasses import is_dataclass
from typing import Any

import numpy as np

from ..engine.bank import Bank
from ..engine.grid import NODES
from ..engine.result import Result

TEXT = 64  # bytes for a short string


def weight(value: Any, counted: set[int] | None = None) -> int:
    counted = set() if counted is None else counted
    if isinstance(value, float | int) or id(value) in counted:
        return 0
    counted.add(id(value))
    if isinstance(value, np.ndarray):
        return value.nbytes + (TEXT * value.size if value.dtype == object else 0)
    if isinstance(value, Bank):  # with the tables that it may come to cache
        return 5 * len(value) * (int(value.categories.max()) + 1) * NODES.nbytes
    if isinstance(value, dict | Result) or is_dataclass(value):
        value = list((value if isinstance(value, dict) else vars(value)).values())
    return sum(weight(part, counted) for part in value) if isinstance(value, list | tuple) else TEXT
