"""Is the uncertainty that the test reports the error that it really makes?"""

from ...ui.pictures import DESIGN
from ...ui.scene import Figure, Scene
from ...ui.words import number, percent, plain, strong
from .. import terms
from ..population import population_name
from . import pictures
from .code import at_theta, code
from .grips import with_bank, with_grip
from .settings import StoppingSettings
from .trials import Trial, profiles_of


def reported_scene(settings: StoppingSettings, trials: list[Trial]) -> Scene:
    this, profiles = trials[0], profiles_of(trials)
    profile, end = this.profile, this.far_end
    errors = with_grip(pictures.reported_error(profiles), settings, "target")
    printing = [
        at_theta("far", end),
        'print(f"Reported {far.se.value:.2f}, real {far.rmse.value:.2f}, bias {far.bias.value:.2f}")',
        'print(f"Covered: {far.coverage.value:.0%} there, {overall.coverage.value:.0%} overall")',
    ]
    return Scene(
        f"The {terms.INTERVAL} holds the true θ for {strong(percent(profile.at('coverage', end)))} of people "
        f"at {plain(end)}, and for {strong(percent(this.overall.coverage.value))} of the "
        f"{population_name(this.population)} {terms.POPULATION}.",
        [with_bank(errors, this.shape), pictures.bias(profiles)],
        figures=[
            Figure(f"{terms.UNCERTAINTY('Reported')} at θ = {plain(end)}", number(profile.at("se", end))),
            Figure(f"{terms.ERROR('Real error')} there", number(profile.at("rmse", end)), DESIGN),
            Figure(f"{terms.BIAS.label} there", number(profile.at("bias", end))),
        ],
        code=code(trials, printing, "plot.reported_error({tests})", "plot.bias({tests})"),
    )
