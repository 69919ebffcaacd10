"""One item's cells while their coding is settled, and the cells that are left over."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...engine.checks import listed
from ...engine.grid import Array
from ..layout import BLANK, Answer, Choices, Doubt
from ..limits import MAX_CODE
from ..sheets import Column, to_number
from .cells import mark


@dataclass(eq=False)
class Answers:
    """
    Attributes:
        lines: the row in the file of each cell.
        reference: how a choice names it.
        worth: its highest mark, if the file says.
        categories: how many the bank gives it.
        tally: how often each text occurs that is neither missing nor in `codes` yet.
    """

    name: str
    column: Column
    lines: Array
    reference: str
    key: str = ""
    worth: float = np.nan
    categories: int = 0
    tally: Counter[str] = field(default_factory=Counter)
    codes: dict[str, int] = field(default_factory=dict)

    def settle(self, codes: Mapping[str, int]) -> None:
        for text in [text for text in self.tally if text in codes]:
            self.codes[text] = codes[text]
            del self.tally[text]

    def settle_numbers(self, codes: Mapping[float, int]) -> None:
        self.settle({text: codes[mark(text)] for text in self.tally if mark(text) in codes})

    @property
    def numbers(self) -> Counter[float]:
        numbers: Counter[float] = Counter()
        for text, count in self.tally.items():
            if (value := mark(text)) != np.inf:
                numbers[value] += count
        return numbers

    @property
    def is_text(self) -> bool:
        return 2 * sum(n for text, n in self.tally.items() if mark(text) == np.inf) > self.tally.total()


@dataclass
class Coding:
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def ask(self, text: str, *answers: Answer, line: int | None = None) -> None:
        self.doubts.append(Doubt(text, answers, line))


def take_blanks(items: list[Answers], choices: Choices, coding: Coding) -> None:
    """Count each item's texts, and settle those that are missing or were chosen to be wrong."""
    is_missing, is_wrong = _among(choices.missing), _among(choices.wrong)
    blanks: Counter[str] = Counter()
    for item in items:
        counts = np.bincount(item.column.index)
        for code in counts.nonzero()[0].tolist():
            item.tally[item.column.texts[code]] += int(counts[code])
        item.settle(dict.fromkeys(filter(is_wrong, item.tally), 0))
        has_labels = sum(mark(text) == np.inf for text in item.tally) > 1  # as in None, Mild, Severe
        for text in list(item.tally):
            if is_missing(text) or (np.isnan(mark(text)) and not (has_labels and text.casefold() == "none")):
                blanks[text] += item.tally.pop(text)
    if counted := [f"{text} ({n:,} times)" if n > 1 else text for text, n in blanks.items() if text]:
        coding.notes.append(f"Taken as missing: {listed(counted)}.")
    if choices.wrong:
        coding.notes.append(f"Taken as wrong: {listed(choices.wrong)}.")


def _among(codes: Sequence[str]) -> Callable[[str], bool]:
    texts = {"" if code.casefold() == BLANK else code.casefold() for code in codes}
    numbers = {x for x in map(to_number, codes) if np.isfinite(x)}
    return lambda text: text.casefold() in texts or mark(text) in numbers


def ask_about_strays(items: list[Answers], legal: str, coding: Coding) -> None:
    """`legal` has the codes in words, if they are a run of whole numbers."""
    strays: Counter[str] = Counter()
    for item in items:
        strays.update(item.tally)
    for text, count in strays.most_common(1):
        having = [item for item in items if text in item.tally]
        lines = [int(it.lines[(it.column.texts == text)[it.column.index].argmax()]) for it in having]
        line, item, value = min(lines), having[int(np.argmin(lines))], mark(text)
        answers = [
            Answer("It means no answer", Choices(missing=(text,))),
            Answer("It is a wrong answer", Choices(wrong=(text,))),
        ]
        is_far_above = value >= 9 and max(item.codes.values(), default=0) < 2
        if legal and 0 < value < np.inf and not item.categories and not is_far_above:
            answers.append(Answer("The numbers are marks", Choices(marks=True)))
        if legal and value in range(-MAX_CODE, 1):
            least = int(min(x for x in map(mark, strays) if x in range(-MAX_CODE, 1)))
            answers.append(Answer(f"The codes begin at {least}", Choices(coded_from=least)))
        if count == lines.count(line) > 1:
            answers.append(Answer(f"Row {line} is not a person", Choices(drop_rows=(line,))))
        if len(item.tally) > 1 and len(having) == 1:
            answers.append(Answer(f"{item.name} is not an item", Choices(drop=(item.reference,))))
        where = f"in row {line}" + (f", where the codes are {legal}" if legal else "")
        often = f" It occurs {count:,} times." if count > 1 else ""
        coding.ask(f"item {item.name} has the stray code {text} {where}.{often}", *answers, line=line)
