"""Codes that are a run of whole numbers, from 0 or from 1."""

from collections import Counter

import numpy as np

from ...engine.checks import listed
from ..applying import coded
from ..layout import Answer, Choices
from ..limits import MAX_CODE, too_many_categories
from .answers import Answers, Coding
from .cells import SAMPLE_CELLS, SAMPLE_ROWS, centred, mark
from .keys import ways_to_a_key
from .options import are_options

MOST_OPTIONS = 8


def read_scale(items: list[Answers], choices: Choices, coding: Coding) -> str:
    """Returns the legal codes in words."""
    tallies = {item: item.numbers for item in items}
    from_zero = _binary_beside_ratings(tallies)
    rated = [tally for item, tally in tallies.items() if item not in from_zero]
    totals, categories = sum(rated, Counter()), max(item.categories for item in items)

    def is_rare(code: int) -> bool:
        """A slip of the keys, rather than a category that any item really has."""
        nowhere_common = not any(tally[code] > max(0.01 * tally.total(), 1) for tally in rated)
        return nowhere_common and totals[code] < 0.02 * totals.total()

    if choices.coded_from is not None:
        lowest = choices.coded_from
    elif 0 in map(mark, choices.missing):
        lowest = 1
    elif not categories:
        lowest = int(is_rare(0) and totals[2] > totals[0])
    else:
        lowest = int(totals[categories] > totals[0])
        if categories > 2 and not (totals[0] or totals[categories] or from_zero):
            answers = (Answer(f"From {code}", Choices(coded_from=code)) for code in (0, 1))
            coding.ask(
                f"it has neither a 0 nor a {categories}, so it could be coded from 0 or from 1.", *answers
            )

    if categories:
        highest = lowest + categories - 1
    else:
        highest = next((code for code in range(lowest, lowest + 4) if totals[code]), lowest)
        while totals[highest + 1] or highest == lowest:
            highest += 1
        highest -= highest == lowest + 2 and is_rare(highest)
        if highest - lowest > MAX_CODE:
            raise too_many_categories(
                f"its codes run from {lowest} to {highest}, which makes", highest - lowest + 1
            )
    for item in items:
        low = 0 if item in from_zero else lowest
        item.settle_numbers({low + code: code for code in range(item.categories or highest - lowest + 1)})

    if choices.coded_from is None and not any(item.tally for item in items):
        _ask_about_meaning(items, totals, lowest, choices, coding)
    coding.notes.append(f"Coded from {lowest} to {highest}.")
    graded = [item.name for item in items if max(item.codes.values(), default=0) > 1]
    if not categories and 0 < len(graded) < len(items) / 2:
        coding.notes.append(
            f"Most items have two codes, but these have more, and are taken as graded: {listed(graded)}."
        )
    return f"{lowest} to {highest}"


def _binary_beside_ratings(tallies: dict[Answers, Counter[float]]) -> set[Answers]:
    """Among ratings from 1, items with just 0 and 1 keep their own coding."""
    binary = {
        i for i, t in tallies.items() if set(t) <= {0, 1} and t[0] > 0.05 * t.total() and i.categories < 3
    }
    rated = [tally for item, tally in tallies.items() if item not in binary]
    are_from_one = any(max(tally) > 2 for tally in rated) and not any(tally[0] for tally in rated)
    has_bank = any(item.categories for item in tallies)
    return binary if are_from_one and (has_bank or len(rated) > len(binary)) else set()


def _ask_about_meaning(
    items: list[Answers], totals: Counter[float], lowest: int, choices: Choices, coding: Coding
) -> None:
    """On a scale, those who give a higher code do better on the rest. Not so with options, or "no answer"."""
    top = int(max(totals))
    if top < 2 or len(items) < 3:
        return
    rows = slice(None, None, 1 + len(items[0].lines) // SAMPLE_ROWS)
    columns = [coded(item.column[rows], item.codes.items()) for item in items[: SAMPLE_CELLS // SAMPLE_ROWS]]
    values = np.column_stack(columns).astype(float) + lowest
    rest = centred(values).sum(axis=1, keepdims=True) - centred(values)

    def rise(code: int) -> tuple[float, float]:
        """How much better people do on the other items when they give the next code, and its SE."""
        has_both = (values == code).any(axis=0) & (values == code + 1).any(axis=0)
        first, second = (rest[(values == it) & has_both] for it in (code, code + 1))
        if not len(first) or not rest.any():
            return 0, np.inf
        return second.mean() - first.mean(), rest.std() * np.sqrt(1 / len(first) + 1 / len(second))

    def falls(end: int, inner: int) -> bool:
        """Does the step at an end go down, and clearly unlike the step next to it?"""
        (last, error), (usual, usual_error) = rise(end), rise(inner)
        return usual > 2 * usual_error and last < min(0, usual - 3.5 * error)

    is_scarce = totals[0] < min(0.03 * totals.total(), totals[1] / 5)
    is_top_amiss = falls(top - 1, top - 2)
    is_top_a_stray = is_top_amiss and totals[top] < totals.total() / len(totals) / 2
    is_open = choices.key_row is None and not (choices.key or items[0].categories or is_top_a_stray)
    if is_open and top <= MOST_OPTIONS and are_options(values):
        coding.ask(
            f"its codes {lowest} to {top} go together as the options of questions do, and not as scores.",
            *ways_to_a_key(items),
            Answer("They are ratings or scores", Choices(coded_from=lowest)),
        )
    elif totals[0] and lowest == 0 and (falls(0, 1) or np.divide(*rise(0)) < (1 if is_scarce else -4)):
        zeros = (
            "one zero may be a skipped item"
            if totals[0] == 1
            else f"{totals[0]:,} zeros may be skipped items"
        )
        coding.ask(
            f"its {zeros} in a file coded from 1, or it may be coded from 0 to {top}.",
            Answer("0 is no answer", Choices(missing=("0",), coded_from=1)),
            Answer("0 is the lowest category", Choices(coded_from=0)),
        )
    elif is_top_amiss:
        coding.ask(
            f"{top} may mean no answer: those who have it do worse on the rest than those with {top - 1}.",
            Answer(f"{top} is no answer", Choices(missing=(str(top),))),
            Answer(f"{top} is the highest category", Choices(coded_from=lowest)),
        )
