"""Is it the rule that limits the test, or the bank?"""

from ...engine.grid import Array
from ...studies.lesson import THETAS
from ...ui.pictures import DESIGN, WHOLE_BANK
from ...ui.scene import Figure, Scene
from ...ui.words import number, percent, plain, strong, tenths
from .. import terms
from . import pictures
from .code import at_theta, code
from .grips import with_bank, with_grip
from .results import with_every_item
from .settings import StoppingSettings
from .trials import Trial, profiles_of
from .wording import stretches


def limits_scene(settings: StoppingSettings, trials: list[Trial]) -> Scene:
    this, profiles = trials[0], profiles_of(trials)
    profile, bank, end = this.profile, this.shape.items(), this.far_end
    whole_bank = with_every_item(this.shape, this.people)
    errors, floor = pictures.error(profiles, whole_bank, in_full=True), whole_bank[1]
    printing = [
        at_theta("far", end),
        "miss = catlab.score(bank, responses).theta - theta",
        f"whole = np.sqrt(np.mean(miss[theta == {end:g}] ** 2))",
        'print(f"Error {far.rmse.value:.2f}, with the whole bank {whole:.2f}")',
    ]
    if this.design.fixed_length:
        second, call = pictures.information(bank), "plot.information(bank)"
        last = Figure(f"Its {terms.INFORMATION} there", tenths(bank.information(end).sum()), WHOLE_BANK)
        printing.append(f'print(f"Information {{bank.information({end:g}).sum():.1f}}")')
    else:
        second, call = with_grip(pictures.cut_short(profiles), settings, "cut"), "plot.cut_short({tests})"
        reason = "bank exhausted" if profile.runs_out else "cap"
        label = "Ran out of items there" if profile.runs_out else f"Stopped by the {terms.CAP} there"
        last = Figure(label, percent(profile.at("cut_short", end)))
        printing.append(f"""print(f"Cut short {{far.stopped_by.get('{reason}', 0):.0%}}")""")
    return Scene(
        _verdict(this, floor),
        [with_grip(errors, settings, "target"), with_bank(second, this.shape)],
        figures=[
            Figure(f"{terms.ERROR.label} at θ = {plain(end)}", number(profile.at("rmse", end)), DESIGN),
            Figure(f"With the whole {terms.BANK}", number(floor[end == THETAS].item()), WHOLE_BANK),
            last,
        ],
        downloads={"Error with the whole bank": lambda: {"true_theta": THETAS, "whole_bank_rmse": floor}},
        code=code(trials, printing, "plot.error({tests}, responses=responses)", call),
    )


def _verdict(trial: Trial, floor: Array) -> str:
    opening, target = "Had these people answered the whole bank, their error would", trial.design.target_se
    if not target:
        return f"{opening} run from {strong(number(floor.min()))} to {strong(number(floor.max()))}."
    aim = f"the {terms.TARGET} of {plain(target)}"
    if (floor > target).any():
        return f"{opening} still miss {aim} {strong(stretches(THETAS, floor > target))}."
    return f"{opening} be within {aim} at every θ."
