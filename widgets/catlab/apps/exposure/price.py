"""What does security cost? The error against the overlap, for each method over the range of its setting."""

from dataclasses import replace
from math import isclose

from ...studies.summaries import Z95
from ...ui.jobs import in_parts, so_far
from ...ui.pictures import DESIGN, Dots, Line, Mark, Picture, Text
from ...ui.scene import Scene
from ...ui.words import strong, tenths
from . import pictures
from .code import code, printing
from .controls import Control, baselines
from .results import Outcome, Setup, outcome
from .settings import METHODS, SETTING_OF, ExposureSettings
from .shared import changes, method_columns, people, signed

FRONTIER = {  # the quickest first
    "randomesque": (1, 5, 10),
    "stratified": (2, 4, 10),
    "sympson_hetter": (1.0, 0.6, 0.4, 0.3),
}
NOTE = "Tap a point to take its setting. The bar shows how far your error could move with a new sample (95%)."

Outcomes = dict[Control, Outcome]


def price_scene(settings: ExposureSettings, setup: Setup) -> Scene:
    size = len(setup.items())
    chosen = Control.of(settings, settings.method, size)
    frontier = [
        Control.of(settings, method, size, value)
        for method, values in FRONTIER.items()
        for value in values
        if value <= settings.limits().get(SETTING_OF[method], value)
    ]
    outcomes: Outcomes = {}
    # The chosen one is last, so that a move of its slider does not rub out the points that are known.
    controls = list(dict.fromkeys([*baselines(settings), *frontier, chosen]))
    for control in in_parts("Trying each method", controls):
        outcomes[control] = outcome(setup, control.design, settings.among)
        so_far(lambda: signed(_drawn(settings, chosen, outcomes), settings, setup))
    in_order = [*baselines(settings), *(it for method in METHODS for it in _of_method(outcomes, method))]
    designs = {it.title: it.design for it in in_order}
    lines = printing("overlap", "error", names=[baselines(settings)[-1].title, chosen.title])
    return replace(
        _drawn(settings, chosen, outcomes),
        downloads={
            "Every setting of every method": lambda: method_columns({it: outcomes[it] for it in in_order})
        },
        code=code(setup, settings.among, designs, lines, "plot.price(results, theta, among)"),
    )


def _drawn(settings: ExposureSettings, chosen: Control, outcomes: Outcomes) -> Scene:
    def point(it: Control) -> pictures.Point:
        taking = {"method": it.method, SETTING_OF[it.method]: it.value} if it.method else None
        return pictures.Point(it.title, outcomes[it].seen.overlap, outcomes[it].rmse, taking)

    curves = {title: [point(it) for it in _of_method(outcomes, method)] for method, title in METHODS.items()}
    references = [it for it in baselines(settings) if it in outcomes]
    picture = pictures.prices([point(it) for it in references], curves, METHODS[chosen.method])
    if chosen not in outcomes:
        return Scene("Each point is one method at one setting.", [picture])
    # Only one point is named, the leftmost of this method's, so that no two names can collide.
    end = min(_of_method(outcomes, chosen.method), key=lambda it: outcomes[it].seen.overlap)
    name = Text(100 * outcomes[end].seen.overlap, outcomes[end].rmse, f"{end.setting} ", DESIGN, "top_right")
    # A random start is not the method's doing, so with one the method is judged against the start alone.
    before, after = outcomes[references[-1]], outcomes[chosen]
    return Scene(
        _trade(references[-1], chosen, before, after, settings.among),
        [_with_ring(replace(picture, marks=[*picture.marks, name]), after)],
        notes=[NOTE],
        figures=changes(before, after, "overlap", "error"),
    )


def _of_method(outcomes: Outcomes, method: str) -> list[Control]:
    """From the mildest setting to the strictest."""
    controls = [it for it in outcomes if it.method == method]
    return sorted(controls, key=lambda it: it.value, reverse=method == "sympson_hetter")


def _trade(reference: Control, chosen: Control, before: Outcome, after: Outcome, among: str) -> str:
    against = "the random start alone" if reference.start else reference.phrase
    opening = f"Against {against}, {replace(chosen, start=0).phrase}"
    if isclose(before.seen.overlap, after.seen.overlap) and isclose(before.rmse, after.rmse):
        return f"{opening} changes neither the overlap nor the error."
    saved = (before.seen.overlap - after.seen.overlap) * after.summary.length.value
    cost = round(100 * (after.rmse / before.rmse - 1))
    items = f"{strong(tenths(abs(saved)))} {'fewer' if saved > 0 else 'more'}"
    error = f"{strong(f'{abs(cost)}%')} {'more' if cost > 0 else 'less'}"
    return (
        f"{opening} leaves two {people(among)} {items if abs(saved) >= 0.05 else 'about as many'} items in "
        f"common, with {error if cost else 'about the same'} error."
    )


def _with_ring(picture: Picture, it: Outcome) -> Picture:
    x, margin = 100 * it.seen.overlap, Z95 * it.summary.rmse.error
    low, high = it.rmse - margin, it.rmse + margin
    marks: list[Mark] = [
        Dots(x, it.rmse, DESIGN, "Your setting", 24, alpha=0),
        Line([x, x], [low, high], DESIGN, width=1.5),
    ]
    up = replace(picture.y, low=min(picture.y.low, low), high=max(picture.y.high, high))
    return replace(picture, y=up, marks=[*picture.marks, *marks])
