"""Step 3: the rules side by side."""

from typing import Any

import numpy as np

from ...engine.summaries import exposure
from ...studies.posthoc import share_reaching
from ...ui.jobs import in_parts
from ...ui.pictures import TRUTH, Line, Rule
from ...ui.scene import Scene, Table
from ...ui.words import count, number, percent, strong, tenths
from ..axes import scale_axis
from .settings import DESIGN_TITLES
from .study import Study


def rules_scene(study: Study) -> Scene:
    results = {name: study.result(name) for name in in_parts("Running the rules", list(study.designs))}
    summaries = {name: study.summary(result) for name, result in results.items()}
    seen = [exposure(result) for result in results.values()]
    figures: dict[str, tuple[str, Any, list[float]]] = {
        "mean_items": ("Mean items", tenths, [it.length.value for it in summaries.values()]),
        "correlation": ("Correlation", number, [it.correlation.value for it in summaries.values()]),
        "rmse": ("RMSE", number, [it.rmse.value for it in summaries.values()]),
        "reached_se_0.3": ("Reach SE 0.3", percent, [share_reaching(result) for result in results.values()]),
        "most_seen": ("Most-seen item", percent, [it.most_seen for it in seen]),
        "unused": ("Never used", str, [it.unused for it in seen]),
        "agreement": ("Same decision", percent, [it.agreement.value for it in summaries.values()]),
        "forced": ("Forced", percent, [it.forced.value for it in summaries.values()]),
    }
    titles = [DESIGN_TITLES[name] for name in results]
    rows = zip(titles, *(map(write, values) for _, write, values in figures.values()), strict=True)
    table = Table(
        f"{count(len(study.reference), 'person', 'people')} under each rule",
        ["Rule", *(heading for heading, _, _ in figures.values())],
        list(rows),
        marked=list(results).index(study.settings.design),
    )

    chosen, result = summaries[study.settings.design], study.result()
    r = {name: strong(number(it.correlation.value)) for name, it in summaries.items()}
    readout = (
        f"Chosen by information, {summaries['info20'].length.value:.0f} items correlate {r['info20']} with "
        f"the {'true θ' if study.against_truth else 'full-bank score'}; chosen at random, {r['random20']}. "
        f"“{DESIGN_TITLES[study.settings.design]}” takes {strong(tenths(chosen.length.value))} of the "
        f"{len(study.people.bank):,} items on average, for an RMSE of {strong(number(chosen.rmse.value))}."
    )
    scale = scale_axis(np.append(study.reference, result.theta), "")
    notes = [f"“Same decision” and “Forced” are for a pass mark of θ = {number(study.cut)}."]
    if not study.against_truth:
        notes.append(
            "The full-bank score contains the same answers, so this RMSE is agreement, not accuracy."
        )
    if chosen.no_estimate:
        notes.append(
            f"For {count(chosen.no_estimate, 'person', 'people')} no estimate exists; they count at ±6."
        )
    equal = Line([-6, 6], [-6, 6], TRUTH, "Equal", "dashed", 1.5)
    alt = f"Each person’s estimate against their reference, with a correlation of {r[study.settings.design]}."
    return Scene(
        readout,
        [
            study.dots("The CAT’s estimate", result.theta, scale, [equal], alt),
            study.lengths([Rule(TRUTH, "Cut", x=study.cut)] if result.design.classify else []),
        ],
        [table],
        notes,
        downloads={
            "The rules side by side": lambda: {
                "rule": titles,
                **{name: it[2] for name, it in figures.items()},
            }
        },
        code="summary = catlab.summarize(result, reference)\n"
        'print(f"items {summary.length.value:.1f}, RMSE {summary.rmse.value:.2f}")',
    )
