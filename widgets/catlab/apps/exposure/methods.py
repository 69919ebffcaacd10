"""Which method shares the items out best?"""

from ...ui.scene import Scene, Table
from ...ui.words import strong, tenths, to_text
from . import pictures
from .code import code, printing
from .controls import Control, baselines
from .results import Setup, outcome
from .settings import METHODS, ExposureSettings
from .shared import FACTS, changes, method_columns, people, with_ceiling


def methods_scene(settings: ExposureSettings, setup: Setup) -> Scene:
    size, references = len(setup.items()), baselines(settings)
    controls = {method: Control.of(settings, method, size) for method in METHODS}
    outcomes = {it: outcome(setup, it.design, settings.among) for it in [*references, *controls.values()]}
    plain, safest = references[0], min(outcomes, key=lambda it: outcomes[it].seen.overlap)
    most, fewest = (
        strong(tenths(outcomes[it].seen.overlap * outcomes[it].summary.length.value))
        for it in (plain, safest)
    )
    best = "no fewer under any method here" if safest == plain else f"fewest, {fewest}, under {safest.name}"
    readout = f"Two {people(settings.among)} share {most} items under {plain.name}, and {best}."
    drawn = {plain.title: outcomes[plain].seen} | {METHODS[it]: outcomes[controls[it]].seen for it in METHODS}
    rows = [[control.title, *(write(it) for _, write in FACTS.values())] for control, it in outcomes.items()]
    head = ["Method", *(to_text(label) for label, _ in FACTS.values())]
    designs = {it.title: it.design for it in outcomes}
    return Scene(
        readout,
        [with_ceiling(pictures.ranks(drawn), controls["sympson_hetter"])],
        [Table("Side by side", head, rows, marked=list(outcomes).index(safest))],
        figures=changes(outcomes[plain], outcomes[safest], "overlap", "error"),
        downloads={"Summary of the methods": lambda: method_columns(outcomes)},
        code=code(setup, settings.among, designs, printing(*FACTS), "plot.exposure_ranks(results, among)"),
    )
