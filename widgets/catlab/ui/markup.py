"""The HTML templates in assets/templates. Everything that they are given is escaped unless it is Markup."""

import zlib
from functools import cache
from typing import Any

import jinja2
from bokeh.embed.bundle import extension_dirs
from markupsafe import Markup

from ..folders import ASSETS
from . import settings
from .words import to_html

# Bokeh serves these folders under static/extensions/, whichever way the server was started.
extension_dirs["catlab"] = ASSETS / "static"


@cache
def static(name: str) -> str:
    """With a version, which lets browsers keep the file for good."""
    return f"static/extensions/catlab/{name}?v={zlib.crc32((ASSETS / 'static' / name).read_bytes()):x}"


@cache
def inline(name: str) -> Markup:
    return Markup((ASSETS / name).read_text(encoding="utf-8"))


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS / "templates"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(static=static, inline=inline, places=settings)
TEMPLATES.filters.update(rich=to_html, kind=lambda value: type(value).__name__)

PARTS: Any = TEMPLATES.get_template("parts.html").module
