"""A live class. `visit` writes to a room and reads it back; the scenes only draw what it has read."""

from ...ui.scene import Page
from .settings import LiveSettings
from .view import scene

PAGE = Page("live", "Live", LiveSettings, scene)
