"""What the stage does on every page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from catlab.apps import PAGES
from catlab.ui.plan import load_plan
from catlab.version import VERSION
from tests.browser.driving import PHONE

PLAN = load_plan({name: page.settings for name, page in PAGES.items()})
# Where the lower plot's first line stands in each frame that follows a press of Next.
FRAMES = """async () => {
    const { stage } = catlab, places = new Set();
    const note = () => places.add(stage.charts[1].drawn.shapes.flatMap((it) => it.x).join());
    await stage.ask({ press: "next" });
    do { note(); await new Promise(requestAnimationFrame); } while (stage.find("[data-moving]"));
    note();
    return places.size;
}"""


def test_marks_travel_between_steps_unless_motion_is_reduced(tab):
    assert tab("one_cat").page.evaluate(FRAMES) > 1
    assert tab("one_cat", reduced_motion="reduce").page.evaluate(FRAMES) == 1


def test_a_slider_is_never_kept_waiting_by_motion(tab):
    assert not tab("one_cat").page.evaluate("""async () => {
        const slider = Object.assign(document.querySelector("[name=step]"), { value: 9 });
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((resolve) => catlab.stage.on("answer", resolve));
        return Boolean(document.querySelector("[data-moving]"));
    }""")


def test_a_term_explains_itself(tab):
    page = tab("one_cat", PHONE, has_touch=True).page
    term = page.locator(".said .term").first
    term.tap()
    assert page.inner_text(".tip") == term.get_attribute("data-meaning") != ""
    box = page.locator(".tip").bounding_box()
    assert 0 <= box["x"] <= PHONE["width"] - box["width"]
    page.keyboard.press("Escape")
    assert not page.is_visible(".tip")


def test_a_swipe_beside_a_handle_scrolls_the_page(tab):
    page = tab("one_cat", PHONE, has_touch=True, is_mobile=True)
    x, y = page.spot(0, -3, 1)
    page.swipe((x, y), (x, y - 120))
    page.page.wait_for_function("scrollY > 50")
    assert page.address() == {}


@pytest.mark.parametrize("interruption", ["Reset", "Share", "Download", "scenario"])
def test_play_stops_at_anything_else(tab, interruption):
    page = tab("one_cat?who=mystery&seed=7").press("Play")
    if interruption == "scenario":
        page.page.locator(".scenarios a").first.click()
    else:
        page.press(interruption)
    assert page.page.inner_text("[data-press=play]") == "Play"
    step = page.settle().controls()["step"]
    page.page.wait_for_timeout(1500)
    assert page.controls()["step"] == step


def test_arrows_step_after_a_slider_or_menu_was_pointed_at(tab):
    page = tab("one_cat")
    page.page.click("[name=theta]")
    theta = page.settle().controls()["theta"]
    after = page.key("ArrowRight").controls()
    assert (after["theta"], after["step"]) == (theta, "2")
    page.page.click(".more summary")
    page.page.click("[name=select]")
    page.page.select_option("[name=select]", "kl")
    page.page.keyboard.press("Escape")
    after = page.settle().key("ArrowRight").controls()
    assert (after["select"], after["step"]) == ("kl", "3")


def test_settings_under_more_are_named_even_in_presenter_mode(tab):
    named = tab("one_cat?guessing=0.25&length=12&present=1").text("changed")
    assert "0.25" in named
    assert "Test length: 12" in named


def test_a_scenarios_instructions_stay_and_have_their_title_on_a_phone(tab):
    page = tab("one_cat", PHONE)
    link = page.page.locator(".scenarios a[href*='step=']").first
    link.click()
    page.settle().press("Back")
    expect(page.page.locator(".scenario")).to_contain_text(link.inner_text(), use_inner_text=True)
    assert page.page.get_attribute(".scenario div > a:visible", "href") == link.get_attribute("href")
    assert not page.press("Reset").page.is_visible(".scenario")


def test_predictions_survive_a_reload(tab):
    page = tab("stopping").page
    page.locator(".question summary").nth(1).click()
    page.wait_for_function("sessionStorage.length > 0")
    page.reload()
    assert page.locator(".question details").evaluate_all("(all) => all.findIndex((it) => it.open)") == 1


def test_the_hand_in_file_holds_the_whole_stage_and_needs_nothing_else(tab, tmp_path):
    page = tab("stopping?rule=sprt&cut=0.5")
    figures = page.page.locator(".said dd").all_inner_texts()
    page.download("to hand in").save_as(tmp_path / "mine.html")
    link, plots = page.page.url, len(page.plotted())
    page.page.goto((tmp_path / "mine.html").as_uri())
    assert page.page.locator("dd").all_inner_texts() == figures
    assert page.page.locator(".poster").count() == plots
    assert page.page.get_attribute("a", "href") == link
    assert page.page.locator("tr", has_text="Cut").first.inner_text().split() == ["Cut", "0.5"]
    assert f"catlab {VERSION}" in page.page.inner_text("main")
    assert Axe().run(page.page).generate_snapshot() == ""


@pytest.mark.parametrize("address", ["one_cat", "stopping?rule=se", "exposure", "bank"])
def test_the_manuals_embed_fits_its_frame(tab, address):
    page = tab(f"{address}{'&' if '?' in address else '?'}embed=1", {"width": 760, "height": 700}).page
    assert page.evaluate("document.documentElement.scrollHeight") <= 700


def test_a_clicker_runs_the_whole_plan_and_asks_before_it_reveals(tab):
    page = tab("")
    page.page.get_by_role("link", name="Present it with a clicker").click()
    for place, step in enumerate(PLAN.steps, 1):
        page.page.wait_for_url(f"**/{step.page}?*#plan-{place}")
        page.page.wait_for_selector(".plan")
        assert page.settle().page.inner_text(".plan .ask") == step.ask.striptags()
        assert not (page.page.is_visible(".results") or page.page.is_visible(".plan .see"))
        page.key("PageDown")
        assert (page.page.is_visible(".show"), page.page.is_visible(".plan .see")) == (True, False)
        assert page.key(".").page.inner_text(".plan .see") == step.see.striptags()
        said = page.page.locator(".said").bounding_box()
        assert said["y"] + said["height"] <= page.page.locator(".plan").bounding_box()["y"] + 1, step.title
        page.page.keyboard.press("PageDown")
    assert Axe().run(page.page).generate_snapshot() == ""
