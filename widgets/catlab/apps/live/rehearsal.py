"""Simulated students, who answer as the test assumes that people do."""

from functools import lru_cache

import numpy as np

from ...engine.grid import Array
from ...engine.simulation import simulate_people, simulate_responses
from . import rounds
from .ballots import on_offer
from .room import Answer, Class, Test, Vote
from .settings import ROUNDS

STUDENTS = 30
PACE = 0.2  # the chance that each acts, each time that the room is looked at
KNOWING = 0.3  # the share who know the answer to a question; the others guess


def votes(now: Class, random: np.random.Generator) -> list[Vote]:
    """The next few."""
    ballot = on_offer(now.ballots, now.room.question)
    if now.room.view != "vote" or ballot.key in now.room.revealed:
        return []
    voted = {vote.student for vote in now.votes if vote.question == ballot.key}
    return [
        Vote(
            it,
            ballot.key,
            ballot.right if random.random() < KNOWING else int(random.integers(len(ballot.answers))),
        )
        for it in now.simulated
        if it not in voted and random.random() < PACE
    ]


def answers(now: Class, random: np.random.Generator) -> list[Answer]:
    """The next few."""
    if (round_ := ROUNDS.get(now.room.view, 0)) not in now.room.begun:
        return []
    given = []
    for student, responses in zip(now.simulated, _responses(now.room.seed, round_), strict=False):
        if random.random() < PACE and not (test := Test.of(now.room, round_, student, now.answers)).is_over:
            given.append(test.answered(item := test.next_item(), int(responses[item])))
    return given


@lru_cache(maxsize=16)
def _responses(seed: int, round_: int) -> Array:
    return simulate_responses(rounds.bank(round_), simulate_people(STUDENTS, seed), seed + round_)
