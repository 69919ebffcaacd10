"""Step 3: how long a test?"""

from dataclasses import replace

import numpy as np

from ...engine.design import Design
from ...engine.grid import Array
from ...studies.lengths import ByLength, shortest
from ...ui.jobs import in_parts
from ...ui.pictures import NOW, TRUTH, WHOLE_BANK, Axis, Dots, Handle, Mark, Rule, Tip, from_zero, stepped
from ...ui.scene import Action, Figure, Menu, Scene, Table
from ...ui.words import count, number, percent, strong, tenths
from .. import terms
from . import pictures, words
from .results import lengths
from .settings import LONGEST, YARDSTICKS
from .study import Study

WAYS = {"Adaptive": None, "Fixed form": "fixed_form", "At random": "random"}
TERMS = {"se": terms.UNCERTAINTY, "reliability": words.RELIABILITY, "agreement": words.SAME_DECISION}
CODE = {"se": "uncertainty", "reliability": "reliability", "agreement": "agreement(reference, {cut})"}


def length_scene(study: Study) -> Scene:
    it, by = study.settings, study.settings.yardstick
    goal, write = getattr(it, f"goal_{by}"), percent if by == "agreement" else number
    runs = {
        way: lengths(study.seating, Design(max_items=LONGEST, select=WAYS[way], prior=it.prior))
        for way in in_parts("Trying every length", list(WAYS))
    }
    curves = {way: _curve(study, run) for way, run in runs.items()}
    needs = {way: shortest(curve <= goal if by == "se" else curve >= goal) for way, curve in curves.items()}
    longest = len(curves["Adaptive"])

    # A preset of fixed length is a point on one of the curves already.
    offers = [each for each in study.offers if each.is_own or each.chosen or not each.design.fixed_length]
    summaries = [study.summary(study.result(offer)) for offer in in_parts("Running the designs", offers)]
    x, y = (np.array([getattr(each, name).value for each in summaries]) for name in ("length", by))

    def dots(among: Array, color: str, label: str, marker: str, size: int) -> Dots:
        shown = np.flatnonzero(among)
        return Dots(
            *(x[shown], y[shown], color, label, size, marker),
            tip=lambda dot: Tip(
                offers[shown[dot]].title,
                f"{tenths(x[shown[dot]])} items on average, and {write(y[shown[dot]])}.",
            ),
            tap=lambda dot: offers[shown[dot]].changes,
        )

    chosen = np.array([offer.chosen for offer in offers])
    picture = pictures.against_length(curves, YARDSTICKS[by])
    marks: list[Mark] = [*picture.marks, Rule(TRUTH, "Goal", y=goal)]
    marks += [dots(~chosen, TRUTH, "Others", "circle", 9), dots(chosen, NOW, "Chosen", "diamond", 17)]
    notes, heights = [], picture.y if y[np.isfinite(y)].max(initial=0) <= 1 else from_zero(y, 2)
    named = f"{'mean ' * (by == 'se')}{TERMS[by]} {write(goal)}"
    answer = _answer(named, needs, write(curves["Adaptive"][-1]), longest)
    if by == "agreement":
        way, share = words.without_a_test(summaries[0])
        if share >= goal:
            answer = f"The goal ({named}) {strong('needs no test')}, as {words.baseline(summaries[0])}."
        marks.append(Rule(WHOLE_BANK, way.capitalize(), y=share, dash="dotted"))
        lowest = np.floor(20 * min(goal, share, *y, *(curve.min() for curve in curves.values())) - 1e-6) / 20
        heights = Axis(
            lowest, 1.005, ticks={step / 20: percent(step / 20) for step in range(0, 21, 1 + (lowest < 0.6))}
        )
        notes.append(f"{study.cut_note} With no test at all, {words.baseline(summaries[0])}.")
        if not study.against_truth:
            notes.append(
                f"Agreement with the {words.FULL_SCORE} is bound to reach 100% as the bank is used up."
            )
    needed = [1.15 * (need or longest) for need in needs.values()]
    across = replace(picture.x, high=1.03 * min(stepped(np.append(needed, x), 20, 40, 60, 100), longest))
    handle = Handle("Goal", y=goal, up=f"goal_{by}")
    rows = [[each.action, tenths(at), write(value)] for each, at, value in zip(offers, x, y, strict=True)]
    choices = [Action(title, {"yardstick": name}, name == by) for name, title in YARDSTICKS.items()]
    return Scene(
        answer,
        [replace(picture, marks=marks, x=across, y=heights, handles=[handle])],
        [Table("The designs", ["Design", "Mean items", TERMS[by].label], rows, int(chosen.argmax()))],
        [*notes, "The lines are tests of one length for everyone; a dot stands at its design’s mean length."],
        "beside",
        figures=[
            Figure(way, count(need, "item") if need else f"over {count(longest, 'item')}", color)
            for (way, need), (color, _) in zip(needs.items(), pictures.CURVES, strict=True)
        ],
        actions=[Menu("Judge by", choices)],
        code=f"curves = {{}}\nfor way, select in {WAYS}.items():\n"
        f"    longest = Design(max_items={LONGEST}, select=select, prior=prior)\n"
        f"    run = lengths.by_length(folds, longest, responses, seed={it.seed})\n"
        f"    curves[way] = run.{CODE[by].format(cut=study.cut)}\n"
        f"    print(way, lengths.shortest(curves[way] {'<=' if by == 'se' else '>='} {goal}))\n"
        f'plot.show(plot.against_length(curves, "{YARDSTICKS[by]}"))',
    )


def _curve(study: Study, run: ByLength) -> Array:
    if study.settings.yardstick == "agreement":
        return run.agreement(study.reference, study.cut)
    return run.uncertainty if study.settings.yardstick == "se" else run.reliability


def _answer(goal: str, needs: dict[str, int | None], at_most: str, longest: int) -> str:
    adaptive, form = needs["Adaptive"], needs["Fixed form"]
    if adaptive is None:
        return (
            f"The goal ({goal}) is out of reach: an adaptive test of {count(longest, 'item')} gives "
            f"{strong(at_most)}."
        )
    return (
        f"To reach the goal ({goal}), an adaptive test needs {strong(count(adaptive, 'item'))} for everyone, "
        f"and a {terms.FIXED_FORM} {strong(form or f'more than {longest}')}."
    )
