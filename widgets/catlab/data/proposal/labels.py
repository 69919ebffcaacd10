"""Answers that are words, such as Yes and No, or Never to Always."""

import re
from collections import Counter

import numpy as np

from ...engine.checks import listed
from ..layout import BLANK, Answer, Choices
from ..limits import MAX_CODE
from ..sheets import Column
from .answers import Answers, Coding
from .cells import SAMPLE_ROWS
from .keys import ways_to_a_key
from .words import YES_NO

NUMBERED = re.compile(r"\(?(\d+)\)? ?[-–=:.) ] ?\D.*|\D+\((\d+)\)|(\d+)")


def read_labels(items: list[Answers], choices: Choices, coding: Coding) -> set[Answers]:
    """Returns the items that were read as labels. An order that the user gives may be one of numbers too."""
    wordy = [item for item in items if item.is_text or choices.codes]
    counts: Counter[str] = Counter()
    spelled = {}
    for item in wordy:
        for text, count in item.tally.items():
            counts[text.casefold()] += count
            spelled[text.casefold()] = text
    chosen = {
        it.strip().casefold(): code for code, alike in enumerate(choices.codes) for it in alike.split("|")
    }
    codes = {label: code for label, code in chosen.items() if label in counts} or _evident_codes(counts)
    if not codes and len(wordy) > 0.2 * len(items) and (wordy := [item for item in wordy if item.is_text]):
        _ask_for_order(wordy, spelled, coding)
    labelled = {item for item in wordy if any(text.casefold() in codes for text in item.tally)}
    for item in labelled:
        item.settle({text: codes[text.casefold()] for text in item.tally if text.casefold() in codes})
    if codes:
        meanings = [
            f"{spelled[label]} is {code}" for label, code in sorted(codes.items(), key=lambda it: it[1])
        ]
        coding.notes.append(f"Coded so that {listed(meanings, 8)}.")
    return labelled


def _evident_codes(counts: Counter[str]) -> dict[str, int]:
    """Where nearly all the labels are a yes or a no, or have their number in them."""
    numbers = {
        it: int(next(filter(None, found.groups()))) for it in counts if (found := NUMBERED.fullmatch(it))
    }
    lowest = min([1, *numbers.values()])
    numbered = {label: number - lowest for label, number in numbers.items() if number <= MAX_CODE}
    for codes in ({label: YES_NO[label] for label in counts if label in YES_NO}, numbered):
        if len(set(codes.values())) > 1 and sum(counts[label] for label in codes) >= 0.8 * counts.total():
            return codes
    return {}


def _ask_for_order(items: list[Answers], spelled: dict[str, str], coding: Coding) -> None:
    """Or for a key."""
    labels = sorted(spelled)
    shown = listed([spelled[label] for label in labels], 7)
    if len(labels) == 1:
        ticks = Answer(
            f"{shown} is right, and a blank is wrong", Choices(codes=(BLANK, shown), wrong=(BLANK,))
        )
        return coding.ask(f"every response is {shown} or a blank, and a blank is missing.", ticks)
    answers = ways_to_a_key(items)
    if len(labels) <= MAX_CODE + 1:
        are_letters = len(labels) > 2 and all(len(label) == 1 for label in labels)
        order = [
            spelled[it] for it in (labels if are_letters else _ordered([i.column for i in items], labels))
        ]
        orders = [
            Answer(f"From lowest to highest: {', '.join(it)}", Choices(codes=tuple(it)))
            for it in (order, order[::-1])
        ]
        answers = [*answers, *orders] if are_letters else [*orders, *answers]
    return coding.ask(f"its answers ({shown}) must be scored, by a key or by their order.", *answers)


def _ordered(columns: list[Column], labels: list[str]) -> list[str]:
    """Neighbours on a scale are given by the same people, so correspondence analysis lines them up."""
    place = {label: number for number, label in enumerate(labels)}
    people = np.arange(min(len(columns[0].index), SAMPLE_ROWS))
    counts = np.zeros((len(people), len(labels) + 1))
    for column in columns:
        places = np.array([place.get(text.casefold(), -1) for text in column.texts])
        counts[people, places[column.index[people]]] += 1
    counts = counts[:, :-1] + 1e-9
    weights = np.sqrt(counts.sum(axis=0))
    axes = np.linalg.svd(counts / np.sqrt(counts.sum(axis=1, keepdims=True)) / weights, full_matrices=False)[
        2
    ]
    return [labels[number] for number in np.argsort(axes[min(1, len(axes) - 1)] / weights)]
