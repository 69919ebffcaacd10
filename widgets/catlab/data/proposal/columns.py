"""Which columns of a wide table are items, and why the others are not."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

import numpy as np

from ...engine.checks import listed
from ...engine.grid import Array
from ..layout import IN_DOUBT, Answer, Choices, Doubt, reference
from ..limits import MAX_CODE
from ..sheets import key, to_number
from . import words
from .cells import Profile, centred, correlations, item_rest, matrix

Group = list[Profile]
SUFFIX, PREFIX = r"\[.*\]$|(?<=\w)[_.:-] ?[^\W\d]+$", r"^[^\W\d_]+[_.:]|^.* \["
DERIVED, FACT = "worked out from the items", "not like the items"


@dataclass
class Columns:
    """`why_not` has the reason for each column that might have been taken for an item."""

    items: Group = field(default_factory=list)
    why_not: dict[int, str] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)


def likely_items(profiles: Group) -> Group:
    """The largest set of columns that belong together, by their headings or else by their codes."""
    open_to = [p for p in profiles if not _is_fact(p)]
    scored = _kin([p for p in open_to if p.is_coded and p.filled], _usual_codes)
    spelled = _kin([p for p in open_to if p.is_text and not _are_labels(p)], _usual_words)

    def size(group: Group) -> float:
        return sum(len(p.tally) > 1 for p in group) + len(group) / 100

    # Exports give each answer beside its score.
    if len(spelled) > 1 and size(scored) < 0.6 * size(spelled):
        return spelled
    return scored


def sort_columns(profiles: Group, headings: list[str], kept: Collection[int], dropped: Group) -> Columns:
    """`profiles` are the columns still open. Those in `kept` are items whatever they look like."""
    sorter = _Sorter(headings, set(kept), [p for p in dropped if p.is_coded], Columns(likely_items(profiles)))
    if sorter.found.items and not sorter.found.items[0].is_text:
        sorter.thin_out()
    if sorter.found.items:
        settled = sorter.settled()
        sorter.consider([p for p in profiles if p.place not in settled])
    items = {*(p.place for p in sorter.found.items), *kept}
    shapes = {_shape(p.heading) for p in sorter.found.items}
    # An item that nobody answered is named like the others or, where names are no guide, stands among them.
    items |= {
        p.place
        for p in profiles
        if not p.filled
        and _shape(p.heading) in shapes
        and (_shape(p.heading) or {p.place - 1, p.place + 1} <= items)
    }
    sorter.found.items = [p for p in profiles if p.place in items]
    return sorter.found


def families(profiles: Group) -> list[Group]:
    """Columns whose headings differ only by a number, or are otherwise of one pattern. Largest first."""
    groups: list[Group] = []
    left = profiles
    for likeness in (_shape, _stem, _skeleton, _affix(SUFFIX), _affix(PREFIX)):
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


def _shape(heading: str) -> str:
    shape = re.sub(r"\d+([.,]\d+)?", "#", heading.casefold())
    return shape if "#" in shape else "" if heading else "no heading"


def _stem(heading: str) -> str:
    return f"{found[1].casefold()}…" if (found := re.match(r"(\D*)\d", heading)) else ""


def _skeleton(heading: str) -> str:
    """Equal for A1 and B12."""
    return f"{len(found[1])} letters" if (found := re.fullmatch(r"([^\W\d]{1,6})\d+", heading)) else ""


def _affix(pattern: str) -> Callable[[str], str]:
    return lambda heading: found[0].casefold() if (found := re.search(pattern, heading)) else ""


def _is_fact(profile: Profile) -> bool:
    return bool(profile.heading and words.FACT.fullmatch(key(profile.heading)))


def _are_labels(profile: Profile) -> bool:
    are_letters = all(len(text) == 1 for text in profile.tally)
    return len(profile.words) > MAX_CODE + 1 or (profile.all_differ and not are_letters)


def _kin(profiles: Group, usual: Callable[[Group], Group]) -> Group:
    """The families, if they make up half of the columns with the usual answers. Otherwise those columns."""
    members, alike = [p for family in families(profiles) for p in family], usual(profiles)
    varying = [p for p in alike if len(p.tally) > 1]
    inside = {p.place for p in members}
    is_enough = members and len(members) >= sum(p.place not in inside for p in varying)
    return sorted(members, key=lambda p: p.place) if is_enough else alike


def _span(profiles: Group) -> tuple[float, float]:
    """The lowest and the highest code of the typical column."""
    used = [p.codes for p in profiles if len(p.codes) > 1] or [frozenset({0, 1})]
    lows, highs = sorted(map(min, used)), sorted(map(max, used))
    return lows[len(lows) // 3], highs[(2 * len(highs) - 1) // 3]


def _within(profile: Profile, span: tuple[float, float]) -> bool:
    """Has it the typical column's codes, bar a few strays, and more than two if that has many?"""
    scores = profile.scores[~np.isnan(profile.scores)]
    low, high = span
    is_narrow = high - low >= 3 and len(profile.codes) <= 2 and len(scores) >= 20
    return not len(scores) or bool(
        np.mean((scores >= low) & (scores <= high + (high > 2))) >= 0.8 and not is_narrow
    )


