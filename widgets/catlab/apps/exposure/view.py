from ...ui.ahead import work_ahead
from ...ui.inputs import Inputs
from ...ui.scene import Scene
from .content import content_scene
from .controls import Control
from .items import items_scene
from .methods import methods_scene
from .price import price_scene
from .results import Setup, outcome
from .settings import ExposureSettings
from .shared import signed

VIEWS = {"items": items_scene, "methods": methods_scene, "price": price_scene, "content": content_scene}


def scene(settings: ExposureSettings, inputs: Inputs) -> Scene:
    setup = Setup.of(settings, inputs)
    if setup.bank.is_the_lessons and "ceiling" not in settings.unused() and settings.view != "price":
        _tune_other_ceilings(settings, setup)
    return signed(VIEWS[settings.view](settings, setup), settings, setup)


def _tune_other_ceilings(settings: ExposureSettings, setup: Setup) -> None:
    """Tuning takes longer than a drag can wait, so every stop is tuned, the nearest first."""

    def tune() -> None:
        for stop in settings.param.ceiling.stops_around(settings.ceiling):
            outcome(setup, Control.of(settings, "sympson_hetter", len(setup.items()), stop).design, "all")

    work_ahead((setup, settings.length, settings.start), tune)
