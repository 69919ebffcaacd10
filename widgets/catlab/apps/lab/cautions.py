"""What must be said before any figure is believed: too few people, or a prior that does not suit them."""

from dataclasses import replace

from ...studies.calibration import FEW_PEOPLE
from ...ui.scene import Action, Figure, Scene
from ...ui.words import count, number, strong
from .. import terms
from .results import Seating, fitted, group
from .settings import LabSettings

FEW_TESTED = 30


def too_few(scene: Scene, people: int, answers: int | None) -> Scene:
    """Make it the headline. `answers` is how many a typical item was calibrated on, if any was."""
    if answers is not None and answers < FEW_PEOPLE <= people:
        figure = Figure("Answers to a typical item", f"{answers:,}")
        headline = f"{strong(f'A typical item has only {answers} answers')}, too few to calibrate it well"
    elif people < (FEW_TESTED if answers is None else FEW_PEOPLE):
        figure, purpose = (
            Figure("People", f"{people:,}"),
            "compare designs" if answers is None else "calibrate items",
        )
        headline = f"{strong('Only ' + count(people, 'person', 'people'))}: too few to {purpose}"
    else:
        return scene
    needed = FEW_TESTED if answers is None else FEW_PEOPLE
    return replace(
        scene,
        figures=[figure, Figure("Needed, at least", str(needed)), *scene.figures[:1]],
        readout=f"{headline}, so every figure here is rough, and may look better than it is.",
        notes=[*scene.notes, f"For what it is worth: {scene.readout}"],
    )


def with_prior_offered(scene: Scene, it: LabSettings, seating: Seating) -> Scene:
    """A bank that came from elsewhere has its own scale, on which these people need not be N(0, 1)."""
    fit = fitted(seating.fitting)
    if fit.calibration and not fit.calibration.anchors:
        return scene
    found = group(seating.fitting, seating.prior)
    if not found.is_far:
        return scene
    mean, sd = it.param.prior_mean.nearest(found.mean), it.param.prior_sd.nearest(found.sd)
    offer = Action(
        f"This group has mean {number(mean)}, SD {number(sd)}: use as the prior",
        {"prior_mean": mean, "prior_sd": sd},
    )
    note = (
        f"On this bank’s scale these people have a mean of {strong(number(found.mean))} and an SD of "
        f"{strong(number(found.sd))}, but the {terms.PRIOR} has {number(it.prior_mean)} and "
        f"{number(it.prior_sd)}, and pulls every estimate toward itself."
    )
    if (mean, sd) == (it.prior_mean, it.prior_sd):  # as near as its sliders go
        return replace(scene, notes=[note, *scene.notes])
    if it.is_editing or (it.view, it.show) == ("cat", "person"):  # no room for another button
        return replace(scene, notes=[f"{note} Set it under More.", *scene.notes])
    return replace(scene, actions=[*scene.actions, offer], notes=[note, *scene.notes])
