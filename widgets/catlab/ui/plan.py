"""The class plan in lessons/plan.md, which both the home page and presenter mode show."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from .address import read_address, write_address
from .markdown_file import Lines, inline, read_markdown, refuse, split, title_and_lead
from .settings import Settings

FIELDS = ("minutes", "ask", "see")


@dataclass(frozen=True)
class Step:
    title: Markup
    page: str
    address: str
    minutes: int
    ask: Markup
    see: Markup


@dataclass(frozen=True)
class Plan:
    title: str
    lead: Markup
    steps: list[Step]


def load_plan(pages: Mapping[str, type[Settings]], folder: Path | None = None) -> Plan:
    """`pages` gives each page's settings, by which the links are checked."""
    return read_markdown("plan", folder, _parse, tuple(pages.items()))


def _parse(lines: Lines, pages: tuple[tuple[str, type[Settings]], ...]) -> Plan:
    opening, steps = split(lines, "## ")
    return Plan(*title_and_lead(opening), [_step(step, dict(pages)) for step in steps])


def _step(lines: Lines, pages: Mapping[str, type[Settings]]) -> Step:
    number, heading = lines[0]
    if not (link := re.fullmatch(r"\[(.+)\]\(/?(\w+)/?(?:\?([^)]*))?\)", heading)) or link[2] not in pages:
        refuse(number, "a scene's heading is a link to a page, as in: ## [Title](stopping?rule=se)")
    settings, complaints = read_address(pages[link[2]], link[3] or "")
    if complaints:
        refuse(number, f"in the link, {'; '.join(complaints)}")
    fields = {}
    for (at, first), *rest in split(lines[1:], "- ", "* ")[1]:
        name, _, text = first.partition(":")
        fields[name.strip().lower()] = inline([(at, text), *rest])
    if fields.keys() != set(FIELDS) or not fields["minutes"].isdecimal():
        refuse(number, "a scene has three lines: - Minutes: with a whole number, - Ask: and - See:")
    address = write_address(settings.unframed())
    title = inline([(number, link[1])])
    return Step(title, link[2], address, int(fields["minutes"]), fields["ask"], fields["see"])
