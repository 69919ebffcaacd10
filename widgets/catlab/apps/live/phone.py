"""What a student sees."""

from dataclasses import replace

from ...studies import digit_span
from ...ui.markup import macros
from ...ui.scene import Figure, Scene
from ...ui.words import count, tenths
from .. import digit_card, terms
from ..one_cat.span import SOURCE
from . import pictures, rounds
from .room import Seat, Test
from .settings import ROUNDS, LiveSettings

REHEARSED = "Simulated: these votes include a rehearsal’s"


def phone_scene(seat: Seat) -> Scene:
    shown = _doing(seat)
    return replace(
        shown, card=macros("live").phone(seat.room.code, shown.card), hidden=LiveSettings.all_but()
    )


def _doing(seat: Seat) -> Scene:
    room, cards = seat.room, macros("live")
    if seat.ballot:
        if seat.tally is None:
            return Scene(card=cards.choices(seat.ballot, seat.vote))
        card = cards.outcome(seat.ballot, seat.tally, seat.vote, is_students=True)
        return Scene(card=card, source=REHEARSED * seat.is_rehearsal)
    tests = {round_: Test.of(room, round_, seat.student, seat.answers) for round_ in sorted(room.begun)}
    if (round_ := ROUNDS.get(room.view, 0)) and round_ not in tests:
        return Scene(card=cards.waiting(f"Round {round_} is about to begin."))
    if round_ and not tests[round_].is_over:
        return _asking(tests[round_], seat.is_showing)
    if room.view != "join" and (taken := [test for test in tests.values() if test.answers]):
        return _result(taken)
    return Scene(card=cards.waiting("You are in."))


def _asking(test: Test, is_showing: bool) -> Scene:
    card = digit_card.card(
        rounds.digits(test.round, test.waiting.item if test.waiting else test.next_item()),
        number=len(test.answers) + 1,
        was_right=bool(test.answers[-1].score) if test.answers else None,
        is_shown=test.waiting is not None,
        show_now=is_showing,
    )
    design = rounds.rule_of(test.round, test.room.rule).design
    length = f"{'' if design.fixed_length else 'at most '}{design.max_items}"
    figures = [Figure("Round", str(test.round)), Figure("String", f"{len(test.answers) + 1} of {length}")]
    return Scene(card=card, figures=figures, notes=[digit_card.ASSUMED], source=SOURCE)


def _result(tests: list[Test]) -> Scene:
    ends = {test.round: test.answers[-1] for test in tests}
    last = tests[-1].answers
    return Scene(
        f"You had {sum(it.score for it in last)} of {count(len(last), 'string')} right "
        f"in round {last[-1].round}, and only you see which path on the projector is yours.",
        [pictures.paths("Your span, in digits", {test.round: [test.answers] for test in tests})],
        figures=[
            *(
                Figure(
                    f"Span, round {at}",
                    tenths(float(digit_span.span_of(it.theta))),
                    pictures.color(at, ends),
                )
                for at, it in ends.items()
            ),
            Figure(terms.UNCERTAINTY.label, f"{tenths(digit_span.DIGITS_A_UNIT * last[-1].se)} digits"),
        ],
        notes=[digit_card.ASSUMED],
        source=SOURCE,
    )
