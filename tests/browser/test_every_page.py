"""Each page's controls and scenarios against Python's own answers, and how it fits a screen."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe

from catlab.apps import PAGES
from catlab.ui.screen import Screen
from catlab.ui.settings import ADDRESS_ONLY, HEADER, Choice, Slider, Switch
from catlab.ui.words import to_text
from tests.browser.driving import PHONE
from tests.pages import visit

# Between them, these show every control.
PLACES = {
    "one_cat": ["step=9", "view=update&step=3", "view=item&second=1", "view=choose"],
    "stopping": ["", "rule=se", "rule=interval", "rule=sprt"],
    "exposure": ["", "method=stratified", "method=sympson_hetter", "view=content"],
    "bank": ["placed=2_2", "view=calibration", "view=wear", "view=wear&change=drift"],
    "lab": [
        "data=class&view=data",
        "data=class&view=bank",
        "data=next_year&bank=exam&view=bank&model=2pl",
        "data=simulated&bank=licensing&tested=100&design=own&stop=se&target=0.6&length=40",
        "data=class&show=decisions",
        "data=class&show=decisions&cut_by=theta",
        "data=class&show=person&step=2",
        "data=class&show=write",
        *(f"data=class&show=length&yardstick={it}" for it in ("se", "reliability", "agreement")),
        "data=class&view=compare&cap=10",
    ],
}
OTHER = {"bank": "depression", "data": "depression", "min_slope": 1.2, "max_b": 1, "tested": 200, "length": 6}
# Each needs a file, and is tested with one.
WITH_FILES = {"bank_check", "coded_from"}


def settable(settings):
    return {
        name: control
        for name, control in settings.controls().items()
        if isinstance(control, Slider | Choice | Switch) and control.precedence not in (ADDRESS_ONLY, HEADER)
    }


def another_value(name, control, now):
    if isinstance(control, Switch):
        return not now
    if isinstance(control, Slider):
        low, high = control.bounds
        step = max(3 * control.step, min(10 * control.step, (high - low) / 5))
        return OTHER.get(name) or control.nearest(now + step if now + step <= high else low + step)
    return (
        OTHER[name] if OTHER.get(name) in control.options else next(it for it in control.options if it != now)
    )


def on_stage(state):
    """All that follows from the scene."""
    return state["pictures"], [state["html"][it] for it in ("figures", "readout", "tables", "actions")]


@pytest.mark.parametrize("name", PLACES)
def test_each_control_changes_the_page_and_survives_the_address(tab, name):
    page, left = tab(name), set(settable(PAGES[name].settings)) - WITH_FILES
    page.page.evaluate("document.querySelector('.more').open = true")

    def state():
        return page.settle().page.evaluate("catlab.stage.state")

    for place in PLACES[name]:
        opening = visit(f"{name}?{place}")
        for setting in sorted(left - opening.settings.unused() - set(opening.scene.hidden)):
            page.page.evaluate("(open) => catlab.stage.ask({ open }, false)", place)
            before, control = state(), opening.settings.controls()[setting]
            page.set(setting, another_value(setting, control, getattr(opening.settings, setting)))
            after = state()
            if on_stage(after) != on_stage(before):
                left.remove(setting)
            reopened = visit(f"{name}?{after['address']}")
            assert on_stage(json.loads(Screen(reopened).state())) == on_stage(after), setting
            assert page.text().split() == to_text(reopened.scene.readout).split(), setting
    assert left == set()


@pytest.mark.parametrize("name", PLACES)
def test_a_scenario_then_reset(tab, name):
    page = tab(name)
    opening = page.everything()
    link = page.page.locator(".scenarios a").nth(3)
    title, direct = link.inner_text(), tab(name + link.get_attribute("href")).everything()
    link.click()
    assert page.settle().everything() == direct != opening
    assert title in page.page.inner_text(".scenario")
    assert page.page.evaluate("scrollY") == 0
    assert page.press("Reset").everything() == opening
    assert page.address() == {}


MODES = [
    "one_cat?step=15",
    "one_cat?who=mystery&seed=3&step=15&present=1",
    "stopping?rule=sprt&present=1",
    "stopping?view=reported&embed=1",
    "exposure?view=content&present=1",
    "bank?best=1",
    "bank?view=calibration",
    "bank?view=wear",
]


@pytest.mark.parametrize("address", MODES)
def test_it_fits_a_projector_and_axe_finds_nothing(tab, address):
    page = tab(address).page
    for part in (".side > .controls", ".plots", ".said"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= 720, part
    if page.is_visible(".more"):
        page.click(".more summary")
    assert Axe().run(page).generate_snapshot() == ""
    assert all(len(chart.get_attribute("aria-label")) > 20 for chart in page.locator(".chart:visible").all())


@pytest.mark.parametrize("address", ["", *(mode for mode in MODES if "present" not in mode)])
def test_it_fits_a_phone(tab, address):
    page = tab(address, PHONE).page
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for plot in page.locator(".plot:visible").all()[:1]:
        box = plot.bounding_box()
        assert box["y"] + box["height"] <= PHONE["height"]


def test_the_home_page_leads_to_each_page_with_a_picture(tab):
    page = tab("").page
    assert Axe().run(page).generate_snapshot() == ""
    links = [link.get_attribute("href") for link in page.locator(".pages a").all()]
    assert links == [it.name + it.entrance for it in PAGES.values()]
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    assert "Domingue" in page.inner_text("main")
