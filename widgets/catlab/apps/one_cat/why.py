"""Why this item, and not the one nearest the estimate?"""

import numpy as np

from ...engine.grid import Array
from ...ui.pictures import COMPARED, NOW
from ...ui.scene import Figure, Scene, Table
from ...ui.words import number, percent, strong
from .. import terms
from ..steps import Steps, code, pictures, words
from .moment import Moment


def why_scene(now: Moment) -> Scene:
    steps, step = now.steps, now.step
    merit, criterion = steps.merit(step), steps.criterion
    chosen, nearest = int(steps.test.items[step - 1]), steps.nearest(step)
    compared = [(chosen, "Given", NOW), (nearest, "Nearest", COMPARED)][: 1 + (nearest != chosen)]
    estimate = words.belief(steps, step - 1)[0]
    return Scene(
        _reason(steps, step, chosen, nearest),
        [pictures.candidates(steps, step)],
        [_table(steps, step, pictures.shortlist(steps, step))],
        layout="beside",
        figures=[
            estimate,
            *(
                Figure(f"{role} item’s {criterion.term}", criterion.text(merit[item]), color)
                for item, role, color in compared
            ),
        ],
        code=code.lines(
            code.belief(steps, step - 1, uncertainty=False),
            code.merits(steps, step),
            f"for item in {[item for item, _, _ in compared]}:",
            f'    print(f"Item {{bank.names[item]}}: {{merit[item]:.{criterion.decimals}f}}")',
            code.show(f"plot.candidates(result, step={step})"),
        ),
    )


def _reason(steps: Steps, step: int, chosen: int, nearest: int) -> str:
    bank, name = steps.bank, steps.criterion.term.word
    given, near = (strong(f"item {bank.names[item]}") for item in (chosen, nearest))
    if nearest == chosen:
        return (
            f"No item left is nearer the estimate in {terms.DIFFICULTY} than {given}, or has a higher {name}."
        )
    opening = f"The nearest in {terms.DIFFICULTY} is {near}, but {given}"
    merit = steps.merit(step)
    if np.isclose(merit[chosen], merit[nearest], rtol=1e-6, atol=0):
        return f"{opening} is as good."
    if abs(bank.a[chosen]) > abs(bank.a[nearest]):
        return f"{opening} has a steeper {terms.SLOPE}, and wins on {name}."
    return f"{opening} wins on {name}."


def _table(steps: Steps, step: int, shown: Array) -> Table:
    few, criterion, merit = steps.bank.subset(shown), steps.criterion, steps.merit(step)[shown]
    chances = few.probabilities(steps.test.estimate.theta[step - 1])
    expected = chances @ np.arange(chances.shape[1])
    nearest = steps.nearest(step)
    columns = {
        "Item": [f"{steps.bank.names[item]}{' (nearest)' * bool(item == nearest)}" for item in shown],
        "Difficulty": map(number, few.location),
        "Slope": map(number, few.a),
        criterion.heading: map(criterion.text, merit),
    }
    if steps.rule == "mepv":  # the rule is named for this, whose least it picks
        columns["Expected variance"] = map(criterion.text, steps.posterior_sd[step - 1] ** 2 - merit)
    elif steps.bank.is_binary:
        columns["Chance right"] = map(percent, expected)
    else:
        columns["Mean answer"] = map(number, expected)
    if len(set(few.c)) > 1:
        columns["Guessing"] = map(number, few.c)
    return Table("The best items left", list(columns), list(zip(*columns.values(), strict=True)), marked=0)
