"""A user's file as a grid of text, whatever program saved it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np

from ..engine.checks import InputError, listed
from ..engine.grid import Array
from .limits import check_bytes, check_cells
from .workbooks import XLS, XLSX, worksheets
from .writing import unguarded

Source = str | PathLike[str] | bytes

TOP = 60  # a header is looked for in this many rows
SEPARATORS = ["\t", ";", "|", ",", " "]
BLANKS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "#null!", "none", ".", "-", "–", "—"})
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")


@dataclass(frozen=True, eq=False)
class Column:
    """Cells as indices into their distinct texts: a column of responses has few, so each is parsed once."""

    texts: Array
    index: Array

    def __getitem__(self, rows: slice | Array | list[Any]) -> "Column":
        return Column(self.texts, self.index[rows])

    @property
    def text(self) -> Array:
        return self.texts[self.index]

    @property
    def filled(self) -> Array:
        filled = np.ones(len(self.index), bool)
        for blank in np.flatnonzero(self.texts == "").tolist():
            filled &= self.index != blank
        return filled

    @property
    def numbers(self) -> Array:
        """NaN where blank, and infinite where the text is not a number."""
        return np.array([to_number(text) for text in self.texts])[self.index]


@dataclass(frozen=True, eq=False)
class Sheet:
    """A file's cells without its empty rows and columns. `lines` has each row's number in the file."""

    columns: list[Column]
    lines: Array
    spaced: bool
    short_lines: frozenset[int]  # those near the top that have fewer cells than the widest
    bare_lines: Array  # empty ones that have no separator either, and so are nobody's row
    notes: tuple[str, ...] = ()
    name: str = ""
    hidden: bool = False

    def row(self, row: int) -> list[str]:
        return [column.texts[column.index[row]] for column in self.columns]

    @cached_property
    def top(self) -> list[list[str]]:
        return [self.row(row) for row in range(min(TOP, len(self.lines)))]

    def table(self, start: int, header: bool) -> tuple[list[str], list[Column], Array]:
        """The headings, columns and line numbers of the table that begins at this row."""
        headings = self.row(start) if header else [""] * len(self.columns)
        rows = np.arange(start + header, len(self.lines), dtype=np.int32)
        if header:  # files joined end to end repeat their header
            first, *named = (it.index for it, name in zip(self.columns, headings, strict=True) if name)
            again = start + 1 + np.flatnonzero(first[start + 1 :] == first[start])
            for index in named[:20]:
                again = again[index[again] == index[start]]
            rows = np.setdiff1d(rows, again) if len(again) else rows
        while len(rows) and _is_remark(self.row(int(rows[-1]))):
            rows = rows[:-1]
        if not len(rows):
            raise InputError("there is a header, but no rows under it.")
        pairs = [(name, column[_as_slice(rows)]) for name, column in zip(headings, self.columns, strict=True)]
        pairs = [(name, column) for name, column in pairs if name or column.filled.any()]
        headings, columns = [name for name, _ in pairs], [column for _, column in pairs]
        if self.spaced and not columns[-1].filled.all():
            line = self.lines[rows[columns[-1].filled.argmin()]]
            raise InputError(f"row {line} is shorter than the longest. Between spaces, write a blank as NA.")
        if header and not headings[-1]:
            last, is_short = columns[-1], int(self.lines[start]) in self.short_lines
            if is_short and all(headings[:-1]) and last.filled.all() and all_differ(columns[0]):
                headings = ["", *headings[:-1]]  # R's write.table leaves out the heading of its row names
            elif is_short or (not last.filled.all() and np.isfinite(last.numbers).any()):
                line = self.lines[rows[last.filled.argmax()]]
                raise InputError(f"row {line} has more cells than the header. Is there a stray separator?")
        return headings, columns, self.lines[_as_slice(rows)]


@lru_cache(4096)
def to_number(text: str) -> float:
    plain = normalize("NFKC", text).lower().replace(",", ".").replace("−", "-")
    if NUMBER.fullmatch(plain):
        return float(plain)
    return np.nan if plain in BLANKS else {"true": 1.0, "false": 0.0}.get(plain, np.inf)


def key(heading: str) -> str:
    """A heading without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def all_differ(column: Column) -> bool:
    return len(np.unique(column.index)) == len(column.index)


@contextmanager
def naming(source: Source, name: str | None = None) -> Iterator[str]:
    """Put the file's name before any complaint about it."""
    name = name or ("The file" if isinstance(source, bytes) else Path(source).name)
    try:
        yield name
    except InputError as error:
        error.args = (f"{name}: {error}",)
        raise
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}.") from None


def read_sheet(source: Source, name: str | None = None) -> Sheet:
    """The sheet of this name, or else the largest that is not hidden."""
    sheets = read_sheets(source)
    if name:
        return sheet_named(sheets, name)
    largest = max(sheets, key=lambda sheet: (not sheet.hidden, len(sheet.lines) * len(sheet.columns)))
    note = f"Of the {len(sheets)} sheets, the largest that is not hidden was read: {largest.name}."
    return replace(largest, notes=(note,)) if len(sheets) > 1 else largest