def _usual_codes(profiles: Group) -> Group:
    """With few people an item may miss the usual codes, so any that several columns have will do."""
    span, columns_with = _span(profiles), Counter(code for p in profiles for code in p.codes)
    shared = {code for code, count in columns_with.items() if count >= max(2, len(profiles) / 3)}
    return [
        p
        for p in profiles
        if _within(p, span) or (p.codes and p.codes <= shared and (p.filled < 20 or len(p.codes) > 2))
    ]


def _usual_words(profiles: Group) -> Group:
    columns_with = Counter(word for profile in profiles for word in profile.words)
    return [p for p in profiles if 2 * sum(columns_with[word] > 1 for word in p.words) > len(p.words)]


@dataclass
class _Sorter:
    headings: list[str]
    kept: set[int]
    dropped: Group  # a total may still count them
    found: Columns

    def settled(self) -> set[int]:
        return {*(p.place for p in self.found.items), *self.found.why_not, *self.kept}

    def leave(self, group: Iterable[Profile], why: str) -> None:
        self.found.why_not |= {p.place: why for p in group if p.place not in self.kept}
        self.found.items = [p for p in self.found.items if p.place not in self.found.why_not]

    def ask(self, group: Group, because: str) -> None:
        if not (group := [p for p in group if p.place not in self.kept]):
            return
        self.leave(group, IN_DOUBT)
        places = [p.place for p in group]
        is_run = len(places) > 3 and places == list(range(places[0], places[-1] + 1))
        names = (
            (f"#{places[0] + 1}:#{places[-1] + 1}",)
            if is_run
            else tuple(reference(p, self.headings) for p in places)
        )
        titles = listed([p.heading or f"#{p.place + 1}" for p in group])
        subject, no, yes = (
            ("columns", "Not items", "Items") if len(group) > 1 else ("column", "Not an item", "An item")
        )
        text = f"the {subject} {titles} may or may not belong to the test: {because}."
        self.found.doubts.append(
            Doubt(text, (Answer(no, Choices(drop=names)), Answer(yes, Choices(keep=names))))
        )

    def thin_out(self) -> None:
        """Take out of the likely items those that the rest give away."""
        items = self.found.items
        narrow = min(map(_span, [items, *families(items)]), key=lambda span: span[1])
        wider = [p for p in items if max(p.codes, default=0) > narrow[1]]
        wide_places = {p.place for p in wider}
        self.leave(_sums(wider, [p for p in items if p.place not in wide_places]), DERIVED)
        self.leave(_totals(self.found.items), DERIVED)
        self._compare_families()
        span = _span(self.found.items)
        if span[0] > 0 and span[1] > 2:
            from_zero = [p for p in self.found.items if np.mean(p.scores == 0) > 0.05 and max(p.codes) <= 1]
            self.ask(from_zero, f"the codes are 0 and 1, where the items’ are {span[0]:g} to {span[1]:g}")
        self._check_ends()

    def _compare_families(self) -> None:
        groups = families(self.found.items)
        if len(groups) < 2:
            return
        main = min(groups, key=lambda group: (-len(group), _span(group)[1]))
        for group in (group for group in groups if group is not main):
            low, high = _span(group)
            is_twin = len(group) == len(main) and (low, high) != _span(main)
            if is_twin and all(
                _follows(score.values, raw.values) for score, raw in zip(main, group, strict=True)
            ):
                self.leave(group, "answers before scoring")
            elif (
                _starts_apart(group, main) or _starts_apart(main, group) or (is_twin and _span(main)[1] == 1)
            ):
                self.ask(group, f"the codes are {low:g} to {high:g}, unlike those of {main[0].heading}")
            elif 2 * len(group) <= len(main) and all(_kinship(p, main) < 0 for p in group):
                self.ask(group, "the answers have nothing to do with the other items")

    def _check_ends(self) -> None:
        """Where headings are no guide, a fact about people can stand at either end of the items."""
        members = {p.place for family in families(self.found.items) for p in family}
        has_family = len(members) == len(self.found.items)
        for end in (0, -1):
            while len(items := self.found.items) > 3 and items[end].place not in self.kept:
                column, rest = items[end], [p for p in items if p is not items[end]]
                if not has_family and column.place not in members and _is_cut_of_total(column, rest, least=5):
                    self.leave([column], DERIVED)
                elif (not has_family or not _within(column, _span(rest))) and _kinship(column, rest) < 0:
                    self.ask([column], "its answers have nothing to do with the other items")
                else:
                    break
        if members and not has_family:
            self.ask(
                [p for p in self.found.items if p.place not in members], "the others are named as a series"
            )

    def consider(self, outsiders: Group) -> None:
        """Take in, leave out or ask about the columns that are not among the likely items."""
        items = self.found.items
        if items[0].is_text:
            return self._consider_beside_words(outsiders)
        shapes = {_shape(p.heading) for p in items} - {""}
        span, inside = _span(items), range(items[0].place, items[-1].place)
        codes = frozenset().union(*(p.codes for p in items))
        numeric = [p for p in outsiders if p.filled and not p.is_text]
        self.leave([p for p in numeric if _is_fact(p)], FACT)
        numeric = [p for p in numeric if p.place not in self.found.why_not]
        for terms in (items, sorted(items + self.dropped, key=lambda p: p.place))[: 1 + bool(self.dropped)]:
            cuts = [p for p in numeric[:100] if _is_cut_of_total(p, terms, 2 if shapes else 5)]
            self.leave([*_sums(numeric, terms), *cuts], DERIVED)
        for column in numeric:
            if column.place in self.found.why_not:
                continue
            if not column.is_coded:
                if _shape(column.heading) in shapes and not column.all_differ:
                    self.ask([column], "it is named like the items, but its numbers are unlike theirs")
                else:
                    self.leave([column], FACT)
            elif (
                column.place in inside
                and column.codes <= codes
                and (not shapes or _fills_a_gap(column, items))
            ):
                self.found.items = sorted([*self.found.items, column], key=lambda p: p.place)
            elif (column.all_differ and len(column.codes - codes) > 1) or (len(column.tally) < 2 and shapes):
                self.leave([column], FACT)
            elif because := _case_for(column, items, span, codes):
                self.ask([column], because)
            else:
                self.leave([column], FACT)
        for column in outsiders:
            if column.is_text and not _are_labels(column) and _shape(column.heading) in shapes:
                self.ask([column], "it is named like the items, but holds words")
        return None

    def _consider_beside_words(self, outsiders: Group) -> None:
        items = self.found.items
        shapes, inside = {_shape(p.heading) for p in items} - {""}, range(items[0].place, items[-1].place)
        for column in outsiders:
            if _shape(column.heading) in shapes and not (column.is_text and _are_labels(column)):
                self.ask([column], "it is named like the items, but its answers are unlike theirs")
            elif column.place in inside and column.is_text and column.words & items[0].words:
                self.ask([column], "it stands among the items, but is named unlike them")
        if not shapes:
            return
        usual = {p.place for p in _usual_words(items)}
        if len(usual) > 0.7 * len(items):
            self.leave([p for p in items if p.place not in usual], FACT)


