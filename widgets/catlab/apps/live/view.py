from ...ui.inputs import Inputs
from ...ui.markup import macros
from ...ui.scene import Scene
from .phone import phone_scene
from .projector import projector_scene
from .room import Class, Seat
from .settings import LiveSettings


def scene(settings: LiveSettings, inputs: Inputs) -> Scene:
    if isinstance(inputs.room, Class):
        return projector_scene(inputs.room, inputs)
    if isinstance(inputs.room, Seat):
        return phone_scene(inputs.room)
    # The page is sent before its browser has said who it is.
    is_arriving = inputs.room is None and settings.room
    return Scene(
        "Nobody gives a name, and a room is deleted when it ends, or after a day.",
        card=macros("live").arriving() if is_arriving else macros("live").entrance(),
        hidden=settings.all_but(),
    )
