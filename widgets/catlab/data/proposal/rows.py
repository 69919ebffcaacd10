"""The rows of a wide table that are nobody's: a key, the most marks, content areas, averages and the like."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ...engine.checks import InputError
from ...engine.grid import Array
from ..layout import CHOSEN, KEY, Answer, Choices, Doubt, Row
from ..sheets import key
from ..tables import Table
from . import words
from .cells import Profile, intercorrelations, item_rest, mark, matrix, sample
from .relations import is_sorted

EDGE = 10  # such rows come in a run at the head or the foot
WIDTH = 200  # items enough to judge a row by
MOST, CONTENT = "each item’s highest mark", "content areas"
MODE = "each item’s commonest answer"
# What every other label may have, and how much it counts against a row to lack it.
TRAITS = {r"\d": 2, "@": 2, ",": 1, " ": 1, r"^\S+$": 1}


@dataclass
class Rows:
    left_out: list[Row] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def cells(self, table: Table, why: str) -> list[str]:
        """Of the first row that was left out for this reason. They are blank if none was."""
        lines = [row.line for row in self.left_out if row.why == why]
        return table.row(int(np.searchsorted(table.lines, lines[0]))) if lines else [""] * len(table.columns)


def sort_rows(table: Table, places: list[int], choices: Choices) -> Rows:
    """`places` are the columns that are likely to be the items."""
    judge, rows = _Judge(sample(table), places), Rows()
    chosen = dict.fromkeys(choices.drop_rows, CHOSEN) | ({choices.key_row: KEY} if choices.key_row else {})
    for line, why in chosen.items():
        if line not in table.lines:
            raise InputError(f"row {line} is not in its table.")
        row = int(np.searchsorted(table.lines, line))
        rows.left_out.append(Row(line, judge.label(table.row(row)), why))
    for row, why, is_sure in judge.suspects():
        line, label = int(judge.table.lines[row]), judge.label(judge.table.row(row))
        if line in choices.keep_rows or (line in chosen and why != MOST) or line == choices.key_row:
            continue
        if why == KEY and (choices.key or choices.key_row is not None):
            why = "a key that is not used"
        if is_sure or line in chosen:
            rows.left_out = [*(old for old in rows.left_out if old.line != line), Row(line, label, why)]
        else:
            other = Choices(key_row=line) if why == KEY else Choices(drop_rows=(line,))
            answers = Answer(f"It is {why}", other), Answer("It is a person", Choices(keep_rows=(line,)))
            rows.doubts.append(
                Doubt(f"row {line} ({label or 'no label'}) may be {why}, not a person.", answers, line)
            )
    rows.left_out.sort()
    if len(keys := [row for row in rows.left_out if row.why == KEY]) > 1:
        text = f"it has {len(keys)} keys. If they are for different forms, read one form at a time."
        either = (Answer(f"Score by {row.label} (row {row.line})", Choices(key_row=row.line)) for row in keys)
        rows.doubts.append(Doubt(text, tuple(either)))
    return rows


class _Judge:
    """Weighs a row's label against the other labels, and its cells against the other rows."""

    def __init__(self, table: Table, places: list[int]) -> None:
        profiles = Profile.all_of(table)
        self.table, self.items = table, [profiles[place] for place in places]
        outside = [*profiles[: places[0]], *profiles[places[-1] + 1 :]]
        self.labels = [p for p in outside if p.is_text or (p.place < places[0] and p.all_differ)][:12]
        self.middle = slice(len(table) // 4, len(table) - len(table) // 3)
        self.values = np.column_stack([item.values for item in self.items])
        self.is_text = 2 * sum(item.is_text for item in self.items) > len(self.items)
        self.texts = np.column_stack([item.column.text for item in self.items[:WIDTH]])
        self.rows_with = Counter(text for cells in self.texts.tolist() for text in set(cells))
        self.usual = {label.place: label.column[self.middle].text.tolist()[:100] for label in self.labels}
        self.traits = {label.place: self._traits(label) for label in self.labels}

    def label(self, cells: list[str] | dict[int, str]) -> str:
        texts = [cells[label.place] for label in self.labels if cells[label.place]]
        return next((text for text in texts if mark(text) == np.inf), texts[0] if texts else "")

    def suspects(self) -> Iterator[tuple[int, str, bool]]:
        """Each row that may be nobody's, what it may be instead, and whether that is sure."""
        count = len(self.table)
        edges = [*range(min(EDGE, count)), *range(max(count - EDGE, EDGE), count)]
        oddness = {row: self._oddness(row) for row in edges}
        oddness |= {row: self._oddness(row) for row in self._named_as_summaries() if row not in oddness}
        people = np.delete(np.arange(count), [r for r, odd in oddness.items() if odd or self._is_foreign(r)])
        if len(people) < 2:
            people = np.arange(count)
        found = {}
        inner = ([row] for row in oddness if oddness[row] > 1 and self._says(row, words.SUMMARY_STEM))
        for run in (range(min(EDGE, count)), range(count - 1, max(count - EDGE, 0) - 1, -1), *inner):
            for row in run:
                if row not in found and (verdict := self._verdict(row, oddness[row], people)):
                    found[row] = verdict
                elif row not in found and not oddness[row]:
                    break
        return ((row, *found[row]) for row in sorted(found) if len(found) < count)

    def _verdict(self, row: int, oddness: int, people: Array) -> tuple[str, bool] | None:
        cells = [text for text in self.texts[row] if mark(text) == mark(text)]
        is_summary, is_foreign = self._says(row, words.SUMMARY), self._is_foreign(row)
        sounds_like_one = oddness > 1 and self._says(row, words.SUMMARY_STEM)
        if not cells:
            has_no_label = self.labels and np.isnan(mark(self.label(self.table.row(row))))
            return ("empty", True) if has_no_label or is_summary else None
        if self._says(row, words.KEY) and not is_foreign:
            return KEY, True
        if is_foreign and all(mark(text) == np.inf and "%" not in text for text in cells):
            areas = len(set(cells))
            if row < people[0] and len(cells) == len(self.texts[row]) and 1 < areas <= 0.6 * len(cells):
                return CONTENT, True
            return ("words about the items", True) if oddness or areas > max(2, len(cells) / 2) else None
        statistic = self._statistic(row, people)
        if is_foreign and len(set(cells)) > 1 and (oddness or statistic or self._stands_apart(row, people)):
            return statistic or "a summary", True
        if is_summary or sounds_like_one:
            return statistic or "a summary", bool(is_summary or statistic)
        may_be_key = statistic in ("", MODE) and len(set(cells)) > 1
        if may_be_key and (is_sure := self._is_key(row, oddness, people)) is not None:
            return KEY, is_sure
        if statistic and (oddness or (statistic != MODE and self._is_out_of_place(row, people, statistic))):
            return statistic, oddness > 1
        return None

    def _is_out_of_place(self, row: int, people: Array, statistic: str) -> bool:
        """Among labels with no pattern to break: does it break their order, or are few people like it?"""
        has_pattern = any(traits.keys() - {r"^\S+$"} for traits in self.traits.values())
        if has_pattern or not any(label.is_text for label in self.labels) or len(people) < 8:
            return False
        others = people[people != row]
        roll = np.char.lower(next(label for label in self.labels if label.is_text).column.text.astype(str))
        is_roll = is_sorted(roll[others[1:-1]])
        if is_roll and not is_sorted(roll[np.union1d(others[1:-1], [row])]):
            return True
        # A row of highest marks is common enough to ask about even where a few people have full marks too.
        allowed = 0.2 if statistic == MOST and not is_roll and " " not in roll[row] else 0
        twins = (self.values[others] == self.values[row]).all(axis=1).mean()
        is_ranked = is_sorted(np.nan_to_num(self.values[others], posinf=0).sum(axis=1))
        return not is_ranked and len(self.items) > 5 and twins <= allowed

    def _traits(self, label: Profile) -> dict[str, int]:
        """What all the usual labels of an identifying column have."""
        usual = self.usual[label.place]
        if len(usual) < 3 or len(set(usual)) <= 0.8 * len(usual):
            return {}
        return {trait: weight for trait, weight in TRAITS.items() if all(re.search(trait, u) for u in usual)}

    def _says(self, row: int, pattern: re.Pattern[str]) -> bool:
        look = pattern.search if pattern is words.SUMMARY_STEM else pattern.fullmatch
        labels = self._labels_of(row)
        return bool(look(key(self.label(labels)))) and not self._is_a_name(labels)

    def _labels_of(self, row: int) -> dict[int, str]:
        return {label.place: label.column[[row]].text[0] for label in self.labels}

    def _is_a_name(self, labels: dict[int, str]) -> bool:
        """Has it an id or an address like everyone's, or a second name? Then it may be called Key or Max."""
        filled = [label for label in self.labels if labels[label.place]]
        marks = (
            (it, trait) for it in filled for trait in self.traits[it.place] if trait in (r"\d", "@", ",")
        )
        has_all = len(filled) > 1 and all(self._is_usual(it, labels[it.place]) for it in self.labels)
        return has_all or any(re.search(trait, labels[it.place]) for it, trait in marks)

    def _is_usual(self, label: Profile, text: str) -> bool:
        is_spelled_alike = all(re.search(trait, text) for trait in self.traits[label.place])
        return bool(text) and is_spelled_alike and (mark(text) == np.inf) == label.is_text

    def _named_as_summaries(self) -> Iterator[int]:
        for label in self.labels[:3]:
            texts = [text for text in label.tally if words.SUMMARY_STEM.search(key(text))]
            if len(texts) <= 2 * EDGE:
                yield from np.flatnonzero(np.isin(label.column.text, texts))[: 5 * EDGE].tolist()

    def _oddness(self, row: int) -> int:
        """How unlike a person's its labels are: 1 raises a doubt, and 2 settles it."""
        labels, blanks, lacks = self._labels_of(row), 0, 0
        if self._is_a_name(labels):
            return 0
        for place, text in labels.items():
            blanks += not text and len(self.usual[place]) > 2 and all(self.usual[place])
            lacks = max(
                [lacks, *(n for it, n in self.traits[place].items() if text and not re.search(it, text))]
            )
        is_named = self._says(row, words.SUMMARY) or self._says(row, words.KEY)
        return 2 * is_named + self._says(row, words.SUMMARY_STEM) + lacks + blanks

    def _is_foreign(self, row: int) -> bool:
        """Are most of its cells such as hardly any other row has?"""
        cells = [text for text in self.texts[row] if mark(text) == mark(text)]
        few = 2 if len(self.table) > 12 else 1
        if self.is_text:
            cells_apart = (len(text) > 1 and self.rows_with[text] <= few for text in cells)
        else:
            usual = self.values[self.middle]
            highest = usual[np.isfinite(usual)].max(initial=1)
            cells_apart = (
                self.rows_with[text] <= few * 2 - 1 and (mark(text) > highest or mark(text) % 1 > 0)
                for text in cells
            )
        return 2 * sum(cells_apart) > len(cells)

    def _stands_apart(self, row: int, people: Array) -> bool:
        """Has it percentages, fractions or counts, where people have none?"""
        theirs, own = self.values[people], self.values[row]
        theirs, own = theirs[np.isfinite(theirs)], own[~np.isnan(own)]
        has_fractions = (own[np.isfinite(own)] % 1).any() and not (theirs % 1).any()
        return bool(has_fractions or np.median(np.nan_to_num(own, posinf=1e9)) > 2 * theirs.max(initial=1))

    def _statistic(self, row: int, people: Array) -> str:
        """What it is of each item, if anything."""
        if self.is_text:
            return ""
        own, theirs = self.values[row, :WIDTH], self.values[people[people != row], :WIDTH]
        theirs = np.where(np.isfinite(theirs), theirs, np.nan)
        judged = np.isfinite(own) & (theirs == theirs).any(axis=0)
        if judged.sum() < max(2, 0.8 * len(own)):
            return ""
        own, theirs = own[judged], theirs[:, judged]
        mean, total, median = np.nanmean(theirs, 0), np.nansum(theirs, 0), np.nanmedian(theirs, 0)
        counts = (theirs == own).sum(axis=0), *((theirs == code).sum(axis=0) for code in np.unique(own)[:22])
        fits = {
            "each item’s mean": (abs(own - mean) < 0.051) | (abs(own - 100 * mean) < 0.51),
            "each item’s sum": abs(own - total) < 0.01,
            "each item’s count": own == (theirs == theirs).sum(axis=0),
            MOST: own >= np.nanquantile(theirs, 0.8, axis=0, method="higher"),
            "each item’s lowest mark": own == np.nanmin(theirs, 0),
            "each item’s median": abs(own - median) <= 0.5 * (median % 1 > 0),
            MODE: counts[0] == np.max(counts, axis=0),
        }
        fits[MOST] &= ((theirs > own) & (theirs < 9)).sum(axis=0) == 0  # above that lie codes for "missing"
        return next((name for name, fit in fits.items() if fit.all()), "")

    def _is_key(self, row: int, oddness: int, people: Array) -> bool | None:
        """True if it surely is, and False if it may be: items agree more once they are scored by it."""
        people = people[people != row]
        if self.is_text:
            are_letters = all(len(text) <= 1 for text in self.texts[row])
            return oddness > 1 and are_letters if oddness and (are_letters or row == 0) else None
        if len(people) < 5 or len(self.items) < 3:
            return None
        scores = matrix(self.items[:WIDTH])
        keyed = np.where(scores == scores, scores == scores[row], np.nan)[people]
        gain = item_rest(keyed).mean() - item_rest(scores[people]).mean()
        are_booleans = self.texts[row][0].casefold() in ("true", "false")
        are_scored = np.nanmin(scores, initial=1) == 0 and not are_booleans
        if oddness > 1 and not are_scored:
            return bool(gain > 0.1) if gain > 0 or not self._statistic(row, people) else None
        if oddness:
            return False if gain > 0.05 else None
        # Items that are worded in reverse also seem not to agree, until signs are set aside.
        pairs = intercorrelations(keyed), intercorrelations(scores[people])
        stands_out = pairs[0].sum() > abs(pairs[1]).sum() and np.nanmean(keyed) > 0.45
        return False if row == 0 and len(self.items) > 5 and gain > 0.15 and stands_out else None
