"""How a response file is to be read, as plain data: what a user chooses, and what is proposed from there."""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from ..engine.checks import InputError, Question, listed

# A column's role. A wide file has a column an item; a long one has a column of items and one of responses.
ID, ITEM, IGNORED, ITEMS, RESPONSES = "id", "item", "ignored", "items", "responses"
KEY, CHOSEN, IN_DOUBT = "the key", "as chosen", "in doubt"  # some reasons to leave out a row or a column
BLANK = "blank"  # names the empty cell among codes


@dataclass(frozen=True)
class Choices:
    """What the user has settled. Anything left out is proposed. docs/formats.md explains each.

    Columns are named by heading, by a pattern with *, by number (#3) or by range (q1:q8). Rows are
    numbered as in the file.
    """

    sheet: str = ""
    header_row: int | None = None
    id: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    keep_rows: tuple[int, ...] = ()
    drop_rows: tuple[int, ...] = ()
    where: tuple[str, ...] = ()
    wide: bool = False
    item_column: str = ""
    response_column: str = ""
    missing: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    coded_from: int | None = None
    marks: bool = False
    key: tuple[str, ...] = ()
    key_row: int | None = None

    def __post_init__(self) -> None:
        """Take one value or any sequence for a tuple, numbers for codes, and None for no choice."""
        for field in fields(self):
            given = getattr(self, field.name)
            if given is None:
                given = field.default
            elif field.default == ():
                values = [given] if isinstance(given, str | int | float) else given
                given = tuple(map(int if field.name.endswith("rows") else str, values))
            else:
                given = int(given) if field.default is None else type(field.default)(given)  # type: ignore[misc]
            object.__setattr__(self, field.name, given)

    @property
    def made(self) -> dict[str, Any]:
        return {f.name: value for f in fields(self) if (value := getattr(self, f.name)) != f.default}

    def __or__(self, more: "Choices") -> "Choices":
        lists = {name: getattr(self, name) + new for name, new in more.made.items() if isinstance(new, tuple)}
        return replace(self, **(more.made | lists))

    def as_keywords(self) -> str:
        return ", ".join(
            f"{name}={list(v) if isinstance(v, tuple) else v!r}" for name, v in self.made.items()
        )

    def as_options(self) -> str:
        words = []
        for name, value in self.made.items():
            values = value if isinstance(value, tuple) else () if value is True else (value,)
            words += [f"--{name.replace('_', '-')}", *map(str, values)]
        return shlex.join(words)


class Answer(NamedTuple):
    """One way to settle a doubt. Its choices may be only an example of what to type."""

    text: str
    choices: Choices
    is_example: bool = False


class Doubt(NamedTuple):
    text: str
    answers: tuple[Answer, ...]
    line: int | None = None  # a row of the file that shows it

    def worded(self, spell: Callable[[Choices], str]) -> str:
        ways = (f"{a.text} ({'such as ' * a.is_example}{spell(a.choices)})." for a in self.answers)
        return " ".join([self.text, *ways])


class Unsettled(Question):
    """A file can be read in more than one way, and `doubt` has the choices that would settle it."""

    def __init__(self, name: str, doubt: Doubt) -> None:
        super().__init__(f"{name}: {doubt.worded(Choices.as_keywords)}")
        self.name, self.doubt = name, doubt


class Role(NamedTuple):
    heading: str
    role: str
    why: str = ""


class Item(NamedTuple):
    """`place` is its column in a wide file. `codes` has the category of each text that is not missing."""

    name: str
    place: int
    codes: tuple[tuple[str, int], ...] = ()
    content: str = ""
    in_bank: int | None = None


class Row(NamedTuple):
    """A row that is nobody's answers."""

    line: int
    label: str
    why: str


@dataclass(frozen=True)
class Layout:
    """All that is needed to read a file without a guess.

    Attributes:
        start: the row of the file where the table begins, which is its header if `has_header`.
        ids: the columns that make up a person's id. Others with the role of id are carried along.
        where: only rows with this text in this column are read.
        doubts: what must be settled before the layout can be relied on.
    """

    sheet: str
    start: int
    has_header: bool
    columns: tuple[Role, ...] = ()
    ids: tuple[int, ...] = ()
    items: tuple[Item, ...] = ()
    left_out: tuple[Row, ...] = ()
    where: tuple[tuple[int, str], ...] = ()
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    def places(self, role: str) -> list[int]:
        return [place for place, column in enumerate(self.columns) if column.role == role]

    @property
    def is_long(self) -> bool:
        return bool(self.places(ITEMS))


def named(patterns: Sequence[str], names: Sequence[str], kind: str = "column") -> list[int]:
    """The places of the names that the user means, in the order asked for."""
    folded = [name.casefold() for name in names]

    def find(pattern: str) -> list[int]:
        if pattern in folded:
            return [place for place, name in enumerate(folded) if name == pattern]
        if re.fullmatch(r"#\d{1,6}", pattern) and 0 < int(pattern[1:]) <= len(names):
            return [int(pattern[1:]) - 1]
        first, colon, last = pattern.partition(":")
        if colon and ":" not in last and (starts := find(first)) and (ends := find(last)):
            return list(range(starts[0], ends[-1] + 1))
        return [place for place, name in enumerate(folded) if fnmatchcase(name, pattern.replace("[", "[[]"))]

    places = []
    for pattern in patterns:
        if not (found := find(pattern.casefold())):
            known = listed([name for name in names if name] or [f"#1 to #{len(names)}"], 12)
            raise InputError(f"it has no {kind} {pattern}. It has {known}.")
        places += found
    return list(dict.fromkeys(places))


def reference(place: int, headings: Sequence[str]) -> str:
    """What `named` takes for just this column."""
    heading = headings[place]
    is_plain = heading and len(heading) < 40 and not heading.startswith("-")
    return heading if is_plain and named([heading], headings) == [place] else f"#{place + 1}"
