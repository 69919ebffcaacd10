"""The lab: post-hoc CATs on real responses."""

from ...ui.scene import Page
from .settings import LabSettings
from .view import scene

PAGE = Page("lab", LabSettings, scene)
