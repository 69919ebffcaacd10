"""Helpers for testing pages without a browser."""

import csv
import json
from base64 import b64encode

from hypothesis import strategies as st

from catlab.apps import PAGES
from catlab.ui.options import Options
from catlab.ui.scene import Menu
from catlab.ui.screen import Screen
from catlab.ui.settings import Choice, Slider, Switch
from catlab.ui.visit import Visit
from catlab.ui.words import to_text

NO_OPTIONS = Options()


def visit(address, later=None, options=NO_OPTIONS):
    page, _, query = address.partition("?")
    return Visit(PAGES[page], query, options, later)


def said(scene):
    """The figures, the sentence and the tables, as plain text."""
    cells = [cell for table in scene.tables for row in table.rows for cell in row]
    cells = [getattr(cell, "text", cell) for cell in cells if not isinstance(cell, Menu)]
    return to_text(" ".join([scene.said(), *cells]))


def ask(screen, **request):
    """The state that follows a request."""
    return json.loads(screen.answer(json.dumps(request)))


def download(visitor, title):
    return ask(Screen(visitor), download=title)["reply"]


def downloaded(visitor, start):
    """The rows of the scene's own download whose title begins so."""
    (title,) = (title for title in visitor.scene.downloads if title.startswith(start))
    return list(csv.DictReader(download(visitor, title)["text"].removeprefix("\ufeff").splitlines()))


def upload(to, control, name, content, **more):
    content = content if isinstance(content, bytes) else content.encode()
    if to.handle({"upload": control, "name": name, "size": len(content), **more}):
        to.handle({"upload": control, "piece": b64encode(content).decode()})


def any_settings(kind, **fixed):
    def values(control):
        if isinstance(control, Slider):
            return st.floats(*control.bounds).map(control.nearest)
        return st.booleans() if isinstance(control, Switch) else st.sampled_from(list(control.options))

    controls = {n: values(c) for n, c in kind.controls().items() if isinstance(c, Slider | Choice | Switch)}
    return st.fixed_dictionaries(controls | fixed).map(kind().changed)
