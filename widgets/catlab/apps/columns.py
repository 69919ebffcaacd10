"""Summaries as columns, to plot or to download."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..engine.grid import Array
from ..studies.summaries import Summary


def measures(summaries: Sequence[Summary], name: str) -> tuple[Array, Array]:
    """One figure from each summary, and its Monte Carlo error."""
    values, errors = np.array([getattr(summary, name) for summary in summaries]).T
    return values, errors


def summary_columns(summaries: Sequence[Summary], *names: str) -> dict[str, Any]:
    columns: dict[str, Any] = {"people": [summary.n for summary in summaries]}
    for name in names:
        columns[name], columns[f"{name}_mc_error"] = measures(summaries, name)
    return columns
