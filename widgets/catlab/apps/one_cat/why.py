"""Why this item, and not the one nearest the estimate?"""

import numpy as np

from ...engine.grid import Array
from ...ui.pictures import COMPARED, NOW
from ...ui.scene import Figure, Scene, Table
from ...ui.words import number, percent, strong
from .. import terms
from ..steps import Steps, code, pictures, words
from ..steps.criteria import EXPECTED_VARIANCE, Criterion
from .moment import Moment


def why_scene(now: Moment) -> Scene:
    steps, step = now.steps, now.step
    criterion, values, making = _criterion(steps, step)
    chosen, nearest = int(steps.test.items[step - 1]), steps.nearest(step)
    compared = {nearest: ("Nearest", COMPARED), chosen: ("Given", NOW)}  # one entry, if they are one item
    return Scene(
        _reason(steps, step, chosen, nearest, criterion, values),
        [pictures.candidates(steps, step)],
        [_table(steps, step, criterion, values)],
        layout="beside",
        figures=[
            words.belief(steps, step - 1)[0],
            *(
                Figure(f"{role}: {criterion.term}", criterion.text(values[item]), color)
                for item, (role, color) in compared.items()
            ),
        ],
        code=code.lines(
            code.belief(steps, step - 1, uncertainty=False),
            making,
            f"for item in {list(compared)}:",
            f'    print(f"Item {{bank.names[item]}}: {{merit[item]:.{criterion.decimals}f}}")',
            code.show(f"plot.candidates(result, step={step})"),
        ),
    )


def _criterion(steps: Steps, step: int) -> tuple[Criterion, Array, str]:
    """What the rule is named for, its value for each item, and the code that makes those as `merit`."""
    if steps.rule == "mepv":
        making = f"merit = -test.merit[{step - 1}]  # the expected variance, whose least is chosen"
        return EXPECTED_VARIANCE, -steps.test.merit[step - 1], making
    return steps.criterion, steps.merit(step), code.merits(steps, step)


def _reason(steps: Steps, step: int, chosen: int, nearest: int, criterion: Criterion, values: Array) -> str:
    bank, name = steps.bank, criterion.term.word
    given, near = (strong(f"item {bank.names[item]}") for item in (chosen, nearest))
    aim = "the estimate" if steps.test.estimate.exists[step - 1] else "the scale’s end"
    opening = f"Nearest {aim} in {terms.DIFFICULTY} is {near}"
    if nearest == chosen:
        return f"{opening}, and this time it is also the best on {name}."
    if np.isclose(values[chosen], values[nearest], rtol=1e-6, atol=0):
        return f"{opening}, but {given} is as good."
    steeper = f"has a steeper {terms.SLOPE}, and " if abs(bank.a[chosen]) > abs(bank.a[nearest]) else ""
    return f"{opening}, but {given} {steeper}wins on {name}."


def _table(steps: Steps, step: int, criterion: Criterion, values: Array) -> Table:
    shown, nearest = pictures.shortlist(steps, step), steps.nearest(step)
    few = steps.bank.subset(shown)
    chances = few.probabilities(steps.test.estimate.theta[step - 1])
    expected = chances @ np.arange(chances.shape[1])
    columns = {
        "Item": [f"{steps.bank.names[item]}{' (nearest)' if item == nearest else ''}" for item in shown],
        "Difficulty": map(number, few.location),
        "Slope": map(number, few.a),
        **({"Guessing": map(number, few.c)} if len(set(few.c)) > 1 else {}),
        criterion.heading: map(criterion.text, values[shown]),
    }
    if steps.bank.is_binary:
        columns["Chance right"] = map(percent, expected)
    else:
        columns["Mean answer"] = map(number, expected)
    return Table("The best items left", list(columns), list(zip(*columns.values(), strict=True)), marked=0)
