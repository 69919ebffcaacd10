"""Where should twenty new items go?"""

import numpy as np

from ...engine.bank import Bank
from ...engine.grid import Array
from ...engine.result import Result
from ...studies import lesson
from ...studies.writing import WritingOrder, typical_slope
from ...ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    TRUTH,
    Axis,
    Dots,
    Handle,
    Line,
    Mark,
    Picture,
    Rule,
    Text,
    from_zero,
)
from ...ui.scene import Action, Figure, Scene, Table
from ...ui.settings import unless
from ...ui.words import count, number, percent, plain, strong, tenths
from .. import terms
from ..axes import on_scale, scale_axis
from ..code import script
from ..items import item_tips
from ..sources import BankSource
from .results import (
    AT_EACH_THETA,
    SHARES,
    THETAS,
    Commission,
    as_it_is,
    bank_code,
    lengths,
    reaching,
    suggested,
    with_items,
)
from .settings import BUDGET, BankSettings

NOTICEABLE = 0.1  # items in the mean test; less is within the luck of the sample


def write_scene(it: BankSettings, source: BankSource) -> Scene:
    commission = Commission(source, it.slope, it.target, it.seed)
    before = as_it_is(source, commission.design, it.seed)
    yours = with_items(commission, it.difficulties) if it.difficulties else None
    best = suggested(commission) if it.best else None
    axis = scale_axis(np.append(before.bank.location, it.difficulties), "Difficulty")
    left = BUDGET - len(it.difficulties)
    usual = it.param.slope.nearest(typical_slope(before.bank))
    other_slope = not (source.is_the_lessons or 0.8 < usual / it.slope < 1.25)
    return Scene(
        _sentence(before, yours, best),
        [_bank_picture(it, before.bank, yours, best, axis), _length_picture(before, yours, best)],
        [_order_table(best)] if best and best.items.content else [],
        _notes(before, yours, best),
        figures=_figures(before, yours, best, left),
        actions=[Action(f"Write as steeply as this bank does ({tenths(usual)})", {"slope": usual})]
        * other_slope,
        source=f"{AT_EACH_THETA} people at each θ, averaged as a N(0, 1) population",
        downloads={
            title: order.table
            for title, order in {"Your writing order": yours, "catlab’s writing order": best}.items()
            if order
        },
        code=_code(it, commission),
        disabled=unless(add=left, add_five=left, undo=yours, clear=yours),
    )


def _mean(result: Result) -> float:
    return float(lengths(result) @ SHARES)


def _figures(
    before: Result, yours: WritingOrder | None, best: WritingOrder | None, left: int
) -> list[Figure]:
    results = [before, yours.after] if yours else [before]
    color = DESIGN if yours else ""
    ends = [
        Figure(f"At θ = {plain(THETAS[end])}", " → ".join(number(lengths(r)[end], 0) for r in results), color)
        for end in (0, -1)
    ]
    return [
        Figure("Mean test length", " → ".join(tenths(_mean(result)) for result in results), color),
        *ends,
        Figure("catlab’s mean", tenths(_mean(best.after)), COMPARED)
        if best
        else Figure("Left to write", str(left)),
    ]


def _sentence(before: Result, yours: WritingOrder | None, best: WritingOrder | None) -> str:
    if best:
        saved = f"catlab’s {BUDGET} items {_effect(before, best.after)}"
        return f"{saved}; yours {_effect(before, yours.after)}." if yours else f"{saved}."
    if not yours:
        return f"You may write {BUDGET} new items: tap the {terms.BANK} where you think it needs one."
    given = yours.after.items >= len(before.bank)
    seen = float(given.any(axis=1).reshape(len(THETAS), -1).mean(axis=1) @ SHARES)
    who = f"{strong(percent(seen))} of people are" if seen else f"{strong('nobody')} is"
    return f"Your new items {_effect(before, yours.after)}, and {who} given any."


def _effect(before: Result, after: Result) -> str:
    saved = _mean(before) - _mean(after)
    if abs(saved) < NOTICEABLE:
        return "leave the mean test as it was"
    return f"make the mean test {strong(tenths(abs(saved)))} items {'shorter' if saved > 0 else 'longer'}"


def _notes(before: Result, yours: WritingOrder | None, best: WritingOrder | None) -> list[str]:
    notes = []
    if reaching(before) < 0.97:
        after = [
            f", {percent(reaching(order.after))} with {whose} items"
            for whose, order in {"your": yours, "catlab’s": best}.items()
            if order
        ]
        notes.append(
            f"Some tests run out of items before the target: it is reached by {percent(reaching(before))} of "
            f"people as the bank is{''.join(after)}."
        )
    if before.bank.areas:
        notes.append(
            "Tests are balanced by content. Your items go to the areas in turn; catlab chooses for its own."
        )
    return notes


