"""Step 2: which items are fit to use, and whom do they measure?"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ...data import bank_table
from ...data.writing import Columns
from ...engine.grid import Array
from ...studies.calibration import MODELS
from ...studies.posthoc import TARGET_SE
from ...ui.inputs import Inputs
from ...ui.scene import Action, Figure, Scene, Table
from ...ui.words import count, number, percent, series, strong, tenths
from .. import terms
from ..code import script
from ..items import parameters
from . import code, pictures, words
from .cautions import too_few, with_prior_offered
from .data_settings import AUTO
from .results import Checks, Fitted, Seating, checks, fitted, screened
from .settings import LabSettings

MOST_ROWS = 500
THETA = np.linspace(-6, 6, 121)
HEADINGS = {"item": "Item", "content": "Content", "slope": "Slope", "difficulty": "Difficulty"}
HEADINGS |= {"infit": "Infit", "outfit": "Outfit", "out": "Out because"}


def bank_scene(it: LabSettings, inputs: Inputs) -> Scene:
    seating = Seating.of(it, inputs)
    fit, kept, checked = fitted(seating.fitting), screened(seating), checks(seating.fitting, seating.prior)
    columns = _all_items(seating, fit, kept.reasons, checked)
    information = kept.bank.information(THETA).sum(axis=1)
    beyond = (np.interp(checked.theta, THETA, information) < TARGET_SE**-2).mean()
    downloads: dict[str, Callable[[], Columns]] = {
        "Screened bank": lambda: bank_table(kept.bank),
        "All items with their fit": lambda: columns,
    }
    if (calibration := fit.calibration) and calibration.anchors:
        downloads["The old bank with the new items"] = lambda: bank_table(calibration.whole_bank)
    scene = Scene(
        f"{_how_fitted(seating, fit)}, and the {words.SCREEN} {_what_is_out(columns['why_out'])}.",
        [pictures.bank_information(kept.bank, checked.theta)],
        [_item_table(it, fit, columns)],
        _notes(it, seating, fit, checked),
        "beside",
        figures=[
            Figure("Items kept", f"{len(kept.bank):,} of {len(seating.data.items):,}"),
            Figure(f"{terms.INFORMATION.label} peaks at θ", tenths(THETA[information.argmax()])),
            Figure(f"People out of {words.REACH(f'reach of SE {TARGET_SE}')}", percent(beyond)),
        ],
        downloads=downloads,
        code=script(
            *code.screening(seating),
            "responses = data.responses[:, fitted]",
            "theta = catlab.score(whole, responses[posthoc.well_answered(responses)], prior=prior).theta",
            "grid = np.linspace(-6, 6, 121)",
            "information = bank.information(grid).sum(axis=1)",
            f"beyond = (np.interp(theta, grid, information) < {TARGET_SE}**-2).mean()",
            "",
            'print(f"{len(bank):,} of {len(data.items):,} items")',
            'print(f"peak {grid[information.argmax()]:.1f}, out of reach {beyond:.0%}")',
            "plot.show(plot.bank_information(bank, theta))",
        ),
    )
    if 0 < it.item <= len(seating.data.items):
        scene = _one_item(scene, it.item - 1, seating, columns)
    people = int((~np.isnan(seating.data.responses)).any(axis=1).sum())
    scene = too_few(scene, people, fit.answers) if fit.calibration else scene
    return with_prior_offered(scene, it, seating)


def _how_fitted(seating: Seating, fit: Fitted) -> str:
    if fit.calibration is None:
        return "The item parameters are as given"
    model, held = strong(MODELS[fit.calibration.model]), int(fit.calibration.anchored.sum())
    if not held:
        return f"A {model} model was fitted to {count(len(seating.data.ids), 'person', 'people')}"
    return (
        f"{strong(count(len(fit.bank) - held, 'new item'))} joined the bank’s scale through {held:,} "
        f"{words.ANCHORS}, on which this group’s mean is {strong(number(fit.calibration.mean))}"
    )


def _what_is_out(reasons: Array) -> str:
    out = [f"{n:,} ({reason})" for reason, n in Counter(filter(None, reasons)).items()]
    return f"takes out {series(out)}" if out else "keeps every item"


def _notes(it: LabSettings, seating: Seating, fit: Fitted, checked: Checks) -> list[str]:
    notes = [*(fit.calibration.notes if fit.calibration else ()), checked.dimensions]
    if it.can_anchor:
        unknown = (note for note in seating.data.notes if "not in the bank" in note)
        notes += [f"{note} Anchoring can add new items." for note in unknown]
    if fit.calibration and it.model not in (AUTO, fit.calibration.model):
        notes.insert(0, f"The {MODELS[it.model]} model is for right-or-wrong items, so it was not used.")
    if fit.calibration and it.model == AUTO and fit.calibration.model == "rasch":
        notes.append("With so few answers to each item, they are given one slope: the Rasch model.")
    if len(seating.data.items) > MOST_ROWS:
        notes.append(f"The table shows the first {MOST_ROWS} items in its order. Download has them all.")
    return list(filter(None, notes))


def _all_items(seating: Seating, fit: Fitted, reasons: Array, checked: Checks) -> dict[str, Array]:
    """A row for each of the data's items, also for those that could not be fitted."""
    data, left_out = seating.data, fit.calibration.left_out if fit.calibration else {}
    known: dict[str, Any] = {**bank_table(fit.bank), "infit": checked.infit, "outfit": checked.outfit}
    if fit.calibration and fit.calibration.anchors:
        known["anchor"] = fit.calibration.anchored.astype(int)
    columns = {name: np.full(len(data.items), None) for name in known}
    columns["item"][:], columns["why_out"] = (
        data.items,
        np.array([left_out.get(it, "") for it in data.items], object),
    )
    if data.content and "content" in columns:
        columns["content"][:] = data.content
    for name, values in {**known, "why_out": reasons}.items():
        columns[name][fit.columns] = np.asarray(values).tolist()
    return columns