def _starts_apart(first: Group, second: Group) -> bool:
    """Are 0s common in one family, and absent from the other though 1s are not rare?"""
    scores, others = matrix(first[:50]), matrix(second[:50])
    return bool(np.mean(scores == 0) > 0.1 and not (others == 0).any() and (others == 1).sum() > 8)


def _case_for(column: Profile, items: Group, span: tuple[float, float], codes: frozenset[float]) -> str:
    """Why a column outside the likely items may yet be one."""
    kinship, shares_codes = _kinship(column, items), column.codes <= codes
    if words.EXTRA_ITEM.search(key(column.heading)) or (shares_codes and _shape(column.heading)):
        return "it is named like a question, but not like the others"
    if kinship > 0:
        return "it is named or coded unlike the items, but goes with them as one of them would"
    if shares_codes and items[0].place < column.place < items[-1].place:
        return "it stands among the items, but is named unlike them"
    if not families(items) and kinship == 0 and min(column.codes, default=0) >= min(codes, default=0):
        low, high = min(column.codes, default=0), max(column.codes, default=0)
        return f"its codes are {low:g} to {high:g}, and most items’ are {span[0]:g} to {span[1]:g}"
    return ""


def _fills_a_gap(column: Profile, items: Group) -> bool:
    """As x does in q2, x, q4."""
    numbers = {p.place: re.findall(r"\d+", p.heading) for p in items if abs(p.place - column.place) == 1}
    before, after = numbers.get(column.place - 1), numbers.get(column.place + 1)
    return bool(before and after and int(after[0]) - int(before[0]) == 2)


