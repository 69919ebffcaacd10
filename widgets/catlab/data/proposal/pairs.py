"""Exports that give a question two columns: the answer, and its score or the right answer."""

import re
from itertools import product

import numpy as np

from ..sheets import to_number
from .cells import Profile, mark
from .families import Group, families, likely_items


def headed_by_worth(headings: list[str]) -> dict[int, float]:
    """Canvas heads each score with its highest mark. Unlike items' numbers, those do not just go up."""
    worths = {place: x for place, it in enumerate(headings) if np.isfinite(x := to_number(it))}
    follow_questions = all(place and headings[place - 1] and place - 1 not in worths for place in worths)
    is_counting = (np.diff(list(worths.values())) > 0).all() and all(headings[it].isdigit() for it in worths)
    if not follow_questions or len(worths) < 2 or is_counting:
        return {}
    numbered = (place + 1 for place, it in enumerate(headings[:-1]) if re.match(r"\d+: ", it))
    return dict.fromkeys(numbered, np.nan) | worths


def keys_beside(profiles: Group) -> dict[int, str]:
    """Moodle repeats each right answer down a column numbered as its item is. Scores, if any, are better."""
    constant = families([p for p in profiles if len(p.tally) == 1])
    for right, answers in product(constant, families(profiles) if constant else ()):
        by_number = {_numbers(p): next(iter(p.tally)) for p in right}
        keys = {p: by_number[_numbers(p)] for p in answers if _numbers(p) in by_number}
        given = [p for p, key in keys.items() if len(p.tally) > 1 and key.casefold() in p.words]
        are_maxima = all(mark(keys[p]) == np.nanmax(p.values) < np.inf for p in given)
        if 2 * len(given) > len(keys) == len(by_number) == len(right) and not are_maxima:
            others = likely_items([p for p in profiles if p not in keys and len(p.tally) > 1])
            has_scores = sum(not p.is_text for p in others) >= len(given)
            return {} if has_scores else {p.place: keys.get(p, "") for p in answers}
    return {}


def _numbers(profile: Profile) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+", profile.heading))
