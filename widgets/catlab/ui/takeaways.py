"""What can be taken away from a scene: its tables and plots as CSV, and one HTML file to hand in."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .. import version
from ..data.writing import Columns, to_csv
from .address import write_address
from .markup import TEMPLATES
from .pictures import Area, Picture, Rule, Text
from .poster import poster
from .scene import Menu, Scene, Table
from .settings import MAIN, MORE, TABS, Settings
from .words import DASH, to_text

HAND_IN = "Everything on this page, to hand in"
_NUMBER = re.compile(r"[−+]?[\d,]+(\.\d+)?%?")


def csv_files(scene: Scene) -> dict[str, Callable[[], Columns]]:
    """By title."""
    tables = {to_text(table.caption): partial(_table_columns, table) for table in scene.tables}
    plots = {f"Plotted: {to_text(it.title)}": partial(_picture_columns, it) for it in scene.pictures}
    return {**tables, **plots, **scene.downloads}


def take_away(title: str, page: str, scene: Scene, settings: Settings, url: str) -> dict[str, str] | None:
    """The file with this title: its name, type and text."""
    if title == HAND_IN:
        text = TEMPLATES.get_template("hand_in.html").render(
            page=page,
            scene=scene,
            poster=poster,
            settings=settings.described(TABS, MAIN, MORE, hidden=scene.hidden),
            link=f"{url or page}?{write_address(settings.unframed())}".removesuffix("?"),
            version=version.VERSION,
        )
        return {"name": f"{file_name(page, scene, 'hand-in')}.html", "type": "text/html", "text": text}
    if columns := csv_files(scene).get(title):
        return {"name": f"{file_name(page, scene, title)}.csv", "type": "text/csv", "text": to_csv(columns())}
    return None


def file_name(page: str, scene: Scene, title: str) -> str:
    simulated = (
        "simulated " if scene.source.startswith("Simulated") and title not in scene.not_simulated else ""
    )
    return re.sub(r"[^a-z0-9]+", "-", f"{page} {simulated}{to_text(title)}".lower()).strip("-")


def _table_columns(table: Table) -> Columns:
    groups = [text for text, span in table.groups for _ in range(span)] or [""] * len(table.head)
    columns, seen = {}, Counter[str]()
    for place, (group, heading) in enumerate(zip(groups, table.head, strict=True)):
        name = f"{to_text(group)} {_cell_text(heading)}".strip()
        seen[name] += 1
        cells = [_cell_text(row[place]) if place < len(row) else "" for row in table.rows]
        columns[name if seen[name] == 1 else f"{name} {seen[name]}"] = list(map(_as_value, cells))
    return columns


def _cell_text(cell: Any) -> str:
    if isinstance(cell, Menu):
        return next((option.text for option in cell.options if option.chosen), "")
    return to_text(getattr(cell, "text", cell))


def _as_value(text: str) -> Any:
    """A spreadsheet reads neither a true minus sign nor a dash as a number."""
    if text == DASH:
        return None
    if not _NUMBER.fullmatch(text) or not (text[0] in "−+" or "," in text):
        return text
    return float(text.rstrip("%").replace("−", "-").replace(",", "")) / (100 if "%" in text else 1)


def _picture_columns(picture: Picture) -> Columns:
    """A row a point. An area has a lower edge too."""
    rows: list[tuple[Any, ...]] = []
    for mark in picture.marks:
        if isinstance(mark, Rule):
            rows.append((to_text(mark.label), "rule", mark.x, mark.y, None))
        elif not isinstance(mark, Text):
            heights = (mark.high, mark.low) if isinstance(mark, Area) else (mark.y, np.nan)
            points = np.column_stack(np.broadcast_arrays(np.atleast_1d(mark.x), *heights)).astype(float)
            kind = type(mark).__name__.lower()
            rows += [(to_text(mark.label), kind, *it) for it in points[~np.isnan(points[:, 1])].tolist()]
    return {name: [row[at] for row in rows] for at, name in enumerate(("series", "mark", "x", "y", "y_low"))}
