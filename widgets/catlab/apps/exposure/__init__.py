"""Who sees which items."""

from ...ui.scene import Page
from .settings import ExposureSettings
from .view import scene

PAGE = Page("exposure", ExposureSettings, scene)
