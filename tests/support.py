"""Banks and reference files that several test modules use."""

import csv
import json
from functools import cache
from pathlib import Path

import numpy as np

from catlab import Bank

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "tests" / "reference"
FIGURES = json.loads((REFERENCE / "lesson" / "figures.json").read_text())
MODELS = ("rasch", "2pl", "3pl", "graded")
EVERY_MODEL = (*MODELS, "gpcm", "mixed")


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


@cache
def catr_rows(name, model=None):
    rows = rows_of(REFERENCE / "catr" / f"{name}.csv")
    return [row for row in rows if model is None or row["model"] == model]


@cache
def catr_bank(model):
    rows = catr_rows(f"bank_{model}")
    return Bank(
        a=[float(row["a"]) for row in rows],
        b=[[float(value) for key, value in row.items() if key[0] == "b" and value] for row in rows],
        c=[float(row.get("c", 0)) for row in rows],
        names=[row["item"] for row in rows],
        model=[row.get("model", "graded") for row in rows],
    )


def random_bank(model, items, seed=0, areas=0, negative=False):
    rng = np.random.default_rng(seed)
    a = np.ones(items) if model == "rasch" else rng.lognormal(0.2, 0.35, items)
    b = rng.normal(0, 1.2, items)
    sign = rng.choice([-1, 1], items) if negative else np.ones(items)
    if model == "graded":
        steps = [np.cumsum(rng.uniform(0.3, 1, rng.integers(1, 5))) - 1 for _ in range(items)]
        b = [s * (centre + step) for s, centre, step in zip(sign, b, steps, strict=True)]
    c = rng.uniform(0.05, 0.3, items) if model == "3pl" else None
    if model in ("gpcm", "mixed"):
        kinds = ["gpcm"] * items if model == "gpcm" else rng.choice(["3pl", "graded", "gpcm"], items)
        steps = [rng.normal(0, 1.2, 1 if kind == "3pl" else rng.integers(1, 5)) for kind in kinds]
        b = [
            s * np.sort(row) if kind == "graded" else row
            for s, row, kind in zip(sign, steps, kinds, strict=True)
        ]
        c, model = 0.2 * (np.array(kinds) == "3pl"), kinds
    return Bank(a * sign, b, c, rng.integers(0, areas, items) if areas else None, model=model)
