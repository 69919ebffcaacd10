"""From the texts in the items' cells to categories counted from 0."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...engine.checks import InputError, listed
from ...engine.grid import Array
from ..applying import coded
from ..layout import BLANK, Answer, Choices, Doubt
from ..limits import MAX_CODE
from ..sheets import Column, to_number
from .cells import DECIMAL, OUT_OF, SAMPLE_CELLS, SAMPLE_ROWS, centred, mark
from .labels import label_codes, order_doubt

WORTH = re.compile(
    rf"/ ?({DECIMAL})\)?$|[(\[](?:max\.? ?|/)?({DECIMAL}) ?(?:p|mark)\w*\.?[)\]]$|\(max\.? ?({DECIMAL})\)$",
    re.I,
)

Codes = dict[str, int]


@dataclass
class Answers:
    """One item's cells, and what is known about it.

    Attributes:
        lines: the row in the file of each cell.
        worth: its highest mark, if the file says.
        reference: how a choice names its column, in a wide file.
        categories: how many the bank gives it.
        tally: how often each text occurs. Those that are settled move to `codes`, or go if they are missing.
    """

    name: str
    column: Column
    lines: Array
    key: str = ""
    worth: float = np.nan
    reference: str = ""
    categories: int = 0
    tally: Counter[str] = field(default_factory=Counter)
    codes: Codes = field(default_factory=dict)

    def settle(self, code_of: Callable[[str], float | None]) -> None:
        """`code_of` gives NaN for a text that is missing, and None for one that it cannot place."""
        for text in list(self.tally):
            if (code := code_of(text)) is not None:
                del self.tally[text]
                if code == code:
                    self.codes[text] = int(code)

    @property
    def numbers(self) -> Counter[float]:
        numbers: Counter[float] = Counter()
        for text, count in self.tally.items():
            if (value := mark(text)) != np.inf:
                numbers[value] += count
        return numbers

    @property
    def is_text(self) -> bool:
        return 2 * self.numbers.total() < self.tally.total()


@dataclass
class Coding:
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def worth_in(heading: str) -> float:
    """The highest mark, from a heading such as "Q. 1 /2.00" or "Essay (5 points)"."""
    found = WORTH.search(heading)
    return to_number(next(filter(None, found.groups()))) if found else np.nan


def settle_codes(items: list[Answers], choices: Choices) -> Coding:
    """Fill in each item's `codes`."""
    coding = Coding()
    _take_blanks(items, choices, coding)
    if not any(item.tally or item.codes for item in items):
        raise InputError("it holds no responses.")
    _by_key([item for item in items if item.key], coding)
    open_items = [item for item in items if not item.key]
    if labels := label_codes([item.tally for item in open_items if item.is_text or choices.codes], choices):
        used = {text.casefold(): text for item in open_items for text in item.tally}
        for item in open_items:
            if item.is_text or choices.codes:
                item.settle(lambda text: labels.get(text.casefold()))
        spelled = [f"{used[label]} is {code}" for label, code in labels.items() if label in used]
        coding.notes.append(f"Coded so that {listed(spelled, 8)}.")
    wordy = [item for item in open_items if item.is_text and not item.codes]
    if len(wordy) > 0.2 * len(items):
        is_wide = all(item.lines is items[0].lines for item in items[1:2])
        ends = items[0].lines[[0, -1]].tolist() if is_wide else []
        coding.doubts.append(order_doubt([i.column for i in wordy], [i.tally for i in wordy], ends))
        return coding
    numeric = [item for item in open_items if item.numbers and not (choices.codes and item.codes)]
    legal, ones = "", sum(item.tally.total() for item in items)
    if numeric and (choices.marks or _are_marks(numeric)):
        _as_marks(numeric, coding)
    elif numeric:
        legal = _as_codes(numeric, choices, coding)
    if len(items[0].lines) >= 10 and ones < 0.95 * len(items) * len(items[0].lines) and _are_ticks(items):
        answer = Answer("Blanks are wrong answers", Choices(wrong=(BLANK,)))
        coding.doubts.append(Doubt("every response is a 1 or a blank, and a blank is missing.", (answer,)))
    _ask_about_strays(items, legal, coding)
    return coding


