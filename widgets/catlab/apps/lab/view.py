from dataclasses import replace

from ...data.builtin import DATASETS
from ...data.downloads import REAL_TABLES
from ...ui.inputs import Inputs
from ...ui.scene import Scene
from .bank_step import bank_scene
from .cat_step import cat_scene
from .compare_step import compare_scene
from .data_step import data_scene
from .results import Origin, download
from .settings import DATA_TITLES, LabSettings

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
    return replace(shown, source=_source(Origin.of(settings, inputs)))


def _source(origin: Origin) -> str:
    if origin.file:
        return f"From {origin.file.name}"
    if origin.data in DATASETS:
        title = DATA_TITLES[origin.data].removesuffix(" (simulated)").lower()
        return f"Simulated: {title if origin.data == 'class' else f'the {title} stand-in'}"
    if origin.data in REAL_TABLES:
        return f"Real: {REAL_TABLES[origin.data].credit.partition(', doi')[0]}, CC0"
    return f"Simulated people{origin.bank.on_bank if origin.bank else ''}"
