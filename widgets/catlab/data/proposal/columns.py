"""Which columns of a wide table are items, and why the others are not."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import numpy as np

from ...engine.checks import listed
from ..layout import IN_DOUBT, Answer, Choices, Doubt, reference
from ..sheets import key
from . import words
from .cells import Profile, matrix
from .families import (
    Group,
    are_labels,
    families,
    is_fact,
    is_within,
    likely_items,
    shape_of,
    span_of,
    usual_words,
)
from .relations import LIKELY, SURE, follows, is_cut_of_total, kinship_of, sums_among, totals_among

DERIVED, FACT = "worked out from the items", "not like the items"


@dataclass
class Columns:
    """`why_not` has the reason for each column that might have been taken for an item."""

    items: Group = field(default_factory=list)
    why_not: dict[int, str] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)


def sort_columns(profiles: Group, headings: list[str], kept: Collection[int], dropped: Group) -> Columns:
    """`profiles` are the columns still open. Those in `kept` are items whatever they look like."""
    sorter = _Sorter(headings, set(kept), [p for p in dropped if p.is_coded], Columns(likely_items(profiles)))
    if sorter.found.items and not sorter.found.items[0].is_text:
        sorter.thin_out()
    if sorter.found.items:
        settled = sorter.settled()
        sorter.consider([p for p in profiles if p.place not in settled])
    items = {*(p.place for p in sorter.found.items), *kept}
    shapes = {shape_of(p.heading) for p in sorter.found.items}
    # An item that nobody answered is named like the others or, where names are no guide, stands among them.
    items |= {
        p.place
        for p in profiles
        if not p.filled
        and shape_of(p.heading) in shapes
        and (shape_of(p.heading) or {p.place - 1, p.place + 1} <= items)
    }
    sorter.found.items = [p for p in profiles if p.place in items]
    return sorter.found


def titles(group: Group) -> str:
    return listed([p.heading or f"#{p.place + 1}" for p in group])


def references(group: Group, headings: list[str]) -> tuple[str, ...]:
    """How a choice names just these columns."""
    first, last = group[0].place, group[-1].place
    if len(group) > 3 and last - first == len(group) - 1:
        return (f"#{first + 1}:#{last + 1}",)
    return tuple(reference(p.place, headings) for p in group)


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
        subject, no, yes = (
            ("columns", "Not items", "Items") if len(group) > 1 else ("column", "Not an item", "An item")
        )
        names = references(group, self.headings)
        text = f"the {subject} {titles(group)} may or may not belong to the test: {because}."
        self.found.doubts.append(
            Doubt(text, (Answer(no, Choices(drop=names)), Answer(yes, Choices(keep=names))))
        )

    def thin_out(self) -> None:
        """Take out of the likely items those that the rest give away."""
        items = self.found.items
        narrow = min(map(span_of, [items, *families(items)]), key=lambda span: span[1])
        wider = [p for p in items if max(p.codes, default=0) > narrow[1]]
        wide_places = {p.place for p in wider}
        self.leave(sums_among(wider, [p for p in items if p.place not in wide_places]), DERIVED)
        self.leave(totals_among(self.found.items), DERIVED)
        self._compare_families()
        span = span_of(self.found.items)
        if span[0] > 0 and span[1] > 2:
            from_zero = [p for p in self.found.items if np.mean(p.scores == 0) > 0.05 and max(p.codes) <= 1]
            self.ask(from_zero, f"the codes are 0 and 1, where the items’ are {span[0]:g} to {span[1]:g}")
        self._check_ends()

    def _compare_families(self) -> None:
        groups = families(self.found.items)
        if len(groups) < 2:
            return
        main = min(groups, key=lambda group: (-len(group), span_of(group)[1]))
        for group in (group for group in groups if group is not main):
            low, high = span_of(group)
            is_twin = len(group) == len(main) and (low, high) != span_of(main)
            if is_twin and all(
                follows(score.values, raw.values) for score, raw in zip(main, group, strict=True)
            ):
                self.leave(group, "answers before scoring")
            elif (
                _starts_apart(group, main)
                or _starts_apart(main, group)
                or (is_twin and span_of(main)[1] == 1)
            ):
                self.ask(group, f"the codes are {low:g} to {high:g}, unlike those of {main[0].heading}")
            elif 2 * len(group) <= len(main) and all(kinship_of(p, main) < -SURE / 2 for p in group):
                self.ask(group, "the answers have nothing to do with the other items")

    def _check_ends(self) -> None:
        """Where headings are no guide, a fact about people can stand at either end of the items."""
        members = {p.place for family in families(self.found.items) for p in family}
        has_family = len(members) == len(self.found.items)
        shapes = Counter(shape_of(p.heading) for p in self.found.items)
        for end in (0, -1):
            while len(items := self.found.items) > 3 and items[end].place not in self.kept:
                column, rest = items[end], [p for p in items if p is not items[end]]
                kinship, span = kinship_of(column, rest), span_of(rest)
                is_apart = not has_family or shapes[shape_of(column.heading)] < 3 <= max(shapes.values())
                is_usual = is_within(column, span)
                # Such as sex, coded 1 and 2. An item that few endorse also has two codes, but one is rare.
                is_split = len(column.tally) == 2 and min(column.tally.values()) > max(column.filled / 4, 5)
                if column.place not in members and is_cut_of_total(column, rest, least=5):
                    self.leave([column], DERIVED)
                elif (is_apart or not is_usual) and kinship < -LIKELY:
                    self.ask([column], "its answers have nothing to do with the other items")
                elif is_split and 0 < span[0] < span[1] - 1 and kinship < (LIKELY if is_usual else SURE):
                    self.ask([column], f"it has two codes, and the items have {span[0]:g} to {span[1]:g}")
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
            return self._consider_beside_words([p for p in outsiders if p.filled])
        shapes = {shape_of(p.heading) for p in items} - {""}
        span, inside = span_of(items), range(items[0].place, items[-1].place)
        codes = frozenset().union(*(p.codes for p in items))
        numeric = [p for p in outsiders if p.filled and not p.is_text]
        # A heading such as Weight names a fact, unless the column's answers say otherwise.
        self.leave(
            [p for p in numeric if is_fact(p) and not (p.codes <= codes and kinship_of(p, items) > SURE)],
            FACT,
        )
        numeric = [p for p in numeric if p.place not in self.found.why_not]
        for terms in (items, sorted(items + self.dropped, key=lambda p: p.place))[: 1 + bool(self.dropped)]:
            cuts = [p for p in numeric[:100] if is_cut_of_total(p, terms, 3 if shapes else 5)]
            self.leave([*sums_among(numeric, terms), *cuts], DERIVED)
        for column in numeric:
            if column.place in self.found.why_not:
                continue
            if not column.is_coded:
                if shape_of(column.heading) in shapes and not column.all_differ:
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
            if column.is_text and not are_labels(column) and shape_of(column.heading) in shapes:
                self.ask([column], "it is named like the items, but holds words")
        return None

    def _consider_beside_words(self, outsiders: Group) -> None:
        items = self.found.items
        shapes, inside = {shape_of(p.heading) for p in items} - {""}, range(items[0].place, items[-1].place)
        for column in outsiders:
            if shape_of(column.heading) in shapes and not (column.is_text and are_labels(column)):
                self.ask([column], "it is named like the items, but its answers are unlike theirs")
            elif column.place in inside and column.is_text and column.words & items[0].words:
                self.ask([column], "it stands among the items, but is named unlike them")
        if not shapes:
            return
        usual = {p.place for p in usual_words(items)}
        if len(usual) > 0.7 * len(items):
            self.leave([p for p in items if p.place not in usual], FACT)


def _starts_apart(first: Group, second: Group) -> bool:
    """Are 0s common in one family, and absent from the other though 1s are not rare?"""
    scores, others = matrix(first[:50]), matrix(second[:50])
    return bool(np.mean(scores == 0) > 0.1 and not (others == 0).any() and (others == 1).sum() > 8)


def _case_for(column: Profile, items: Group, span: tuple[float, float], codes: frozenset[float]) -> str:
    """Why a column outside the likely items may yet be one."""
    kinship, shares_codes = kinship_of(column, items), column.codes <= codes
    if words.EXTRA_ITEM.search(key(column.heading)) or (shares_codes and shape_of(column.heading)):
        return "it is named like a question, but not like the others"
    if kinship > SURE:
        return "it is named or coded unlike the items, but goes with them as one of them would"
    # Facts about people mostly come first, and one more question mostly comes last.
    is_later, lowest = column.place > items[0].place, min(column.codes, default=0) - min(codes, default=0)
    if shares_codes and is_later and column.place < items[-1].place:
        return "it stands among the items, but is named unlike them"
    if shares_codes and is_within(column, span) and (is_later or kinship > -SURE):
        return "it is coded like the items, but named unlike them"
    could_be_marks = is_later and lowest == 0 and len(column.codes) > 2
    if kinship > -SURE and (could_be_marks or (lowest >= 0 and not families(items))):
        low, high = min(column.codes, default=0), max(column.codes, default=0)
        return f"its codes are {low:g} to {high:g}, and most items’ are {span[0]:g} to {span[1]:g}"
    return ""


def _fills_a_gap(column: Profile, items: Group) -> bool:
    """As x does in q2, x, q4."""
    numbers = {p.place: re.findall(r"\d+", p.heading) for p in items if abs(p.place - column.place) == 1}
    before, after = numbers.get(column.place - 1), numbers.get(column.place + 1)
    return bool(before and after and int(after[0]) - int(before[0]) == 2)
