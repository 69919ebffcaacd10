"""The settings that say how a response file is read, to and from the reader's `Choices`."""

import csv
import json
import re
from dataclasses import replace
from typing import Any

from ...data import Choices
from ...engine.checks import InputError
from ...ui.settings import ADDRESS_ONLY, MORE, Changes, Choice, Entry, Settings, Switch, text

AUTO, MARKS, BY_KEY, IN_ORDER = "auto", "marks", "key", "order"
CODINGS = {
    AUTO: "As the file suggests",
    "0": "Numbers from 0",
    "1": "Numbers from 1",
    MARKS: "Marks",
    BY_KEY: "Options, with a key",
    IN_ORDER: "Labels, in an order",
}
TYPED = ("missing", "wrong", "codes", "key")
READING = ("coded_from", *TYPED, "layout", "first_column", "as_used")
LIST = r".{0,4000}"


class ResponseReading(Settings):
    coded_from: Any = Choice("Coding", CODINGS)
    key: Any = Entry("Key (left out of links)", LIST, "such as B, D, A", is_secret=True)
    codes: Any = Entry("Lowest to highest", LIST, "such as No, Maybe, Yes")
    missing: Any = Entry("Codes for no answer", LIST, "such as 9, -99", MORE)
    wrong: Any = Entry("Codes that count as wrong", LIST, "such as blank", MORE)
    layout: Any = text(r"(\{.{0,8000}\})?")  # the choices made in the table's menus, as JSON
    first_column: Any = text(r"\d{0,5}")
    as_used: Any = Switch("Show the responses as used", ADDRESS_ONLY)

    @property
    def choices(self) -> Choices:
        typed: dict[str, Any] = {name: _split(getattr(self, name)) for name in TYPED}
        if self.coded_from != AUTO:
            coding: dict[str, dict[str, Any]] = {
                "0": {"coded_from": 0},
                "1": {"coded_from": 1},
                MARKS: {"marks": True},
            }
            typed |= {"key": typed["key"] * (self.coded_from == BY_KEY)} | coding.get(self.coded_from, {})
            typed |= {"codes": typed["codes"] * (self.coded_from == IN_ORDER)}
        try:
            return Choices(**json.loads(self.layout or "{}") | typed)
        except (ValueError, TypeError, OverflowError, RecursionError):
            raise InputError("The address’s layout is not as Share wrote it.") from None

    def changes_for(self, choices: Choices) -> Changes:
        """What to set, so that `choices` gives these."""
        is_plain = choices.coded_from in (0, 1)
        coding = {BY_KEY: choices.key, IN_ORDER: choices.codes, MARKS: choices.marks}
        coding[str(choices.coded_from)] = is_plain
        unsaid = self.coded_from if self.coded_from in (BY_KEY, IN_ORDER) else AUTO
        rest = replace(choices, marks=False, coded_from=None if is_plain else choices.coded_from).made
        rest = {name: value for name, value in rest.items() if name not in TYPED}
        wanted = {
            "coded_from": next((name for name, is_used in coding.items() if is_used), unsaid),
            **{name: _join(getattr(choices, name)) for name in TYPED},
            "layout": json.dumps(rest, separators=(",", ":"), ensure_ascii=False) if rest else "",
        }
        return {name: value for name, value in wanted.items() if value != getattr(self, name)}

    @property
    def as_proposed(self) -> Changes:
        return {name: self.controls()[name].default for name in READING}


def _split(typed: str) -> tuple[str, ...]:
    """Between commas or semicolons, or between spaces where all are numbers or single letters."""
    if all(re.fullmatch(r"-?[\d.]+|\w", word) for word in typed.split()):
        return tuple(typed.split())
    cells = next(
        csv.reader([typed], delimiter=";" if ";" in typed.partition('"')[0] else ",", skipinitialspace=True)
    )
    return tuple(filter(None, map(str.strip, cells)))


def _join(values: tuple[str, ...]) -> str:
    return ", ".join('"' + it.replace('"', '""') + '"' if re.search(r'[,;"]', it) else it for it in values)
