"""What a room can vote on: the pages' Predict questions, and bets on a mystery person's θ."""

import re
from functools import lru_cache
from html import unescape
from itertools import count, pairwise
from typing import Any, NamedTuple

import numpy as np

from ...engine.checks import InputError
from ...ui.address import read_address
from ...ui.inputs import Inputs
from ...ui.lesson_text import LessonText, Question, load_text
from ...ui.options import Options
from ...ui.scene import Page
from ...ui.words import number, plain
from .. import one_cat
from ..one_cat.results import Case

BETS, BET_AFTER = 3, 3  # mysteries in a room, and answers that each has given
BET_EDGES = (-1.5, -0.5, 0.5, 1.5)
FIRST_BET = "mystery-1"


class Exhibit(NamedTuple):
    """A scene of another page."""

    page: Page
    settings: Any


class Ballot(NamedTuple):
    """Its texts are plain. The projector shows `before` during the vote, and `after` to settle it."""

    key: str
    topic: str
    text: str
    answers: list[str]
    right: int
    reason: str
    before: Exhibit | None
    after: Exhibit | None


def all_ballots(options: Options, seed: int) -> dict[str, Ballot]:
    from ..pages import PAGES  # which imports this page

    ballots = list(_bets(options, seed))
    for page in PAGES.values():
        try:
            text = load_text(page.name, options.settings(page.settings), options.lessons)
        except InputError:  # that page names the mistake, and shows the original too
            text = load_text(page.name, options.settings(page.settings))
        ballots += _questions(page, text, options)
    return {ballot.key: ballot for ballot in ballots}


def on_offer(ballots: dict[str, Ballot], key: str) -> Ballot:
    return ballots.get(key, ballots[FIRST_BET])


@lru_cache(maxsize=32)
def _questions(page: Page, text: LessonText, options: Options) -> list[Ballot]:
    questions = [question for section in text.sections for question in section.questions]
    return [_ballot(page, place, question, options) for place, question in enumerate(questions, 1)]


def _ballot(page: Page, place: int, question: Question, options: Options) -> Ballot:
    right = next(at for at, answer in enumerate(question.answers) if answer.is_right)
    reason = question.answers[right].reason
    link = re.search(r'href="\?([^"]*)"', reason)
    return Ballot(
        f"{page.name}-{place}",
        page.label,
        question.text.striptags(),
        [answer.text.striptags() for answer in question.answers],
        right,
        reason.striptags(),
        before=None,
        after=_exhibit(page, unescape(link[1]), options) if link else None,
    )


@lru_cache(maxsize=64)
def _bets(options: Options, seed: int) -> list[Ballot]:
    """Of people whose θ, as it is printed, belongs to only one answer."""
    people = (
        (it, Case.of(_mystery(it, 1, options).settings, Inputs()).theta or 0.0) for it in count(seed + 1)
    )
    clear = ((it, theta) for it, theta in people if round(theta, 2) not in BET_EDGES)
    return [_bet(place, *next(clear), options) for place in range(1, BETS + 1)]


def _bet(place: int, seed: int, theta: float, options: Options) -> Ballot:
    edges = list(map(plain, BET_EDGES))
    return Ballot(
        f"mystery-{place}",
        f"Mystery {place}",
        f"After {BET_AFTER} answers, where would you bet that θ is?",
        [f"Below {edges[0]}", *(f"{low} to {high}" for low, high in pairwise(edges)), f"Above {edges[-1]}"],
        int(np.searchsorted(BET_EDGES, theta)),
        f"The true θ is {number(theta)}.",
        before=_mystery(seed, BET_AFTER, options),
        after=_mystery(seed, one_cat.PAGE.settings.param.length.default, options),
    )


def _mystery(seed: int, step: int, options: Options) -> Exhibit:
    return _exhibit(one_cat.PAGE, f"who=mystery&seed={seed}&view=history&step={step}", options)


def _exhibit(page: Page, query: str, options: Options) -> Exhibit:
    return Exhibit(page, read_address(options.settings(page.settings), query)[0])
