"""Steps that the tests of several pages' drags, taps and layouts share."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.driving import PHONE, PROJECTOR

POINTERS = ["mouse", "touch"]
LOWEST_EDGE = """(parts) => Math.max(...[...document.querySelectorAll(parts)].map(
    (part) => part.getBoundingClientRect().bottom))"""


def open_for(tab, address, by):
    """On a phone for touch, and otherwise on a projector."""
    return tab(address, PHONE, has_touch=True, is_mobile=True) if by == "touch" else tab(address)


def tip_of(page, text):
    tip = page.page.locator(".tip", has_text=text)
    tip.wait_for()
    return tip


def assert_fits_and_is_accessible(tab, address):
    """On a phone, on a projector, and in presenter mode."""
    page = tab(address, PHONE)
    assert page.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.page.evaluate(LOWEST_EDGE, "figure:first-child, [data-region=figures]") <= PHONE["height"]
    page.page.set_viewport_size(PROJECTOR)
    shown = ".plots, table, [data-region=readout], [data-region=figures]"
    assert page.settle().page.evaluate(LOWEST_EDGE, shown) <= PROJECTOR["height"]
    assert Axe().run(page.page).generate_snapshot() == ""
    page.set("present", True)
    assert page.controls()["present"]
    assert page.page.evaluate(LOWEST_EDGE, shown) <= PROJECTOR["height"]
