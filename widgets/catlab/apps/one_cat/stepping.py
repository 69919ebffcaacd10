"""The four views of one test, and what they share: who answers, and how the test is stepped through."""

from dataclasses import replace

import numpy as np

from ...studies.summaries import Z95
from ...ui.inputs import Inputs
from ...ui.pictures import COMPARED, TRUTH
from ...ui.scene import Action, Figure, Scene
from ...ui.settings import unless
from ...ui.words import number, strong, term
from .. import terms
from ..code import script
from ..steps import Steps, code, pictures, words
from .moment import Moment
from .results import Case, whole_test
from .settings import BACKWARD, FORWARD, OneCatSettings
from .why import why_scene

KEYS = "The arrow keys or a clicker answer too: forward is {}, and back is {}. Backspace undoes."


def stepping_scene(settings: OneCatSettings, inputs: Inputs) -> Scene:
    case = Case.of(settings, inputs)
    test, by_hand = whole_test(case), case.theta is None
    answered = min(len(case.categories) if by_hand else settings.step, len(test))
    is_over = answered == len(test)
    steps = Steps(test, case.design, case.theta if is_over or not case.is_mystery else None)
    now = Moment(settings, steps, answered + (by_hand and not is_over), answered)

    shown = {"test": _test, "why": why_scene, "update": _update, "history": _history}[settings.view](now)
    if by_hand:
        shown = _asking(now, shown)
    if case.is_mystery:
        shown = _mystery(now, shown)
    return replace(
        shown,
        notes=[*shown.notes, *case.bank.notes],
        source=case.source,
        downloads={"The steps so far": lambda: steps.columns(answered)},
        code=script(*case.code(test), "", shown.code),
        disabled=unless(
            back=now.step > 1, undo=answered, next=not is_over, right=not is_over, wrong=not is_over
        ),
        limits={"step": len(test)},
    )


def _test(now: Moment) -> Scene:
    """What happened at this step?"""
    steps, step, answered = now.steps, now.step, now.answered
    if now.is_waiting:
        is_binary = steps.bank.categories[steps.test.items[answered]] == 2
        question = "do you get it right or wrong?" if is_binary else "which category is your answer?"
        readout = f"{words.item(steps, step)} has the highest {steps.criterion.term.word}: {question}"
    else:
        readout = words.story(steps, step)
        if step == len(steps.test):
            readout = f"{readout.removesuffix('.')}; there the test {strong('stops')}."
    return Scene(
        readout,
        [pictures.items(steps, step, not now.is_waiting), now.draggable(pictures.posterior(steps, answered))],
        layout="stack",
        figures=[words.merit(steps, step), words.answers(steps, answered), *words.belief(steps, answered)],
        code=code.lines(
            code.merit(steps, step),
            code.answers(answered),
            code.belief(steps, answered),
            code.show(
                f"plot.selection(result, step={step})",
                f"plot.posterior(result, step={answered}{now.truth_code})",
            ),
        ),
    )


def _update(now: Moment) -> Scene:
    """How does an answer change what is known?"""
    steps, answered, likelihood = now.steps, now.answered, now.settings.likelihood
    if not answered:
        readout = (
            f"Before any answer, all that is known is the {terms.PRIOR}: most people are near the average."
        )
    elif not likelihood:
        readout = (
            f"At each θ, {terms.POSTERIOR('what was known')} is multiplied by the chance of "
            f"{words.answer(steps, answered)}, which {words.move(steps, answered)}."
        )
    elif steps.test.mle.exists[answered]:
        readout = (
            f"The {terms.LIKELIHOOD} is the answers’ curves multiplied together, and its peak is the MLE."
        )
    else:
        readout = f"The {terms.LIKELIHOOD} has no peak to read off: there is {words.no_mle(steps, answered)}."
    counts = (answered - 1, answered) if answered else (0,)
    return Scene(
        readout,
        pictures.update(steps, answered, likelihood),
        layout="stack",
        figures=[
            *words.belief(steps, *counts),
            *(words.mle(steps, answered) if likelihood else []),
        ],
        code=code.lines(
            *(code.belief(steps, count) for count in counts),
            code.mle(steps, answered) if likelihood else "",
            code.show(f"*plot.update(result, step={answered}{', likelihood=True' * likelihood})"),
        ),
    )


