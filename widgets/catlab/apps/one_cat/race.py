"""You choose: can you reach a target uncertainty as soon as maximum information does?"""

from dataclasses import replace

import numpy as np

from ...engine.design import Design
from ...engine.grid import Array
from ...studies.trace import replay
from ...ui.inputs import Inputs
from ...ui.pictures import COMPARED, DESIGN, Handle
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
RIVAL = terms.Term(
    "maximum information", "The usual rule: give the item with the most information at the estimate."
)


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
    if is_over:
        readout, figures = _outcome(_until(yours, target), rivals, target)
    else:
        readout, figures = (
            _last_pick(steps, taken),
            [
                Figure("Items", str(taken)),
                Figure(f"Your {terms.UNCERTAINTY}", number(yours[-1]), DESIGN),
                Figure(RIVAL("Maximum information’s"), number(so_far[-1]), COMPARED),
            ],
        )
    return Scene(
        readout,
        [
            pictures.items_to_choose(
                steps,
                taken,
                settings.hint,
                None if is_over else lambda item: settings.picking([*picks, item]),
            ),
            replace(race, handles=[Handle("Target uncertainty", y=target, up="target")]),
        ],
        figures=figures,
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
            "for se in (mine, theirs):",
            '    print("Items", np.append(se[:-1] > target, False).argmin())'
            if is_over
            else '    print(f"Items {len(se) - 1}, uncertainty {se[-1]:.2f}")',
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


def _outcome(yours: Array, rivals: Array, target: float) -> tuple[str, list[Figure]]:
    you, it = (len(se) - 1 if se[-1] <= target else np.inf for se in (yours, rivals))
    goal = f"an {terms.UNCERTAINTY} of {number(target)}"
    if you == it == np.inf:
        verdict, sentence = (
            "No winner",
            f"Neither you nor {RIVAL} reached {goal} in {count(len(yours) - 1, 'item')}.",
        )
    elif you == it:
        verdict, sentence = (
            "A tie",
            f"You and {RIVAL} both reached {goal} in {count(len(yours) - 1, 'item')}.",
        )
    elif you < it:
        beaten = f"before {RIVAL}" if it < np.inf else f"and {RIVAL} did not"
        verdict, sentence = (
            "You win",
            f"You reached {goal} {beaten}: would the same items win for another true θ?",
        )
    else:
        beaten = "first" if you < np.inf else "and you did not"
        verdict, sentence = (
            "You lose",
            f"{RIVAL.label} reached {goal} {beaten}: try again, with steep items near the estimate.",
        )
    return sentence, [
        Figure("The race", verdict),
        Figure("Your items", str(len(yours) - 1), DESIGN),
        Figure(RIVAL("Maximum information’s"), str(len(rivals) - 1), COMPARED),
    ]
