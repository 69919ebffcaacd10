from dataclasses import replace
from typing import Any

import numpy as np

from ...ui.ahead import work_ahead
from ...ui.inputs import Inputs
from ...ui.scene import Scene
from ...ui.words import series
from .decisions import decisions_scene
from .length import length_scene
from .limits import limits_scene
from .reported import reported_scene
from .settings import StoppingSettings
from .trials import Trial, trials_of

BAND_NOTE = "Bands show how far a curve could move with a new sample of people (95%, Monte Carlo)."


def scene(settings: StoppingSettings, inputs: Inputs) -> Scene:
    trials = trials_of(settings, inputs)
    if settings.classifies:
        _test_other_cuts(settings, inputs)
    first = decisions_scene if settings.classifies else length_scene
    view = {"length": first, "reported": reported_scene, "limits": limits_scene}[settings.view]
    shown = view(settings, trials)
    return replace(
        shown,
        notes=[BAND_NOTE, *trials[0].shape.bank.notes],
        source=_source(trials),
        downloads={"Results by true theta": lambda: _columns(trials), **shown.downloads},
    )


def _test_other_cuts(settings: StoppingSettings, inputs: Inputs) -> None:
    """Pass/fail tests are the slowest here, and the cut is the first thing that a visitor drags."""
    kind = type(settings)
    opening = kind(rule=settings.rule, cut=settings.cut, present=settings.present, embed=settings.embed)
    if settings.values() == opening.values():
        cuts = settings.param.cut.stops_around(settings.cut)
        trials = (trials_of(opening.changed({"cut": cut}), inputs)[0] for cut in cuts)
        work_ahead((kind, settings.rule), lambda: [trial.profile for trial in trials])


def _source(trials: list[Trial]) -> str:
    people = trials[0].people
    which = f", sample {people.seed}" if people.seed else ""
    if people.lesson_set:
        sets = list(dict.fromkeys(it.people.lesson_set for it in trials))
        which = f" (the lesson’s set{'s' * (len(sets) > 1)} {series(sets)})"
    bank = trials[0].shape.bank.on_bank
    return f"Simulated: {people.each:,} people at each θ{which}, {people.in_population:,} overall{bank}"


def _columns(trials: list[Trial]) -> dict[str, Any]:
    parts = [it.profile.columns() for it in trials]
    return {
        "design": [it.title for it in trials for _ in it.profile.theta],
        **{name: np.concatenate([part[name] for part in parts]) for name in parts[0]},
    }
