"""Exports that give a question two columns: the answer, and then its score or the right answer."""

import numpy as np

from ..sheets import to_number
from .cells import mark
from .families import Group, families, likely_items


def headed_by_worth(headings: list[str]) -> dict[int, float]:
    """Canvas heads each score with its highest mark. Unlike items' numbers, those do not just go up."""
    worths = {place: x for place, it in enumerate(headings) if np.isfinite(x := to_number(it))}
    follow_questions = all(place and headings[place - 1] and place - 1 not in worths for place in worths)
    is_counting = (np.diff(list(worths.values())) > 0).all() and all(headings[it].isdigit() for it in worths)
    return worths if follow_questions and len(worths) > 1 and not is_counting else {}


def keys_beside(profiles: Group) -> dict[int, str]:
    """Moodle repeats the right answer down the column after each answer. Scores, if any, are better still."""
    for family in families([p for p in profiles[1:] if len(p.tally) == 1]):
        keys = {profiles[p.place - 1]: next(iter(p.tally)) for p in family}
        given = [p for p, key in keys.items() if len(p.tally) > 1 and key.casefold() in p.words]
        are_maxima = all(mark(keys[p]) == np.nanmax(p.values) < np.inf for p in given)
        if 2 * len(given) > len(keys) and not are_maxima:
            scores = [
                p for p in likely_items(profiles) if not p.is_text and len(p.tally) > 1 and p not in keys
            ]
            return {} if len(scores) >= len(given) else {p.place: key for p, key in keys.items()}
    return {}
