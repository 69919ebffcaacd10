"""Excel workbooks, new (.xlsx) and old (.xls), as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from ..engine.checks import InputError
from .limits import MAX_UNZIPPED, check_cells

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A cell that is only formatted closes at once.
FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')
ERROR_CELL = re.compile(rb'<(?:\w+:)?c (?=[^>]*\bt="e")[^>]*?\br="([A-Z]+)(\d+)".*?>(#[^<]*)</(?:\w+:)?v>')

Errors = list[tuple[int, int, str]]


def worksheets(content: bytes) -> Iterator[tuple[str, bool, list[list[str]]]]:
    """Each sheet's name, whether it is hidden, and its cells."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        errors = _survey(zipfile.ZipFile(io.BytesIO(content))) if content.startswith(XLSX) else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            for row, column, error in errors.get(about.name, ()):
                rows[row][column] = error
            yield about.name, about.visible != SheetVisibleEnum.Visible, rows
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, SyntaxError, RuntimeError, CalamineError):
        raise InputError("it is not a workbook that can be opened. Save it as .xlsx or as CSV.") from None


def _text(cell: Any) -> str:
    return cell if isinstance(cell, str) else str(cell).removesuffix(".0")


def _survey(archive: zipfile.ZipFile) -> dict[str, Errors]:
    """Check the sheets' sizes, and find cells such as #REF!, which calamine gives as blanks.

    It fills in the whole rectangle of a sheet, so one far-off cell could use up all memory.
    """
    if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED:
        raise InputError(f"it unpacks to more than {MAX_UNZIPPED // 2**20} MB. Save it as CSV.")
    links, book = (
        ElementTree.fromstring(archive.read(f"xl/{part}"))
        for part in ("_rels/workbook.xml.rels", "workbook.xml")
    )
    paths = {link.attrib["Id"]: link.attrib["Target"].removeprefix("/").removeprefix("xl/") for link in links}
    errors = {}
    for sheet in book.iterfind(".//{*}sheet"):
        link = next((value for name, value in sheet.items() if name.endswith("}id")), "")
        xml = archive.read(f"xl/{paths[link]}")
        letters, last = set(), 0
        for cell in FILLED_CELL.finditer(xml):
            letters.add(cell[1])
            last = max(last, int(cell[2]))
        check_cells(last, max(map(_column_number, letters), default=0))
        found = ERROR_CELL.findall(xml) if b' t="e"' in xml else []
        errors[sheet.attrib["name"]] = [(int(r) - 1, _column_number(c) - 1, e.decode()) for c, r, e in found]
    return errors


def _column_number(letters: bytes) -> int:
    return sum(26**power * (code - 64) for power, code in enumerate(letters[::-1]))
