"""A page's text, scenarios and questions, read from lessons/NAME.md. docs/teaching.md has the format."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup

from .address import read_address, write_address
from .markdown_file import Lines, block, inline, read_markdown, refuse, split, title_and_lead
from .settings import Settings

SCENARIOS, QUESTIONS = "try it", "predict"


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
    return read_markdown(name, folder, _parse, settings)


def _parse(lines: Lines, settings: type[Settings]) -> LessonText:
    for number, line in lines:
        for query in re.findall(r"\]\(\?([^)]*)\)", line):
            if complaints := read_address(settings, query)[1]:
                refuse(number, f"in the link, {'; '.join(complaints)}")
    opening, sections = split(lines, "## ")
    return LessonText(*title_and_lead(opening), [_section(section, settings) for section in sections])


def _section(lines: Lines, settings: type[Settings]) -> Section:
    title, kind = inline(lines[:1]), lines[0][1].lower()
    if kind not in (SCENARIOS, QUESTIONS):
        for number, line in lines:
            if re.match(r"[-*] \[[ xX]\]", line):
                refuse(number, "answers belong under the heading: ## Predict")
        return Section(title, block(lines[1:]))
    opening, entries = split(lines[1:], "### ")
    if not entries:
        refuse(lines[0][0], "this section has no entries. Each begins with ### and its title")
    if kind == SCENARIOS:
        return Section(title, block(opening), scenarios=[_scenario(entry, settings) for entry in entries])
    return Section(title, block(opening), questions=[_question(entry) for entry in entries])


def _scenario(lines: Lines, settings: type[Settings]) -> Scenario:
    number, heading = lines[0]
    if not (link := re.fullmatch(r"\[(.+)\]\(\?([^)]*)\)", heading)):
        refuse(number, "a scenario's heading is a link to its settings, as in: ### [Title](?step=4)")
    address = write_address(read_address(settings, link[2])[0])
    return Scenario(inline([(number, link[1])]), address, inline(lines[1:]))


def _question(lines: Lines) -> Question:
    question, options = split(lines, "- ", "* ")
    answers = []
    for (number, option), *reason in options:
        if not (box := re.fullmatch(r"\[([ xX])\] +(.+)", option)):
            refuse(number, "an answer begins with - [x] if it is right, and - [ ] if it is not")
        if not inline(reason):
            refuse(number, "this answer needs its reason, on the next line")
        answers.append(Answer(inline([(number, box[2])]), box[1] != " ", inline(reason)))
    if len(answers) < 2 or sum(answer.is_right for answer in answers) != 1:
        refuse(lines[0][0], "a question needs at least two answers, with exactly one marked [x]")
    return Question(inline(question), answers)
