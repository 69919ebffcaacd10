"""Options that people chose, scored by a key."""

import numpy as np

from ...engine.checks import InputError, listed
from ..layout import Answer, Choices
from .answers import Answers, Coding
from .cells import mark

NO_KEY = "-"  # in a typed key, for an item that is scored already


def give_key(items: list[Answers], key: tuple[str, ...]) -> None:
    """A typed key, which may be one text such as BDAC."""
    if len(key) == 1 and len(items) > 1:
        key = tuple(key[0].replace(",", " ").split() if set(key[0]) & {",", " "} else key[0])
    if key and len(key) != len(items):
        raise InputError(f"the key has {len(key):,} answers, but there are {len(items):,} items.")
    for item, answer in zip(items, key, strict=False):
        item.key = "" if answer == NO_KEY else answer


def score_by_key(items: list[Answers], choices: Choices, coding: Coding) -> None:
    """Any option but the key is wrong. A code that is no option is left to be asked about."""
    if not (keyed := [item for item in items if item.key]):
        return
    given = {_option(text) for item in keyed for text in item.tally}
    keys = {item: {_option(part) for part in (item.key, *item.key.split("|"))} for item in keyed}
    options = _run_around(set().union(*keys.values()) & given, given)
    are_words = 2 * sum(len(item.key) > 3 and mark(item.key) == np.inf for item in keyed) > len(keyed)
    are_free = are_words or len(given - options) > 5
    for item in items:
        own = {text: _option(text) for text in item.tally}
        if item in keys:
            item.settle({t: int(x in keys[item]) for t, x in own.items() if are_free or x in options})
            is_amiss = not (are_free or keys[item] & given or len(item.key) == 1)
        else:
            is_amiss = len(own) > 1 and set(own.values()) <= options and not choices.key and not choices.keep
        if is_amiss:
            fault = f"the key {item.key}, which is no option (write two as A|B)" if item.key else "no key"
            answers = [Answer(f"Leave out {item.name}", Choices(drop=(item.reference,)))]
            if not item.key and not item.is_text:
                answers.append(Answer("It is scored already", Choices(keep=(item.reference,))))
            coding.ask(f"item {item.name} has {fault}.", *answers, _key_example(keyed))
    coding.notes.append(f"Scored by the key: {listed([item.key for item in keyed], 12)}.")


def _key_example(items: list[Answers]) -> Answer:
    first = [it.key or it.column.texts[np.bincount(it.column.index).argmax()] or NO_KEY for it in items[:3]]
    return Answer("Give the key, an answer an item", Choices(key=(*first, "...")), is_example=True)


def ways_to_a_key(items: list[Answers]) -> list[Answer]:
    """It can be typed, or be the first row or the last."""
    ends = items[0].lines[[0, -1]].tolist() if items[0].lines is items[-1].lines else []
    return [_key_example(items), *(Answer(f"Row {row} is the key", Choices(key_row=row)) for row in ends)]


def _option(text: str) -> float | str:
    """Equal for 2 and 2.0, and for b and B."""
    return value if np.isfinite(value := mark(text.strip())) else text.strip().casefold()


def _run_around(keys: set[float | str], given: set[float | str]) -> set[float | str]:
    """The keys, and the numbers or letters that follow on from them. A 0 beside options from 1 is not one."""

    def beside(option: float | str) -> set[float | str]:
        if isinstance(option, str):
            return {chr(ord(option) + step) for step in (-1, 1)} if len(option) == 1 else set()
        return {x for x in (option - 1, option + 1) if x or given <= {0, 1}}

    options = set(keys)
    while more := set().union(*map(beside, options)) & given - options:
        options |= more
    # Two options need not be neighbours, as T and F are not.
    return options | given if len(given) == 2 else options
