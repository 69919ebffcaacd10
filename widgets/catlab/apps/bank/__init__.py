"""Keeping up a bank: writing items, calibrating them, and replacing them as they wear."""

from dataclasses import replace

from ...ui.inputs import Inputs
from ...ui.scene import Page, Scene
from ..own_bank import with_own_bank
from ..sources import BankSource
from .calibration import calibration_scene
from .settings import BankSettings
from .wear import wear_scene
from .write import write_scene

VIEWS = {"write": write_scene, "calibration": calibration_scene, "wear": wear_scene}


def scene(settings: BankSettings, inputs: Inputs) -> Scene:
    bank = BankSource.of(settings, inputs)
    shown = VIEWS[settings.view](settings, bank)
    sample = f", sample {settings.seed}" if settings.seed else ""
    source = f"Simulated: {shown.source}{sample}{bank.on_bank}"
    return replace(shown, source=source, notes=[*shown.notes, *bank.notes])


PAGE = Page("bank", "Bank", BankSettings, with_own_bank(scene))
