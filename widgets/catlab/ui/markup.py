"""The templates, styles and scripts in assets/. What a template is given is escaped unless it is Markup."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from ..folders import ASSETS
from . import settings
from .words import to_html, to_text

_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


@cache
def styles(*names: str) -> Markup:
    return Markup("".join((ASSETS / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in names))


@cache
def script(name: str) -> Markup:
    """A module and all that it imports as one text, since a notebook has nowhere to fetch more from.

    The modules then share one scope, so their top-level names must differ.
    """
    entry = (ASSETS / "scripts" / f"{name}.js").resolve()
    texts: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in texts:
            text = path.read_text(encoding="utf-8")
            for imported in _IMPORT.findall(text):
                add((path.parent / imported).resolve())
            texts[path] = _EXPORT.sub("", _IMPORT.sub("", text)) if path != entry else _IMPORT.sub("", text)

    add(entry)
    return Markup("\n".join(texts.values()))


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS / "templates"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(styles=styles, script=script, places=settings)
TEMPLATES.filters.update(rich=to_html, plain=to_text, kind=lambda value: type(value).__name__)


def macros(template: str) -> Any:
    return TEMPLATES.get_template(f"{template}.html").module


@cache
def controls_html(kind: type[settings.Settings]) -> dict[int, Markup]:
    """By place on the page."""
    html: dict[int, Markup] = {}
    for name, control in kind.controls().items():
        if control.precedence != settings.ADDRESS_ONLY:
            html[control.precedence] = html.get(control.precedence, Markup()) + macros("controls").control(
                name, control
            )
    return html