def _are_ticks(items: list[Answers]) -> bool:
    return {code for item in items for code in item.codes.values()} == {1}


def _take_blanks(items: list[Answers], choices: Choices, coding: Coding) -> None:
    """Count each item's texts, and settle those that are missing or were chosen to be wrong."""

    def among(codes: Sequence[str]) -> Callable[[str], bool]:
        texts = {"" if code.casefold() == BLANK else code.casefold() for code in codes}
        numbers = {x for x in map(to_number, codes) if np.isfinite(x)}
        return lambda text: text.casefold() in texts or mark(text) in numbers

    is_missing, is_wrong = among(choices.missing), among(choices.wrong)
    blanks: Counter[str] = Counter()
    for item in items:
        counts = np.bincount(item.column.index)
        for code in counts.nonzero()[0].tolist():
            item.tally[item.column.texts[code]] += int(counts[code])
        has_words = item.is_text or sum(mark(text) == np.inf for text in item.tally) > 1
        for text in list(item.tally):
            is_blank = mark(text) != mark(text) and not (has_words and text.casefold() == "none")
            if is_wrong(text):
                item.codes[text] = 0
                del item.tally[text]
            elif is_blank or is_missing(text):
                blanks[text] += item.tally.pop(text)
    del blanks[""]
    if blanks:
        coding.notes.append(
            f"Taken as missing: {listed([f'{t} ({n:,} times)' if n > 1 else t for t, n in blanks.items()])}."
        )
    if choices.wrong:
        coding.notes.append(f"Taken as wrong: {listed(choices.wrong)}.")


def _by_key(items: list[Answers], coding: Coding) -> None:
    """Any option but the key is wrong. A code that is no option is left to be asked about."""
    if not items:
        return
    texts = {text.casefold() for item in items for text in (*item.tally, item.key)}

    def rank(text: str) -> float:
        return ord(text.casefold()[0]) if len(text) == 1 and mark(text) == np.inf else mark(text)

    keys = {rank(item.key) for item in items}
    options, ranks = set(keys), {rank(text) for text in texts}
    for step in (1, -1):
        for start in keys - {np.inf}:
            while (start := start + step) in ranks and start:
                options.add(start)
    are_free = np.inf in keys or len(ranks - options) > 5
    for item in items:
        right = {part.strip().casefold() for part in (item.key, *item.key.split("|"))}

        def score(text: str) -> int | None:
            is_right = text.casefold() in right or mark(text) == mark(item.key) != np.inf  # noqa: B023
            return (
                1
                if is_right
                else 0
                if are_free or rank(text) in options or text in ("0",) * (keys <= {0, 1})
                else None
            )

        item.settle(score)
    coding.notes.append(f"Scored by the key: {listed([item.key for item in items], 12)}.")


def _are_marks(items: list[Answers]) -> bool:
    """Marks are out of a known maximum, or are all or nothing. They are not codes if they skip or split."""
    for item in items:
        if worths := [to_number(found[2]) for text in item.tally if (found := OUT_OF.fullmatch(text))]:
            item.worth = max(worths)
    earned = [{value: n for value, n in item.numbers.items() if value} for item in items]
    if not any(0 in item.numbers for item in items):
        return any(value % 1 and value < item.worth for item in items for value in item.numbers)
    if all(len(marks) <= 1 and min(marks, default=1) > 0 for marks in earned):
        counts = sum((Counter(marks) for marks in earned), Counter())
        if any(value != 1 and count > 2 for value, count in counts.items()):
            return True
    is_one_scale = len({item.worth for item in items}) == 1 and any(1 in marks for marks in earned)
    return any(
        (item.worth > 1 and not is_one_scale) or any(v % 1 for v in item.numbers if v <= item.worth)
        for item in items
    )


