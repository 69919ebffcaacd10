"""What the leader sees, and so the whole room."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

import numpy as np

from ...engine.checks import InputError
from ...studies import digit_span
from ...studies.summaries import Exposure
from ...ui.inputs import Inputs
from ...ui.markup import macros
from ...ui.pictures import Dots, Picture
from ...ui.scene import Action, Figure, Menu, Scene
from ...ui.shared import shared_scene
from ...ui.words import DASH, count, number, percent, strong, tenths
from .. import digit_card, terms
from . import files, pictures, rounds
from .ballots import Ballot, on_offer
from .curve import ENOUGH, curve_scene
from .room import Answer, Class
from .settings import ROUNDS, LiveSettings


def projector_scene(now: Class, inputs: Inputs) -> Scene:
    room, cards = now.room, macros("live")
    ballot, round_ = on_offer(now.ballots, room.question), ROUNDS.get(room.view, 0)
    downloads = files.downloads(now)
    if now.is_ending:
        card = cards.ending(downloads)
        return Scene(card=card, downloads=downloads, source=_source(now), hidden=LiveSettings.all_but())

    forward = "next"
    if room.view == "join":
        shown = Scene(_joined(now))
    elif room.view == "vote":
        shown, forward = _vote(now, ballot, inputs), "next" if ballot.key in room.revealed else "reveal"
    elif round_:
        shown, forward = _round(now, round_), "next" if round_ in room.begun else "begin"
    else:
        shown = curve_scene(now.answers)

    rehearsing = ["dismiss"] if now.simulated else ["rehearse"] * (room.view == "join" or not now.students)
    choosing = ["rule"] * (round_ == 2 and 2 not in room.begun)
    return replace(
        shown,
        card=cards.projector(room.code, now.invitation, len(now.students), room.view == "join", shown.card),
        source=_source(now, shown.source),
        notes=[*shown.notes, *[digit_card.ASSUMED] * (room.view not in ("join", "vote"))],
        downloads=downloads,
        not_simulated=() if now.simulated else downloads,
        hidden=LiveSettings.all_but("view", "back", "end", forward, *rehearsing, *choosing),
        disabled={"join": ["back"], "curve": ["next"]}.get(room.view, []),
    )


def _joined(now: Class) -> str:
    joined = (
        f"{strong(count(len(now.students), 'student'))} {'has' if len(now.students) == 1 else 'have'} joined"
    )
    return f"{joined}, {len(now.simulated)} of them simulated." if now.simulated else f"{joined}."


def _source(now: Class, exhibited: str = "") -> str:
    simulated, real = len(now.simulated), len(now.students) - len(now.simulated)
    if simulated:
        rehearsal = f"Simulated: a rehearsal with {simulated} students" + f", and {real} real" * bool(real)
        return " · ".join(filter(None, [rehearsal, exhibited.replace("Simulated:", "in the plots,", 1)]))
    if now.room.view in ("join", "vote"):
        return exhibited
    return "A game: the class’s answers, and assumed parameters"


def _vote(now: Class, ballot: Ballot, inputs: Inputs) -> Scene:
    cards, counts = macros("live"), now.tally
    is_revealed = ballot.key in now.room.revealed
    options = [
        Action(f"{it.topic}: {it.text}", {"question": key}, it is ballot) for key, it in now.ballots.items()
    ]
    voted = Figure("Voted", f"{sum(counts)} of {len(now.students)}")
    shown = Scene(
        ballot.reason if is_revealed else "How the votes fell stays hidden until you reveal it.",
        figures=[Figure("Right", f"{counts[ballot.right]} of {sum(counts)}")] if is_revealed else [voted],
        actions=[Menu("Question", options)],
        card=cards.outcome(ballot, counts) if is_revealed else cards.question(ballot),
    )
    if not (exhibit := ballot.after if is_revealed else ballot.before):
        return shown
    try:
        theirs = shared_scene(*exhibit, Inputs(offered=inputs.offered))
    except InputError as refusal:  # or the tally would go too, and the menu that leads to another question
        return replace(shown, readout=f"{shown.readout} Its scene cannot be shown. {refusal}")
    return replace(
        shown,
        pictures=[_still(picture) for picture in theirs.pictures],
        figures=[*shown.figures, *(theirs.figures[:2] if ballot.before else ())],
        source=theirs.source,
    )


def _still(picture: Picture) -> Picture:
    """Without the touches, which would change another page's settings."""
    marks = [replace(mark, tap=None) if isinstance(mark, Dots) else mark for mark in picture.marks]
    return replace(picture, marks=marks, handles=(), tap=None)


