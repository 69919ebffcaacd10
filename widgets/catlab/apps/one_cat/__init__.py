"""One CAT, step by step."""

from ...ui.scene import Page
from .settings import OneCatSettings
from .view import scene

PAGE = Page("one_cat", OneCatSettings, scene)
