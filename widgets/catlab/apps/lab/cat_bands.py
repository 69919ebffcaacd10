"""Step 3: where is the bank thin? Every word is about the design on show."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ...engine.result import CAP, EXHAUSTED
from ...studies.posthoc import BAND_EDGES, BAND_NAMES, costs, thin_end
from ...studies.summaries import Summary, exposure_by_theta, summarize_by_theta
from ...ui.pictures import TRUTH, Rule
from ...ui.scene import Figure, Scene, Table
from ...ui.words import count, number, percent, strong, tenths
from .. import terms
from . import pictures, words
from .results import on_one_bank
from .study import Study

THIN = {
    "top": "The {} is thin at the top",
    "bottom": "The {} is thin at the bottom",
    "both": "The {} is thin at both ends",
    None: "Neither end of the {} is much thinner than the rest",
}
SHOWN: dict[str, tuple[str, Callable[[Any], str]]] = {
    "people": ("People", "{:,}".format),
    "mean_items": ("Mean items", tenths),
    "at_cap": ("At the cap or out of items", percent),
    "mean_se": (terms.UNCERTAINTY.label, number),
    "most_seen": (terms.EXPOSURE("Most-seen item"), percent),
    "overlap": (words.OVERLAP.label, percent),
    "agreement": (words.SAME_DECISION.label, percent),
}


def bands_scene(study: Study) -> Scene:
    result, reference, name = study.result(), study.reference, study.reference_name
    design, band = study.chosen.design, np.digitize(reference, BAND_EDGES, right=True)
    bands = summarize_by_theta(result, reference, BAND_EDGES, study.cut_for(result))
    seen, filled = (
        exposure_by_theta(on_one_bank(study.seating, design), reference, BAND_EDGES),
        [k for k, it in enumerate(bands) if it.n],
    )
    # On a bank smaller than the cap, running out of items is the same thing.
    out_of_items = np.isin(result.reason, (CAP, EXHAUSTED))
    columns: dict[str, list[Any]] = {
        "people": [bands[k].n for k in filled],
        "mean_items": [bands[k].length.value for k in filled],
        **({} if design.fixed_length else {"at_cap": [out_of_items[band == k].mean() for k in filled]}),
        "mean_se": [bands[k].se.value for k in filled],
        "most_seen": [seen[k].most_seen for k in filled],
        "overlap": [seen[k].overlap for k in filled],
        **({"agreement": [bands[k].agreement.value for k in filled]} if study.decides else {}),
    }
    cells = (map(SHOWN[key][1], values) for key, values in columns.items())
    table = Table(
        f"By band, under “{study.chosen.title}”",
        [name, *(SHOWN[key][0] for key in columns)],
        list(zip([BAND_NAMES[k] for k in filled], *cells, strict=True)),
    )

    errors, lengths = pictures.errors(result, reference, name), pictures.lengths(result, reference, name)
    if design.target_se:
        errors = replace(errors, marks=[*errors.marks, Rule(TRUTH, "Target", y=design.target_se)])
    if design.classify:
        cut = Rule(TRUTH, "Cut", x=study.cut)
        lengths = replace(lengths, marks=[*lengths.marks, cut], handles=[study.cut_handle])
    shown = {"error": errors} if design.fixed_length else {"length": lengths, "error": errors}
    notes = [study.cut_note] * study.decides
    if lacking := sum(it.no_estimate for it in bands):
        notes.append(f"For {count(lacking, 'person', 'people')} no estimate exists, and so no uncertainty.")
    readout, figures = _verdict(study, bands)
    names = [BAND_NAMES[k].replace("−", "minus ") for k in filled]
    return Scene(
        readout,
        list(map(study.touchable, shown.values())),
        [table],
        notes,
        figures=figures,
        downloads={"Results by band": lambda: {"band": names, **columns}},
        code=f"for band in catlab.summarize_by_theta(result, reference, {list(BAND_EDGES)}):\n"
        "    if band.n:\n"
        '        print(f"{band.n:,} people, {band.length.value:.1f} items, {band.se.value:.2f}")\n'
        f"plot.show({', '.join(f'plot.each_{it}(result, reference)' for it in shown)})",
    )


def _verdict(study: Study, bands: list[Summary]) -> tuple[str, list[Figure]]:
    """A pass/fail test is long near its cut, however good the bank, so it says nothing of thinness."""
    design, under = study.chosen.design, f"under “{study.chosen.title}”"
    cost = {k: it for k, it in costs(bands).items() if np.isfinite(it)}
    if design.classify:
        cost = {k: bands[k].length.value for k in cost}
    if len(cost) < 2:
        whole = study.summary(study.result())
        figures = [Figure("Mean items", tenths(whole.length.value)), Figure("People", f"{whole.n:,}")]
        return "Too few bands have people with an estimate to say where the bank is thin.", figures
    best, *_, worst = sorted(cost, key=cost.__getitem__)
    items = [Figure(f"Items, θ {BAND_NAMES[k]}", tenths(bands[k].length.value)) for k in (worst, best)]
    errors = [
        Figure(f"{terms.UNCERTAINTY.label}, θ {BAND_NAMES[k]}", number(bands[k].se.value))
        for k in (worst, best)
    ]
    if design.classify:
        holds = ", which holds the cut" * (worst == int(np.digitize(study.cut, BAND_EDGES, right=True)))
        if items[0].value == items[1].value:
            return f"Tests are as long in every band {under}.", items
        return f"Tests {under} are longest in the band {strong(BAND_NAMES[worst])}{holds}.", items
    # A fixed form leaves most of the bank untried.
    verdict = THIN[thin_end(bands)].format("form" if design.select == "fixed_form" else "bank")
    return (
        f"{strong(verdict)}: {under}, each item tells least about people whose θ is {BAND_NAMES[worst]}.",
        errors if design.fixed_length else [items[0], errors[0], items[1]],
    )
