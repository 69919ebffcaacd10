"""Is it still the test that was specified? What maximum information does to a blueprint."""

from dataclasses import replace

import numpy as np

from ...engine.checks import InputError
from ...engine.constraints import Balance
from ...ui.pictures import COMPARED, DESIGN, TRUTH
from ...ui.scene import Figure, Scene
from ...ui.words import percent, strong, tenths
from .. import terms
from . import pictures
from .code import code, printing
from .controls import Control
from .results import Setup, outcome
from .settings import ExposureSettings
from .shared import changes

MAX_AREAS = 20
BALANCED, SLOPES = "Balanced", "Items, under maximum information"


def content_scene(settings: ExposureSettings, setup: Setup) -> Scene:
    bank, plain = setup.items(), Control(settings.length)
    if len(bank.areas) > MAX_AREAS:
        raise InputError(
            f"This view takes up to {MAX_AREAS} content areas, and the bank has {len(bank.areas)}."
        )
    designs = {plain.title: plain.design, BALANCED: replace(plain.design, content=Balance())}
    before, after = (outcome(setup, design, settings.among) for design in designs.values())
    blueprint = Balance().targets(bank)
    free, held = (np.array(list(it.seen.content.values())) for it in (before, after))
    worst, items = int((free - blueprint).argmax()), before.summary.length.value
    area, given, asked = bank.areas[worst], tenths(items * free[worst]), tenths(items * blueprint[worst])
    readout = f"On this bank {plain.phrase} keeps to the {terms.BLUEPRINT} by itself."
    if given != asked:
        readout = (
            f"Unchecked, {plain.phrase} favours {area} most, with {strong(given)} of {items:g} items "
            f"where the {terms.BLUEPRINT} asks for {strong(asked)}."
        )
    invented = setup.clustering is not None
    notes = ["The content areas are invented for this view, and as equal in size as can be."] * invented
    if abs(held - blueprint).max() > 0.025:
        notes.append(
            f"Tests of {items:g} whole items cannot match the blueprint exactly, even with balancing."
        )
    shares = {"area": bank.areas, "blueprint": blueprint, "maximum_information": free, "balanced": held}
    lines = [
        *printing("error"),
        f'    print(f"Given: {{seen.content[bank.areas[{worst}]]:.0%}}")',
        f'print(f"Asked for: {{Balance().targets(bank)[{worst}]:.0%}}")',
    ]
    plots = f"plot.content(results, among), plot.slopes(results[{plain.title!r}], among, {SLOPES!r})"
    return Scene(
        readout,
        [
            pictures.content(bank, blueprint, {plain.title: before.seen, BALANCED: after.seen}),
            pictures.slopes(bank, before.seen, SLOPES, COMPARED),
        ],
        notes=notes,
        figures=[
            Figure(f"Asked for {pictures.area_labels(bank.areas)[worst]}", percent(blueprint[worst]), TRUTH),
            Figure("Given", percent(free[worst]), COMPARED),
            Figure(f"With {terms.BALANCING}", percent(held[worst]), DESIGN),
            *changes(before, after, "error"),
        ],
        hidden=() if invented else ("clustering",),
        downloads={"Shares by content area": lambda: shares},
        code=code(setup, settings.among, designs, lines, plots),
    )
