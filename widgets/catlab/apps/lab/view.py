from dataclasses import replace

from ...data.builtin import DATASETS
from ...data.downloads import REAL_TABLES
from ...ui.scene import Scene
from ..sources import file_name, on_bank
from .bank_step import bank_scene
from .cat_step import cat_scene
from .compare_step import compare_scene
from .data_step import data_scene
from .results import download
from .settings import DATA_TITLES, SIMULATED, LabSettings

STEPS = {"data": data_scene, "bank": bank_scene, "cat": cat_scene, "compare": compare_scene}


def scene(settings: LabSettings) -> Scene:
    if settings.needs_download:
        table = REAL_TABLES[settings.data]
        if settings.pressed != "fetch":
            return Scene(
                f"{table.title} is not on this server yet. “Download the table” fetches it once, for "
                f"everyone: about {table.rough_bytes / 1e6:.0f} MB.",
                notes=[table.credit],
            )
        download(settings.data)
    shown = STEPS[settings.view](settings)
    return replace(shown, source=_source(settings))


def _source(settings: LabSettings) -> str:
    if settings.data == SIMULATED:
        return f"Simulated people{on_bank(settings.bank)}"
    if settings.data in DATASETS:
        title = DATA_TITLES[settings.data].removesuffix(" (simulated)").lower()
        return f"Simulated: {title if settings.data == 'class' else f'the {title} stand-in'}"
    if settings.data in REAL_TABLES:
        return f"Real: {REAL_TABLES[settings.data].credit.partition(', doi')[0]}, CC0"
    return f"From {file_name(settings.data, 'responses_file')}"
