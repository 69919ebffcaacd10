"""The content view: what maximum information does to a blueprint, and what balancing costs."""

from dataclasses import replace

import numpy as np

from ...engine.checks import InputError
from ...engine.constraints import Balance
from ...ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    TRUTH,
    Axis,
    Dots,
    Line,
    Mark,
    Picture,
    Text,
    bars,
    stepped,
)
from ...ui.scene import Scene
from ...ui.words import number, percent, strong
from .results import Setup, code, outcome
from .settings import PLAIN, ExposureSettings

BALANCED = replace(PLAIN, content=Balance())
MAX_AREAS = 20


def content_scene(settings: ExposureSettings, setup: Setup) -> Scene:
    bank = setup.items()
    if len(bank.areas) > MAX_AREAS:
        raise InputError(
            f"This view takes up to {MAX_AREAS} content areas, and the bank has {len(bank.areas)}."
        )
    plain, balanced = outcome(setup, PLAIN), outcome(setup, BALANCED)
    blueprint = Balance().targets(bank)
    free, held = (np.array(list(it.seen.content.values())) for it in (plain, balanced))
    x, worst = np.arange(len(bank.areas)), int((free - blueprint).argmax())
    across = Axis(-0.6, len(x) - 0.4, ticks=False)
    readout = (
        f"{bank.areas[worst]} is {strong(percent(blueprint[worst]))} of the blueprint, but maximum "
        f"information spends {strong(percent(free[worst]))} of the test on it. Balancing makes that "
        f"{strong(percent(held[worst]))}, and takes the RMSE from "
        f"{strong(number(plain.summary.rmse.value))} to {strong(number(balanced.summary.rmse.value))}."
    )

    def labelled(title: str, marks: list[Mark], low: float, top: float, alt: str) -> Picture:
        letters = 44 // len(x)
        names = [Text(at, low, area[:letters], anchor="top_center") for at, area in enumerate(bank.areas)]
        return Picture(title, across, Axis(low - 0.09 * (top - low), top), [*marks, *names], alt)

    shares: list[Mark] = [
        bars(x - 0.19, 100 * free, 0.35, COMPARED, "Maximum information (first bar)"),
        bars(x + 0.19, 100 * held, 0.35, DESIGN, "Balanced"),
        Line(
            (x[:, None] + [-0.45, 0.45, np.nan]).ravel(),
            100 * blueprint.repeat(3),
            TRUTH,
            "Blueprint",
            "dashed",
            2,
        ),
    ]
    spread = bank.area_of + 0.6 * (np.arange(len(bank)) * 0.618 % 1 - 0.5)  # evenly, so that dots do not hide
    used, slopes = plain.seen.rates > 0, abs(bank.a)
    items: list[Mark] = [
        Dots(
            spread[used],
            slopes[used],
            COMPARED,
            "Larger is seen more",
            5 + 20 * plain.seen.rates[used] ** 0.5,
            alpha=0.5,
        ),
        Dots(spread[~used], slopes[~used], BACKGROUND, "Never used", 5, alpha=0),
    ]
    mean_slopes = np.bincount(bank.area_of, slopes) / np.bincount(bank.area_of)
    slopes_alt = ", ".join(
        f"{area} {number(mean)}" for area, mean in zip(bank.areas, mean_slopes, strict=True)
    )
    invented = setup.clustering is not None
    return Scene(
        readout,
        [
            labelled(
                "Share of the items given (%)",
                shares,
                0,
                1.03 * stepped(100 * np.append(free, held), 80, 100),
                readout,
            ),
            labelled(
                "Slopes, under maximum information",
                items,
                0,
                1.03 * stepped(slopes, 2.6, 5),
                f"Mean slopes: {slopes_alt}.",
            ),
        ],
        notes=["The content areas are invented for this view: four of equal size."] if invented else [],
        hidden=() if invented else ("clustering",),
        downloads={
            "Shares by content area": lambda: {
                "area": bank.areas,
                "blueprint": blueprint,
                "maximum_information": free,
                "balanced": held,
            }
        },
        code=code(setup, BALANCED, ""),
    )
