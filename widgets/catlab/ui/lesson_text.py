"""A page's text, scenarios and questions, read from lessons/NAME.md. docs/teaching.md has the format."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NoReturn

from markdown_it import MarkdownIt
from markupsafe import Markup

from ..engine.checks import InputError
from ..folders import LESSONS
from .address import read_address, write_address
from .settings import Settings

SCENARIOS, QUESTIONS = "try it", "predict"

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")

Lines = list[tuple[int, str]]


@dataclass(frozen=True)
class Scenario:
    title: Markup
    address: str
    text: Markup


@dataclass(frozen=True)
class Answer:
    text: Markup
    is_right: bool
    reason: Markup


@dataclass(frozen=True)
class Question:
    text: Markup
    answers: list[Answer]


@dataclass(frozen=True)
class Section:
    title: Markup
    text: Markup
    scenarios: list[Scenario] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class LessonText:
    title: str
    lead: Markup
    sections: list[Section]

    @property
    def scenarios(self) -> list[Scenario]:
        return [scenario for section in self.sections for scenario in section.scenarios]


def load_text(name: str, settings: type[Settings], folder: Path | None = None) -> LessonText:
    """The instructor's copy if there is one, as it is now: an edit shows at the next reload."""
    path = (folder or LESSONS) / f"{name}.md"
    if not path.is_file():
        path = LESSONS / path.name
    return _load(path, path.stat().st_mtime_ns, settings)


@lru_cache(maxsize=32)
def _load(path: Path, modified: int, settings: type[Settings]) -> LessonText:
    try:
        return parse(path.read_text(encoding="utf-8-sig"), settings)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(
            f"{path.name}, line {line}: this is not UTF-8 text. Save the file as UTF-8."
        ) from None
    except InputError as error:
        raise InputError(f"{path.name}, {error}") from None


def parse(text: str, settings: type[Settings]) -> LessonText:
    lines = [(number, line.rstrip()) for number, line in enumerate(text.splitlines(), 1)]
    for number, line in lines:
        for query in re.findall(r"\]\(\?([^)]*)\)", line):
            if complaints := read_address(settings, query)[1]:
                _refuse(number, f"in the link, {'; '.join(complaints)}")
    opening, sections = _split(lines, "## ")
    (number, title), *lead = [line for line in opening if line[1]] or [(1, "")]
    if not title.startswith("# "):
        _refuse(number, "the file must begin with the page's title, as in: # One CAT")
    return LessonText(title[2:], _inline(lead), [_section(section, settings) for section in sections])


def _section(lines: Lines, settings: type[Settings]) -> Section:
    title, kind = _inline(lines[:1]), lines[0][1].lower()
    if kind not in (SCENARIOS, QUESTIONS):
        for number, line in lines:
            if re.match(r"[-*] \[[ xX]\]", line):
                _refuse(number, "answers belong under the heading: ## Predict")
        return Section(title, _block(lines[1:]))
    opening, entries = _split(lines[1:], "### ")
    if not entries:
        _refuse(lines[0][0], "this section has no entries. Each begins with ### and its title")
    if kind == SCENARIOS:
        return Section(title, _block(opening), scenarios=[_scenario(entry, settings) for entry in entries])
    return Section(title, _block(opening), questions=[_question(entry) for entry in entries])


def _scenario(lines: Lines, settings: type[Settings]) -> Scenario:
    number, heading = lines[0]
    if not (link := re.fullmatch(r"\[(.+)\]\(\?([^)]*)\)", heading)):
        _refuse(number, "a scenario's heading is a link to its settings, as in: ### [Title](?step=4)")
    address = write_address(read_address(settings, link[2])[0])
    return Scenario(_inline([(number, link[1])]), address, _inline(lines[1:]))


def _question(lines: Lines) -> Question:
    question, options = _split(lines, "- ", "* ")
    answers = []
    for (number, option), *reason in options:
        if not (box := re.fullmatch(r"\[([ xX])\] +(.+)", option)):
            _refuse(number, "an answer begins with - [x] if it is right, and - [ ] if it is not")
        if not _inline(reason):
            _refuse(number, "this answer needs its reason, on the next line")
        answers.append(Answer(_inline([(number, box[2])]), box[1] != " ", _inline(reason)))
    if len(answers) < 2 or sum(answer.is_right for answer in answers) != 1:
        _refuse(lines[0][0], "a question needs at least two answers, with exactly one marked [x]")
    return Question(_inline(question), answers)


def _split(lines: Lines, *markers: str) -> tuple[Lines, list[Lines]]:
    """What comes before the first marker, and each part that one begins, without its marker."""
    parts: list[Lines] = [[]]
    for number, line in lines:
        if line.startswith(markers):
            parts.append([])
            line = line.partition(" ")[2].strip()
        parts[-1].append((number, line))
    return parts[0], parts[1:]


def _inline(lines: Lines) -> Markup:
    return Markup(_markdown.renderInline(" ".join(line.strip() for _, line in lines).strip()))


def _block(lines: Lines) -> Markup:
    return Markup(_markdown.render("\n".join(line for _, line in lines)))


def _refuse(line: int, problem: str) -> NoReturn:
    raise InputError(f"line {line}: {problem}.")
