"""Each page as a component for a notebook, a dashboard or the site."""

from typing import Any

from ..ui.app import App
from . import bank, exposure, lab, live, one_cat, stopping
from .live.visit import RoomVisit


class OneCat(App.showing(one_cat.PAGE)):  # type: ignore[misc]
    """One test, step by step."""


class Stopping(App.showing(stopping.PAGE)):  # type: ignore[misc]
    """Stopping rules against the shape of the bank."""


class Exposure(App.showing(exposure.PAGE)):  # type: ignore[misc]
    """Which items get worn out, and what spreading them costs."""


class ItemBank(App.showing(bank.PAGE)):  # type: ignore[misc]
    """Keeping up a bank: writing, calibrating and retiring items."""


class Lab(App.showing(lab.PAGE)):  # type: ignore[misc]
    """Calibration and post-hoc CATs on simulated, real or uploaded responses."""


class Live(App.showing(live.PAGE)):  # type: ignore[misc]
    """A room in which phones vote and take a CAT, and a projector shows it happening."""

    visit_kind = RoomVisit

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.visit.push = self.later


PAGES = {app.page.name: app.page for app in (OneCat, Stopping, Exposure, ItemBank, Lab, Live)}
