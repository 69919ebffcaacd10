"""The price of security: RMSE against overlap, for each method over the range of its setting."""

from contextlib import suppress

import numpy as np

from ...engine.checks import InputError
from ...engine.summaries import Z95
from ...ui.jobs import in_parts
from ...ui.pictures import BACKGROUND, COMPARED, DESIGN, Axis, Dots, Line, Mark, Picture, Text
from ...ui.scene import Scene
from ...ui.words import number, percent, strong
from .results import Outcome, Setup, outcome
from .settings import METHODS, PLAIN, SETTING_OF, ExposureSettings, setting_text
from .shared import BASELINE, STYLES, method_code, method_columns

FRONTIER = {
    "randomesque": (1, 2, 3, 5, 7, 10),
    "stratified": (2, 3, 4, 6, 10),
    "sympson_hetter": (1.0, 0.6, 0.4, 0.3, 0.25),
}


def price_scene(settings: ExposureSettings, setup: Setup) -> Scene:
    chosen, plain = outcome(setup, settings.design(settings.method)), outcome(setup, PLAIN)
    outcomes = _frontier(settings, setup)
    marks: list[Mark] = []
    for method, (marker, dash) in STYLES.items():
        if values := [value for name, value in outcomes if name == method]:
            x, y = np.array([_place(outcomes[method, value]) for value in values]).T
            color, end = DESIGN if method == settings.method else BACKGROUND, int(x.argmin())
            anchor = "bottom_left" if method == "stratified" else "center_right"
            marks += [Line(x, y, color, dash=dash), Dots(x, y, color, METHODS[method], 10, marker)]
            marks.append(Text(x[end], y[end], setting_text(method, values[end]), anchor=anchor))
    (overlap, rmse), margin = _place(chosen), Z95 * chosen.summary.rmse.error
    marks += [
        Dots(*_place(plain), COMPARED, BASELINE, 18, "diamond"),
        Dots(overlap, rmse, DESIGN, "Your setting", 24, alpha=0),
        Line([overlap] * 2, [rmse - margin, rmse + margin], DESIGN, width=1.5),
    ]
    x, y = np.array([_place(it) for it in (plain, *outcomes.values())]).T
    across = Axis(
        max(5 * (x.min() // 5) - 10, -8), 5 * (x.max() // 5) + 7, "Overlap between two people’s tests (%)"
    )
    up = Axis(0.02 * ((y.min() - margin) // 0.02) - 0.003, 0.02 * ((y.max() + margin) // 0.02) + 0.023)
    readout = (
        f"{settings.title(settings.method)}, takes the overlap between two people’s tests from "
        f"{strong(percent(plain.seen.overlap))} to {strong(percent(chosen.seen.overlap))}, and the RMSE "
        f"from {strong(number(plain.summary.rmse.value))} to {strong(number(rmse))}. Lower and further left "
        "is better."
    )
    named = {
        f"{METHODS[method]}, {setting_text(method, value)}": it for (method, value), it in outcomes.items()
    }
    return Scene(
        readout,
        [Picture("Root mean squared error (RMSE)", across, up, marks, f"A curve for each method. {readout}")],
        notes=["The bar through your setting shows how far its RMSE could move with a new sample (95%)."],
        downloads={"Every setting of every method": lambda: method_columns({BASELINE: plain, **named})},
        code=method_code(settings, setup),
    )


def _frontier(settings: ExposureSettings, setup: Setup) -> dict[tuple[str, float], Outcome]:
    points = {(method, value) for method, values in FRONTIER.items() for value in values}
    points.add((settings.method, getattr(settings, SETTING_OF[settings.method])))
    outcomes = {}
    for method, value in in_parts("Trying every method at several settings", sorted(points)):
        with suppress(InputError):  # a ceiling that a small bank cannot meet
            outcomes[method, value] = outcome(setup, settings.design(method, value))
    return outcomes


def _place(it: Outcome) -> tuple[float, float]:
    return 100 * it.seen.overlap, it.summary.rmse.value
