"""Pictures of who saw what. Where several exposures come by name, the first is the one to compare with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from textwrap import wrap
from typing import NamedTuple

import numpy as np

from ...engine.bank import Bank
from ...engine.grid import STANDARD, Array, Prior
from ...studies.summaries import Exposure
from ...ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    TRUTH,
    Area,
    Axis,
    Dots,
    Line,
    Mark,
    Picture,
    Rule,
    Tip,
    stepped,
)
from ...ui.settings import Changes
from ...ui.words import count, number, percent
from ..axes import on_scale, scale_axis
from ..items import item_tips

SHARES = Axis(-5, 107)
STYLES = (("circle", "solid"), ("square", "dashed"), ("triangle", "dotted"))
LONGEST_NAME = 22  # characters of an area's name that a phone has room for beside its bar
ROOMY = 4  # areas, up to which each has room for two lines


class Point(NamedTuple):
    """One design's place among the prices. Tapping it makes these `changes`."""

    name: str
    overlap: float
    rmse: float
    changes: Changes | None = None


def items(bank: Bank, seen: Exposure, title: str, color: str = DESIGN, prior: Prior = STANDARD) -> Picture:
    b, used = on_scale(bank.location, prior), seen.rates > 0
    size = 1 + 16 * abs(bank.a) / max(abs(bank.a).max(), 1e-9) * min(1, (150 / len(bank)) ** 0.5)
    axis = scale_axis(bank.location, "Item difficulty", prior)
    if abs(b - prior.mean).max() < 2.8 * prior.sd:
        axis = replace(axis, low=prior.mean - 3 * prior.sd, high=prior.mean + 3 * prior.sd)
    marks: list[Mark] = [
        _dots(
            bank,
            seen,
            used,
            Dots(b, 100 * seen.rates, color, "% who saw it; larger is steeper", size, alpha=0.5),
        ),
        _dots(bank, seen, ~used, Dots(b, seen.rates, BACKGROUND, "Never used", size, alpha=0)),
        Rule(BACKGROUND, y=50, dash="dotted"),
    ]
    alt = (
        f"Each item by its difficulty and the share who saw it. The most seen went to "
        f"{percent(seen.most_seen)}, and {count(seen.unused, 'item')} to nobody."
    )
    return Picture(title, axis, SHARES, marks, alt)


def ranks(exposures: Mapping[str, Exposure]) -> Picture:
    falling = {name: -100 * np.sort(-seen.rates) for name, seen in exposures.items()}
    (first, plain), *others = falling.items()
    marks: list[Mark] = [Area(np.arange(len(plain)) + 1, 0, plain, COMPARED, first, 0.3)]
    for (name, rates), (_, dash) in zip(others, cycle(STYLES)):
        marks.append(Line(np.arange(len(rates)) + 1, rates, DESIGN, name, dash))
    across = Axis(0, max(map(len, falling.values())) + 1, "Items, from most to least seen")
    starts = ", ".join(f"{name} {percent(seen.most_seen)}" for name, seen in exposures.items())
    return Picture("People who saw the item (%)", across, SHARES, marks, f"Falling curves, from {starts}.")


def prices(baselines: Sequence[Point], curves: Mapping[str, Sequence[Point]], chosen: str = "") -> Picture:
    """All curves are in colour, unless one is `chosen`."""
    marks: list[Mark] = []
    for (name, points), (marker, dash) in zip(curves.items(), cycle(STYLES)):
        if points:
            dots = _points(points, DESIGN if chosen in ("", name) else BACKGROUND, name, 10, marker)
            marks += [Line(dots.x, dots.y, dots.color, dash=dash), dots]
    for point, alpha in zip(baselines, cycle((1, 0))):
        marks.append(replace(_points([point], COMPARED, point.name, 18, "diamond"), alpha=alpha))
    shown = [*baselines, *(point for points in curves.values() for point in points)]
    overlap, rmse = np.array([(point.overlap, point.rmse) for point in shown]).T
    # Room from the outset for what a method usually costs, so that the axes seldom move as points come.
    left, right = min(0.35 * overlap[0], overlap.min() - 0.08), overlap.max() + 0.03
    across = Axis(100 * left, 100 * right, "Overlap between two people’s tests (%)")
    up = Axis(min(0.94 * rmse[0], 0.97 * rmse.min()), max(1.3 * rmse[0], 1.04 * rmse.max()))
    alt = " ".join(f"{point.name}: {_price(point)}" for point in shown)
    return Picture("Typical error (RMSE): lower and further left is better", across, up, marks, alt)


