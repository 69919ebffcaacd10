"""Step 3: where do we need items, and how many?"""

from collections import Counter

import numpy as np

from ...data import bank_table
from ...engine.bank import Bank
from ...engine.result import EXHAUSTED
from ...studies.posthoc import share_reaching
from ...studies.summaries import summarize
from ...studies.writing import WritingOrder
from ...ui.pictures import DESIGN
from ...ui.scene import Figure, Scene, Table
from ...ui.words import count, number, percent, series, strong, tenths
from .. import terms
from . import pictures
from .results import PEOPLE_FOR_ORDER, order
from .study import Study

HARDLY = 0.98  # of the length and of the uncertainty that are left
APART = 0.55  # new items further apart than this are separate lines of the order


def write_scene(study: Study) -> Scene:
    it, design = study.settings, study.chosen.design
    found = order(study.seating, design, it.new_items).needed()
    results = found.before, found.after
    summaries = [summarize(result, found.theta) for result in results]
    figures = [
        Figure("Mean items", " → ".join(tenths(each.length.value) for each in summaries), DESIGN),
        Figure(terms.UNCERTAINTY.label, " → ".join(number(each.se.value) for each in summaries)),
    ]
    first, reach_code = "items {summary.length.value:.1f}", ""
    if design.target_se:
        reach_code = f", reach {{posthoc.share_reaching(tests, {design.target_se}):.0%}}"
        reach = (percent(share_reaching(result, design.target_se)) for result in results)
        figures.append(Figure("Reach the target", " → ".join(reach)))
    if design.fixed_length:
        first = "RMSE {summary.rmse.value:.2f}"
        figures[0] = Figure(terms.RMSE, " → ".join(number(each.rmse.value) for each in summaries))
    huddles = _huddles(found.items)
    where = [
        f"{strong(len(each))} at {strong(_span(each))}" for each in sorted(huddles, key=len, reverse=True)
    ]
    others = sum(sorted(map(len, huddles), reverse=True)[3:])
    under = f"For these people under “{study.chosen.title}”"
    advice = f"{under}, write items by {terms.DIFFICULTY}: "
    advice += f"{series(where[:3] + [f'{others} elsewhere'] * bool(others))}"
    spare = it.new_items - len(found.items)
    advice += f"; the other {spare} would go unused." if spare else "."
    before, after = (np.array([each.length.value, each.se.value]) for each in summaries)
    if (after > HARDLY * before).all():
        advice = f"{under}, new items would {strong('hardly help')}, even at the best places catlab found."
    were_cut_short = HARDLY * after[0] > before[0] and (found.before.reason == EXHAUSTED).any()
    return Scene(
        advice,
        [pictures.order_items(found), pictures.order_effect(found)],
        [_by_area(found, huddles)] if found.items.content else [],
        [
            *["Tests grow longer, as they no longer run out of items so soon."] * bool(were_cut_short),
            f"The tests before and after are simulated, for {PEOPLE_FOR_ORDER:,} people spread as these "
            "people’s scores are. "
            f"New items are assumed to come out as planned, with a {terms.SLOPE} of "
            f"{number(found.items.a[0])}, which a quarter of the bank’s items reach.",
        ],
        figures=figures,
        downloads={"Writing order": found.table, "The new items, as a bank": lambda: bank_table(found.items)},
        code=f"theta = np.quantile(folds.score(responses, prior), np.linspace(0, 1, {PEOPLE_FOR_ORDER}))\n"
        f"order = catlab.writing_order(bank, {it.new_items}, theta, design, seed={it.seed}).needed()\n"
        "for tests in (order.before, order.after):\n"
        "    summary = catlab.summarize(tests, theta)\n"
        f'    print(f"{first}, uncertainty {{summary.se.value:.2f}}{reach_code}")\n'
        "plot.show(plot.order_items(order), plot.order_effect(order))",
    )


def _huddles(items: Bank) -> list[Bank]:
    ranked = np.argsort(items.location)
    return [
        items.subset(part)
        for part in np.split(ranked, 1 + np.flatnonzero(np.diff(items.location[ranked]) > APART))
    ]


def _span(items: Bank) -> str:
    return " to ".join(dict.fromkeys(map(tenths, (items.location.min(), items.location.max()))))


def _by_area(found: WritingOrder, huddles: list[Bank]) -> Table:
    areas = found.items.areas
    rows = [
        [_span(each), *(str(Counter(each.content)[area]) for area in areas), str(len(each))]
        for each in huddles
    ]
    return Table(
        f"{count(len(found.items), 'item')} to write, by content area", ["Difficulty", *areas, "All"], rows
    )
