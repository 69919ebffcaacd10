"""What several views have in common."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ...ui.pictures import TRUTH, Handle, Picture, Rule
from ...ui.scene import Figure, Scene
from ...ui.words import number, percent
from .. import terms
from ..columns import summary_columns
from ..population import population_name
from .controls import Control, ceiling_notes
from .results import Outcome, Setup, outcome
from .settings import AMONG, ExposureSettings

# What is told of each method: its label, and its value in words.
FACTS: dict[str, tuple[str, Callable[[Outcome], str]]] = {
    "most_seen": (terms.EXPOSURE("Most-seen item"), lambda it: percent(it.seen.most_seen)),
    "unused": ("Never used", lambda it: f"{it.seen.unused:,}"),
    "overlap": (terms.OVERLAP.label, lambda it: percent(it.seen.overlap)),
    "error": (terms.ERROR.label, lambda it: number(it.rmse)),
}


def signed(scene: Scene, settings: ExposureSettings, setup: Setup) -> Scene:
    """With the line that says whose results these are."""
    whose = "the lesson’s " * setup.is_the_lessons
    who = f"{whose}{setup.people:,} people from {population_name(setup.population)}"
    if settings.among != "all":
        in_band = outcome(setup, Control(settings.length).design, settings.among).summary.n
        who = f"{in_band:,} with {AMONG[settings.among]}, of {who}"
    which = f", sample {setup.seed}" if setup.seed else ""
    notes = [*ceiling_notes(settings, len(setup.items())), *scene.notes, *setup.bank.notes]
    return replace(scene, source=f"Simulated: {who}{which}{setup.bank.on_bank}", notes=notes)


def changes(before: Outcome, after: Outcome, *facts: str) -> list[Figure]:
    return [
        Figure(label, f"{write(before)} → {write(after)}") for label, write in map(FACTS.__getitem__, facts)
    ]


def people(among: str) -> str:
    return "people" if among == "all" else f"people with {AMONG[among]}"


def with_ceiling(picture: Picture, control: Control) -> Picture:
    if control.method != "sympson_hetter":
        return picture
    height = 100 * control.value
    # Only the grip drags, and not the whole line, since many items lie along it and are there to be tapped.
    grip = Handle(
        "Exposure ceiling", picture.x.high, height, up="ceiling", at=lambda _, y: {"ceiling": y / 100}
    )
    return replace(picture, marks=[*picture.marks, Rule(TRUTH, "Ceiling", y=height)], handles=[grip])


def method_columns(outcomes: Mapping[Control, Outcome]) -> dict[str, Any]:
    return {
        "method": [control.title for control in outcomes],
        **{
            name: [getattr(it.seen, name) for it in outcomes.values()]
            for name in ("most_seen", "unused", "overlap")
        },
        "seen_by_over_half": [it.over_half for it in outcomes.values()],
        **summary_columns([it.summary for it in outcomes.values()], "rmse"),
    }
