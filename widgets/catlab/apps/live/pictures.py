"""Pictures of the rounds. Each takes, for each round, a list of answers for each student."""

from collections.abc import Collection, Mapping
from functools import partial

import numpy as np

from ...engine.grid import Array
from ...studies import digit_span
from ...ui.pictures import BACKGROUND, COMPARED, DESIGN, NOW, Axis, Dots, Line, Mark, Picture, Text, Tip
from ...ui.words import count, percent, tenths
from ..exposure.pictures import SHARES
from . import rounds
from .room import Answer

Tests = Mapping[int, list[list[Answer]]]

LENGTHS = np.array([len(digits) for digits in digit_span.STRINGS.values()])  # by item
DIGITS = Axis(2.4, 12.6, "Digits in the string", {float(it): str(it) for it in np.unique(LENGTHS)})


def color(round_: int, shown: Collection[int]) -> str:
    return DESIGN if round_ == max(shown) else COMPARED


def seen(tests: list[list[Answer]]) -> Array:
    """How many students answered each string."""
    return np.bincount(np.array([it.item for test in tests for it in test], int), minlength=len(LENGTHS))


def paths(title: str, by_round: Tests) -> Picture:
    marks: list[Mark] = []
    said = []
    for round_, tests in by_round.items():
        # Students who have answered alike share a line.
        distinct = dict.fromkeys(tuple(it.theta for it in test) for test in tests)
        steps = [step for path in distinct for step in (*range(len(path) + 1), np.nan)]
        thetas = [theta for path in distinct for theta in (0, *path, np.nan)]
        ink, ends = color(round_, by_round), digit_span.span_of([test[-1].theta for test in tests])
        label, ids = f"Round {round_}" * (len(by_round) > 1), [2 * it[0].student + round_ for it in tests]
        dash = "solid" if ink == DESIGN else "dotted"
        marks += [
            Line(steps, digit_span.span_of(thetas), ink, label, dash, width=2.5 if len(tests) < 5 else 1.2),
            Dots([len(test) for test in tests], ends, ink, size=10, alpha=0.5, ids=ids),
        ]
        if tests:
            said.append(
                f"In round {round_} they stand between {tenths(ends.min())} and {tenths(ends.max())}."
            )
    most = max((len(test) for tests in by_round.values() for test in tests), default=0)
    longest = digit_span.LENGTH if most <= digit_span.LENGTH else rounds.LONGEST
    across = Axis(-0.3, longest + 0.4, "Strings answered")
    alt = " ".join([f"Each estimate’s path from {digit_span.AVERAGE_SPAN} digits, answer by answer.", *said])
    return Picture(title, across, Axis(1.5, 12.5), marks, alt)


def exposure(by_round: Tests, first_string: str) -> Picture:
    """`first_string` is what to call the string that everybody gets in round 1."""
    places = LENGTHS + 0.1 * (np.arange(len(LENGTHS)) % digit_span.FORMS - (digit_span.FORMS - 1) / 2)
    counts = {round_: seen(tests) for round_, tests in by_round.items()}
    unused = np.flatnonzero(counts[max(counts)] == 0)
    marks: list[Mark] = [Dots(places[unused], 0, BACKGROUND, "Never used", 5, alpha=0)]
    said = []
    for round_, tests in by_round.items():
        used, ink = np.flatnonzero(counts[round_]), color(round_, by_round)
        shares = counts[round_][used] / max(len(tests), 1)
        label = f"Round {round_}" if len(by_round) > 1 else "A string"
        marker, tip = (
            "circle" if ink == DESIGN else "diamond",
            partial(_tip, round_, used, counts[round_], len(tests)),
        )
        marks.append(
            Dots(places[used], 100 * shares, ink, label, 11, marker, 0.6, ids=2 * used + round_, tip=tip)
        )
        if tests:
            said.append(f"In round {round_} the most seen went to {percent(shares.max())}.")
    if by_round.get(1):
        marks.append(Text(places[by_round[1][0][0].item], 100, first_string, NOW, "center_left"))
    alt = " ".join(["Each string by its length and the share of students who got it.", *said])
    return Picture("Students who got the string (%)", DIGITS, SHARES, marks, alt)


def _tip(round_: int, used: Array, counts: Array, students: int, place: int) -> Tip:
    item = used[place]
    return Tip(
        f"String {rounds.bank(round_).names[item]}", f"{counts[item]} of {count(students, 'student')} got it."
    )