def _round(now: Class, round_: int) -> Scene:
    by_round = {at: _tests(now, at) for at in range(1, round_ + 1)}
    by_round = {at: tests for at, tests in by_round.items() if tests or at == round_}
    tests, rule = by_round[round_], rounds.rule_of(round_, now.room.rule)
    finished = {at: [test for test in them if test[-1].is_last] for at, them in by_round.items()}
    most_seen = [
        f"{pictures.seen(them).max()} of {len(them)}" if them else DASH for them in by_round.values()
    ]
    lengths = [tenths(_mean(len, them)) for them in finished.values()]
    if not tests:
        said = f"In round {round_} the test {strong(rule.explained)}."
    elif round_ == 1:
        said = _first_round(now, tests)
    else:
        said = _both_rounds(finished)
    return Scene(
        said,
        [
            pictures.paths("Each student’s span, in digits", by_round),
            pictures.exposure(by_round, _first_string(now)),
        ],
        figures=[
            Figure("Finished", f"{len(finished[round_])} of {len(now.students)}"),
            Figure("Most-seen string", " → ".join(most_seen)),
            *[Figure("Mean length", " → ".join(lengths))] * (not rule.design.fixed_length),
        ],
    )


def _tests(now: Class, round_: int) -> list[list[Answer]]:
    answers = (it for it in now.answers if it.round == round_)
    return [list(test) for _, test in groupby(answers, lambda it: it.student)]


def _first_string(now: Class) -> str:
    """Its digits, unless someone in the room may yet be asked them, either way round."""
    first = [it for it in now.answers if (it.round, it.step) == (1, 1)]
    if not first:
        return ""
    is_spent = len(first) == len(now.students) and now.room.view == "first"
    return rounds.digits(1, first[0].item) if is_spent else f"string {rounds.bank(1).names[first[0].item]}"


def _first_round(now: Class, tests: list[list[Answer]]) -> str:
    if len(tests) == 1:
        return f"One student has begun, with {_first_string(now)}, as everybody will."
    begun = f"All {len(tests)} who have begun got {strong(_first_string(now))} first"
    if len(tests) < ENOUGH:
        return f"{begun}, but they are too few to show which other strings wear out."
    unused = int((pictures.seen(tests) == 0).sum())
    return f"{begun}, and nobody has had {strong(unused)} of the {len(pictures.LENGTHS)} strings."


def _both_rounds(finished: dict[int, list[list[Answer]]]) -> str:
    first, second = ({test[0].student: test for test in finished.get(at, [])} for at in (1, 2))
    both = sorted(first.keys() & second.keys())
    if len(both) < ENOUGH:
        students = count(len(both), "student")
        return f"With {students} through both rounds, there are {strong('too few')} to compare the rules."
    pairs = [[tests[student] for student in both] for tests in (first, second)]
    overlap = [strong(percent(_overlap(tests))) for tests in pairs]
    error = [strong(number(digit_span.DIGITS_A_UNIT * _mean(lambda it: it[-1].se, tests))) for tests in pairs]
    return (
        f"For the {len(both)} who finished both rounds, the {terms.OVERLAP} "
        f"went from {overlap[0]} to {overlap[1]}, "
        f"and the {terms.UNCERTAINTY} from {error[0]} to {error[1]} digits."
    )


def _overlap(tests: list[list[Answer]]) -> float:
    return Exposure.of_counts(rounds.bank(1), pictures.seen(tests), len(tests)).overlap


def _mean(of: Callable[[list[Answer]], float], tests: list[list[Answer]]) -> float:
    return sum(map(of, tests)) / len(tests) if tests else np.nan
