"""Take a real test, and then follow its reasoning."""

from dataclasses import replace

from ...studies import digit_span
from ...studies.trace import Trace, replay
from ...ui.memo import remembered
from ...ui.pictures import DESIGN, NOW, Axis, Picture, Rule
from ...ui.scene import Figure, Scene, Table
from ...ui.settings import unless
from ...ui.words import DASH, number, percent, strong, tenths, term
from .. import digit_card, terms
from ..code import script
from ..steps import Steps, code, pictures, words
from .settings import OneCatSettings

SOURCE = "A game: your own answers, and assumed parameters"
SPAN = term("span", "The number of digits that you would repeat correctly half of the time.")
DIGITS = {float(digit_span.theta_of(length)): str(length) for length in range(3, 13)}


def span_scene(settings: OneCatSettings) -> Scene:
    form, typed = settings.form, tuple(settings.strings_typed)
    asked, test = _so_far(form, typed)
    steps, done = Steps(test, digit_span.DESIGN), len(typed)
    if done == digit_span.LENGTH:
        return _reasoning(settings, steps, form, typed)
    card = digit_card.card(
        digit_span.digits_of(test.bank, asked[done]),
        number=done + 1,
        was_right=bool(test.answers[-1]) if done else None,
        is_shown=settings.shown > done,
        show_now=settings.pressed == "show_digits",
    )
    return Scene(
        "The test chooses each string’s length from your answers so far.",
        card=card,
        figures=[Figure("String", f"{done + 1} of {digit_span.LENGTH}"), words.answers(steps, done)],
        notes=[digit_card.ASSUMED],
        source=SOURCE,
    )


@remembered
def _so_far(form: int, typed: tuple[str, ...]) -> tuple[list[int], Trace]:
    bank = digit_span.bank(form)
    asked, scores = digit_span.mark(bank, typed)
    return asked, replay(bank, digit_span.DESIGN, asked[: len(scores)], scores)


def _reasoning(settings: OneCatSettings, steps: Steps, form: int, typed: tuple[str, ...]) -> Scene:
    test, last = steps.test, digit_span.LENGTH
    step = min(settings.step, last)
    spans, errors = digit_span.span_of(test.estimate.theta), digit_span.DIGITS_A_UNIT * test.estimate.se
    strings = [digit_span.digits_of(test.bank, item) for item in test.items]
    rows = [
        (str(at + 1), strings[at], typed[at] or DASH, words.mark(steps, at + 1), tenths(spans[at + 1]))
        for at in range(last)
    ]
    chance = test.bank.probabilities(test.estimate.theta[step - 1])[test.items[step - 1], 1]
    return Scene(
        f"At step {step} the test put your span at {tenths(spans[step - 1])}, so it asked "
        f"{strong(f'{len(strings[step - 1])} digits')} (your chance: {percent(chance)}), "
        f"and {words.answer(steps, step)} moved it to {strong(tenths(spans[step]))}.",
        [span_picture(steps, step)],
        [
            Table(
                "Your test: Play goes through it again",
                ["Step", "Digits", "You typed", "Answer", "Span"],
                rows,
                marked=step - 1,
            )
        ],
        [digit_card.ASSUMED],
        layout="beside",
        figures=[
            Figure(
                f"Your {SPAN}" if step == last else f"Your {SPAN} so far",
                f"{tenths(spans[step])} digits",
                DESIGN,
            ),
            Figure(terms.UNCERTAINTY.label, f"{tenths(errors[step])} digits"),
            Figure(f"As a {terms.THETA}", number(test.estimate.theta[step])),
        ],
        source=SOURCE,
        downloads={"Your steps": lambda: steps.columns(last)},
        code=script(
            f"bank, design = digit_span.bank({form}), digit_span.DESIGN",
            f"responses = trace.answered_by_hand(bank, design, {test.answers.tolist()})",
            "result = catlab.run(bank, design, responses)",
            "",
            f"theta, se, _ = (values[{step}] for values in trace.trace(result).estimate)",
            'print(f"Span {digit_span.span_of(theta):.1f}, uncertainty {digit_span.DIGITS_A_UNIT * se:.1f}")',
            'print(f"θ {theta:z.2f}")',
            code.show(f"plot.span(result, step={step})"),
        ),
        disabled=unless(back=step > 1, next=step < last),
        limits={"step": last},
    )


def span_picture(steps: Steps, step: int) -> Picture:
    """The posterior on a scale of digits, with the length that was asked."""
    belief = pictures.posterior(steps, step)
    asked = Rule(NOW, "Length asked", x=steps.bank.location[steps.test.items[step - 1]], width=3)
    span = digit_span.span_of(steps.test.estimate.theta)[step]
    return replace(
        belief,
        title=f"Where your span may be after step {step}",
        x=Axis(-4.4, 4.4, "Digits", DIGITS),
        marks=[*belief.marks, asked],
        alt=f"How likely each span is after step {step}, beside the prior. Its mean is {tenths(span)}.",
    )
