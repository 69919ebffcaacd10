"""How long is the test, and how far off are its estimates?"""

import numpy as np

from ...studies.lesson import THETAS
from ...ui.pictures import DESIGN
from ...ui.scene import Figure, Scene
from ...ui.words import count, number, plain, series, strong, tenths
from .. import terms
from . import pictures
from .code import at_theta, code
from .grips import with_bank, with_grip, with_population
from .settings import StoppingSettings
from .trials import Trial, profiles_of
from .wording import stretches, whom_and_how_long


def length_scene(settings: StoppingSettings, trials: list[Trial]) -> Scene:
    this, profiles = trials[0], profiles_of(trials)
    lengths = with_grip(pictures.length(profiles), settings, "length")
    errors = with_grip(pictures.error(profiles), settings, "target")
    edge = _edge(this)
    printing = [
        f'print(f"{it.title.partition(":")[0]}: items {{{name}.length.value:.1f}}, '
        f'error {{{name}.rmse.value:.2f}}")'
        for it in trials
        for name in [f"{it.key}_overall".lstrip("_")]
    ]
    if len(trials) == 1:
        middle = "error {middle.rmse.value:.2f}" if _is_level(this) else "items {middle.length.value:.1f}"
        far = ("" if _is_level(this) else "items {far.length.value:.1f}, ") + "error {far.rmse.value:.2f}"
        printing += [at_theta("middle", 0), at_theta("far", edge), f'print(f"Middle: {middle}. Far: {far}")']
    return Scene(
        _against(this, trials[1:]) if trials[1:] else _middle_and_edge(this, edge),
        [with_bank(lengths, this.shape), with_population(errors, this.population)],
        figures=[
            *whom_and_how_long(this),
            Figure(terms.ERROR.label, number(this.overall.rmse.value), DESIGN),
        ],
        code=code(trials, printing, "plot.length({tests})", "plot.error({tests})"),
    )


def _is_level(trial: Trial) -> bool:
    """Whether everyone behind the curves had the longest test that there can be."""
    return bool((trial.profile.figures["length"] == trial.design.longest(trial.shape.items())).all())


def _edge(trial: Trial) -> float:
    """The far end, unless tests there are all but as long as they can be, so that a step inward tells more."""
    end, longest = trial.far_end, trial.design.longest(trial.shape.items())
    is_stuck = not _is_level(trial) and trial.profile.at("length", end) > 0.99 * longest
    return end - np.sign(end) if is_stuck else end


def _middle_and_edge(trial: Trial, edge: float) -> str:
    profile = trial.profile
    middle, far = (strong(number(profile.at("rmse", theta))) for theta in (0, edge))
    if _is_level(trial):
        items = count(int(profile.at("length", 0)), "item")
        return f"With {items} each, the error is {middle} at {terms.THETA} = 0 and {far} at {plain(edge)}."
    short, long = (strong(tenths(profile.at("length", theta))) for theta in (0, edge))
    return f"A test takes {short} items at {terms.THETA} = 0 and {long} at {plain(edge)}, where its error is {far}."


def _against(this: Trial, others: list[Trial]) -> str:
    costs = [
        f"{it.noun} takes {strong(tenths(it.overall.length.value))} items for an error of "
        f"{strong(number(it.overall.rmse.value))}"
        for it in others
    ]
    verdict = _who_is_closer(this, others[0]) if len(others) == 1 else ""
    return f"For the same population {series(costs)}{verdict}."


def _who_is_closer(this: Trial, other: Trial) -> str:
    """Only where their bands part, so that one sample's luck is not called a win."""
    (low, high), (other_low, other_high) = (
        np.array(it.profile.band("rmse"))[:, np.isin(it.profile.theta, THETAS)] for it in (this, other)
    )
    verdicts = {"more": other_high < low, "less": high < other_low}
    found = [f"{word} precise {stretches(THETAS, where)}" for word, where in verdicts.items() if where.any()]
    return f", and is clearly {', but '.join(found)}" if found else "; at no θ is either clearly more precise"
