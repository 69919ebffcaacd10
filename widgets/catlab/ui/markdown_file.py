"""Reading the Markdown files in lessons/, or an instructor's copies, with mistakes named by their line."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from markdown_it import MarkdownIt
from markupsafe import Markup

from ..engine.checks import InputError
from ..folders import LESSONS

Lines = list[tuple[int, str]]
T = TypeVar("T")

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


def read_markdown(name: str, folder: Path | None, parse: Callable[[Lines, Any], T], context: Hashable) -> T:
    """The copy in `folder` if there is one, as it is now: an edit shows at the next reload."""
    path = (folder or LESSONS) / f"{name}.md"
    if not path.is_file():
        path = LESSONS / path.name
    return _read(path, path.stat().st_mtime_ns, parse, context)  # type: ignore[no-any-return]


@lru_cache(maxsize=32)
def _read(path: Path, modified: int, parse: Callable[[Lines, Any], Any], context: Hashable) -> Any:
    try:
        return parse(numbered(path.read_text(encoding="utf-8-sig")), context)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(
            f"{path.name}, line {line}: this is not UTF-8 text. Save the file as UTF-8."
        ) from None
    except InputError as error:
        raise InputError(f"{path.name}, {error}") from None


def numbered(text: str) -> Lines:
    return [(number, line.rstrip()) for number, line in enumerate(text.splitlines(), 1)]


def title_and_lead(opening: Lines) -> tuple[str, Markup]:
    (number, title), *lead = [line for line in opening if line[1]] or [(1, "")]
    if not title.startswith("# "):
        refuse(number, "the file must begin with the page's title, as in: # One CAT")
    return title[2:], inline(lead)


def split(lines: Lines, *markers: str) -> tuple[Lines, list[Lines]]:
    """What comes before the first marker, and each part that one begins, without its marker."""
    parts: list[Lines] = [[]]
    for number, line in lines:
        if line.startswith(markers):
            parts.append([])
            line = line.partition(" ")[2].strip()
        parts[-1].append((number, line))
    return parts[0], parts[1:]


def inline(lines: Lines) -> Markup:
    return Markup(_markdown.renderInline(" ".join(line.strip() for _, line in lines).strip()))


def block(lines: Lines) -> Markup:
    return Markup(_markdown.render("\n".join(line for _, line in lines)))


def refuse(line: int, problem: str) -> NoReturn:
    raise InputError(f"line {line}: {problem}.")
