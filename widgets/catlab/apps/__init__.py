"""The pages. Each folder has its settings, its results as pure functions, and its view of them."""

from ..ui import frame
from ..ui.inputs import Inputs
from ..ui.lesson_text import load_text
from ..ui.options import Options
from ..ui.settings import Settings
from . import exposure, lab, one_cat, stopping

PAGES = {page.name: page for page in (one_cat.PAGE, stopping.PAGE, exposure.PAGE, lab.PAGE)}
MENU = {"one_cat": "One CAT", "stopping": "Stopping", "exposure": "Exposure", "lab": "Lab"}


def serve(name: str) -> None:
    """Make this page the current Panel session's. It is all that a file in lessons/ has to call."""
    if name == "home":
        frame.serve_home(PAGES, MENU)
    else:
        frame.serve_page(PAGES[name], MENU)


def prepare_pages() -> list[str]:
    """Check the texts, do the slow things that a class meets first, and return any warnings."""
    options = Options.from_environment()
    load_text("home", Settings)
    for page in PAGES.values():
        load_text(page.name, options.settings(page.settings))
    stopping.PAGE.scene(stopping.PAGE.settings(rule="se"), Inputs())
    return list(options.offered.warnings)
