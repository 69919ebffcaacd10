"""How often a class of 30 on 8 items is misread or asked about, where only its answers can tell."""

from collections import Counter

import numpy as np
import pytest

from catlab.data import Unsettled
from tests.data.made_files import items, read, scores, table

PEOPLE, ITEMS, CLASSES = 30, 8, 60
WORDS = ["triste", "fatigué", "seul", "inquiet", "vide", "lent", "tendu", "las"]


def options(rng, seed, count):
    right, key = scores(PEOPLE, ITEMS, seed=seed), rng.permutation(ITEMS) % count
    wrong = (key + rng.integers(1, count, right.shape)) % count
    return items(np.where(right, key, wrong) + 1), right


def rated(rng, seed, count, lowest=1, turned=0):
    values = scores(PEOPLE, ITEMS, count, seed)
    values[:, :turned] = count - 1 - values[:, :turned]
    return items(values + lowest), values


def uneven_categories(rng, seed):
    latent = rng.normal(size=(PEOPLE, 1, 1)) + rng.logistic(size=(PEOPLE, ITEMS, 1)) / 1.3
    values = (latent > rng.normal(size=(ITEMS, 3))).sum(axis=2)
    return items(values + 1), values


def item_before_a_series(rng, seed, count):
    values = scores(PEOPLE, ITEMS, count, seed)
    return {"Einstieg": values[:, 0]} | items(values[:, 1:]), values


def plain_words(rng, seed, *coding):
    columns, values = rated(rng, seed, *coding)
    return dict(zip(WORDS, columns.values(), strict=True)), values


def fact_after_plain_words(rng, seed, *coding):
    columns, values = plain_words(rng, seed, *coding)
    return columns | {"interne": rng.integers(0, 2, PEOPLE) + coding[1]}, values


def outcomes(kind, *details):
    found = Counter()
    for seed in range(CLASSES):
        columns, expected = kind(np.random.default_rng([1, seed]), seed, *details)
        try:
            found["right" if np.array_equal(read(table(columns)).responses, expected) else "misread"] += 1
        except Unsettled:
            found["asked"] += 1
    return found


@pytest.mark.parametrize(
    ("kind", "details", "most_misread"),
    [
        (options, [4], 3),
        (options, [2], 2),
        (item_before_a_series, [2], 0),
        (item_before_a_series, [5], 0),
        (fact_after_plain_words, [2, 0], 14),
        (fact_after_plain_words, [3, 1], 6),
        (fact_after_plain_words, [5, 1, 4], 0),
    ],
)
def test_a_file_with_two_readings_is_seldom_misread(kind, details, most_misread):
    assert outcomes(kind, *details)["misread"] <= most_misread


@pytest.mark.parametrize(
    ("kind", "details", "most_asked"),
    [
        (rated, [2, 0], 0),
        (rated, [2, 1], 0),
        (rated, [4], 0),
        (rated, [4, 1, 4], 0),
        (uneven_categories, [], 2),
        (plain_words, [2, 0], 7),
        (plain_words, [5, 1, 4], 0),
    ],
)
def test_a_clean_file_is_seldom_asked_about(kind, details, most_asked):
    found = outcomes(kind, *details)
    assert found["right"] == CLASSES - found["asked"] >= CLASSES - most_asked
