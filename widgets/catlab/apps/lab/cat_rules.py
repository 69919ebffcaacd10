"""Step 3: which design?"""

from collections.abc import Callable
from typing import Any

from ...studies.posthoc import NEARLY_ALL, TARGET_SE, share_reaching
from ...studies.summaries import Summary, exposure
from ...ui.jobs import in_parts
from ...ui.scene import Figure, Scene, Table
from ...ui.words import count, number, percent, strong, tenths
from .. import terms
from . import pictures, words
from .results import on_one_bank
from .study import Study

SHOWN: dict[str, tuple[str, Callable[[Any], str]]] = {
    "mean_items": ("Mean items", tenths),
    "correlation": (words.CORRELATION.label, number),
    "rmse": (words.RMSE, number),
    "reached_se_0.3": (words.REACH(f"Reach SE {TARGET_SE}"), percent),
    "most_seen": (terms.EXPOSURE("Most-seen item"), percent),
    "unused": ("Never used", "{:,}".format),
    "agreement": (words.SAME_DECISION.label, percent),
}


def rules_scene(study: Study) -> Scene:
    results, seen = [], []
    for offer in in_parts("Running the designs", study.offers):
        results.append(study.result(offer))
        seen.append(exposure(on_one_bank(study.seating, offer.design)))
    summaries = list(map(study.summary, results))
    columns: dict[str, list[Any]] = {
        "mean_items": [it.length.value for it in summaries],
        **{
            name: [getattr(it, name).value for it in summaries]
            for name in ("correlation", "rmse", "reliability")
        },
        "reached_se_0.3": list(map(share_reaching, results)),
        "most_seen": [it.most_seen for it in seen],
        "unused": [it.unused for it in seen],
    }
    notes = []
    place = study.offers.index(study.chosen)
    chosen = summaries[place]
    if study.decides:
        columns |= {name: [getattr(it, name).value for it in summaries] for name in ("agreement", "forced")}
        notes.append(f"{study.cut_note} On “Same decision”, {words.baseline(chosen)}.")
    if not study.against_truth:
        notes.append(
            f"The {words.FULL_SCORE} contains the same answers, so this RMSE is agreement, not accuracy."
        )
    if chosen.no_estimate:
        lacking = count(chosen.no_estimate, "person", "people")
        notes.append(f"For {lacking} no estimate exists; they count at the end of the scale.")
    shown = {name: how for name, how in SHOWN.items() if name in columns}
    cells = (map(write, columns[name]) for name, (_, write) in shown.items())
    table = Table(
        f"{count(len(study.reference), 'person', 'people')} under each design",
        ["Design", *(heading for heading, _ in shown.values())],
        list(zip([offer.action for offer in study.offers], *cells, strict=True)),
        place,
    )
    return Scene(
        _what_choosing_buys(study, summaries, chosen),
        [study.touchable(pictures.estimates(results[place], study.reference, study.reference_name))],
        [table],
        notes,
        "beside",
        figures=[
            Figure(f"Items taken, of {study.people.on_offer:,.0f}", tenths(chosen.length.value)),
            Figure(words.CORRELATION.label, number(chosen.correlation.value)),
            Figure(words.RMSE, number(chosen.rmse.value)),
        ],
        downloads={"The rules side by side": lambda: {"rule": [it.title for it in study.offers], **columns}},
        code="summary = catlab.summarize(result, reference)\n"
        'print(f"items {summary.length.value:.1f}, correlation {summary.correlation.value:.2f}")\n'
        'print(f"RMSE {summary.rmse.value:.2f}")\n'
        "plot.show(plot.estimates(result, reference))",
    )


def _what_choosing_buys(study: Study, summaries: list[Summary], shown: Summary) -> str:
    """About the chosen design. The presets begin with a random test, and one as long by information."""
    title, design = f"“{study.chosen.title}”", study.chosen.design
    saves_little = shown.length.value > NEARLY_ALL * study.people.on_offer
    if saves_little:
        opening = f"{title} {strong('gives nearly every item')}, so it saves little"
    elif design.classify:
        return (
            f"{title.replace('SPRT', words.SPRT)} aims at the decision, not the score: "
            f"{strong(percent(shown.agreement.value))} get the {words.SAME_DECISION}, "
            f"where {words.baseline(shown)}."
        )
    else:
        reference = terms.TRUE_THETA if study.against_truth else words.FULL_SCORE
        opening = f"{title} correlates {strong(number(shown.correlation.value))} with the {reference}"
    by_information = design.select == "random" or study.chosen.is_own or saves_little
    other = summaries[by_information]
    return (
        f"{opening}; a test of {count(round(other.length.value), 'item')} chosen "
        f"{f'by {terms.INFORMATION}' if by_information else 'at random'} correlates "
        f"{strong(number(other.correlation.value))}."
    )
