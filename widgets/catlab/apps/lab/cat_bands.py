"""Step 3: where the bank is thin."""

from typing import Any

import numpy as np

from ...engine.result import CAP, EXHAUSTED
from ...engine.summaries import Summary, summarize_by_theta
from ...studies.posthoc import BAND_EDGES, BAND_NAMES, TARGET_SE, costs, thin_end
from ...ui.pictures import TRUTH, Line, Rule, from_zero
from ...ui.scene import Scene, Table
from ...ui.words import count, number, percent, strong, tenths
from .settings import DESIGN_TITLES
from .study import Study

THIN = {
    "top": "The bank is thin at the top",
    "bottom": "The bank is thin at the bottom",
    "both": "The bank is thin at both ends",
    None: "Neither end of the bank is much thinner than the rest",
}


def _where_thin(bands: list[Summary]) -> str:
    cost = costs(bands)
    if len(cost) < 2:
        return "Too few people were tested to say where the bank is thin."
    best, *_, worst = sorted(cost, key=cost.__getitem__)

    def took(place: int) -> str:
        length, se = strong(tenths(bands[place].length.value)), strong(number(bands[place].se.value))
        return f"{length} items and end at an SD of {se}"

    return (
        f"{strong(THIN[thin_end(bands)])}. Aiming for an SE of {TARGET_SE}, people in the band "
        f"{BAND_NAMES[worst]} take {took(worst)}; those in the band {BAND_NAMES[best]} take {took(best)}."
    )


def bands_scene(study: Study) -> Scene:
    result, band = study.result(), np.digitize(study.reference, BAND_EDGES, right=True)
    bands = summarize_by_theta(
        result, study.reference, BAND_EDGES, None if result.design.classify else study.cut
    )
    filled = [k for k, it in enumerate(bands) if it.n]
    # On a bank smaller than the cap, running out of items is the same thing.
    out_of_items = np.isin(result.reason, (CAP, EXHAUSTED))
    columns: dict[str, Any] = {
        "band": [BAND_NAMES[k].replace("−", "minus ") for k in filled],
        "people": [bands[k].n for k in filled],
        "mean_items": [bands[k].length.value for k in filled],
        "at_cap": [out_of_items[band == k].mean() for k in filled],
        "mean_se": [bands[k].se.value for k in filled],
        "agreement": [bands[k].agreement.value for k in filled],
    }
    writers: list[Any] = [str, tenths, percent, number, percent]
    cells = (map(write, values) for write, values in zip(writers, list(columns.values())[1:], strict=True))
    error = "Posterior SD" if result.design.estimator == "eap" else "Standard error"
    table = Table(
        f"By band, under “{DESIGN_TITLES[study.settings.design]}”",
        [
            study.reference_name,
            "People",
            "Mean items",
            "At the cap or out of items",
            f"Final {error[0].lower()}{error[1:]}",
            "Same decision",
        ],
        list(zip([BAND_NAMES[k] for k in filled], *cells, strict=True)),
    )

    readout = _where_thin(summarize_by_theta(study.result("target"), study.reference, BAND_EDGES))
    if study.settings.design != "target" and result.exists.any():
        least, most = (strong(number(pick(columns["mean_se"]))) for pick in (np.nanmin, np.nanmax))
        title = DESIGN_TITLES[study.settings.design]
        readout += (
            f"\nUnder “{title}”, shown here, the final error runs from {least} to {most} across the bands."
        )
    errors, notes = np.where(result.exists, result.se, np.nan), []
    if lacking := sum(it.no_estimate for it in bands):
        notes.append(
            f"For {count(lacking, 'person', 'people')} no estimate exists, and so no standard error."
        )
    edges = np.array([-6, *BAND_EDGES, 6])
    across = np.column_stack([edges[:-1], edges[1:], np.full(len(bands), np.nan)])[filled].ravel()
    se_alt = (
        f"Each person’s final {error}, with a mean of {', '.join(map(number, columns['mean_se']))} by band."
    )
    return Scene(
        readout,
        [
            study.lengths([Line(across, np.repeat(columns["mean_items"], 3), TRUTH, "Band mean")]),
            study.dots(
                f"{error} at the end",
                errors,
                from_zero(errors, 0.6, 1, 2),
                [Rule(TRUTH, str(TARGET_SE), y=TARGET_SE)],
                se_alt,
            ),
        ],
        [table],
        notes,
        downloads={"Results by band": lambda: columns},
        code=f"for band in catlab.summarize_by_theta(result, reference, {list(BAND_EDGES)}):\n"
        '    if band.n:\n        print(f"{band.n} people, {band.length.value:.1f} items")',
    )