def content(bank: Bank, blueprint: Array, exposures: Mapping[str, Exposure]) -> Picture:
    rows, thickness = -np.arange(len(bank.areas)), 0.72 / len(exposures)
    shares = {name: 100 * np.array(list(seen.content.values())) for name, seen in exposures.items()}
    marks: list[Mark] = []
    for place, (name, values) in enumerate(shares.items()):
        is_compared = place == 0 and len(shares) > 1
        color, alpha = (COMPARED, 0.55) if is_compared else (DESIGN, 0.9 / max(place, 1))
        for row, value in zip(rows + 0.36 - place * thickness, values, strict=True):
            label = name if row > -0.5 else ""
            marks.append(Area([0, value], row - 0.92 * thickness, [row, row], color, label, alpha))
    ticks = (rows[:, None] + [-0.45, 0.45, np.nan]).ravel()
    marks.append(Line(100 * blueprint.repeat(3), ticks, TRUTH, "Blueprint", "dashed", 2))
    tops = (20, 40, 80, 100) if len(rows) > ROOMY else (80, 100)
    across = Axis(0, 1.03 * stepped([100 * blueprint, *shares.values()], *tops), "Share of the test (%)")
    alt = " ".join(
        f"{name}: {', '.join(f'{area} {percent(share)}' for area, share in seen.content.items())}."
        for name, seen in exposures.items()
    )
    return Picture("What the test covers", across, _areas(bank), marks, alt)


def slopes(bank: Bank, seen: Exposure, title: str, color: str = DESIGN) -> Picture:
    y = 0.6 * (np.arange(len(bank)) * 0.618 % 1 - 0.5) - bank.area_of  # spread, so that dots do not hide
    a, used = abs(bank.a), seen.rates > 0
    marks: list[Mark] = [
        _dots(
            bank, seen, used, Dots(a, y, color, "Larger is seen more", 5 + 20 * seen.rates**0.5, alpha=0.5)
        ),
        _dots(bank, seen, ~used, Dots(a, y, BACKGROUND, "Never used", np.full(len(a), 5), alpha=0)),
    ]
    means = np.bincount(bank.area_of, a) / np.bincount(bank.area_of)
    alt = ", ".join(f"{area} {number(mean)}" for area, mean in zip(bank.areas, means, strict=True))
    across = Axis(0, 1.05 * stepped(a, 2.6, 5), "Item slope")
    return Picture(title, across, _areas(bank), marks, f"Mean slopes: {alt}.")


def area_labels(areas: Sequence[str]) -> list[str]:
    """What cannot be wrapped loses its middle, as related areas begin alike. No two end up the same."""

    def fitted(area: str) -> str:
        lines = wrap(area, LONGEST_NAME)
        if len(lines) == 2 and len(areas) <= ROOMY:
            return "\n".join(lines)
        end = LONGEST_NAME // 2 + 2
        return area if len(area) <= LONGEST_NAME else f"{area[: LONGEST_NAME - end - 1]}…{area[-end:]}"

    labels = list(map(fitted, areas))
    return labels if len(set(labels)) == len(labels) else [f"{n}. {it}" for n, it in enumerate(labels, 1)]


def _areas(bank: Bank) -> Axis:
    names = {float(-row): name for row, name in enumerate(area_labels(bank.areas))}
    return Axis(0.45 - len(names), 0.55, ticks=names)


def _dots(bank: Bank, seen: Exposure, which: Array, every_item: Dots) -> Dots:
    def exposure_of(item: int) -> str:
        return f"Seen by {percent(seen.rates[item])}." if seen.rates[item] else "Never used."

    x, y, size = (np.asarray(values)[which] for values in (every_item.x, every_item.y, every_item.size))
    shown = np.flatnonzero(which)
    return replace(every_item, x=x, y=y, size=size, ids=shown, tip=item_tips(bank, shown, exposure_of))


def _points(points: Sequence[Point], color: str, label: str, size: float, marker: str) -> Dots:
    tap: Callable[[int], Changes] | None = (
        (lambda at: points[at].changes or {}) if points[0].changes else None
    )
    x, y = [100 * point.overlap for point in points], [point.rmse for point in points]
    return Dots(
        x, y, color, label, size, marker, tip=lambda at: Tip(points[at].name, _price(points[at])), tap=tap
    )


def _price(point: Point) -> str:
    return f"Overlap {percent(point.overlap)}, typical error {number(point.rmse, 3)}."
