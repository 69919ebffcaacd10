"""Simulated classes, and the many ways in which people write them down."""

import csv
import io

import numpy as np

from catlab.data import prepare, read_responses

FIRST = ["Ana", "Ben", "Chloé", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jun", "Kim", "Lea"]
LAST = [
    "Abe",
    "Brown",
    "Costa",
    "Diaz",
    "Engel",
    "Fox",
    "Gray",
    "Holm",
    "Ito",
    "Jung",
    "Kaya",
    "Lund",
    "Moss",
    "Novak",
    "Ortiz",
    "Park",
    "Quinn",
]


def scores(people=40, items=10, categories=2, seed=0):
    rng = np.random.default_rng(seed)
    latent = (
        1.5 * rng.normal(size=(people, 1)) + rng.uniform(-1, 1, items) + rng.logistic(size=(people, items))
    )
    cuts = np.linspace(-2.5, 2.5, categories + 1)[1:-1] * (1 + categories / 10)
    return np.digitize(latent, cuts)


def names(people):
    return [f"{FIRST[k % 12]} {LAST[k // 12 % 17]}" for k in range(people)]


def text(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


def table(columns, above=(), below=(), separator=","):
    """Columns by heading, with more rows under the header and at the foot."""
    return text([list(columns), *above, *zip(*columns.values(), strict=True), *below], separator)


def items(values, heading="F{}"):
    return {heading.format(k): column for k, column in enumerate(np.transpose(values), 1)}


def read(content, bank=None, **choices):
    return prepare(
        read_responses(content if isinstance(content, bytes) else content.encode()), bank, **choices
    )
