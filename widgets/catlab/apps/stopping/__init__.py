"""Stopping rules and the shape of the bank."""

from ...ui.scene import Page
from .settings import StoppingSettings
from .view import scene

PAGE = Page("stopping", StoppingSettings, scene)
