"""The two rounds of the digit-span test: their strings, their rules, and where a student stands."""

from functools import cache, lru_cache
from typing import NamedTuple

from ...engine.bank import Bank
from ...engine.constraints import Randomesque
from ...engine.design import Design
from ...studies import digit_span, trace

LONGEST = 15
TARGET_DIGITS = 0.6


class Rule(NamedTuple):
    label: str
    explained: str
    design: Design


FIRST = Rule("The best string", "always gives the string that tells it most", digit_span.DESIGN)
RULES = {
    "spread": Rule(
        "One of the best eight",
        "draws each string from the best eight",
        Design(max_items=digit_span.LENGTH, exposure=Randomesque(digit_span.FORMS)),
    ),
    "target": Rule(
        "Stop when sure enough",
        f"stops once its uncertainty is {TARGET_DIGITS} digits, or after {LONGEST} strings",
        Design(max_items=LONGEST, target_se=TARGET_DIGITS / digit_span.DIGITS_A_UNIT),
    ),
    "random": Rule(
        "Any string, at random",
        "draws its strings at random, whatever the answers",
        Design(max_items=digit_span.LENGTH, select="random"),
    ),
}


def rule_of(round_: int, second: str) -> Rule:
    return FIRST if round_ == 1 else RULES[second]


@cache
def bank(round_: int) -> Bank:
    """Round 2 has round 1's strings reversed, named as in "7a_r", so that nobody meets one twice."""
    first = digit_span.bank()
    return (
        first if round_ == 1 else Bank(a=first.a, b=first.location, names=[f"{it}_r" for it in first.names])
    )


def digits(round_: int, item: int) -> str:
    return digit_span.digits_of(bank(1), item)[:: 1 if round_ == 1 else -1]


@lru_cache(maxsize=4096)
def standing(
    round_: int, second: str, student: int, items: tuple[int, ...], scores: tuple[int, ...]
) -> trace.Standing:
    """As in `catlab.run`, with student 1 in the first row."""
    return trace.standing(bank(round_), rule_of(round_, second).design, items, scores, person=student - 1)
