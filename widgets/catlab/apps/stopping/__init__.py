"""Stopping rules and the shape of the bank."""

from ...ui.scene import Page
from ..own_bank import with_own_bank
from .settings import StoppingSettings
from .view import scene

PAGE = Page("stopping", "Stopping", StoppingSettings, with_own_bank(scene))
