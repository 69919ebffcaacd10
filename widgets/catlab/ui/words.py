"""Numbers as the pages print them, and emphasis that cannot let a user's text become markup."""

import math
import re

from markupsafe import Markup, escape

_OPEN, _CLOSE = "\ufdd0", "\ufdd1"  # noncharacters, which Unicode sets aside for internal use
DASH = "–"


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
    return f"{_OPEN}{text}{_CLOSE}"


def to_html(text: object) -> Markup:
    html = re.sub(
        r"\b\w = [^\s&]+", r'<span class="whole">\g<0></span>', str(escape(text))
    )  # never split "a = 1"
    return Markup(html.replace(_OPEN, "<b>").replace(_CLOSE, "</b>"))


def to_text(text: str) -> str:
    return text.replace(_OPEN, "").replace(_CLOSE, "")
