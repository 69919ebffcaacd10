"""Numbers as the pages print them, and emphasis that cannot let a user's text become markup."""

import math
import re

from markupsafe import Markup, escape

# Markers are noncharacters, which Unicode sets aside for internal use.
_STRONG = re.compile("\ufdd0(.*?)\ufdd1", re.DOTALL)
_TERM = re.compile("\ufdd2([^\ufdd0-\ufdd4]*)\ufdd3([^\ufdd0-\ufdd4]*)\ufdd4")
_TERM_OR_EQUATION = re.compile(rf"{_TERM.pattern}|\b\w = [^\s&\ufdd0-\ufdd4]+")
DASH, RIGHT, WRONG = "–", "✓", "✗"


def number(value: float, decimals: int = 2) -> str:
    """With a true minus sign, and a dash where there is no value."""
    if math.isinf(value):
        return "∞"
    return DASH if math.isnan(value) else f"{value:z,.{decimals}f}".replace("-", "−")


def tenths(value: float) -> str:
    return number(value, 1)


def plain(value: float) -> str:
    """As few digits as the value needs."""
    return f"{value:zg}".replace("-", "−")


def percent(share: float) -> str:
    """Whole, but never rounded to none or all."""
    if math.isnan(share):
        return DASH
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def count(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def series(parts: list[str]) -> str:
    """a, b and c"""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def strong(text: object) -> str:
    return f"\ufdd0{text}\ufdd1"


def term(word: str, meaning: str) -> str:
    """A word that shows its meaning when it is tapped."""
    return f"\ufdd2{word}\ufdd3{meaning}\ufdd4"


def to_html(text: object) -> Markup:
    def tag(found: re.Match[str]) -> str:
        if found[1] is None:
            return f'<span class="whole">{found[0]}</span>'  # never split "a = 1"
        return f'<button type="button" class="term" data-meaning="{found[2]}">{found[1]}</button>'

    return Markup(_STRONG.sub(r"<b>\1</b>", _TERM_OR_EQUATION.sub(tag, str(escape(text)))))


def to_text(text: str) -> str:
    return _STRONG.sub(r"\1", _TERM.sub(r"\1", text))
