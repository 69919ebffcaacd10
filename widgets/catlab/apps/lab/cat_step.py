"""Step 3: post-hoc CATs."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...data import result_table
from ...engine.design import Design
from ...engine.grid import Array
from ...engine.result import CAP, EXHAUSTED, Result
from ...engine.summaries import Summary, exposure, summarize, summarize_by_theta
from ...studies.posthoc import BAND_EDGES, BAND_NAMES, TARGET_SE, costs, designs, share_reaching, thin_end
from ...studies.trace import trace
from ...ui.jobs import in_parts
from ...ui.pictures import DESIGN, TRUTH, Axis, Dots, Line, Mark, Picture, Rule, from_zero
from ...ui.scene import Scene, Table
from ...ui.settings import unless
from ...ui.words import count, number, percent, strong, tenths
from ..common import scale_axis, script
from ..steps import Steps
from .code import seating
from .results import Screening, Sitting, sitting, tests
from .settings import DESIGN_TITLES, LabSettings

MOST_DOTS = 1000
THIN = {
    "top": "The bank is thin at the top",
    "bottom": "The bank is thin at the bottom",
    "both": "The bank is thin at both ends",
    None: "Neither end of the bank is much thinner than the rest",
}


@dataclass(frozen=True)
class Study:
    settings: LabSettings
    screening: Screening
    people: Sitting
    cut: float
    designs: dict[str, Design]

    @property
    def against_truth(self) -> bool:
        return self.settings.reference == "true" and self.people.truth is not None

    @property
    def reference(self) -> Array:
        return self.people.truth if self.against_truth else self.people.full  # type: ignore[return-value]

    @property
    def reference_name(self) -> str:
        return "True θ" if self.against_truth else "Full-bank score"

    def result(self, name: str | None = None) -> Result:
        return tests(self.screening, self.designs[name or self.settings.design])

    def summary(self, result: Result) -> Summary:
        return summarize(result, self.reference, None if result.design.classify else self.cut)

    def dots(self, title: str, values: Array, heights: Axis, extra: list[Mark], alt: str) -> Picture:
        """Each person's value against their reference θ."""
        people = Dots(
            self.reference[:MOST_DOTS],
            values[:MOST_DOTS],
            DESIGN,
            DESIGN_TITLES[self.settings.design],
            4,
            alpha=0.3,
        )
        return Picture(title, scale_axis(self.reference, self.reference_name), heights, [people, *extra], alt)


def cat_scene(settings: LabSettings) -> Scene:
    screening = Screening.of(settings)
    people = sitting(screening)
    by_rank = settings.cut_by == "percentile"
    cut = (
        round(float(np.percentile(people.full, settings.percentile).clip(-5, 5)), 3)
        if by_rank
        else settings.cut
    )
    own = settings.own_design(cut, bool(people.bank.content))
    study = Study(settings, screening, people, cut, {**designs(cut), "own": own})
    shown = {"rules": _rules, "bands": _bands, "person": _person}[settings.show](study)
    result = study.result()

    def everyone() -> dict[str, Any]:
        truth = {} if people.truth is None else {"true_theta": people.truth}
        return {**result_table(result, people.ids), "full_bank_theta": people.full, **truth}

    reference = "data.theta[tested]" if study.against_truth else "catlab.score(bank, responses).theta"
    return replace(
        shown,
        downloads={**shown.downloads, f"Each respondent under {DESIGN_TITLES[settings.design]}": everyone},
        hidden=unless(reference=people.truth is not None, balance=people.bank.content),
        code=script(
            *seating(screening),
            f"reference = {reference}",
            f"design = {result.design}",
            f"result = catlab.run(bank, design, responses, seed={settings.seed})",
            "",
            shown.code,
        ),
    )


def _lengths(study: Study, extra: list[Mark]) -> Picture:
    length = study.result().length
    alt = f"Test lengths from {length.min()} to {length.max()}, with a median of {np.median(length):.0f}."
    return study.dots("Items each person took", length, from_zero(length, 20, 40, 60, 100), extra, alt)


def _rules(study: Study) -> Scene:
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
            _lengths(study, [Rule(TRUTH, "Cut", x=study.cut)] if result.design.classify else []),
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


def _bands(study: Study) -> Scene:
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

    edges = np.array([-6, *BAND_EDGES, 6])
    across = np.column_stack([edges[:-1], edges[1:], np.full(len(bands), np.nan)])[filled].ravel()
    se_alt = (
        f"Each person’s final {error}, with a mean of {', '.join(map(number, columns['mean_se']))} by band."
    )
    return Scene(
        _where_thin(summarize_by_theta(study.result("target"), study.reference, BAND_EDGES)),
        [
            _lengths(study, [Line(across, np.repeat(columns["mean_items"], 3), TRUTH, "Band mean")]),
            study.dots(
                f"{error} at the end",
                result.se.clip(0, 9),
                from_zero(result.se[result.se < 2], 0.6, 1, 2),
                [Rule(TRUTH, str(TARGET_SE), y=TARGET_SE)],
                se_alt,
            ),
        ],
        [table],
        downloads={"Results by band": lambda: columns},
        code=f"for band in catlab.summarize_by_theta(result, reference, {list(BAND_EDGES)}):\n"
        '    if band.n:\n        print(f"{band.n} people, {band.length.value:.1f} items")',
    )


def _person(study: Study) -> Scene:
    result = study.result()
    person = min(study.settings.person, len(result)) - 1
    who, limits = (
        f"Respondent {study.people.ids[person]}",
        {"person": len(result), "step": max(int(result.length[person]), 1)},
    )
    if not result.length[person]:
        return Scene(f"{who} answered none of the items in the screened bank.", limits=limits)
    steps = Steps(trace(result, person), result.design, study.reference[person], study.reference_name)
    step = min(study.settings.step, len(steps.test))
    return Scene(
        f"{who}, step {step} of {len(steps.test)}. {steps.story(step)}",
        [steps.items_picture(step), steps.history_picture(step)],
        layout="stack",
        limits=limits,
        downloads={"This respondent’s steps": lambda: steps.columns(len(steps.test))},
        code=f"test = trace.trace(result, person={person})\n"
        f"theta, se, exists = (values[{step}] for values in test.estimate)\n"
        'print(f"{theta:.2f}" if exists else "no estimate")',
    )
