"""Which items does everyone see, and which does nobody?"""

from ...ui.pictures import COMPARED
from ...ui.scene import Scene
from ...ui.words import percent, strong
from . import pictures
from .code import code, printing
from .controls import Control
from .results import Setup, outcome
from .settings import ExposureSettings
from .shared import changes, people, with_ceiling

SHOWN = ("most_seen", "unused", "error")


def items_scene(settings: ExposureSettings, setup: Setup) -> Scene:
    bank, among = setup.items(), settings.among
    plain, control = Control(settings.length), Control.of(settings, settings.method, len(bank))
    before, after = (outcome(setup, it.design, among) for it in (plain, control))
    if among == "all":
        lines = printing(*SHOWN, "over_half")
        readout = (
            f"Under {plain.phrase}, {strong(before.over_half)} of the items "
            f"{'goes' if before.over_half == 1 else 'go'} to over half of people; "
            f"under {control.phrase}, {strong(after.over_half)}."
        )
    else:
        everyone = "catlab.exposure(results[name]).most_seen"
        lines = [*printing(*SHOWN), f'print(f"Of everyone: {{{everyone}:.0%}}")']
        overall = outcome(setup, control.design, "all").seen.most_seen
        readout = (
            f"Under {control.phrase}, items reach up to {strong(percent(overall))} of everyone, and up to "
            f"{strong(percent(after.seen.most_seen))} of {people(among)}."
        )
    by_item = {"item": bank.names, "a": bank.a, "b": bank.location}
    return Scene(
        readout,
        [
            pictures.items(bank, before.seen, plain.title, COMPARED),
            with_ceiling(pictures.items(bank, after.seen, control.title), control),
        ],
        figures=changes(before, after, *SHOWN),
        downloads={
            "Exposure of each item": lambda: (
                by_item | {plain.title: before.seen.rates, control.title: after.seen.rates}
            )
        },
        code=code(
            setup,
            among,
            {it.title: it.design for it in (plain, control)},
            lines,
            "*(plot.exposure(result, among, name) for name, result in results.items())",
        ),
    )