def sheet_named(sheets: Sequence[Sheet], name: str) -> Sheet:
    for sheet in sheets:
        if sheet.name.casefold() == name.casefold():
            return sheet
    there = (
        f"Its tables are in {listed([s.name for s in sheets])}" if sheets[0].name else "It is not a workbook"
    )
    raise InputError(f"it has no sheet {name}. {there}.")


def read_sheets(source: Source) -> tuple[Sheet, ...]:
    """A text file's one table, or every sheet of a workbook that holds one."""
    check_bytes(len(source) if isinstance(source, bytes) else Path(source).stat().st_size)
    content = source if isinstance(source, bytes) else Path(source).read_bytes()
    if not content.startswith((XLSX, XLS)):
        return (_sheet(_plain_text(content)),)
    sheets, refusals = [], []
    for name, hidden, rows in worksheets(content):
        text = io.StringIO()
        csv.writer(text, delimiter="\t").writerows(rows)
        try:
            sheets.append(replace(_sheet(text.getvalue()), name=name, hidden=hidden))
        except InputError as refusal:
            refusals.append(refusal)
    if not sheets:
        raise refusals[0] if refusals else InputError("it is empty.")
    return tuple(sheets)


def _sheet(text: str) -> Sheet:
    import pandas as pd

    separator, widths = _shape(text)
    width = max(widths)
    check_cells(max((text.count(end) for end in "\n\r" if end in text), default=1), width)
    # pandas makes numbers of a column that has nothing else, and would lose the zeros of an id like 007.
    row_of_words = separator.join("x" * width)
    try:
        frame = pd.read_csv(
            io.BytesIO(f"{row_of_words}\n{text}".encode()),
            sep=r"\s+" if separator == " " else separator,
            names=range(width),
            index_col=False,
            dtype="category",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=width < 1000,  # its small batches cost by the column
        )
    except pd.errors.ParserError as error:
        cause = str(error).rpartition("error: ")[2].strip().replace("EOF inside string", "An unclosed quote")
        cause = re.sub(r"(?<=line )\d+", lambda line: str(int(line[0]) - 1), cause)
        raise InputError(f"its rows do not line up. {cause}.") from None
    columns = [_column(frame[place].array) for place in frame]
    used = np.zeros(len(frame) - 1, bool)
    for column in columns:
        if (used := used | column.filled).all():
            break
    rows = np.flatnonzero(used)
    if not len(rows):
        raise InputError("it is empty.")
    short_lines = frozenset(line for line, cells in enumerate(widths, 1) if cells < width)
    bare_lines = _bare_lines(text, separator, np.flatnonzero(~used[: rows[-1]]))
    columns = [column[_as_slice(rows)] for column in columns]
    return Sheet(columns, rows + 1, separator == " ", short_lines, bare_lines)


def _bare_lines(text: str, separator: str, empty: Array) -> Array:
    """pandas gives the same cells for a blank line as for a row of separators."""
    rows = csv.reader((line[0] for line in LINE.finditer(text)), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        bare = [row for row, cells in enumerate(islice(rows, empty.max(initial=-1) + 1)) if len(cells) < 2]
        empty = np.intersect1d(empty, np.array(bare, int))
    return empty + 1


def _as_slice(rows: Array) -> slice | Array:
    """A run of rows needs no copy."""
    return slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] + 1 == len(rows) else rows


def _column(cells: Any) -> Column:
    import pandas as pd

    stripped = np.array(
        [normalize("NFC", unguarded(text.strip())) for text in cells.categories.tolist()], object
    )
    merged, texts = pd.factorize(stripped)
    codes = cells.codes[1:]
    return Column(np.asarray(texts), merged.astype(codes.dtype)[codes])


def _plain_text(content: bytes) -> str:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup if content else ""
    if text is None or "\0" in text:
        raise InputError("it is not text in a known encoding. Save it as CSV (UTF-8) or as .xlsx.")
    return text


def _shape(text: str) -> tuple[str, list[int]]:
    """The separator, and how many cells it makes of each of the first rows."""
    from clevercsv import Sniffer

    if not text or text.isspace():
        raise InputError("it is empty.")
    lines = [line[0] for line in islice(LINE.finditer(text, 0, 2**21), 5 * TOP)]
    # It prefers cells of kinds that it knows, and would rather split "Ann Lee" than have 2/3 or a tick.
    sample = re.sub(r'[^\s,;|"\d.]', "x", "".join(lines[:TOP])[: 2**15])
    separator = getattr(Sniffer().sniff(sample, SEPARATORS), "delimiter", "")
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    with suppress(csv.Error):
        if separator:
            return separator, list(map(len, csv.reader(lines, delimiter=separator, skipinitialspace=True)))
    raise InputError("no columns were found. Separate them with commas, semicolons, tabs or spaces.")


def _is_remark(cells: list[str]) -> bool:
    """A line of words under the table, such as its source."""
    return not any(cells[1:]) and bool(re.search(r"^#|^`|:|\w \w+ ", cells[0]))
