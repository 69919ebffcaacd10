"""Every drag and tap of the Stopping page, by mouse, touch and keyboard."""

import pytest

from tests.browser.driving import PHONE
from tests.browser.handling import POINTERS, assert_fits_and_is_accessible, open_for, tip_of

# The address, the setting, its chart, where its grip is dragged to, and the value that it then has.
DRAGS = [
    ("", "length", 0, (3.3, 40), 40),
    ("", "bank_mean", 0, (-1.2, -5), -1.2),
    ("", "bank_sd", 0, (2.4, -5), 1.6),
    ("rule=se&seed=1", "target", 1, (3.3, 0.42), 0.42),
    ("rule=sprt", "bank_mean", 0, (0.7, -5), 0.7),  # from where the cut crosses it
    ("rule=sprt", "cut", 0, (1.1, 60), 1.1),
    ("rule=se&seed=1&view=reported", "target", 0, (3.3, 0.45), 0.45),
    ("rule=interval&view=limits", "cut", 1, (-0.8, 100), -0.8),
    ("view=limits", "bank_mean", 1, (1, -5), 1),
]
VIEWS = [
    "",
    "rule=se&form=20&pin=rule%3Dfixed",
    "rule=sprt&cut=1&pin=rule%3Dsprt%26delta%3D0.3%26at%3Destimate%26bank_sd%3D2",
    "rule=se&view=reported",
    "rule=interval&view=limits",
    "view=limits&bank=depression",
]


@pytest.mark.parametrize("by", POINTERS)
def test_each_grip_drags_its_setting(tab, server, by):
    page = open_for(tab, "stopping", by)
    for query, name, chart, to, value in DRAGS:
        before = page.open(f"{server.url}/stopping?{query}").plotted()
        assert float(page.drag(name, chart, *to, by).controls()[name]) == value, (query, name)
        assert page.plotted() != before


def test_each_grip_steps_by_keys(tab, server):
    page = tab("stopping")
    for query, name, *_ in DRAGS:
        before = float(page.open(f"{server.url}/stopping?{query}").controls()[name])
        page.handle(name).focus()
        assert float(page.key("ArrowUp").key("ArrowRight").controls()[name]) > before, (query, name)
        assert float(page.key("ArrowDown").key("ArrowLeft").controls()[name]) == before


@pytest.mark.parametrize("by", POINTERS)
def test_a_tap_shows_an_items_curve_or_a_points_value(tab, by):
    page = open_for(tab, "stopping", by)
    dots = page.plotted(0, "dots")
    easiest = min((x, y) for x, y in zip(dots["x"], dots["y"], strict=True) if y < 0)
    assert tip_of(page.tap(0, *easiest, by), "Item 1").locator("svg path").count()
    assert "0.67" in tip_of(page.tap(1, -3, 0.67, by), "θ = −3").inner_text()


def test_keys_reach_the_points_and_the_items(tab):
    page = tab("stopping")
    page.page.locator("figure:visible .frame").nth(1).focus()
    assert "0.67" in tip_of(page.key("ArrowRight"), "θ = −3").inner_text()
    page.page.locator("figure:visible .frame").first.focus()
    page.key("ArrowRight")
    for _ in range(13):  # down past the curve's points, which are all at one height
        page.key("ArrowDown")
    tip_of(page, "slope")


def test_a_swipe_that_starts_off_a_grip_scrolls(tab):
    page = tab("stopping?rule=sprt", PHONE, has_touch=True, is_mobile=True)
    x, y = page.spot(0, -2, 30)
    page.swipe((x, y), (x, y - 150))
    page.page.wait_for_function("scrollY > 50", timeout=10_000)
    assert page.address() == {"rule": "sprt"}


@pytest.mark.parametrize("query", VIEWS)
def test_each_view_fits_and_axe_finds_nothing(tab, query):
    assert_fits_and_is_accessible(tab, f"stopping?{query}")
