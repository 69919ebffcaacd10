import pytest
from axe_playwright_python.sync_playwright import Axe

from catlab.apps import PAGES
from catlab.ui.settings import ADDRESS_ONLY, HEADER, Choice, Slider, Switch
from catlab.ui.words import to_text
from tests.browser.driving import PHONE
from tests.pages import visit

# Between them, these show every control.
PLACES = [
    "one_cat?step=9",
    "stopping",
    "stopping?rule=se",
    "stopping?rule=interval",
    "stopping?rule=sprt",
    "exposure",
    "exposure?method=stratified",
    "exposure?method=sympson_hetter",
    "exposure?view=content",
    "lab?data=class&view=data",
    "lab?data=class&view=bank",
    "lab?data=next_year&bank=exam&view=bank&model=2pl",
    "lab?data=class&show=person",
    "lab?data=class&cut_by=theta&show=bands",
    "lab?data=class&show=decisions",
    *(f"lab?data=class&show=length&yardstick={it}" for it in ("se", "reliability", "agreement")),
    "lab?data=class&show=write",
    "lab?data=simulated&bank=licensing&tested=100&design=own&stop=se&target=0.6&length=40",
    "lab?data=class&view=compare&cap=10",
]
OTHER = {
    "bank": "depression",
    "data": "depression",
    "min_slope": 1.2,
    "max_b": 1,
    "level": 0.8,
    "tested": 200,
    "length": 6,
    "shortest": 30,
    "target": 0.45,
    "ceiling": 0.4,
}
# Each needs a file, and is tested with one.
WITH_FILES = {("lab", "coded_from"), ("lab", "bank")}


def another_value(name, control, now):
    if isinstance(control, Switch):
        return not now
    if isinstance(control, Slider):
        return OTHER.get(name) or control.nearest(
            now + (3 if now < control.bounds[1] else -95) * control.step
        )
    return (
        OTHER[name] if OTHER.get(name) in control.options else next(it for it in control.options if it != now)
    )


def moves():
    """Each control of each page once, at the first place that shows it."""
    seen = set(WITH_FILES)
    for place in PLACES:
        page, settings = place.partition("?")[0], visit(place.replace("view=compare", "view=data")).settings
        settings = settings.changed({"view": "compare"} if "compare" in place else {})
        hidden = settings.unused() | ({"balance", "tested"} if "data=class" in place else set())
        names = [
            name
            for name, control in settings.controls().items()
            if isinstance(control, Slider | Choice | Switch)
            and control.precedence not in (ADDRESS_ONLY, HEADER)
            if name not in hidden and (page, name) not in seen
        ]
        seen |= {(page, name) for name in names}
        yield place, {n: another_value(n, settings.controls()[n], getattr(settings, n)) for n in names}


MOVES = dict(moves())


def test_no_control_is_left_out():
    for name, page in PAGES.items():
        moved = {setting for place, values in MOVES.items() if place.startswith(name) for setting in values}
        shown = {
            setting
            for setting, control in page.settings.controls().items()
            if isinstance(control, Slider | Choice | Switch)
            and control.precedence not in (ADDRESS_ONLY, HEADER)
        }
        assert {(name, setting) for setting in shown - moved} <= WITH_FILES


@pytest.mark.parametrize("place", MOVES)
def test_each_control_changes_the_page_and_survives_the_address(tab, place):
    page = tab(place)
    home = page.page.url
    for name, value in MOVES[place].items():
        before = page.open(home).everything()
        after = page.set(name, value).everything()
        assert after[1:] != before[1:], name

        expected = visit(place)
        expected.handle({"set": name, "value": value})
        assert after[1].split() == to_text(expected.scene.readout).split(), name
        page.address()
        assert page.open(page.page.url).everything() == after, name


@pytest.mark.parametrize("name", PAGES)
def test_a_scenario_then_reset(tab, name):
    page = tab(name)
    opening = page.everything()
    link = page.page.locator(".scenarios a").nth(3)
    title, direct = link.inner_text(), tab(name + link.get_attribute("href")).everything()
    link.click()
    assert page.settle().everything() == direct != opening
    assert title in page.text("scenario")
    assert page.page.evaluate("scrollY") == 0
    assert page.press("Reset").everything() == opening
    assert page.address() == {}


MODES = [
    "one_cat?step=15",
    "one_cat?view=history&step=6",
    "one_cat?view=why&who=you&answers=10",
    "one_cat?who=mystery&step=15&present=1",
    "stopping?rule=se&pin=rule%3Dfixed",
    "stopping?rule=sprt&present=1",
    "stopping?view=reported&embed=1",
    "exposure",
    "exposure?view=methods",
    "exposure?view=content&present=1",
    "lab",
    "lab?view=data",
    "lab?view=bank",
    "lab?view=compare&data=class&cap=10",
]


@pytest.mark.parametrize("address", MODES)
def test_it_fits_a_projector_and_axe_finds_nothing(tab, address):
    page = tab(address).page
    for part in (".side > .controls", "#plots", "[data-region=readout]"):
        box = page.locator(part).bounding_box() or {"y": 0, "height": 0}
        assert box["y"] + box["height"] <= 720, part
    if page.is_visible(".more"):
        page.click(".more summary")
    assert Axe().run(page).generate_snapshot() == ""
    assert all(len(plot.get_attribute("aria-label")) > 20 for plot in page.locator(".plot:visible").all())


@pytest.mark.parametrize("address", ["", *(mode for mode in MODES if "present" not in mode)])
def test_it_fits_a_phone(tab, address):
    page = tab(address, PHONE).page
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for plot in page.locator(".plot:visible").all()[:1]:
        box = plot.bounding_box()
        assert box["y"] + box["height"] <= PHONE["height"]


def test_dragging_a_plot_scrolls_the_page(tab):
    page = tab("stopping", PHONE, has_touch=True, is_mobile=True).page
    box, touch = page.locator(".plot").first.bounding_box(), page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 6, "touchEnd"]):
        points = [{"x": 200, "y": box["y"] + 150 - 20 * step}] if kind != "touchEnd" else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_function("scrollY > 50", timeout=10_000)


def test_the_home_page_leads_to_each_page_with_a_picture(tab):
    page = tab("").page
    assert Axe().run(page).generate_snapshot() == ""
    assert [link.get_attribute("href") for link in page.locator(".pages a").all()] == list(PAGES)
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    assert "Domingue" in page.inner_text("main")
