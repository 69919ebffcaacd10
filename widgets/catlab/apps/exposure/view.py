from ...ui.inputs import Inputs
from ...ui.scene import Scene
from .content import content_scene
from .items import items_scene
from .methods import methods_scene
from .price import price_scene
from .results import Setup
from .settings import ExposureSettings
from .shared import signed

VIEWS = {"items": items_scene, "methods": methods_scene, "price": price_scene, "content": content_scene}


def scene(settings: ExposureSettings, inputs: Inputs) -> Scene:
    setup = Setup.of(settings, inputs)
    return signed(VIEWS[settings.view](settings, setup), settings, setup)
