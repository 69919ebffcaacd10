import numpy as np

from ...engine.summaries import Z95
from ...ui.inputs import Inputs
from ...ui.pictures import BACKGROUND, DESIGN, NOW, Area, Dots, Line, Mark, Picture, from_zero
from ...ui.scene import Scene, Table
from ...ui.settings import unless
from ...ui.words import number, percent, strong
from ..steps import Steps
from .results import Case, code, whole_test
from .settings import OneCatSettings

CANDIDATES = 5


def scene(settings: OneCatSettings, inputs: Inputs) -> Scene:
    case = Case.of(settings, inputs)
    test, by_hand = whole_test(case), case.theta is None
    answered = min(len(case.answers) if by_hand else settings.step, len(test))
    is_over = answered == len(test)
    step = answered + (by_hand and not is_over)  # by hand, the item on show is still waiting for its answer
    steps = Steps(test, case.design, case.theta if settings.who == "simulated" or is_over else None)

    tables: list[Table] = []
    if settings.view == "why":
        pictures, tables, readout = _why(steps, step)
    elif settings.view == "history":
        pictures, readout = (
            [steps.history_picture(answered), steps.error_picture(answered)],
            _history(steps, answered),
        )
    else:
        pictures = [steps.items_picture(step), steps.posterior_picture(answered)]
        readout = (
            steps.story(step) if step == answered else f"{steps.belief(answered)} {steps.so_far(answered)}"
        )
    if step > answered:
        readout += f" {steps.choice(step) if settings.view != 'why' else ''} {strong('Right or wrong?')}"
    if settings.who == "mystery":
        readout += f" {_reveal(steps) if is_over else f'The true θ is revealed at step {len(test)}.'}"

    who = (
        "the lesson’s respondent" if case.is_the_lessons and settings.who == "simulated" else "one respondent"
    )
    notes = [*case.bank.notes]
    if by_hand and not test.bank.is_binary:
        notes.append("With graded items, Right gives the highest category and Wrong the lowest.")
    return Scene(
        readout,
        pictures,
        tables,
        notes,
        layout={"test": "stack", "history": "pair", "why": "beside"}[settings.view],
        source=("Simulated test with your answers" if by_hand else f"Simulated: {who}") + case.bank.on_bank,
        downloads={"The steps so far": lambda: steps.columns(answered)},
        code=code(case, step - 1 if settings.view == "why" else answered, settings.who == "mystery"),
        disabled=unless(back=step > 1, undo=answered, next=not is_over, right=not is_over, wrong=not is_over),
        limits={"step": len(test)},
    )


def _history(steps: Steps, answered: int) -> str:
    if not answered:
        return "Before any answer, the estimate is the prior’s: a mean of 0 and an SD of 1."
    first_mle = np.flatnonzero(steps.test.mle.exists[: answered + 1])
    return (
        f"{steps.belief(answered)} "
        + (f"The MLE first existed at {strong(f'step {first_mle[0]}')}. " if len(first_mle) else "")
        + f"Without the prior, 1 / √information is {strong(number(steps.information_se(answered)[-1]))}. "
        + steps.so_far(answered)
    )


def _reveal(steps: Steps) -> str:
    theta, se, _ = (values[-1] for values in steps.test.estimate)
    assert steps.truth is not None
    side = "inside" if abs(theta - steps.truth) <= Z95 * se else "outside"
    return f"{strong(f'The true θ was {number(steps.truth)}')}, {side} the 95% interval."


def _why(steps: Steps, step: int) -> tuple[list[Picture], list[Table], str]:
    test, bank, merit = steps.test, steps.test.bank, steps.merit(step)
    theta, chosen = test.estimate.theta[step - 1], test.items[step - 1]
    others = np.setdiff1d(np.arange(len(bank)), test.items[:step])
    best = np.append(chosen, others[np.argsort(-merit[others], kind="stable")][: CANDIDATES - 1])

    axis = steps.scale("θ", step)
    x = np.linspace(axis.low, axis.high, 121)
    curves, here = bank.information(x)[:, best].T, bank.information(theta)[best]
    heights = from_zero(curves, *steps.information_tops)
    where, density = steps.posterior_curve(step - 1)
    marks: list[Mark] = [
        *(
            Line(x, curve, BACKGROUND, "Runners-up" if k == 0 else "", width=1.75)
            for k, curve in enumerate(curves[1:])
        ),
        Line(x, curves[0], NOW, "Given now", width=4),
        Area(where, 0, density / density.max() * heights.high * 0.3, DESIGN, "Posterior’s shape", 0.13),
        steps.estimate_line(step - 1),
        Dots(theta, here[1:], BACKGROUND),
        Dots(theta, here[0], NOW, size=14),
    ]

    chances = bank.probabilities(theta)[best]
    expected = chances @ np.arange(chances.shape[1])
    outlook = [percent(mean) if bank.is_binary else number(mean) for mean in expected]
    merits = [steps.merit_text(value) for value in merit[best]]
    table = Table(
        f"The best {len(best)} left",
        [
            "Item",
            "a",
            "b",
            "Information" if steps.rule == "mfi" else steps.rule.upper(),
            "Chance right" if bank.is_binary else "Mean answer",
        ],
        [
            [bank.names[i], number(bank.a[i]), number(bank.location[i]), *rest]
            for i, *rest in zip(best, merits, outlook, strict=True)
        ],
        marked=0,
    )

    readout = steps.choice(step)
    if bank.is_binary:
        readout += f" The chance of a right answer is {strong(outlook[0])}."
    left = np.append(chosen, others)
    nearest = left[abs(bank.location[left] - theta).argmin()]
    if nearest == chosen:
        readout += " No item left is closer in difficulty."
    else:
        readout += (
            f" Item {bank.names[nearest]} is closer, at b = {number(bank.location[nearest])}, but with a "
            f"slope of {strong(number(bank.a[nearest]))} its {steps.criterion} is "
            f"{strong(steps.merit_text(merit[nearest]))}."
        )
    picture = Picture(
        "Information curves of the best items", axis, heights, marks, f"Five curves over θ. {readout}"
    )
    return [picture], [table], readout
