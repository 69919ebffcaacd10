"""A response file's first rows, with menus that say what each column and row is."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ...data import Choices, Layout
from ...data.layout import ID, IGNORED, IN_DOUBT, ITEM, ITEMS, KEY, RESPONSES, named
from ...data.responses import Responses
from ...data.sheets import sheet_named, to_number
from ...data.tables import Table as Cells
from ...engine.checks import InputError
from ...ui.scene import Action, Menu, Table
from .reading_settings import ResponseReading

ROWS, COLUMNS, WIDTH = 6, 40, 18  # that are shown at once; the last is in characters
WIDE_ROLES = {ID: "Id", ITEM: "Item", IGNORED: "Not used"}
PERSON = "person"
LONG_ROLES = {PERSON: "Person", ITEMS: "Item", RESPONSES: "Response", ID: "Name", IGNORED: "Not used"}


class FirstRows:
    """Each menu's options are the visitor's choices so far, with one more."""

    def __init__(self, file: Responses, layout: Layout, settings: ResponseReading, choices: Choices) -> None:
        self.file, self.layout, self.settings, self.choices = file, layout, settings, choices
        self.sheet = sheet_named(file.sheets, layout.sheet)
        self.cells = Cells.of(self.sheet, layout.start, layout.has_header)
        self.is_long = (layout.is_long or bool(choices.item_column)) and not choices.wide
        self.roles = self._roles()

    def _roles(self) -> list[str]:
        """As chosen, even if the file cannot be read that way, so that the visitor can go on choosing."""
        choices, fits = self.choices, self.is_long == self.layout.is_long
        roles = [column.role if fits else IGNORED for column in self.layout.columns]
        said = {IGNORED: self._places(choices.drop), ID: self._places(choices.id)}
        if self.is_long:
            said[PERSON] = said[ID][:1] or list(self.layout.ids)
            said |= {
                ITEMS: self._places([choices.item_column]),
                RESPONSES: self._places([choices.response_column]),
            }
        else:
            said = {ITEM: self._places(choices.keep), **said}
        for role, places in said.items():
            if places and role in (PERSON, ITEMS, RESPONSES):
                roles = [IGNORED if it == role else it for it in roles]
            for place in places:
                roles[place] = role
        return roles

    def table(self) -> Table:
        first = int(self.settings.first_column or 0)
        places = range(len(self.roles))[first : first + COLUMNS] or range(len(self.roles))[:COLUMNS]
        codes = {} if self.layout.is_long else {item.place: dict(item.codes) for item in self.layout.items}
        is_read = not self.layout.doubts
        left_out = {row.line for row in self.layout.left_out}

        def cell(place: int, text: str, line: int) -> str:
            if not is_read or place not in codes or line in left_out:
                return _short(text, WIDTH // 2 if self.roles[place] == IGNORED and is_read else WIDTH)
            code = codes[place].get(text)
            is_as_written = code == to_number(text) or (code is None and not text)
            return text if is_as_written else f"{_short(text)} → {'none' if code is None else code}"

        rows = []
        for row in self._rows():
            texts, line = self.cells.row(row), int(self.cells.lines[row])
            rows.append([self._row_menu(line), *(cell(place, texts[place], line) for place in places)])
        headings = [(_short(self.cells.headings[place]) or f"#{place + 1}", 1) for place in places]
        head = ["Row", *map(self._column_menu, places)]
        return Table("The first rows of the file", head, rows, groups=[("", 1), *headings])

    def menus(self) -> list[Menu]:
        """What bears on the whole table. Another sheet or header has other columns, so it starts afresh."""
        choices, layout, menus = self.choices, self.layout, []
        coding = {
            name: getattr(choices, name) for name in ("missing", "wrong", "codes", "coded_from", "marks")
        }
        afresh = Choices(sheet=choices.sheet, **coding)
        if len(self.file.sheets) > 1:
            sheets = [
                self._option(
                    it.name + " (hidden)" * it.hidden, replace(afresh, sheet=it.name), it is self.sheet
                )
                for it in self.file.sheets
            ]
            menus.append(Menu("Sheet", sheets))
        header = layout.start if layout.has_header else 0
        lines = sorted({*self.sheet.lines[:10].tolist(), header} - {0})
        headers = [
            self._option(f"Row {n}" if n else "None", replace(afresh, header_row=n), n == header)
            for n in (*lines, 0)
        ]
        menus.append(Menu("Headings", headers))
        if len(self.roles) > 2:
            afresh = replace(afresh, header_row=choices.header_row)
            long = replace(afresh, id=("#1",), item_column="#2", response_column="#3")
            shapes = [
                self._option("A person", replace(afresh, wide=True), not self.is_long),
                self._option("An answer", long, self.is_long),
            ]
            menus.append(Menu("Each row is", shapes))
        for number, (place, chosen) in enumerate(layout.where):
            name, others = (
                choices.where[number].partition("=")[0],
                choices.where[:number] + choices.where[number + 1 :],
            )
            texts = sorted(
                {chosen, *self.cells.columns[place].text.tolist()}, key=lambda t: (t != chosen, len(t), t)
            )
            options = [
                self._option(t or "blank", replace(choices, where=(*others, f"{name}={t}")), t == chosen)
                for t in sorted(texts[:100], key=lambda t: (len(t), t))
            ]
            menus.append(Menu(f"Rows of {_short(self.cells.title(place))}", options))
        if len(self.roles) > COLUMNS:
            first = int(self.settings.first_column or 0)
            pages = [
                Action(
                    f"{n + 1} to {min(n + COLUMNS, len(self.roles))}",
                    {"first_column": str(n or "")},
                    n == first,
                )
                for n in range(0, len(self.roles), COLUMNS)
            ]
            menus.append(Menu("Columns", pages))
        return menus

    def _rows(self) -> list[int]:
        """The first few that are read, any that are left out or asked about, and the last."""
        asked = [doubt.line for doubt in self.layout.doubts if doubt.line]
        lines = [*(row.line for row in self.layout.left_out), *asked, *self.choices.keep_rows][: 3 * ROWS]
        read = self.cells.without([], self.layout.where).lines
        return np.flatnonzero(np.isin(self.cells.lines, [*read[:ROWS], read[-1], *lines])).tolist()

    def _option(self, text: str, choices: Choices, is_chosen: bool) -> Action:
        return Action(text, {} if is_chosen else self.settings.changes_for(choices), is_chosen)

    def _places(self, names: Sequence[str]) -> list[int]:
        """Without names of a long file's items, or of another file's columns."""
        places = []
        for name in filter(None, names):
            with suppress(InputError):
                places += named([name], self.cells.headings)
        return places

    def _column_menu(self, place: int) -> Menu:
        titles = dict(LONG_ROLES if self.is_long else WIDE_ROLES)
        if self.roles[place] in (PERSON, ITEMS, RESPONSES):  # it can only swap with another
            del titles[ID], titles[IGNORED]
        choose = self._long_with if self.is_long else self._wide_with
        is_asked = self.layout.columns[place].why == IN_DOUBT
        options = [
            self._option(title, choose(place, role), role == self.roles[place] and not is_asked)
            for role, title in titles.items()
        ]
        return Menu(f"Column {self.cells.title(place)}", [Action("Which?", {}, True)] * is_asked + options)

    def _wide_with(self, place: int, role: str) -> Choices:
        lists: dict[str, Any] = {}
        for name, its_role in (("id", ID), ("keep", ITEM), ("drop", IGNORED)):
            others = [it for it in self._places(getattr(self.choices, name)) if it != place]
            lists[name] = _numbers([place] * (role == its_role) + others)
        return replace(self.choices, **lists)

    def _long_with(self, place: int, role: str) -> Choices:
        roles = [self.roles[place] if it == role and role not in (ID, IGNORED) else it for it in self.roles]
        roles[place] = role
        person, details, item, response = (
            _numbers([n for n, it in enumerate(roles) if it == wanted])
            for wanted in (PERSON, ID, ITEMS, RESPONSES)
        )
        drop = tuple(name for name in self.choices.drop if place not in self._places([name]))
        return replace(
            self.choices,
            id=person + details,
            item_column="".join(item),
            response_column="".join(response),
            drop=drop,
        )

    def _row_menu(self, line: int) -> Menu | str:
        if self.is_long:
            return str(line)
        why = next((row.why for row in self.layout.left_out if row.line == line), "")
        old = self.choices
        others = replace(
            old,
            keep_rows=tuple(n for n in old.keep_rows if n != line),
            drop_rows=tuple(n for n in old.drop_rows if n != line),
            key_row=None if old.key_row == line else old.key_row,
        )
        options = [
            self._option(f"{line}: person", others | Choices(keep_rows=(line,)), not why),
            self._option(f"{line}: key", replace(others, key_row=line, key=()), why == KEY),
            self._option(f"{line}: left out", others | Choices(drop_rows=(line,)), why not in ("", KEY)),
        ]
        return Menu(f"Row {line}", options)


def _numbers(places: Sequence[int]) -> tuple[str, ...]:
    return tuple(f"#{place + 1}" for place in places)


def _short(text: str, width: int = WIDTH) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"
