"""Excel workbooks, new (.xlsx) and old (.xls), as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from ..engine.checks import InputError
from .limits import MAX_UNZIPPED, check_cells

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A cell that is only formatted closes at once.
FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')


def worksheets(content: bytes) -> Iterator[tuple[str, bool, list[list[str]]]]:
    """Each sheet's name, whether it is hidden, and its cells."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if content.startswith(XLSX):
            _check_size(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            cells = [[_text(cell) for cell in row] for row in rows]
            yield about.name, about.visible != SheetVisibleEnum.Visible, cells
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, CalamineError):
        raise InputError("it is not a workbook that can be opened. Save it as .xlsx or as CSV.") from None


def _text(cell: Any) -> str:
    return cell if isinstance(cell, str) else str(cell).removesuffix(".0")


def _check_size(archive: zipfile.ZipFile) -> None:
    """The reader fills in the whole rectangle of a sheet, so one far-off cell could use up all memory."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED:
        raise InputError(f"it unpacks to more than {MAX_UNZIPPED // 2**20} MB. Save it as CSV.")
    if not any(name.startswith("xl/workbook.xml") for name in archive.namelist()):
        raise zipfile.BadZipFile
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            letters, last = set(), 0
            for cell in FILLED_CELL.finditer(archive.read(name)):
                letters.add(cell[1])
                last = max(last, int(cell[2]))
            check_cells(last, max(map(_column_number, letters), default=0))


def _column_number(letters: bytes) -> int:
    return sum(26**power * (code - 64) for power, code in enumerate(letters[::-1]))
