"""Marks out of a maximum, as quizzes export them."""

import re
from collections import Counter

import numpy as np

from ...engine.grid import Array
from ..limits import MAX_CODE, too_many_categories
from ..sheets import to_number
from .answers import Answers, Coding
from .cells import DECIMAL, OUT_OF

# "Q. 1 /2.00", "Essay (5 points)" or "Essay (max 5)"
WORTH = re.compile(
    rf"/ ?({DECIMAL})\)?$|[(\[]({DECIMAL}) ?(?:p|mark)\w*\.?[)\]]$|[(\[]max\.? ?({DECIMAL})[^)\]]*[)\]]$",
    re.I,
)
ROUNDING = 0.006  # a third of a mark is written 0.33


def worth_in(heading: str) -> float:
    found = WORTH.search(heading)
    return to_number(next(filter(None, found.groups()))) if found else np.nan


def are_marks(items: list[Answers]) -> bool:
    """They are, if they are all or nothing, or have known maxima and are not plain codes on one scale."""
    for item in items:
        if worths := [to_number(found[2]) for text in item.tally if (found := OUT_OF.fullmatch(text))]:
            item.worth = max(worths)
    tallies = [item.numbers for item in items]
    if any(x % 1 and x <= item.worth for item, tally in zip(items, tallies, strict=True) for x in tally):
        return True
    if not any(0 in tally for tally in tallies):
        return False
    earned = [{x: count for x, count in tally.items() if x} for tally in tallies]
    if all(len(marks) <= 1 and min(marks, default=1) > 0 for marks in earned):
        counts = sum(map(Counter, earned), Counter())
        if any(x != 1 and count > 2 for x, count in counts.items()):
            return True
    is_one_scale = len({item.worth for item in items}) == 1 and any(1 in marks for marks in earned)
    return not is_one_scale and any(item.worth > 1 for item in items)


def read_marks(items: list[Answers], coding: Coding) -> None:
    for item in items:
        marks = np.array(sorted(x for x in item.numbers if x >= 0 and not x > item.worth + ROUNDING))
        codes = _categories(marks, item)
        if codes.max(initial=0) > MAX_CODE:
            raise too_many_categories(f"item {item.name} has", len(marks))
        legal = codes < (item.categories or np.inf)
        item.settle_numbers(dict(zip(marks[legal].tolist(), codes[legal].tolist(), strict=True)))
    is_binary = all(code <= 1 for item in items for code in item.codes.values())
    how = "full marks are 1, and no marks 0" if is_binary else "each step up from no marks is a category"
    coding.notes.append(f"Read as marks: {how}.")


def _categories(marks: Array, item: Answers) -> Array:
    """In equal steps up to full marks, as many as a bank has or as few as will do; or else by their order."""
    worth = item.worth if item.worth > 0 else marks.max(initial=0) or 1
    of_bank = [item.categories - 1] if item.categories and item.worth > 0 else []
    for steps in (*of_bank, *range(1, MAX_CODE + 1)):
        codes = np.rint(marks * steps / worth)
        if (abs(marks - codes * worth / steps) <= ROUNDING).all():
            return codes.astype(int)
    return np.searchsorted(np.union1d(marks, [0]), marks)
