"""Who sees which items."""

from ...ui.scene import Page
from ..own_bank import with_own_bank
from .settings import ExposureSettings
from .view import scene

PAGE = Page("exposure", "Exposure", ExposureSettings, with_own_bank(scene))
