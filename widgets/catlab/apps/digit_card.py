"""The digit-span test's card, for any page that gives the test.

Its two buttons press the page's `show_digits` and `give_digits`. The second has what was typed as its
`pressed_value`, for `digit_span.read_digits`.
"""

from markupsafe import Markup

from ..studies import digit_span
from ..ui.markup import TEMPLATES
from ..ui.words import plain
from . import terms

ASSUMED = (
    f"This is a game, not an assessment. The strings’ parameters are assumed, not measured: a {terms.SLOPE} "
    f"of {plain(digit_span.SLOPE)}, and a {terms.DIFFICULTY} of "
    f"(length − {digit_span.AVERAGE_SPAN}) / {plain(digit_span.DIGITS_A_UNIT)}."
)


def card(digits: str, number: int, was_right: bool | None, is_shown: bool, show_now: bool) -> Markup:
    """The digits reach the browser only with `show_now`, which is for the press that asked for them.

    Args:
        number: which string of the test this is, from 1.
        was_right: of the answer before, if there is one to report.
        is_shown: whether this string has been asked for, so that it now wants its answer.
    """
    return Markup(
        TEMPLATES.get_template("digit_span.html").render(
            digits=digits if is_shown and show_now else "",
            length=len(digits),
            number=number,
            was_right=was_right,
            is_shown=is_shown,
            seconds=digit_span.SECONDS_A_DIGIT,
        )
    )
