"""From the texts in the items' cells to categories counted from 0."""

from ...engine.checks import InputError
from ..layout import BLANK, Answer, Choices
from .answers import Answers, Coding, ask_about_strays, take_blanks
from .keys import score_by_key
from .labels import read_labels
from .marks import are_marks, read_marks
from .scales import read_scale


def settle_codes(items: list[Answers], choices: Choices) -> Coding:
    """Fill in each item's `codes`. Each way of coding takes the texts that it can place."""
    coding, legal, people = Coding(), "", len(items[0].lines)
    take_blanks(items, choices, coding)
    filled = sum(item.tally.total() for item in items)
    if not filled:
        raise InputError("it holds no responses.")
    score_by_key(items, choices, coding)
    unkeyed = [item for item in items if not item.key]
    labelled = read_labels(unkeyed, choices, coding)
    if coding.doubts:
        return coding
    if numeric := [item for item in unkeyed if item not in labelled and item.numbers]:
        if are_marks(numeric) or choices.marks:
            read_marks(numeric, coding)
        else:
            legal = read_scale(numeric, choices, coding)
    ask_about_strays(items, legal, coding)
    are_ticks = {code for item in items for code in item.codes.values()} == {1}
    if are_ticks and people >= 10 and filled < 0.95 * len(items) * people:
        wrong = Answer("Blanks are wrong answers", Choices(wrong=(BLANK,)))
        coding.ask("every response is a 1 or a blank, and a blank is missing.", wrong)
    return coding
