"""Every drag and tap of the Exposure page, by mouse, touch and keyboard."""

import pytest

from tests.browser.handling import POINTERS, assert_fits_and_is_accessible, open_for, tip_of

CEILINGS = [("method=sympson_hetter", 1, 3), ("view=methods", 0, 101)]  # with the chart, and its right end
PRICE = "exposure?view=price&length=5"
VIEWS = [
    "",
    "method=sympson_hetter&among=high&start=2",
    "view=methods&start=1",
    "view=price&length=5",
    "view=content",
    "view=content&bank=licensing",
]


def highest_dot(page, chart):
    dots = page.plotted(chart, "dots")
    return max(zip(dots["x"], dots["y"], strict=True), key=lambda dot: dot[1])


@pytest.mark.parametrize("by", POINTERS)
@pytest.mark.parametrize(("query", "chart", "end"), CEILINGS)
def test_the_ceiling_is_dragged(tab, query, chart, end, by):
    page = open_for(tab, f"exposure?{query}", by)
    assert page.drag("ceiling", chart, end, 60, by).controls()["ceiling"] == "0.6"
    assert "ceiling 60%" in page.page.inner_text(".show")


@pytest.mark.parametrize("query", [query for query, *_ in CEILINGS])
def test_the_ceiling_steps_by_keys(tab, query):
    page = tab(f"exposure?{query}")
    page.handle("ceiling").focus()
    assert page.key("ArrowUp").controls()["ceiling"] == "0.35"


@pytest.mark.parametrize("by", [*POINTERS, "keys"])
@pytest.mark.parametrize(("query", "chart"), [("", 0), ("", 1), ("view=content", 1)])
def test_an_item_shows_its_curve_and_its_exposure(tab, query, chart, by):
    page = open_for(tab, f"exposure?{query}", by)
    if by == "keys":
        page.page.locator("figure:visible .frame").nth(chart).focus()
        page.key("ArrowRight")
    else:
        page.tap(chart, *highest_dot(page, chart), by)
    tip = tip_of(page, "slope")
    assert tip.locator("svg path").count()
    assert (
        ("Seen by 100%", "Seen by 87%")[chart] in tip.inner_text()
        if not query
        else "Algebra" in tip.inner_text()
    )


def test_an_item_on_the_ceiling_can_be_tapped(tab):
    page = tab("exposure?method=sympson_hetter")
    dots = page.plotted(1, "dots")
    tip_of(
        page.tap(1, *min(zip(dots["x"], dots["y"], strict=True), key=lambda dot: abs(dot[1] - 30))), "Seen by"
    )


@pytest.mark.parametrize("by", [*POINTERS, "keys"])
def test_a_point_of_the_price_sets_its_method(tab, by):
    page = open_for(tab, PRICE, by)
    if by == "keys":
        page.page.locator("figure:visible .frame").focus()
        page.key("ArrowRight").key("Enter")
    else:
        page.tap(0, *highest_dot(page, 0), by)
    assert page.controls()["method"] == "stratified"
    assert "a-stratification" in page.text()


def test_an_item_travels_to_its_new_exposure(tab):
    page = tab("exposure")
    page.page.evaluate("""() => {
        const plot = document.querySelectorAll(".plot")[1];
        const note = () => (window.moved ||= "moving" in plot.dataset);
        new MutationObserver(note).observe(plot, { attributes: true });
    }""")
    page.set("among", "high")
    assert page.page.evaluate("window.moved")
    assert highest_dot(page, 1)[1] == 100


@pytest.mark.parametrize("query", VIEWS)
def test_each_view_fits_and_axe_finds_nothing(tab, query):
    assert_fits_and_is_accessible(tab, f"exposure?{query}")
