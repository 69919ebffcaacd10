from itertools import combinations

import numpy as np
import pytest

import catlab
from catlab.studies.diagnostics import detect, item_fit, observed_curves, screen
from tests.support import random_bank


def test_the_screen_gives_each_item_its_reason():
    bank = catlab.Bank(a=[-0.5, 0.2, 1, 1], b=[0, 0, -7, 0])
    assert screen(bank, 0.3, 5) == ["negative slope", "slope below 0.3", "difficulty beyond ±5", ""]
    assert screen(bank) == [""] * 4


@pytest.mark.parametrize("model", ["2pl", "graded"])
def test_fit_follows_its_definition(model):
    bank = random_bank(model, 12)
    responses = catlab.simulate_responses(bank, catlab.simulate_people(300)).astype(float)
    responses[::7, 3] = np.nan
    chances = bank.probabilities(catlab.score(bank, responses).theta)
    k = np.arange(chances.shape[2])
    variance = np.where(np.isnan(responses), np.nan, chances @ k**2 - (chances @ k) ** 2)
    squared = (responses - chances @ k) ** 2
    infit, outfit = item_fit(bank, responses)
    assert infit == pytest.approx(np.nansum(squared, axis=0) / np.nansum(variance, axis=0))
    assert outfit == pytest.approx(np.nanmean(squared / variance, axis=0))


def test_an_item_answered_at_random_underfits():
    bank = catlab.Bank(a=2, b=np.linspace(-1, 1, 30))
    responses = catlab.simulate_responses(bank, catlab.simulate_people(2000))
    responses[:, 15] = np.random.default_rng(0).integers(0, 2, 2000)
    infit, _ = item_fit(bank, responses)
    assert infit[15] > 1.5 > 1.1 > np.delete(infit, 15).max()


@pytest.mark.parametrize("model", ["2pl", "graded"])
def test_detect_follows_its_definition(model):
    bank = random_bank(model, 7, areas=2)
    responses = catlab.simulate_responses(bank, catlab.simulate_people(400)).astype(int)
    signed = []
    for i, j in combinations(range(7), 2):
        rest = responses.sum(axis=1) - responses[:, i] - responses[:, j]
        groups = [responses[rest == score] for score in set(rest)]
        covariance = sum(((g[:, i] - g[:, i].mean()) * g[:, j]).sum() for g in groups) / 400
        signed.append(covariance if bank.content[i] == bank.content[j] else -covariance)
    assert detect(bank, responses) == pytest.approx(100 * np.mean(signed), abs=1e-4)


def test_detect_tells_one_dimension_from_two():
    bank = catlab.Bank(a=1.5, b=np.tile(np.linspace(-1, 1, 20), 2), content=["x"] * 20 + ["y"] * 20)
    one, other = (catlab.simulate_responses(bank, catlab.simulate_people(2000, s), s) for s in (1, 2))
    assert abs(detect(bank, one)) < 0.2
    assert detect(bank, np.hstack([one[:, :20], other[:, 20:]])) > 1


def test_observed_answers_follow_the_curve_unless_the_item_is_miskeyed():
    bank = random_bank("2pl", 12)
    responses = catlab.simulate_responses(bank, catlab.simulate_people(20_000))

    def largest_gap(answers):
        theta, answer, people = (part[0] for part in observed_curves(bank, answers))
        return abs(answer - bank.probabilities(theta)[:, 0, 1])[people > 500].max()

    assert largest_gap(responses) < 0.03
    assert largest_gap(np.column_stack([1 - responses[:, 0], responses[:, 1:]])) > 0.2