def _as_marks(items: list[Answers], coding: Coding) -> None:
    for item in items:
        marks = np.array([x for x in item.numbers if x >= 0 and not x > item.worth + 0.005])
        worth = item.worth if item.worth > 0 else marks.max(initial=0) or 1
        tries = [item.categories - 1] if item.categories and item.worth > 0 else []
        # Marks are rounded to two places, so a third of 1 is 0.33.
        fits = (
            k
            for k in (*tries, *range(1, MAX_CODE + 1))
            if (abs(marks * k / worth - np.rint(marks * k / worth)) <= 0.006 * k / worth).all()
        )
        steps = next(fits, 0)
        if steps > 1 and set(marks) == {worth}:
            steps = 1
        ranked = (
            np.rint(marks * steps / worth)
            if steps
            else np.searchsorted(np.unique(np.append(marks, 0)), marks)
        )
        if ranked.max(initial=0) > MAX_CODE:
            raise _too_many(f"item {item.name} has", len(marks))
        codes = {
            x: k for x, k in zip(marks.tolist(), ranked.tolist(), strict=True) if not 0 < item.categories <= k
        }
        item.settle(lambda text: codes.get(mark(text)))  # noqa: B023
    is_binary = all(code <= 1 for item in items for code in item.codes.values())
    how = "full marks are 1, and no marks 0" if is_binary else "each step up from no marks is a category"
    coding.notes.append(f"Read as marks: {how}.")


def _too_many(subject: str, count: int) -> InputError:
    return InputError(f"{subject} {count} categories, and the limit is {MAX_CODE + 1}. Merge some of them.")


def _as_codes(items: list[Answers], choices: Choices, coding: Coding) -> str:
    """Whole numbers in a run, from 0 or from 1. Returns the legal ones in words."""
    tallies = [item.numbers for item in items]
    # Beside ratings from 1, an item that has just 0 and 1 keeps its own coding.
    is_binary = [
        set(t) <= {0, 1} and t[0] > 0.05 * t.total() and i.categories < 3
        for i, t in zip(items, tallies, strict=True)
    ]
    rated = [t for t, binary in zip(tallies, is_binary, strict=True) if not binary]
    is_mixed = any(max(t) > 2 for t in rated) and not any(t[0] for t in rated)
    is_mixed &= bool(items[0].categories) or 2 * len(rated) > len(items)
    own_zero = {id(item) for item, binary in zip(items, is_binary, strict=True) if binary and is_mixed}
    tallies = rated if is_mixed else tallies
    totals = sum(tallies, Counter())

    def is_rare(code: int) -> bool:
        """A slip of the keys, rather than a category that any item really has."""
        nowhere_common = not any(t[code] > max(0.01 * t.total(), 1) for t in tallies)
        return nowhere_common and totals[code] < 0.02 * totals.total()

    categories = max(item.categories for item in items)
    if choices.coded_from is not None:
        lowest = choices.coded_from
    elif categories:
        lowest = int(totals[categories] > totals[0])
        if categories > 2 and not (
            totals[0] or totals[categories] or own_zero or 0 in map(mark, choices.missing)
        ):
            answers = tuple(Answer(f"From {code}", Choices(coded_from=code)) for code in (0, 1))
            coding.doubts.append(
                Doubt(
                    f"it has neither a 0 nor a {categories}, so it could be coded from 0 or from 1.", answers
                )
            )
        lowest = lowest or int(0 in map(mark, choices.missing))
    else:
        lowest = int(is_rare(0) and totals[2] > totals[0])
    highest = lowest + 1
    while totals[highest + 1] or (
        highest < 4 and not any(totals[code] for code in range(lowest, highest + 1))
    ):
        highest += 1
    highest -= highest == lowest + 2 and is_rare(highest)
    if not categories and highest - lowest > MAX_CODE:
        raise _too_many(f"its codes run from {lowest} to {highest}, which makes", highest - lowest + 1)

    for item in items:
        low = 0 if id(item) in own_zero else lowest
        high = low + item.categories - 1 if categories else highest
        item.settle(lambda text: mark(text) - low if mark(text) in range(low, high + 1) else None)  # noqa: B023
    highest = lowest + categories - 1 if categories else highest
    if choices.coded_from is None and not any(item.tally for item in items):
        _ask_about_ends(items, totals, lowest, coding)
    coding.notes.append(f"Coded from {lowest} to {highest}.")
    graded = [item.name for item in items if max(item.codes.values(), default=0) > 1]
    if not categories and 0 < len(graded) < len(items) / 2:
        coding.notes.append(
            f"Most items have two codes, but these have more, and are taken as graded: {listed(graded)}."
        )
    return f", where the codes are {lowest} to {highest}"


