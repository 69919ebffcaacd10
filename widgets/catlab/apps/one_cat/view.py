from ...ui.inputs import Inputs
from ...ui.scene import Scene
from .item import item_scene
from .race import race_scene
from .settings import OneCatSettings
from .span import span_scene
from .stepping import stepping_scene


def scene(settings: OneCatSettings, inputs: Inputs) -> Scene:
    if settings.view == "item":
        return item_scene(settings)
    if settings.view == "span":
        return span_scene(settings)
    return (race_scene if settings.view == "choose" else stepping_scene)(settings, inputs)
