"""A test that anyone can take: repeat a string of digits. It is a game, and its parameters are assumed."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.design import Design
from ..engine.grid import Array
from .trace import standing

SLOPE, AVERAGE_SPAN, DIGITS_A_UNIT = 1.7, 7, 1.25
LENGTH = 10
DESIGN = Design(max_items=LENGTH)
SECONDS_A_DIGIT = 1.0
MOST_TYPED = 20
LETTERS = "abcdefgh"
FORMS = len(LETTERS)

# No digit is 0, or equal or next to the one before it, and no string of nine or fewer has a digit twice.
_STRINGS = """
148 519 957 379 731 483 863 691
8615 6841 1927 2574 4162 5863 7913 9485
48692 63957 38174 29174 75938 53948 86957 18263
251368 973862 492857 169472 516379 728419 849315 692814
5836197 7291853 8427136 4259137 2846913 9615837 3851629 6293851
84152639 16259473 57291863 71839426 63815297 41958637 91463528 37168592
428617359 637195284 395726841 825197463 537964182 725941863 927513684 296841375
5279486139 4182693759 1394627583 8273514691 7492863519 2947358619 3175946284 6359284172
28513746915 61582473964 52417938613 96284157352 13685947251 83915742682 46173592836 73859162419
163748592813 372596418291 597462831968 974625138169 814926375195 649371825961 496253817427 748625139617
"""
STRINGS = {f"{len(digits)}{LETTERS[at % FORMS]}": digits for at, digits in enumerate(_STRINGS.split())}


@lru_cache(maxsize=FORMS)
def bank(form: int = 0) -> Bank:
    """Eight strings of each length from 3 to 12, named as in "7a".

    Strings of one length are alike, so a test asks them in the bank's order. Each form begins at another.

    >>> bank().names[:3], bank(7).names[:3]
    (('3a', '3b', '3c'), ('3h', '3a', '3b'))
    """
    names = np.roll(np.reshape(list(STRINGS), (-1, FORMS)), -form, axis=1).ravel()
    return Bank(a=SLOPE, b=theta_of([len(STRINGS[name]) for name in names]), names=names)


def theta_of(span: ArrayLike) -> Array:
    """The θ that has an even chance with this many digits, which is also such a string's difficulty."""
    return (np.asarray(span) - AVERAGE_SPAN) / DIGITS_A_UNIT


def span_of(theta: ArrayLike) -> Array:
    return AVERAGE_SPAN + DIGITS_A_UNIT * np.asarray(theta)


def digits_of(items: Bank, item: int) -> str:
    return STRINGS[items.names[item]]


def read_digits(typed: object) -> str:
    """The digits in what someone typed, in any script, without spaces or commas. Too many stay too many.

    >>> read_digits("5 8, 2")
    '582'
    """
    text = typed[:100] if isinstance(typed, str) else ""
    return "".join(str(int(letter)) for letter in text if letter.isdecimal())[:MOST_TYPED]


def mark(items: Bank, typed: Sequence[str], design: Design = DESIGN) -> tuple[list[int], list[int]]:
    """The items asked and their scores. Until the test is over, the last item is waiting for its answer."""
    asked: list[int] = []
    scores: list[int] = []
    while (item := standing(items, design, asked, scores).next_item) is not None:
        asked.append(item)
        if len(asked) > len(typed):
            break
        scores.append(int(typed[len(scores)] == digits_of(items, item)))
    return asked, scores
