"""Step 3: post-hoc CATs. Each question has a module; this adds what they all share."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...data import result_table
from ...engine.checks import listed
from ...studies.calibration import FEW_PEOPLE
from ...studies.posthoc import well_answered
from ...ui.inputs import Inputs
from ...ui.jobs import working
from ...ui.scene import Scene
from ...ui.settings import unless
from ...ui.words import count
from ..code import script
from . import code
from .cat_bands import bands_scene
from .cat_decisions import decisions_scene
from .cat_length import length_scene
from .cat_person import person_scene
from .cat_rules import rules_scene
from .cat_write import write_scene
from .cautions import too_few, with_prior_offered
from .designs import menu
from .results import Seating, everyone, fitted, untested
from .settings import LabSettings
from .study import Study

VIEWS = {
    "rules": rules_scene,
    "length": length_scene,
    "bands": bands_scene,
    "write": write_scene,
    "decisions": decisions_scene,
    "person": person_scene,
}


def cat_scene(it: LabSettings, inputs: Inputs) -> Scene:
    study = Study(it, Seating.of(it, inputs))
    seating, people, fit = study.seating, study.people, fitted(study.seating.fitting)
    shown = VIEWS[it.show](study)
    reference = "data.theta[tested][able]" if study.against_truth else "folds.score(responses, prior)"
    cross_fitted = (len(people.folds.banks) > 1) * (
        "Each person is tested on items calibrated without their own answers, so like answers can score a "
        "little differently. To grade by, “Each respondent” has one_bank_theta, where they do not."
    )
    shown = replace(
        shown,
        actions=[*shown.actions, menu(it, study.offers)],
        downloads={
            f"Each respondent under {study.chosen.title}": lambda: _respondents(study),
            **shown.downloads,
        },
        notes=list(
            filter(
                None,
                [study.chosen.caution, *_left_out(study), *shown.notes, _not_counted(study), cross_fitted],
            )
        ),
        hidden=unless(reference=seating.data.theta is not None, balance=people.bank.content),
        code=script(
            *code.seating(seating),
            f"reference = {reference}",
            f"design = {study.chosen.design}",
            f"result = folds.run(design, responses, seed={it.seed})",
            "",
            shown.code,
        ),
    )
    if it.show != "person":
        counted = len(seating.data.ids) if fit.calibration else len(people.full)
        shown = too_few(shown, counted, fit.answers if fit.calibration else None)
    elif fit.calibration and fit.answers < FEW_PEOPLE:
        rough = f"A typical item has only {fit.answers} answers, so this test is less sure than it says."
        shown = replace(shown, notes=[rough, *shown.notes])
    return with_prior_offered(shown, it, seating)


def _left_out(study: Study) -> list[str]:
    """The items that were not on offer, and the rows with no result."""
    data, people = study.seating.data, study.people
    notes = [replace(data, responses=people.responses, items=people.bank.names).on_offer]
    for why, rows in untested(study.seating).items():
        if rows.any():
            notes.append(f"No result, as they {why}: {listed(data.ids[rows].tolist())}.")
    if data.left_out:
        notes.append(f"Rows not read as people: {listed([f'{row} ({why})' for row, why in data.left_out])}.")
    return notes


def _not_counted(study: Study) -> str:
    counted = len(study.people.full)
    others = len(study.people.rows) - counted - sum(rows.sum() for rows in untested(study.seating).values())
    return bool(others) * (
        f"The figures are for {count(counted, 'person', 'people')}. “Each respondent”, under Download, also "
        f"has results for the other {others:,}, and says why each is not counted here."
    )


def _respondents(study: Study) -> dict[str, Any]:
    """A row for everyone in the data, in its order."""
    data, it = study.seating.data, study.settings
    working("Writing everyone’s results", slow=not study.people.rows.all())
    result, full = everyone(study.seating, study.chosen.design)
    table: dict[str, Any] = result_table(result, data.who())
    scores = {"theta": result.theta, "se": result.se, "full_bank_theta": full}
    if len(study.people.folds.banks) > 1:
        scores["one_bank_theta"] = full.copy()
        scores["one_bank_theta"][study.people.rows] = study.people.on_one_bank
    if it.scale:
        scores["score"], scores["score_se"], _ = result.on_scale(*it.reporting_scale)
    table |= {name: np.where(result.tested, values, np.nan) for name, values in scores.items()}
    if study.decides and result.decision is None:
        table["decision"] = np.where(result.tested, np.where(result.theta >= study.cut, "pass", "fail"), "")
    if data.theta is not None:
        table["true_theta"] = data.theta
    why_not = {
        **{f"no result: {why}": rows for why, rows in untested(study.seating).items()},
        "not in the figures: answered under half as many items as others did": ~well_answered(data.responses),
        "not in the figures: not drawn for the sample": ~study.people.rows,
    }
    return table | {"remark": np.select(list(why_not.values()), list(why_not), "")}
