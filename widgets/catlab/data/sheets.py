"""A user's file as a grid of text, whatever program saved it."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook

from ..engine.checks import InputError
from ..engine.grid import Array
from .writing import unguarded

Source = str | PathLike[str] | bytes

MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_UNZIPPED = 100 * 2**20, 30_000_000, 10_000, 400 * 2**20
TOP = 60  # a header is looked for in this many rows
SEPARATORS = ("\t", ";", "|", ",", " ")
BLANKS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", ".", "-", "–", "—"})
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
        return (self.texts != "")[self.index]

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
    notes: tuple[str, ...]

    def row(self, row: int) -> list[str]:
        return [column.texts[column.index[row]] for column in self.columns]

    @cached_property
    def top(self) -> list[list[str]]:
        return [self.row(row) for row in range(min(TOP, len(self.lines)))]

    def table(self, start: int, header: bool) -> tuple[list[str], list[Column], Array]:
        """The headings, columns and line numbers of the table that begins at this row."""
        headings = self.row(start) if header else [""] * len(self.columns)
        rows = np.arange(start + header, len(self.lines))
        if header:  # files joined end to end repeat their header
            named = [(column, name) for column, name in zip(self.columns, headings, strict=True) if name]
            rows = rows[~np.all([(c.texts == name)[c.index[rows]] for c, name in named[:20]], axis=0)]
        while len(rows) and _is_remark(self.row(int(rows[-1]))):
            rows = rows[:-1]
        if not len(rows):
            raise InputError("there is a header, but no rows under it.")
        pairs = [(name, column[rows]) for name, column in zip(headings, self.columns, strict=True)]
        pairs = [(name, column) for name, column in pairs if name or column.filled.any()]
        headings, columns = [name for name, _ in pairs], [column for _, column in pairs]
        if self.spaced and not columns[-1].filled.all():
            line = self.lines[rows[columns[-1].filled.argmin()]]
            raise InputError(f"row {line} is shorter than the longest. Between spaces, write a blank as NA.")
        if header and not headings[-1]:
            # R's write.table leaves out the heading of its row names; anything else is a stray separator.
            if not (all(headings[:-1]) and columns[-1].filled.all() and all_differ(columns[0])):
                line = self.lines[rows[columns[-1].filled.argmax()]]
                raise InputError(f"row {line} has more cells than the header. Is there a stray separator?")
            headings = ["", *headings[:-1]]
        return headings, columns, self.lines[rows]


def to_number(text: str) -> float:
    plain = text.lower().replace(",", ".").replace("−", "-")
    if NUMBER.fullmatch(plain):
        return float(plain)
    return np.nan if plain in BLANKS else {"true": 1.0, "false": 0.0}.get(plain, np.inf)


def key(heading: str) -> str:
    """A heading without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def all_differ(column: Column) -> bool:
    return len(np.unique(column.index)) == len(column.index)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"it is {size / 2**20:,.1f} MB, and the limit is {MAX_BYTES // 2**20} MB.")


def check_cells(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"it has {columns:,} columns or items, and the limit is {MAX_COLUMNS:,}.")
    # A header and a column of ids do not count.
    if max(rows - TOP, 0) * (columns - 1) > MAX_CELLS:
        raise InputError(
            f"it has {rows:,} × {columns:,} cells, and the limit is {MAX_CELLS // 10**6} million."
        )


@contextmanager
def naming(source: Source, name: str | None = None) -> Iterator[str]:
    """Put the file's name before any complaint about it."""
    name = name or ("The file" if isinstance(source, bytes) else Path(source).name)
    try:
        yield name
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}.") from None


