"""Tables as CSV files that are safe to open in a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ..engine.bank import Bank
from ..engine.result import Result

Columns = Mapping[str, Iterable[Any]]

# Where a spreadsheet may take a cell to begin, whichever separator it expects.
_START, _SIGN = r"(?:^|(?<=[;\t\n]))", r"(?='*[=+\-@])"
_FORMULA, _GUARD = re.compile(_START + _SIGN), re.compile(f"{_START}'{_SIGN}")


def guarded(text: str) -> str:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    return _FORMULA.sub("'", text.replace("\r", " "))


def unguarded(text: str) -> str:
    return _GUARD.sub("", text) if "'" in text else text


def to_csv(table: Columns) -> str:
    """Columns by name. NaN and None are left blank."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(guarded, table))
    writer.writerows(zip(*(map(_cell, column) for column in table.values()), strict=True))
    # Excel reads UTF-8 only after a byte order mark, which plain ASCII is better without.
    return ("" if text.getvalue().isascii() else "\ufeff") + text.getvalue()


def write_csv(table: Columns, path: str | PathLike[str]) -> None:
    Path(path).write_text(to_csv(table), encoding="utf-8", newline="")


def bank_table(bank: Bank) -> dict[str, Iterable[Any]]:
    """A bank in the layout that `read_bank` reads."""
    columns = {name: column for name, column in bank.columns().items() if name != "c" or bank.c.any()}
    columns["model"] = columns.pop("model")  # last, so that the parameters keep their places
    return columns


def result_table(result: Result, ids: Iterable[Any] | Columns | None = None) -> dict[str, Iterable[Any]]:
    """A row a respondent, who is named by `ids` or by the columns of `Dataset.who()`.

    Where ML has no maximum, theta is the end of the grid and estimate_exists is 0.
    """
    who = ids if isinstance(ids, Mapping) else {"id": range(1, len(result) + 1) if ids is None else ids}
    table: dict[str, Iterable[Any]] = {
        "theta": result.theta,
        "se": result.se,
        "length": result.length,
        "stopped_by": result.stopped_by,
    }
    if {result.design.estimator, result.design.final_estimator} - {"eap", None}:
        table["estimate_exists"] = result.exists.astype(int)
    if result.decision is not None and result.forced is not None:
        table |= {"decision": result.decision, "forced": result.forced.astype(int)}
    table["items"] = [item_list(result.item_names(person)) for person in range(len(result))]
    return {f"{name} (file)" if name in table else name: column for name, column in who.items()} | table


def item_list(names: Iterable[str]) -> str:
    """Names between spaces, quoted as in CSV where they have spaces of their own."""
    text = io.StringIO()
    csv.writer(text, delimiter=" ").writerow(names)
    return text.getvalue().removesuffix("\r\n")


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.10g}"
    return guarded(value) if isinstance(value, str) else value
