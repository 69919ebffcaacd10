"""One CAT, step by step."""

from ...ui.scene import Page
from ..own_bank import with_own_bank
from .settings import OneCatSettings
from .view import scene

PAGE = Page("one_cat", "One CAT", OneCatSettings, with_own_bank(scene))
