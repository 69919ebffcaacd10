"""Names, axes and code that several pages show."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..engine.grid import Array
from ..engine.summaries import Summary
from ..ui.pictures import Axis

RULE_TITLES = {
    "mfi": "Maximum information (MFI)",
    "mlwi": "Likelihood-weighted (MLWI)",
    "mpwi": "Posterior-weighted (MPWI)",
    "mei": "Expected information (MEI)",
    "mepv": "Least expected variance (MEPV)",
    "kl": "Kullback–Leibler (KL)",
    "klp": "Posterior Kullback–Leibler (KLP)",
}
ESTIMATOR_TITLES = {
    "eap": "Posterior mean (EAP)",
    "map": "Posterior mode (MAP)",
    "ml": "Maximum likelihood (ML)",
    "wle": "Weighted likelihood (WLE)",
}
FARTHEST = 6.0

IMPORTS = (
    ("import numpy as np", r"np"),
    ("import catlab", r"catlab"),
    ("from catlab import {}", r"Balance|Design|Interval|RandomStart|Randomesque|SPRT|Strata|SympsonHetter"),
    ("from catlab.data import {}", r"builtin|downloads|prepare|read_bank|read_responses"),
    ("from catlab.studies import {}", r"diagnostics|lesson|posthoc|trace"),
)


def scale_axis(values: Array, label: str) -> Axis:
    """The θ scale, wide enough for these values. Draw them with `on_scale`."""
    far = abs(values).max()
    edge = 4.0 if far <= 4 else FARTHEST + 0.2
    return Axis(-edge, edge, label + (f" (beyond ±{FARTHEST:g} at the edge)" if far > FARTHEST else ""))


def on_scale(values: Array) -> Array:
    return np.clip(values, -FARTHEST, FARTHEST)


def measures(summaries: Sequence[Summary], name: str) -> tuple[Array, Array]:
    """One figure from each summary, and its Monte Carlo error."""
    values, errors = np.array([getattr(summary, name) for summary in summaries]).T
    return values, errors


def summary_columns(summaries: Sequence[Summary], *names: str) -> dict[str, Any]:
    columns: dict[str, Any] = {"people": [summary.n for summary in summaries]}
    for name in names:
        columns[name], columns[f"{name}_mc_error"] = measures(summaries, name)
    return columns


def script(*lines: str) -> str:
    """These lines, after the imports that they need."""
    body, imports = "\n".join(lines), []
    for statement, pattern in IMPORTS:
        if names := sorted(set(re.findall(rf"(?<![\w.'])({pattern})[.(]", body))):
            imports.append(statement.format(", ".join(names)))
    return "\n".join([*imports, "", body])
