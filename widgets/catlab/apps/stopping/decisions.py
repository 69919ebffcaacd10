"""How often is a pass/fail test right, and for whom is it not?"""

from math import isnan

from ...engine.stopping import SPRT
from ...ui.pictures import DESIGN, TRUTH
from ...ui.scene import Figure, Scene, Table
from ...ui.words import DASH, number, percent, plain, strong, tenths
from .. import terms
from ..population import population_name
from . import pictures
from .code import at_theta, code
from .grips import with_bank, with_grip
from .results import near_distance
from .settings import StoppingSettings
from .trials import Trial, profiles_of
from .wording import whom_and_how_long

OUTCOMES = ("right_passes", "wrong_passes", "right_fails", "wrong_fails")


def decisions_scene(settings: StoppingSettings, trials: list[Trial]) -> Scene:
    this, profiles = trials[0], profiles_of(trials)
    rule, overall = this.design.classify, this.overall
    assert rule
    below, above = (round(rule.cut + side * near_distance(this.design), 3) + 0.0 for side in (-1, 1))
    passed, failed = this.profile.at("passed", below), 1 - this.profile.at("passed", above)
    promise = f", where the rule aims for {percent(rule.false_pass)}" if isinstance(rule, SPRT) else ""
    lengths = with_grip(pictures.length(profiles), settings, "cut")
    forced = terms.FORCED.label + (": items ran out" if this.profile.runs_out else f" by the {terms.CAP}")
    printing = [
        'print(f"Items {overall.length.value:.1f}, right {overall.agreement.value:.0%}")',
        'print(f"Forced {overall.forced.value:.0%}")',
        at_theta("below", below),
        at_theta("above", above),
        'print(f"Wrongly pass {below.wrong_passes.value:.0%}, wrongly fail {above.wrong_fails.value:.0%}")',
    ]
    return Scene(
        f"Close to the {terms.CUT}, {strong(percent(passed))} wrongly pass at θ = {plain(below)} and "
        f"{strong(percent(failed))} wrongly fail at {plain(above)}{promise}.",
        [with_bank(lengths, this.shape), pictures.passing(profiles)],
        [_table(trials)],
        figures=[
            *whom_and_how_long(this),
            Figure("Right decisions", percent(overall.agreement.value), DESIGN),
            Figure(forced, percent(overall.forced.value), TRUTH),
        ],
        code=code(trials, printing, "plot.length({tests})", "plot.passing({tests})"),
    )


def _table(trials: list[Trial]) -> Table:
    def row(name: str, items: float, *shares: float) -> list[str]:
        return [name, tenths(items), *(DASH if isnan(it) else f"{number(100 * it, 1)}%" for it in shares)]

    rows = [
        row(
            it.short_title,
            *(getattr(it.overall, name).value for name in ("length", *OUTCOMES, "agreement")),
        )
        for it in trials
    ]
    should_pass = trials[0].overall.base_rate.value
    rows.append(row("Passing everyone", 0, should_pass, 1 - should_pass, 0, 0, should_pass))
    if should_pass < 0.5:  # then this is the score to beat
        rows.append(row("Failing everyone", 0, 0, 0, 1 - should_pass, should_pass, 1 - should_pass))
    head = [
        "Decided by",
        "Items",
        "Right passes",
        "Wrong passes",
        "Right fails",
        "Wrong fails",
        "Right in all",
    ]
    return Table(f"Decisions for {population_name(trials[0].population)}", head, rows, marked=0)
