"""What the leader can download. A student is a number, in order of joining."""

from collections.abc import Callable
from functools import partial

from ...data.writing import Columns
from . import rounds
from .room import Class


def downloads(now: Class) -> dict[str, Callable[[], Columns]]:
    """By title."""
    answers: dict[str, Callable[[], Columns]] = {
        "The answers": partial(_answers, now),
        "The assumed bank": _bank,
    }
    votes = {"The votes": partial(_votes, now)}
    return {**(answers if now.answers else {}), **(votes if now.votes else {})}


def _answers(now: Class) -> Columns:
    """The long layout, in the order in which each student answered."""
    return {
        "id": [_id(now, it.student) for it in now.answers],
        "item": [rounds.bank(it.round).names[it.item] for it in now.answers],
        "resp": [it.score for it in now.answers],
        "round": [it.round for it in now.answers],
        "step": [it.step for it in now.answers],
    }


def _bank() -> Columns:
    banks = [rounds.bank(1), rounds.bank(2)]
    return {
        "item": [name for bank in banks for name in bank.names],
        "a": [slope for bank in banks for slope in bank.a],
        "b": [difficulty for bank in banks for difficulty in bank.location],
    }


def _votes(now: Class) -> Columns:
    """Those on a question that has since been edited away are left out."""
    asked = [(vote, now.ballots.get(vote.question)) for vote in now.votes]
    cast = [(vote, ballot) for vote, ballot in asked if ballot and vote.answer < len(ballot.answers)]
    return {
        "id": [_id(now, vote.student) for vote, _ in cast],
        "question": [f"{ballot.topic}: {ballot.text}" for _, ballot in cast],
        "answer": [ballot.answers[vote.answer] for vote, ballot in cast],
        "right": [int(vote.answer == ballot.right) for vote, ballot in cast],
    }


def _id(now: Class, student: int) -> str:
    return f"{'simulated' if now.students.get(student) else 'student'}-{student}"
