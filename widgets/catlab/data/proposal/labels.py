"""Answers that are words, such as Yes and No, or Never to Always."""

import re
from collections import Counter

import numpy as np

from ...engine.checks import listed
from ..layout import Answer, Choices, Doubt
from ..limits import MAX_CODE
from ..sheets import Column
from .cells import SAMPLE_ROWS
from .words import YES_NO

NUMBERED = re.compile(r"\(?(\d+)\)? ?[-–=:.) ] ?\D.*|\D+\((\d+)\)|(\d+)")


def label_codes(tallies: list[Counter[str]], choices: Choices) -> dict[str, int]:
    """The category of each label in lower case, as chosen or as the labels themselves say."""
    if choices.codes:
        return {
            part.strip().casefold(): code
            for code, label in enumerate(choices.codes)
            for part in label.split("|")
        }
    counts: Counter[str] = Counter()
    for tally in tallies:
        for text, count in tally.items():
            counts[text.casefold()] += count
    numbers = {t: int(next(filter(None, found.groups()))) for t in counts if (found := NUMBERED.fullmatch(t))}
    numbers = {text: number for text, number in numbers.items() if number <= MAX_CODE}
    lowest = min(1, *numbers.values(), 1)
    for codes in ({t: YES_NO[t] for t in counts if t in YES_NO}, {t: n - lowest for t, n in numbers.items()}):
        if len(set(codes.values())) > 1 and sum(counts[text] for text in codes) >= 0.8 * counts.total():
            return dict(sorted(codes.items(), key=lambda pair: pair[1]))
    return {}


def order_doubt(columns: list[Column], tallies: list[Counter[str]], rows: list[int]) -> Doubt:
    """Ask for the order of the labels, or for a key, which may be one of these rows."""
    spelled = {text.casefold(): text for tally in tallies for text in tally}
    labels = sorted(spelled)
    example = tuple(tally.most_common(1)[0][0] for tally in tallies[:3])
    answers = [Answer("Give the key, an answer an item", Choices(key=(*example, "...")), is_example=True)]
    answers += [Answer(f"Row {row} is the key", Choices(key_row=row)) for row in rows]
    if len(labels) <= MAX_CODE + 1:
        are_letters = len(labels) > 2 and all(len(label) == 1 for label in labels)
        order = tuple(spelled[label] for label in (labels if are_letters else _ordered(columns, labels)))
        orders = [
            Answer(f"From lowest to highest: {', '.join(way)}", Choices(codes=way))
            for way in (order, order[::-1])
        ]
        answers = [*answers, *orders] if are_letters else [*orders, *answers]
    shown = listed([spelled[label] for label in labels], 7)
    return Doubt(f"its answers ({shown}) must be scored, by a key or by their order.", tuple(answers))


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
