"""Each page as a component for a notebook, a dashboard or the site."""

from ..ui.app import App
from . import bank, exposure, lab, one_cat, stopping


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


PAGES = {app.page.name: app.page for app in (OneCat, Stopping, Exposure, ItemBank, Lab)}
