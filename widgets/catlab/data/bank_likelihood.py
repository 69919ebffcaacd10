"""Graded or partial credit? Where a file does not say, people's responses do."""

from dataclasses import replace

import numpy as np

from ..engine.bank import Bank
from ..engine.grid import STANDARD, Array, Prior, trapezoid_weights
from .bank_choices import POLYTOMOUS
from .dataset import Dataset

MAX_PEOPLE = 5000  # far more than it takes
DECISIVE = 3.0  # in log-likelihood: a ratio of 20


def log_likelihood(bank: Bank, responses: Array, prior: Prior = STANDARD) -> float:
    """Marginal, over the prior."""
    log_p = np.log(bank.probabilities(prior.nodes).clip(1e-300))
    by_node = sum((responses == code) @ log_p[..., code].T for code in range(log_p.shape[-1]))
    log_weights = np.log(trapezoid_weights(prior.nodes)) + prior.log_density(prior.nodes)
    return float(np.logaddexp.reduce(by_node + log_weights, axis=1).sum())


def likelier(readings: dict[str, Bank], data: Dataset, prior: Prior) -> tuple[str | None, str]:
    """The model that the responses favour, if they do, and a sentence. `data` is matched to one reading."""
    responses = data.responses[:: -(-len(data.responses) // MAX_PEOPLE)]
    fits = {
        model: log_likelihood(matched(bank, data).bank or bank, responses, prior)
        for model, bank in readings.items()
    }
    best, other = sorted(fits, key=fits.__getitem__, reverse=True)
    if fits[best] - fits[other] < DECISIVE:
        return None, "The responses fit the graded and the partial credit model about equally well."
    return best, (
        f"Read as {POLYTOMOUS[best]}, which fits the responses better than {POLYTOMOUS[other]}: a "
        f"log-likelihood of {fits[best]:,.0f} against {fits[other]:,.0f}, on {len(responses):,} people."
    )


def matched(bank: Bank, data: Dataset) -> Dataset:
    """The data with another reading of the bank that they were matched to, by name or by position."""
    places = {name: place for place, name in enumerate(bank.names)}
    if places.keys() >= set(data.items):
        bank = bank.subset([places[name] for name in data.items])
    return replace(data, bank=Bank(bank.a, bank.b, bank.c, bank.content, data.items, model=bank.model))