def read_sheet(source: Source) -> Sheet:
    check_bytes(len(source) if isinstance(source, bytes) else Path(source).stat().st_size)
    content = source if isinstance(source, bytes) else Path(source).read_bytes()
    text, notes = _workbook_text(content) if content.startswith(b"PK\x03\x04") else (_plain_text(content), ())
    separator, width = _shape(text)
    check_cells(max(text.count("\n"), text.count("\r")), width)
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
        ).iloc[1:]
    except pd.errors.ParserError as error:
        cause = str(error).rpartition("error: ")[2].strip().replace("EOF inside string", "An unclosed quote")
        cause = re.sub(r"(?<=line )\d+", lambda line: str(int(line[0]) - 1), cause)
        raise InputError(f"its rows do not line up. {cause}.") from None
    columns = [_column(frame[place]) for place in frame]
    used = np.zeros(len(frame), bool)
    for column in columns:
        used |= column.filled
    rows = np.flatnonzero(used)
    if not len(rows):
        raise InputError("it is empty.")
    return Sheet([column[rows] for column in columns], rows + 1, separator == " ", notes)


def _column(cells: pd.Series) -> Column:
    stripped = np.array([unguarded(text.strip()) for text in cells.cat.categories.tolist()], object)
    merged, texts = pd.factorize(stripped)
    codes = cells.cat.codes.to_numpy()
    return Column(np.asarray(texts), merged.astype(codes.dtype)[codes])


def _plain_text(content: bytes) -> str:
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError("it is not text in a known encoding. Save it as CSV (UTF-8) or as .xlsx.")
    return text


def _workbook_text(content: bytes) -> tuple[str, tuple[str, ...]]:
    """The largest sheet as tab-separated text, and a note on which that is, if there was a choice."""
    try:
        _check_workbook(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        largest = max(sheets, key=lambda sheet: sheet.height * sheet.width)
        rows = largest.to_python(skip_empty_area=False)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, CalamineError):
        raise InputError("it is not a workbook that can be opened. Save it as .xlsx or as CSV.") from None
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows([str(cell).removesuffix(".0") for cell in row] for row in rows)
    note = f"Of the {len(book.sheet_names)} sheets, the largest was read: {largest.name}."
    return text.getvalue(), (note,) if len(book.sheet_names) > 1 else ()


def _check_workbook(archive: zipfile.ZipFile) -> None:
    """The reader fills in the whole rectangle of a sheet, so one far-off cell could use up all memory."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED:
        raise InputError(f"it unpacks to more than {MAX_UNZIPPED // 2**20} MB. Save it as CSV.")
    if not any(name.startswith("xl/workbook.xml") for name in archive.namelist()):
        raise zipfile.BadZipFile
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            xml = archive.read(name)
            rows = max(map(int, re.findall(rb'row [^>]*?\br="(\d+)', xml)), default=0)
            letters = {match[1] for match in re.finditer(rb' r="([A-Z]+)', xml)}
            places = (sum(26**power * (code - 64) for power, code in enumerate(x[::-1])) for x in letters)
            check_cells(rows, max(places, default=0))


def _shape(text: str) -> tuple[str, int]:
    """The separator that splits most of the first rows alike, and the most cells that it finds in one."""
    lines = list(islice(io.StringIO(text[: 2**22], newline=None), 5 * TOP))
    candidates = []
    for separator in SEPARATORS:
        cleaned = [re.sub(r"[ \t]+", " ", line.strip()) for line in lines] if separator == " " else lines
        try:
            widths = [len(row) for row in csv.reader(cleaned, delimiter=separator, skipinitialspace=True)]
        except csv.Error:
            continue
        tally = Counter(width for width in widths if width > 1)
        # R leaves a header one short, and that should not count against the separator.
        alike = max((count + min(tally[width - 1], 1) for width, count in tally.items()), default=0)
        candidates.append((alike, separator, max(widths, default=1)))
    if not text.strip():
        raise InputError("it is empty.")
    most = max((alike for alike, _, _ in candidates), default=0)
    if not most:
        raise InputError("no columns were found. Separate them with commas, semicolons, tabs or spaces.")
    return next((separator, width) for alike, separator, width in candidates if alike >= 0.9 * most)


def _is_remark(cells: list[str]) -> bool:
    """A line of words under the table, such as its source."""
    return not any(cells[1:]) and bool(re.search(r"^#|^`|:|\w \w+ ", cells[0]))
