"""Where should twenty new items go?"""

from collections import Counter
from dataclasses import replace

from ...engine.bank import Bank
from ...engine.result import Result
from ...studies.lesson import CAP
from ...studies.writing import WritingOrder, typical_slope
from ...ui.pictures import (
    BACKGROUND,
    COMPARED,
    DESIGN,
    Handle,
    Picture,
    Rule,
)
from ...ui.scene import Action, Figure, Scene
from ...ui.settings import unless
from ...ui.words import number, percent, plain, series, strong, tenths
from .. import terms
from ..code import script
from ..sources import BankSource
from . import pictures
from .results import (
    AT_EACH_THETA,
    THETA_OF_EACH,
    THETAS,
    Commission,
    as_it_is,
    bank_code,
    in_population,
    lengths,
    reaching,
    suggested,
    with_items,
)
from .settings import BUDGET, BankSettings

MEAN_TEST = "the mean test"


def write_scene(it: BankSettings, source: BankSource) -> Scene:
    commission = Commission(source, it.slope, it.target, it.seed)
    before = as_it_is(source, commission.design, it.seed)
    yours = with_items(commission, it.difficulties) if it.difficulties else None
    best = suggested(commission) if it.best else None
    left = BUDGET - len(it.difficulties)
    usual = it.param.slope.nearest(typical_slope(before.bank))
    other_slope = not (source.is_the_lessons or 0.8 < usual / it.slope < 1.25)
    return Scene(
        _sentence(before, yours, best),
        [_bank_picture(it, before.bank, yours, best), pictures.lengths(THETA_OF_EACH, before, yours, best)],
        notes=_notes(before, yours, best),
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
        disabled=unless(add=left, add_five=left, undo=yours),
    )


def _mean(result: Result) -> float:
    return in_population(result.length)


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
        effect = f"catlab’s {BUDGET} new items would {_effect(before, best.after)}"
        if yours:
            same = _effect(before, yours.after)
            effect += f", and yours would {same.replace(MEAN_TEST, 'it') if MEAN_TEST in effect else same}"
        return f"{effect}."
    if not yours:
        return f"You may write {BUDGET} new items: tap the {terms.BANK} where you think it needs one."
    seen = in_population((yours.after.items >= len(before.bank)).any(axis=1))
    if not seen:
        return f"{strong('Nobody')} is given an item of yours: their tests always have a better one."
    effect = _effect(before, yours.after)
    return f"What you wrote would reach {strong(percent(seen))} of people, and {effect}."


def _effect(before: Result, after: Result) -> str:
    saved = round(_mean(before), 1) - round(_mean(after), 1)  # as the figures show them
    was, now = (number(in_population(result.se)) for result in (before, after))
    if saved <= 0 and float(now) < float(was):  # tests that stop short of the target gain in precision
        return f"cut the mean {terms.UNCERTAINTY} from {was} to {strong(now)}"
    if not saved:
        return f"leave {MEAN_TEST} {strong('no shorter')}"
    return f"{'shorten' if saved > 0 else 'lengthen'} {MEAN_TEST} by {strong(tenths(abs(saved)))} items"


def _notes(before: Result, yours: WritingOrder | None, best: WritingOrder | None) -> list[str]:
    notes = []
    if reaching(before) < 0.97:
        after = [
            f"{percent(reaching(order.after))} with {whose} items"
            for whose, order in {"your": yours, "catlab’s": best}.items()
            if order
        ]
        end = "use up the bank" if len(before.bank) <= CAP else f"stop at the {terms.CAP} of {CAP} items"
        shares = series([f"{percent(reaching(before))} of people as the bank is", *after])
        notes.append(f"Some tests {end} first, so the target is reached by {shares}.")
    if before.bank.areas:
        notes.append(
            "Tests are balanced by content. Your items go to the areas in turn; catlab picks its own."
        )
    if best and best.items.content:
        by_area = [f"{n} for {area}" for area, n in sorted(Counter(best.items.content).items())]
        notes.append(f"catlab writes {series(by_area)}. Download has the whole order.")
    return notes


def _bank_picture(
    it: BankSettings, bank: Bank, yours: WritingOrder | None, best: WritingOrder | None
) -> Picture:
    picture = pictures.new_items(bank, yours.items if yours else None, best.items if best else None, it.slope)
    aim = [Rule(BACKGROUND, y=it.slope, dash="dotted"), Rule(BACKGROUND, x=it.where, dash="dotted")]
    return replace(
        picture,
        x=replace(
            picture.x, label=picture.x.label + ": tap to write an item" * (len(it.difficulties) < BUDGET)
        ),
        marks=[*aim, *picture.marks],
        handles=[  # each at a point: one on a whole rule would take the taps along it
            Handle("Next item’s difficulty", it.where, picture.y.high, across="where", color=DESIGN),
            Handle("New items’ slope", picture.x.high, it.slope, up="slope", color=DESIGN),
        ],
        tap=lambda x, _: it.adding(x),
    )


def _code(it: BankSettings, commission: Commission) -> str:
    def trial(name: str, items: str) -> str:
        return f"{name} = catlab.try_items(bank, {items}, theta, design, seed={it.seed})"

    lines = [
        bank_code(commission.source),
        f"design = {commission.design}",
        "points = np.arange(-6, 7) / 2",
        f"theta, density = points.repeat({AT_EACH_THETA}), np.exp(-(points**2) / 2)",
        f"before = catlab.run(bank, design, catlab.simulate_responses(bank, theta, seed={it.seed}))",
    ]
    if it.difficulties:
        lines += [
            f"items = catlab.new_items(bank, {list(it.difficulties)}, slope={it.slope})",
            trial("yours", "items"),
        ]
    if it.best:
        lines += [
            f"items = catlab.best_items(bank, {BUDGET}, design=design, slope={it.slope})",
            trial("best", "items"),
        ]
    orders = [name for name, shown in {"yours": it.difficulties, "best": it.best}.items() if shown]
    named = "".join(f", {name}={name}" for name in orders)
    return script(
        *lines,
        "",
        f"for result in [{', '.join(['before', *(f'{name}.after' for name in orders)])}]:",
        "    lengths = result.length.reshape(len(points), -1).mean(axis=1)",
        '    print(f"Mean test length {np.average(lengths, weights=density):.1f}")',
        *(["    if result is not best.after:"] if it.best else []),
        "    " * it.best + '    print(f"  at the ends {lengths[0]:.0f} and {lengths[-1]:.0f}")',
        f"plot.show(plot.new_items(bank{named}), plot.new_lengths(theta, before{named}))",
    )