def _item_table(it: LabSettings, fit: Fitted, columns: dict[str, Array]) -> Table:
    difficulty = np.full(len(columns["item"]), np.nan)
    difficulty[fit.columns] = fit.bank.location
    shown = {
        "item": np.arange(len(difficulty)),
        **({"content": columns["content"].astype(str)} if "content" in columns else {}),
        "slope": columns["a"].astype(float),
        "difficulty": difficulty,
        **{name: columns[name].astype(float) for name in ("infit", "outfit")},
        **({"out": columns["why_out"].astype(str)} if any(columns["why_out"]) else {}),
    }
    by = it.sort if it.sort in shown else "item"
    key = shown[by] if shown[by].dtype.kind != "U" else np.unique(shown[by], return_inverse=True)[1]
    order = np.argsort(-key if it.descending else key, kind="stable")[:MOST_ROWS].tolist()

    def heading(name: str) -> Action:
        """A second press turns the order round. Misfit and reasons come largest first."""
        descending = not it.descending if name == by else name in ("infit", "outfit", "out")
        arrow = (" ↓" if it.descending else " ↑") if name == by else ""
        return Action(HEADINGS[name] + arrow, {"sort": name, "descending": descending}, name == by)

    def row(place: int) -> list[Any]:
        is_open = it.item == place + 1
        cells = [shown[name][place] for name in list(shown)[1:]]
        first = Action(columns["item"][place], {"item": 0 if is_open else place + 1}, is_open)
        return [first, *(str(cell) if isinstance(cell, str) else number(cell) for cell in cells)]

    marked = order.index(it.item - 1) if it.item - 1 in order else None
    return Table(
        f"Each item’s {words.FIT}: pick one to see", list(map(heading, shown)), list(map(row, order)), marked
    )


def _one_item(scene: Scene, place: int, seating: Seating, columns: dict[str, Array]) -> Scene:
    fit, name = fitted(seating.fitting), strong(f"Item {columns['item'][place]}")
    back, why_out = [Action("Back to the whole bank", {"item": 0})], columns["why_out"][place]
    if place not in fit.columns:
        return replace(scene, readout=f"{name} has no curve, as {why_out}.", actions=back)
    item, observed = (
        int(np.flatnonzero(fit.columns == place)[0]),
        checks(seating.fitting, seating.prior).observed,
    )
    infit, outfit = columns["infit"][place], columns["outfit"][place]
    status = f"out ({why_out})" if why_out else "in the bank"
    return replace(
        scene,
        readout=f"{name} ({parameters(fit.bank, item)}) is {status}; "
        "where the model fits, the dots lie on its curve.",
        pictures=[pictures.item_against_data(fit.bank, item, observed)],
        figures=[
            Figure("Answered by", f"{observed.people[item].sum():,.0f}"),
            Figure(words.FIT("Infit"), number(infit)),
            Figure(words.FIT("Outfit"), number(outfit)),
        ],
        actions=back,
        code=script(
            *code.screening(seating),
            "responses = data.responses[:, fitted]",
            "infit, outfit = diagnostics.item_fit(whole, responses, prior=prior)",
            "",
            f'print(f"answered by {{np.isfinite(responses[:, {item}]).sum():,}}")',
            f'print(f"infit {{infit[{item}]:.2f}}, outfit {{outfit[{item}]:.2f}}")',
            f"plot.show(plot.item_against_data(whole, {item}, responses, prior))",
        ),
    )
