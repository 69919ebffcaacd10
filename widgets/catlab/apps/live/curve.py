"""The assumed curve against the class's answers.

An adaptive test gives long strings to those who can manage them, so the share right at each length does not
follow the curve even if the curve is true. It is compared with what the curve expects of those very students.
"""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ...engine.grid import STANDARD, Array, relative
from ...studies.digit_span import theta_of
from ...ui.pictures import BACKGROUND, DESIGN, TRUTH, Dots, Line, Mark, Picture, Tip
from ...ui.scene import Figure, Scene
from ...ui.words import count, percent, strong
from ..exposure.pictures import SHARES
from . import rounds
from .pictures import DIGITS, LENGTHS
from .room import Answer

ENOUGH = 10  # students, below which nothing is concluded
LEAST_VARIANCE = 2.5  # of a count, for it to be roughly normal
Z = 2.84  # so that chance takes any of ten lengths, or their total, out of range in at most 1 class in 20


@dataclass(frozen=True)
class Length:
    digits: int
    students: int
    answers: int
    share: float
    expected: float
    sd: float

    @property
    def can_be_judged(self) -> bool:
        return self.students >= ENOUGH and (self.sd * self.answers) ** 2 >= LEAST_VARIANCE

    @property
    def z(self) -> float:
        return abs(self.share - self.expected) / self.sd

    @property
    def tip(self) -> Tip:
        right = f"{round(self.share * self.answers)} of {count(self.answers, 'answer')} right"
        return Tip(f"{self.digits} digits", f"{right}, where {percent(self.expected)} is expected.")


def chances(answers: list[Answer]) -> Array:
    """The chance of each being right, given only that student's earlier answers. Both banks are alike."""
    nodes, found = STANDARD.nodes, []
    curves = rounds.bank(1).probabilities(nodes)  # node, item, score
    for _, group in groupby(answers, lambda it: it.student):
        items, scores = np.array([(it.item, it.score) for it in group]).T
        logs = np.log(curves[:, items, scores].T)
        before = relative(STANDARD.log_density(nodes) + logs.cumsum(axis=0) - logs)
        found.append((before * curves[:, items, 1].T).sum(axis=1) / before.sum(axis=1))
    return np.concatenate(found)


def by_length(answers: list[Answer]) -> tuple[list[Length], Length]:
    """Each length that was asked, and all of them together."""
    students, items, scores = np.array([(it.student, it.item, it.score) for it in answers]).T
    chance, lengths = chances(answers), LENGTHS[items]

    def compared(digits: int, at: Array) -> Length:
        sd = np.sqrt(chance[at] @ (1 - chance[at])) / at.sum()
        return Length(digits, len(set(students[at])), int(at.sum()), scores[at].mean(), chance[at].mean(), sd)

    return [compared(int(it), lengths == it) for it in np.unique(lengths)], compared(0, lengths > 0)


def curve_scene(answers: list[Answer]) -> Scene:
    if not answers:
        return Scene("After a round, this compares the class’s answers with the curve that the test assumed.")
    lengths, overall = by_length(answers)
    return Scene(
        _verdict(lengths, overall),
        [_picture(lengths)],
        figures=[
            Figure("Right", f"{sum(it.score for it in answers):,} of {len(answers):,}", DESIGN),
            Figure("Expected", f"{overall.expected * len(answers):,.0f}", TRUTH),
        ],
        notes=["What is expected of an answer comes from the curve and that student’s earlier answers."],
    )


def _verdict(lengths: list[Length], overall: Length) -> str:
    if not overall.can_be_judged:
        students = count(overall.students, "student")
        return f"With {students} there are {strong('too few answers')} to judge the curve."
    worst = max((it for it in (*lengths, overall) if it.can_be_judged), key=lambda it: it.z)
    if worst.z <= Z:
        return (
            "Adapting sends long strings to strong students, which flattens the dots: allowing for that, "
            f"the class is {strong('within chance')} of the curve."
        )
    where = "In all" if worst is overall else f"At {worst.digits} digits"
    return (
        f"{where}, {strong(percent(worst.share))} of answers were right where the curve expects "
        f"{strong(percent(worst.expected))}: more of a gap than chance explains."
    )


def _picture(lengths: list[Length]) -> Picture:
    grid = np.linspace(DIGITS.low, DIGITS.high, 52)
    seven = int(np.argmax(LENGTHS == 7))
    # A longer string is to the average person what a 7-digit one is to someone weaker.
    average = rounds.bank(1).probabilities(-theta_of(grid))[:, seven, 1]
    judged = [it for it in lengths if it.can_be_judged]
    marks: list[Mark] = [Line(grid, 100 * average, BACKGROUND, "Assumed: an average person", "dashed")]
    if judged:
        ranges = np.array([(it.expected - Z * it.sd, it.expected + Z * it.sd, np.nan) for it in judged])
        across = np.repeat([it.digits for it in judged], 3)
        marks += [
            Line(across, 100 * ranges.clip(0, 1).ravel(), TRUTH, width=1.5),
            Dots(
                across[::3],
                [100 * it.expected for it in judged],
                TRUTH,
                "Expected of those who got it, ± chance",
                8,
                "square",
            ),
        ]
    few = [it for it in lengths if not it.can_be_judged]
    for group, label, alpha in ((judged, "The class", 1), (few, "Too few", 0)):
        if group:
            x, y = [it.digits for it in group], [100 * it.share for it in group]
            marks.append(
                Dots(
                    x,
                    y,
                    DESIGN,
                    label,
                    14 if alpha else 9,
                    alpha=alpha,
                    tip=[it.tip for it in group].__getitem__,
                )
            )
    alt = " ".join(f"{it.tip.title}: {it.tip.text}" for it in lengths)
    return Picture("Answers that were right (%)", DIGITS, SHARES, marks, alt)
