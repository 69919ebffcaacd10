"""Columns that belong together, by the pattern of their headings or by the answers that they share."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

import numpy as np

from ..limits import MAX_CODE
from ..sheets import key
from . import words
from .cells import Profile

Group = list[Profile]
SUFFIX, PREFIX = r"\[.*\]$|(?<=\w)[_.:-] ?[^\W\d]+$", r"^[^\W\d_]+[_.:]|^.* \["


def likely_items(profiles: Group) -> Group:
    """The largest set of columns that belong together, by their headings or else by their codes."""
    open_to = [p for p in profiles if not is_fact(p)]
    scored = _kin([p for p in open_to if p.is_coded and p.filled], _usual_codes)
    spelled = _kin([p for p in open_to if p.is_text and not are_labels(p)], usual_words)

    def size(group: Group) -> float:
        return sum(len(p.tally) > 1 for p in group) + len(group) / 100

    # Exports give each answer beside its score.
    has_scores = size(scored) >= min(0.6 * size(spelled), size(next(iter(families(spelled)), spelled)))
    if len(spelled) > 1 and not has_scores:
        return spelled
    constant = {p for family in families(scored) if all(len(p.tally) < 2 for p in family) for p in family}
    return [p for p in scored if p not in constant] or scored


def families(profiles: Group) -> list[Group]:
    """Columns whose headings differ only by a number, or are otherwise of one pattern. Largest first."""
    groups: list[Group] = []
    left = profiles
    for likeness in (shape_of, _stem, _skeleton, _affix(SUFFIX), _affix(PREFIX)):
        alike: dict[str, Group] = defaultdict(list)
        for profile in left:
            alike[likeness(profile.heading)].append(profile)
        known = {likeness(group[0].heading): group for group in reversed(groups)}
        left = alike.pop("", [])
        for name, group in alike.items():
            if name in known:
                known[name] += group
            elif len(group) >= 3:
                groups.append(group)
            else:
                left += group
    return sorted((sorted(g, key=lambda p: p.place) for g in groups), key=len, reverse=True)


def shape_of(heading: str) -> str:
    shape = re.sub(r"\d+([.,]\d+)?", "#", heading.casefold())
    return shape if "#" in shape else "" if heading else "no heading"


def _stem(heading: str) -> str:
    return f"{found[1].casefold()}…" if (found := re.match(r"(\D*)\d", heading)) else ""


def _skeleton(heading: str) -> str:
    """Equal for A1 and B12."""
    return f"{len(found[1])} letters" if (found := re.fullmatch(r"([^\W\d]{1,6})\d+", heading)) else ""


def _affix(pattern: str) -> Callable[[str], str]:
    return lambda heading: found[0].casefold() if (found := re.search(pattern, heading)) else ""


def is_fact(profile: Profile) -> bool:
    return bool(profile.heading and words.FACT.fullmatch(key(profile.heading)))


def are_labels(profile: Profile) -> bool:
    are_letters = all(len(text) == 1 for text in profile.tally)
    return len(profile.words) > MAX_CODE + 1 or (profile.all_differ and not are_letters)


def _kin(profiles: Group, usual: Callable[[Group], Group]) -> Group:
    """The families, if they make up half of the columns with the usual answers. Otherwise those columns."""
    members, alike = [p for family in families(profiles) for p in family], usual(profiles)
    varying = [p for p in alike if len(p.tally) > 1]
    inside = {p.place for p in members}
    is_enough = members and len(members) >= sum(p.place not in inside for p in varying)
    return sorted(members, key=lambda p: p.place) if is_enough else alike


def span_of(profiles: Group) -> tuple[float, float]:
    """The lowest and the highest code of the typical column."""
    used = [p.codes for p in profiles if len(p.codes) > 1] or [frozenset({0, 1})]
    lows, highs = sorted(map(min, used)), sorted(map(max, used))
    return lows[len(lows) // 3], highs[(2 * len(highs) - 1) // 3]


def is_within(profile: Profile, span: tuple[float, float]) -> bool:
    """Has it the typical column's codes, bar a few strays, and more than two if that has many?"""
    scores = profile.scores[~np.isnan(profile.scores)]
    low, high = span
    is_narrow = high - low >= 3 and len(profile.codes) <= 2 and len(scores) >= 20
    return not len(scores) or bool(
        np.mean((scores >= low) & (scores <= high + (high > 2))) >= 0.8 and not is_narrow
    )


def _usual_codes(profiles: Group) -> Group:
    """With few people an item may miss the usual codes, so any that several columns have will do."""
    span, columns_with = span_of(profiles), Counter(code for p in profiles for code in p.codes)
    shared = {code for code, count in columns_with.items() if count >= max(2, len(profiles) / 3)}
    return [
        p
        for p in profiles
        if is_within(p, span) or (p.codes and p.codes <= shared and (p.filled < 20 or len(p.codes) > 2))
    ]


def usual_words(profiles: Group) -> Group:
    columns_with = Counter(word for profile in profiles for word in profile.words)
    return [p for p in profiles if 2 * sum(columns_with[word] > 1 for word in p.words) > len(p.words)]
