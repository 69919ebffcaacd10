"""A study's result as it shows itself: a few sentences, and then its table."""

from html import escape
from typing import Any

from ..tabular import Columns, Tabular


class Report:
    """Give `sentences` and `table`, and the rest follows."""

    most_rows = Tabular.most_rows

    def sentences(self) -> list[str]:
        raise NotImplementedError

    def table(self) -> Columns:
        raise NotImplementedError

    def to_frame(self) -> Any:
        return _Table(self).to_frame()

    def __repr__(self) -> str:
        return "\n".join([*self.sentences(), "", str(_Table(self))])

    def _repr_html_(self) -> str:
        return "".join(f"<p>{escape(each)}</p>" for each in self.sentences()) + _Table(self)._repr_html_()


class _Table(Tabular):
    def __init__(self, report: Report) -> None:
        self.report, self.most_rows = report, report.most_rows

    def columns(self) -> Columns:
        return self.report.table()
