"""A room as it stood at one moment: what the projector is given, and the little that a phone is."""

from dataclasses import dataclass
from typing import NamedTuple

from ...studies.trace import Standing
from . import rounds
from .ballots import Ballot


class Room(NamedTuple):
    """`turn` counts the changes that phones follow, and `revision` all changes."""

    code: str
    seed: int
    view: str
    question: str
    rule: str
    turn: int
    revision: int
    begun: frozenset[int]
    revealed: frozenset[str]


class Answer(NamedTuple):
    """One string that was shown. From `score` on, all are None until it is answered."""

    student: int
    round: int
    step: int
    item: int
    score: int
    theta: float
    se: float
    is_last: bool


class Vote(NamedTuple):
    student: int
    question: str
    answer: int


@dataclass(frozen=True, eq=False)
class Entrance:
    """For a browser that is in no room."""


@dataclass(frozen=True, eq=False)
class Class:
    """For the leader.

    Attributes:
        students: whether each, by number, is simulated.
        answers: in order of student, round and step.
        tally: of the question on offer.
        invitation: the link to join, its QR code, and any note about it.
    """

    room: Room
    students: dict[int, bool]
    answers: list[Answer]
    votes: list[Vote]
    ballots: dict[str, Ballot]
    tally: list[int]
    invitation: dict[str, str]
    is_ending: bool = False

    @property
    def simulated(self) -> list[int]:
        return [student for student, is_simulated in self.students.items() if is_simulated]


@dataclass(frozen=True, eq=False)
class Seat:
    """For one student. It holds nobody else's answers, and a tally only once that is revealed.

    Attributes:
        is_showing: whether this very request asked for the digits.
    """

    room: Room
    student: int
    answers: list[Answer]
    ballot: Ballot | None = None
    vote: int | None = None
    tally: list[int] | None = None
    is_rehearsal: bool = False
    is_showing: bool = False


class Test(NamedTuple):
    """One student's answers in one round, and any string that is waiting for its answer."""

    room: Room
    round: int
    student: int
    answers: list[Answer]
    waiting: Answer | None

    @classmethod
    def of(cls, room: Room, round_: int, student: int, shown: list[Answer]) -> "Test":
        own = [it for it in shown if it.round == round_ and it.student == student]
        waiting = own.pop() if own and own[-1].score is None else None
        return cls(room, round_, student, own, waiting)

    @property
    def is_over(self) -> bool:
        return bool(self.answers and self.answers[-1].is_last)

    def standing(self, *more: tuple[int, int]) -> Standing:
        """After its answers, and any more pairs of an item and a score."""
        given = [*((it.item, it.score) for it in self.answers), *more]
        items, scores = (tuple(pair[at] for pair in given) for at in (0, 1))
        return rounds.standing(self.round, self.room.rule, self.student, items, scores)

    def next_item(self) -> int:
        item = self.standing().next_item
        assert item is not None, "the test is over"
        return item

    def answered(self, item: int, score: int) -> Answer:
        after = self.standing((item, score))
        step = len(self.answers) + 1
        return Answer(
            self.student, self.round, step, item, score, after.theta, after.se, after.next_item is None
        )
