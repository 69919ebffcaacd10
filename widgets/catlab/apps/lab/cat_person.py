"""Step 3: how did one test go?"""

from dataclasses import replace

from ...engine.result import CLASSIFIED
from ...engine.stopping import SPRT
from ...studies.posthoc import log_ratios
from ...ui.pictures import BACKGROUND, WHOLE_BANK, Handle, Rule
from ...ui.scene import Figure, Scene
from ...ui.settings import unless
from ...ui.words import count, series, strong
from .. import steps as one_test
from . import pictures, words
from .study import Study

OTHER_WAYS: dict[object, str] = {
    "at_cut": "the item that tells most at the cut",
    "fixed_form": "the same items for everyone",
    "random": "at random",
}


def person_scene(study: Study) -> Scene:
    result = study.result()
    person, design = min(study.settings.person, len(result)) - 1, result.design
    test = study.people.folds.trace(result, person)
    steps = one_test.Steps(test, design, study.reference[person], study.reference_name)
    step = min(study.settings.step, len(test))
    figures = [Figure("Step", f"{step} of {len(test)}"), *one_test.words.belief(steps, step)]
    sentence, path = one_test.words.story(steps, step), one_test.pictures.history(steps, step)
    more_code = ""
    if study.settings.scale and test.estimate.exists[step]:
        figures.append(Figure("Reported score", study.reported(test.estimate.theta[step])))
    if isinstance(design.classify, SPRT):
        path = pictures.ratio(test, design.classify, step)
        odds = pictures.odds(log_ratios(test.bank, design.classify, test.items, test.answers)[step])
        figures[2] = Figure(words.RATIO.label, odds)
        more_code = (
            "ratios = posthoc.log_ratios(test.bank, design.classify, test.items, test.answers)\n"
            f'print(f"ratio {{np.exp(abs(ratios[{step}])):.1f}} to 1;", result.decision[{person}])\n'
        )
    elif design.classify:
        path = replace(path, marks=[*path.marks, Rule(WHOLE_BANK, "Cut", y=study.cut, dash="dotted")])
    if result.decision is not None:
        is_over = step == len(test)
        figures = [*figures, Figure("Decision", str(result.decision[person]) if is_over else "not yet")][-4:]
        if is_over:
            how = "was sure" if result.reason[person] == CLASSIFIED else "had to decide before it was sure"
            sentence = f"After {count(step, 'item')} the rule {how}: {strong(result.decision[person])}."
    parts = {
        "content balancing": design.content,
        "a-stratification": design.strata,
        "exposure control": design.exposure,
    }
    notes = [study.cut_note] * bool(design.classify)
    if design.select in OTHER_WAYS:
        notes.insert(0, f"This design chooses {OTHER_WAYS[design.select]}, and not the highest dot.")
    if limited_by := series([name for name, part in parts.items() if part]):
        notes.append(f"With {limited_by}, the item given need not be the highest dot.")
    now, grip = Rule(BACKGROUND, x=step, dash="dotted"), Handle("Step", step, path.y.high, across="step")
    return Scene(
        f"{strong(study.who(person))}: {sentence}",
        [one_test.pictures.items(steps, step), replace(path, marks=[now, *path.marks], handles=[grip])],
        notes=notes,
        figures=figures,
        limits={"person": len(result), "step": len(test)},
        disabled=unless(back=step > 1, next=step < len(test)),
        downloads={"This respondent’s steps": lambda: steps.columns(len(test))},
        code=f"test = folds.trace(result, person={person})\n"
        f"theta, se, exists = (values[{step}] for values in test.estimate)\n"
        f'print(f"step {step} of {{len(test)}}")\n'
        'print(f"{theta:.2f} ({se:.2f})" if exists else "no estimate")\n'
        f"{more_code}"
        f"plot.show(*plot.traced(test, design, {step}))",
    )
