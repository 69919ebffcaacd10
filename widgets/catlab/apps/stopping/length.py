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
    readout, quoted = (_against(this, trials[1:]), []) if trials[1:] else _by_theta(this)
    printing = [
        f'print(f"{it.short_title}: items {{{name}.length.value:.1f}}, error {{{name}.rmse.value:.2f}}")'
        for it in trials
        for name in [it.variable("overall")]
    ]
    for theta, name in quoted:
        printed = "items {there.length.value:.1f}" if name == "length" else "error {there.rmse.value:.2f}"
        printing += [at_theta("there", theta), f'print(f"At θ = {plain(theta)}: {printed}")']
    error = Figure(terms.ERROR.label, number(this.overall.rmse.value), DESIGN)
    return Scene(
        readout,
        [with_bank(lengths, this.shape), with_population(errors, this.population)],
        figures=[*whom_and_how_long(this), error],
        code=code(trials, printing, "plot.length({tests})", "plot.error({tests})"),
    )


def _by_theta(trial: Trial) -> tuple[str, list[tuple[float, str]]]:
    """A sentence on the middle and the edges, and the figures that it quotes."""
    profile, end, longest = trial.profile, trial.far_end, trial.design.longest(trial.shape.items())
    middle, far = f"at {terms.THETA} = 0", f"at {plain(end)}"
    if (profile.figures["length"] == longest).all():
        quoted = [(0.0, "rmse"), (end, "rmse")]
        sentence = f"With {count(longest, 'item')} each, the error is {{}} {middle} and {{}} {far}."
    elif profile.at("length", end) > 0.99 * longest:  # the ends are stuck at the limit, so they tell little
        quoted = [(0.0, "length"), (-2.0, "length"), (2.0, "length")]
        sentence = f"A test takes {{}} items {middle}, {{}} at −2 and {{}} at 2."
    else:
        quoted = [(0.0, "length"), (end, "length"), (end, "rmse")]
        sentence = f"A test takes {{}} items {middle} and {{}} {far}, where its error is {{}}."
    values = (pictures.QUANTITIES[name].write(profile.at(name, theta)) for theta, name in quoted)
    return sentence.format(*map(strong, values)), quoted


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