def _kinship(column: Profile, items: Group) -> int:
    """1 if it clearly goes with the items as they do with each other, -1 if clearly not, and else 0."""
    scores = matrix(items[:300])
    count = int((~np.isnan(column.scores)).sum())
    if count < 10 or len(items) < 2:
        return 0
    own = abs(correlations(centred(column.scores[:, None]), centred(scores).sum(axis=1, keepdims=True))[0])
    theirs, error = abs(item_rest(scores)), count**-0.5
    if own > max(2.5 * error, np.median(theirs) / 2):
        return 1
    return -1 if own < 2.5 * error and own + error < np.quantile(theirs, 0.1) > 2.5 * error else 0


def _follows(result: Array, source: Array) -> bool:
    """Does each value of the source always come with one result?"""
    both = np.isfinite(result) & np.isfinite(source)
    return len(set(zip(source[both], result[both], strict=True))) == len(set(source[both]))


def _raw(items: Group) -> Array:
    return np.nan_to_num(np.column_stack([p.values for p in items]), posinf=0)


def _totals(items: Group) -> Group:
    """A total gives itself away by being half of its row's sum."""
    if len(items) < 4:
        return []
    values = _raw(items)
    is_total = np.isclose(2 * values, values.sum(axis=1, keepdims=True)).all(axis=0) & (
        values.max(axis=0) > 2
    )
    return [p for p, total in zip(items, is_total, strict=True) if total]


def _sums(columns: Group, items: Group) -> Group:
    """Those that are the sum of a run of items or, with people enough to tell, any weighted sum."""
    columns = [p for p in columns[:100] if len(p.tally) > 2]
    if not columns or len(items) < 2:
        return []
    values, targets = _raw(items), _raw(columns)
    # Rows are weighed at random, so that equal columns are found by comparing one number each.
    weights = np.random.default_rng(0).integers(1, 2**20, len(values))
    running = np.append(0, np.rint(100 * values).T @ weights).cumsum()
    found = np.array(
        [np.isin(running + total, running).any() for total in np.rint(100 * targets).T @ weights]
    )
    if len(values) > len(items) + 8 and len(items) <= 300:
        terms = np.column_stack([values, np.ones(len(values))])
        misses = targets - terms @ np.linalg.lstsq(terms, targets)[0]
        found |= misses.std(axis=0) < 0.02 * targets.std(axis=0)
    return [p for p, is_sum in zip(columns, found, strict=True) if is_sum]


def _is_cut_of_total(column: Profile, items: Group, least: int) -> bool:
    """A pass, a grade or a rank: it never falls as the total rises, or never rises."""
    filled = np.isfinite(column.values)
    own, totals = column.values[filled], _raw(items).sum(axis=1)[filled]
    if len(own) - max(column.tally.values(), default=0) < least or not _follows(own, totals):
        return False
    steps = np.diff(own[np.argsort(totals)])
    return bool((steps >= 0).all() or (steps <= 0).all())


def item_names(headings: list[str], places: list[int]) -> list[str]:
    """Canvas heads each score with its worth, and puts the question in the column before."""
    own = [headings[place] for place in places]
    if not any(own):
        return [str(number) for number in range(1, len(places) + 1)]
    are_worths = all(np.isfinite(to_number(name)) for name in own) and min(places) > 0
    before = [headings[place - 1] for place in places]
    return before if are_worths and all(to_number(name) == np.inf for name in before) else own