def _bank_picture(
    it: BankSettings, bank: Bank, yours: WritingOrder | None, best: WritingOrder | None, axis: Axis
) -> Picture:
    everything, slopes = np.arange(len(bank)), abs(bank.a)
    y = from_zero(1.1 * np.append(slopes, it.slope), 3, 4, 5, 6)
    size = 7 * min(1, (150 / len(bank)) ** 0.25)
    marks: list[Mark] = [
        Rule(BACKGROUND, y=it.slope, dash="dotted"),
        Rule(BACKGROUND, x=it.where, dash="dotted"),
        Dots(
            on_scale(bank.location),
            slopes,
            BACKGROUND,
            "The bank",
            size,
            alpha=0.6,
            tip=item_tips(bank, everything),
        ),
    ]
    lift = 0.06 * y.high
    if best:
        marks += _new_items(best.items, COMPARED, "catlab’s", "diamond", -lift)
    if yours:
        marks += _new_items(yours.items, DESIGN, "Yours", "circle", lift)
    return Picture(
        "Each item’s slope: tap to write one",
        axis,
        y,
        marks,
        f"The bank’s {count(len(bank), 'item')} by difficulty and slope, and {len(it.difficulties)} of yours.",
        handles=[
            Handle("Next item’s difficulty", x=it.where, across="where", color=DESIGN),
            Handle("New items’ slope", y=it.slope, up="slope", color=DESIGN),
        ],
        tap=lambda x, _: it.adding(x),
    )


def _new_items(items: Bank, color: str, label: str, marker: str, lift: float) -> list[Mark]:
    """Items at one difficulty are one larger dot, and each huddle of dots is labelled with its number."""
    at, first, many = np.unique(items.location.round(1), return_index=True, return_counts=True)
    slope = float(items.a[0])
    tip = item_tips(items, first)
    huddles = np.split(np.arange(len(at)), 1 + np.flatnonzero(np.diff(at) > 0.35))
    anchor = "bottom_center" if lift > 0 else "top_center"
    return [
        Dots(at, slope, color, label, 7 + 4 * np.sqrt(many), marker, 0.7, tip=tip),
        *(
            Text(float(np.average(at[h], weights=many[h])), slope + lift, f"×{many[h].sum()}", color, anchor)
            for h in huddles
            if many[h].sum() > 1
        ),
    ]


def _length_picture(before: Result, yours: WritingOrder | None, best: WritingOrder | None) -> Picture:
    marks: list[Mark] = [
        Rule(TRUTH, "Cap", y=lesson.CAP),
        Line(THETAS, lengths(before), BACKGROUND, "Before", width=5),
    ]
    if best:
        marks.append(Line(THETAS, lengths(best.after), COMPARED, "With catlab’s", "dashed"))
    if yours:
        marks.append(Line(THETAS, lengths(yours.after), DESIGN, "With yours"))
    shown: Array = lengths(yours.after if yours else before)
    return Picture(
        "Items needed to reach the target",
        Axis(-3.2, 3.2, "True θ"),
        Axis(0, 1.07 * lesson.CAP),
        marks,
        f"Tests take from {shown.min():.0f} items, at θ = {plain(THETAS[shown.argmin()])}, to {shown.max():.0f}, "
        f"at θ = {plain(THETAS[shown.argmax()])}.",
    )


def _order_table(order: WritingOrder) -> Table:
    content = np.array(order.items.content)
    rows = []
    for area in order.items.areas:
        low, high = np.quantile(order.items.location[content == area], [0, 1])
        span = " to ".join(dict.fromkeys([tenths(low), tenths(high)]))
        rows.append([area, str((content == area).sum()), span])
    return Table("catlab’s writing order", ["Content area", "Items", "Difficulty"], rows)


def _code(it: BankSettings, commission: Commission) -> str:
    lines = [
        bank_code(commission.source),
        f"design = {commission.design}",
        "points = np.arange(-6, 7) / 2",
        f"theta, density = points.repeat({AT_EACH_THETA}), np.exp(-(points**2) / 2)",
        "",
        "def report(name, result):",
        "    lengths = result.length.reshape(len(points), -1).mean(axis=1)",
        '    print(f"{name}: mean test length {np.average(lengths, weights=density):.1f}")',
        "    return lengths",
        "",
        f"items = catlab.new_items(bank, {list(it.difficulties) or [it.where]}, slope={it.slope})",
        f"yours = catlab.try_items(bank, items, theta, design, seed={it.seed})",
        *(
            f'print("At the ends:", *(f"{{n:.0f}}" for n in report("{name.title()}", yours.{name})[[0, -1]]))'
            for name in ("before", "after")[: 1 + bool(it.difficulties)]
        ),
    ]
    if it.best:
        lines += [
            f"best = catlab.best_items(bank, {BUDGET}, design=design, slope={it.slope})",
            f'report("With the best", catlab.try_items(bank, best, theta, design, seed={it.seed}).after)',
        ]
    return script(*lines)
