"""How results show themselves: as text, in a notebook, and as a pandas frame."""

from collections.abc import Mapping
from html import escape
from itertools import islice
from typing import Any

Columns = Mapping[str, Any]


class Tabular:
    """Give `columns`, and the rest follows."""

    most_rows = 20

    def columns(self) -> Columns:
        raise NotImplementedError

    def to_frame(self) -> Any:
        import pandas  # only for those who ask

        return pandas.DataFrame(self.columns())

    def rows(self) -> list[list[str]]:
        """The heading and the first rows, as text."""
        columns = self.columns()
        body = islice(zip(*columns.values(), strict=True), self.most_rows + 1)
        rows = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in body]
        return [
            list(columns),
            *rows[: self.most_rows],
            *(["..."] * len(columns) for _ in rows[self.most_rows :]),
        ]

    def __str__(self) -> str:
        rows = self.rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        cells = (
            [f"<t{'d' if k else 'h'}>{escape(cell)}" for cell in row] for k, row in enumerate(self.rows())
        )
        return f"<table>{''.join('<tr>' + ''.join(row) for row in cells)}</table>"
