"""Step 3: are the decisions right?"""

from dataclasses import replace

from ...studies.posthoc import NEARLY_ALL
from ...ui.pictures import COMPARED, DESIGN, NOW
from ...ui.scene import Figure, Scene, Table
from ...ui.words import count, percent, strong, tenths
from . import pictures, words
from .study import Study


def decisions_scene(study: Study) -> Scene:
    result = study.result()
    summary, name = study.summary(result), study.reference_name
    kinds = ("right_passes", "wrong_passes", "wrong_fails", "right_fails")
    shares = {kind: getattr(summary, kind).value for kind in kinds}
    people = {kind: round(share * summary.n) for kind, share in shares.items()}
    cells = [f"{people[kind]:,} ({percent(shares[kind])})" for kind in kinds]
    way, baseline = words.without_a_test(summary)
    wrong, wrong_anyway = people["wrong_passes"] + people["wrong_fails"], round((1 - baseline) * summary.n)
    picture = study.touchable(pictures.decisions(result, study.reference, study.cut, name))
    notes = [f"{study.cut_note} A pass is a score at or above it."]
    if result.design.classify:
        notes.append(f"For {percent(summary.forced.value)} the test ended before its rule was sure.")
    if not study.against_truth and summary.length.value > NEARLY_ALL * study.people.on_offer:
        notes.insert(
            0, f"These tests give nearly every item, so they can hardly differ from the {words.FULL_SCORE}."
        )
    return Scene(
        f"With {tenths(summary.length.value)} items on average, “{study.chosen.title}” puts "
        f"{strong(f'{wrong:,}')} of {count(summary.n, 'person', 'people')} on the wrong side of the cut; "
        f"{way}, with no test, would misplace {strong(f'{wrong_anyway:,}')}.",
        [replace(picture, handles=[study.cut_handle])],
        [
            Table(
                "The decisions",
                ["The test", "Above the cut", "Below the cut"],
                [["Passes", *cells[:2]], ["Fails", *cells[2:]]],
                groups=[("", 1), (name, 2)],
            )
        ],
        notes,
        "beside",
        figures=[
            Figure(words.SAME_DECISION.label, percent(summary.agreement.value), DESIGN),
            Figure(way.capitalize(), percent(baseline)),
            Figure("Wrong passes", f"{people['wrong_passes']:,}", COMPARED),
            Figure("Wrong fails", f"{people['wrong_fails']:,}", NOW),
        ],
        code=f"summary = catlab.summarize(result, reference, cut={study.cut_for(result)})\n"
        "base = summary.base_rate.value\n"
        'print(f"same decision {summary.agreement.value:.0%}, with no test {max(base, 1 - base):.0%}")\n'
        'print("wrong passes", round(summary.wrong_passes.value * summary.n))\n'
        'print("wrong fails", round(summary.wrong_fails.value * summary.n))\n'
        f"plot.show(plot.decisions(result, reference, {study.cut}))",
    )
