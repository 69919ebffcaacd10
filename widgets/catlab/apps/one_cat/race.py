"""You choose: can you reach a target uncertainty as soon as maximum information does?"""

from dataclasses import replace

import numpy as np

from ...engine.design import Design
from ...engine.grid import Array
from ...studies.trace import replay
from ...ui.inputs import Inputs
from ...ui.pictures import COMPARED, DESIGN, TRUTH, Handle
from ...ui.scene import Figure, Scene
from ...ui.settings import unless
from ...ui.words import count, number, strong
from .. import terms
from ..code import script
from ..sources import BankSource
from ..steps import Steps, code, pictures, words
from .results import Case, whole_test
from .settings import LONGEST, OneCatSettings

DESIGN_OF_BOTH = Design(max_items=LONGEST)


def race_scene(settings: OneCatSettings, inputs: Inputs) -> Scene:
    """The same person answers both tests, and gives the same answer to an item that both ask."""
    case = Case(
        BankSource.of(settings, inputs), settings.guessing, DESIGN_OF_BOTH, settings.seed, settings.theta
    )
    rival, target = whole_test(case), settings.target
    picks = [item for item in settings.picked if item < len(rival.bank)]
    steps = Steps(replay(rival.bank, case.design, picks, case.responses()[0, picks]), case.design)

    yours, rivals, taken = steps.test.estimate.se, _until(rival.estimate.se, target), len(picks)
    is_over = yours.min() <= target or taken == len(rival)
    so_far = rivals if is_over else rivals[: taken + 1]
    race = pictures.race(yours, so_far, target)
    return Scene(
        _outcome(_until(yours, target), rivals, target) if is_over else _last_pick(steps, taken),
        [
            pictures.items_to_choose(
                steps,
                taken,
                settings.hint,
                None if is_over else lambda item: settings.picking([*picks, item]),
            ),
            replace(race, handles=[Handle("Target uncertainty", y=target, up="target")]),
        ],
        figures=[
            Figure(f"You, after {count(taken, 'item')}", number(yours[-1]), DESIGN),
            Figure(f"Maximum information, after {len(so_far) - 1}", number(so_far[-1]), COMPARED),
            Figure(f"Target {terms.UNCERTAINTY}", number(target), TRUTH),
        ],
        disabled=unless(undo=settings.picks, start_again=settings.picks),
        notes=case.bank.notes,
        source=case.source,
        downloads={"Your steps so far": lambda: steps.columns(taken)},
        code=script(
            *case.code(rival),
            f"picks, target = {picks}, {target}",
            "yours = trace.replay(bank, design, picks, responses[0, picks])",
            "",
            f"mine, theirs = yours.estimate.se, test.estimate.se[:{len(so_far)}]",
            'print(f"You {mine[-1]:.2f}, maximum information {theirs[-1]:.2f}, target {target:.2f}")',
            code.show(
                f"plot.items_left(yours{', by_information=True' * settings.hint})",
                "plot.race(mine, theirs, target)",
            ),
        ),
    )


def _until(se: Array, target: float) -> Array:
    """A test's uncertainty at each step, up to the first that meets the target."""
    return se[: np.append(se[:-1] <= target, True).argmax() + 1]


def _last_pick(steps: Steps, taken: int) -> str:
    if not taken:
        return f"{strong('Tap the item')} that will tell you most about someone at the {terms.ESTIMATE}."
    merit, item = steps.merit(taken), steps.test.items[taken - 1]
    best = number(merit[steps.left(taken - 1)].max())
    against = "the most on offer" if number(merit[item]) == best else f"where the best had {strong(best)}"
    return (
        f"Item {steps.bank.names[item]} had {terms.INFORMATION} {strong(number(merit[item]))}, {against}, "
        f"and {words.answer(steps, taken)} {words.move(steps, taken)}."
    )


def _outcome(yours: Array, rivals: Array, target: float) -> str:
    (you, you_met), (it, it_met) = ((len(se) - 1, se[-1] <= target) for se in (yours, rivals))
    if not you_met:
        other = f"where maximum information took {it}" if it_met else "and so did maximum information"
        return f"You {strong('fell short')} of the target after {count(you, 'item')}, {other}."
    verdict = "You win" if you < it or not it_met else "A tie" if you == it else "You lose"
    other = f"maximum information in {it}" if it_met else f"maximum information fell short after {it}"
    return f"{strong(verdict)}: you reached the target in {count(you, 'item')}, and {other}."
