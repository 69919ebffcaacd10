from dataclasses import replace

from ...data.downloads import REAL_TABLES
from ...ui.inputs import Inputs
from ...ui.scene import Scene
from .bank_step import bank_scene
from .cat_step import cat_scene
from .compare_step import compare_scene
from .data_step import data_scene
from .origin import Origin, download, source_line
from .settings import LabSettings

STEPS = {"data": data_scene, "bank": bank_scene, "cat": cat_scene, "compare": compare_scene}


def scene(settings: LabSettings, inputs: Inputs) -> Scene:
    if settings.needs_download:
        table = REAL_TABLES[settings.data]
        if settings.pressed != "fetch":
            return Scene(
                f"{table.title} is not on this server yet. “Download the table” fetches it once, for "
                f"everyone: about {table.rough_bytes / 1e6:.0f} MB.",
                notes=[table.credit],
            )
        download(settings.data)
    shown = STEPS[settings.view](settings, inputs)
    return replace(shown, source=source_line(Origin.of(settings, inputs)))