def _history(now: Moment) -> Scene:
    """How did the estimate get here?"""
    steps, answered = now.steps, now.answered
    figures = [*words.belief(steps, answered), *words.mle(steps, answered)]
    has_two_errors = answered and steps.uses_prior
    if has_two_errors:
        alone = term("Items alone", "The uncertainty with no help from the prior: 1 / √information.")
        figures.append(Figure(alone, number(steps.information_se(answered)[-1]), COMPARED))
    return Scene(
        _about_the_mle(steps, answered),
        [
            now.draggable(pictures.history(steps, answered), upright=True),
            pictures.uncertainty(steps, answered),
        ],
        figures=figures,
        code=code.lines(
            code.belief(steps, answered),
            code.mle(steps, answered),
            code.items_alone(answered) if has_two_errors else "",
            code.show(
                f"plot.history(result, step={answered}{now.truth_code})",
                f"plot.uncertainty(result, step={answered})",
            ),
        ),
    )


def _about_the_mle(steps: Steps, answered: int) -> str:
    if not answered:
        return f"Before any answer, the estimate and its uncertainty are the {terms.PRIOR}’s."
    estimate, mle = steps.test.estimate.theta[answered], steps.test.mle
    if not mle.exists[answered]:
        held = f", but the {terms.PRIOR} keeps the estimate within bounds" if steps.uses_prior else ""
        return f"There is {words.no_mle(steps, answered)}{held}."
    is_held = steps.uses_prior and round(abs(estimate), 2) < round(abs(mle.theta[answered]), 2)
    held = f", and the estimate, which also heeds the {terms.PRIOR}, is nearer the average" if is_held else ""
    return f"The MLE first existed at {strong(f'step {np.argmax(mle.exists)}')}{held}."


def _asking(now: Moment, shown: Scene) -> Scene:
    """Right and Wrong, or else a button for each of the item's categories."""
    steps = now.steps
    highest = steps.bank.categories[steps.test.items[now.step - 1]] - 1
    if highest == 1:
        return replace(shown, notes=[KEYS.format("right", "wrong")])
    ends = {0: (" (lowest)", BACKWARD), highest: (" (highest)", FORWARD)}
    actions = []
    for category in range(highest + 1 if now.is_waiting else 0):
        which, keys = ends.get(category, ("", ""))
        changes = now.settings.answering(f"c{category:02}")
        actions.append(
            Action(f"{category}{which}", changes, keys=f"{keys} {category if category < 10 else ''}".strip())
        )
    return replace(
        shown,
        actions=actions,
        hidden={"right", "wrong"},
        notes=[KEYS.format("the highest category", "the lowest")],
    )


def _mystery(now: Moment, shown: Scene) -> Scene:
    """The last step gives its read-out over to the true θ."""
    steps, last = now.steps, len(now.steps.test)
    if steps.truth is None:
        return replace(shown, notes=[f"The true θ is revealed at step {last}."])
    theta, se, exists = (values[last] for values in steps.test.estimate)
    side = "inside" if abs(theta - steps.truth) <= Z95 * se else "outside"
    verdict = f"{strong(side)} the {terms.INTERVAL}" if exists else "and the answers gave no estimate"
    return replace(
        shown,
        readout=f"The true θ was {strong(number(steps.truth))}, {verdict}.",
        figures=[*words.belief(steps, last), Figure(terms.TRUE_THETA.label, number(steps.truth), TRUTH)],
        code=code.lines(
            code.belief(steps, last), f'print("True θ: {steps.truth:.2f}")', shown.code.splitlines()[-1]
        ),
    )
