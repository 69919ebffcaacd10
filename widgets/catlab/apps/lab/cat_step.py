"""Step 3: post-hoc CATs."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...data import result_table
from ...studies.posthoc import designs
from ...studies.trace import trace
from ...ui.inputs import Inputs
from ...ui.scene import Scene
from ...ui.settings import unless
from ...ui.words import series
from ..code import script
from ..steps import Steps, pictures, words
from .cat_bands import bands_scene
from .cat_rules import rules_scene
from .code import seating
from .results import Screening, fitted, sitting
from .settings import DESIGN_TITLES, LabSettings
from .study import Study


def cat_scene(settings: LabSettings, inputs: Inputs) -> Scene:
    screening = Screening.of(settings, inputs)
    people = sitting(screening)
    by_rank = settings.cut_by == "percentile"
    cut = (
        round(float(np.percentile(people.full, settings.percentile).clip(-5, 5)), 3)
        if by_rank
        else settings.cut
    )
    own = settings.own_design(cut, bool(people.bank.content))
    study = Study(settings, screening, people, cut, {**designs(cut), "own": own})
    shown = {"rules": rules_scene, "bands": bands_scene, "person": _person}[settings.show](study)
    result, calibration = study.result(), fitted(screening.split).calibration

    def everyone() -> dict[str, Any]:
        truth = {} if people.truth is None else {"true_theta": people.truth}
        return {**result_table(result, people.ids), "full_bank_theta": people.full, **truth}

    reference = "data.theta[tested]" if study.against_truth else "catlab.score(bank, responses).theta"
    return replace(
        shown,
        downloads={**shown.downloads, f"Each respondent under {DESIGN_TITLES[settings.design]}": everyone},
        notes=[*shown.notes, *(calibration.notes if calibration else ())],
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


def _person(study: Study) -> Scene:
    result = study.result()
    person = min(study.settings.person, len(result)) - 1
    who, limits = (
        f"Person {person + 1} of {len(result):,} (id {study.people.ids[person]})",
        {"person": len(result), "step": max(int(result.length[person]), 1)},
    )
    if not result.length[person]:
        return Scene(f"{who} answered none of the items in the screened bank.", limits=limits)
    steps = Steps(trace(result, person), result.design, study.reference[person], study.reference_name)
    step = min(study.settings.step, len(steps.test))
    design = result.design
    parts = {
        "content balancing": design.content,
        "a-stratification": design.strata,
        "exposure control": design.exposure,
    }
    limited_by = series([name for name, part in parts.items() if part])
    return Scene(
        f"{who}, step {step} of {len(steps.test)}. {words.story(steps, step)}",
        [pictures.items(steps, step), pictures.history(steps, step)],
        figures=words.figures(steps, step),
        notes=[f"With {limited_by}, the item given need not be the highest dot."] if limited_by else [],
        layout="stack",
        limits=limits,
        disabled=unless(back=step > 1, next=step < len(steps.test)),
        downloads={"This respondent’s steps": lambda: steps.columns(len(steps.test))},
        code=f"test = trace.trace(result, person={person})\n"
        f"theta, se, exists = (values[{step}] for values in test.estimate)\n"
        'print(f"{theta:.2f}" if exists else "no estimate")',
    )