def _ask_about_ends(items: list[Answers], totals: Counter[float], lowest: int, coding: Coding) -> None:
    """A code at either end of the scale may stand for no answer: then it is not the weakest who give it."""
    people = len(items[0].lines)
    top = int(max(totals))
    if top - lowest < 2 or len(items) < 3:
        return
    rows = slice(None, None, 1 + people // SAMPLE_ROWS)
    values = np.column_stack(
        [coded(i.column[rows], i.codes.items()) for i in items[: SAMPLE_CELLS // SAMPLE_ROWS]]
    )
    deviations = centred(values.astype(float))
    rest = deviations.sum(axis=1, keepdims=True) - deviations

    def rise(code: int, to: int) -> float:
        """In standard errors, how much better people do on the other items when they give the second code."""
        has_both = (values == code - lowest).any(axis=0) & (values == to - lowest).any(axis=0)
        first, second = (rest[:, has_both][values[:, has_both] == c - lowest] for c in (code, to))
        if not len(first) or not rest.any():
            return 0
        return float(
            (second.mean() - first.mean()) / (rest.std() * np.sqrt(1 / len(first) + 1 / len(second)))
        )

    is_scarce = totals[0] < min(0.03 * totals.total(), totals[1] / 5)
    if totals[0] and lowest == 0 and rise(0, 1) < (1 if is_scarce else -4):
        many = (
            "its one 0 may be a skipped item"
            if totals[0] == 1
            else f"its {totals[0]:,} 0s may be skipped items"
        )
        answers = (
            Answer("0 is no answer", Choices(missing=("0",), coded_from=1)),
            Answer("0 is the lowest category", Choices(coded_from=0)),
        )
        coding.doubts.append(
            Doubt(f"{many}, in a file coded from 1, or it may be coded from 0 to {top}.", answers)
        )
    elif rise(top - 1, top) < -4 and rise(top - 2, top - 1) > 2:
        answers = (
            Answer(f"{top} is no answer", Choices(missing=(str(top),))),
            Answer(f"{top} is the highest category", Choices(coded_from=lowest)),
        )
        text = f"{top} may mean no answer: those who have it do worse on the rest than those with {top - 1}."
        coding.doubts.append(Doubt(text, answers))


def _ask_about_strays(items: list[Answers], legal: str, coding: Coding) -> None:
    strays = sum((item.tally for item in items if item.tally), Counter())
    for text, count in strays.most_common(3):
        having = [item for item in items if text in item.tally]
        line, name = min(
            (int(i.lines[(i.column.texts == text)[i.column.index].argmax()]), k) for k, i in enumerate(having)
        )
        often = f" It occurs {count:,} times." if count > 1 else ""
        answers = [
            Answer("It means no answer", Choices(missing=(text,))),
            Answer("It is a wrong answer", Choices(wrong=(text,))),
        ]
        item, value = having[name], mark(text)
        is_far = value >= 9 and max(item.codes.values(), default=0) < 2  # from 0 and 1
        if legal and 0 < value < np.inf and not item.categories and not is_far:
            answers.append(Answer("The numbers are marks", Choices(marks=True)))
        if legal and (value == 0 or (-MAX_CODE < value < 0 and not value % 1)):
            least = min(x for x in map(mark, strays) if -MAX_CODE < x <= 0)
            answers.append(Answer(f"The codes begin at {least:g}", Choices(coded_from=int(least))))
        if len(having) == count > 1 and all(text in i.column[i.lines == line].text for i in having):
            answers.append(Answer(f"Row {line} is not a person", Choices(drop_rows=(line,))))
        if len(having) == 1 and len(item.tally) > 1:
            answers.append(
                Answer(f"{item.name} is not an item", Choices(drop=(item.reference or item.name,)))
            )
        coding.doubts.append(
            Doubt(
                f"item {item.name} has the stray code {text} in row {line}{legal}.{often}",
                tuple(answers),
                line,
            )
        )
