"""Every drag and tap of the One CAT page, by mouse, touch and keyboard."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from catlab.studies.digit_span import STRINGS
from catlab.ui.pictures import NOW
from tests.browser.driving import PHONE
from tests.browser.handling import POINTERS, tip_of
from tests.support import FIGURES

LESSON = FIGURES["one_cat"][0]
FINISHED = "view=span&typed=" + "123456789123." * 10
VIEWS = [
    "step=15&guessing=0.2",
    "who=you&bank=depression&answers=c02c00c01c01c03",
    "view=item",
    "view=item&second=1&b=-3&b2=3",
    "view=why&select=mepv&step=2",
    "view=update&theta=-2&step=9&likelihood=1",
    "view=history&who=mystery&seed=3&step=15",
    "view=choose&picks=3.44.",
    "view=span",
    "view=span&shown=1",
    FINISHED,
]


@pytest.fixture
def page_for(tab):
    """A finger gets a phone."""

    def open_for(query, by="mouse"):
        phone = {"size": PHONE, "has_touch": True, "is_mobile": True} if by == "touch" else {}
        return tab(f"one_cat?{query}", **phone)

    return open_for


def go(page, query):
    """To other settings, without the seconds that a new page takes."""
    page.page.evaluate("(open) => catlab.stage.ask({ open }, false)", query)
    return page.settle()


def test_stepping_plots_the_lessons_items(tab):
    page = tab("one_cat", reduced_motion="reduce")
    for b, eap in zip(LESSON["b"], LESSON["eap"], strict=True):
        dots = page.plotted(0, "dots")
        assert dots["x"][dots["color"].index(NOW)] == pytest.approx(b, abs=1e-3)
        assert f"{eap:.2f}" in page.said()
        page.key("ArrowRight")
    assert "0.34" in page.said()
    assert page.address() == {"step": "15"}


def test_buttons_keys_and_a_clicker_step(tab):
    page = tab("one_cat")
    moves = [
        ("press", "Next"),
        ("key", "PageDown"),
        ("key", "ArrowRight"),
        ("key", "PageUp"),
        ("press", "Back"),
    ]
    assert [getattr(page, how)(what).controls()["step"] for how, what in moves] == list("23432")
    page.page.keyboard.press("Tab")
    page.page.focus("[name=theta]")
    after = page.key("ArrowRight").key("PageDown").controls()
    assert (after["theta"], after["step"]) == ("1.6", "3")


def test_the_tour_leads_on_and_the_arrows_still_step(tab):
    page = tab("one_cat")
    page.page.get_by_role("link", name="1. One item").click()
    assert page.settle().address() == {"view": "item"}
    page.page.locator(".scenario").get_by_role("link", name="the loop").click()
    assert page.settle().key("ArrowRight").controls()["step"] == "3"
    assert "2. The loop" in page.page.inner_text(".scenario")
    assert page.set("view", "why").key("ArrowRight").address() == {"view": "why", "step": "4"}
    page.page.go_back()
    page.page.locator("[data-region=figures]", has_text="18%").wait_for()


def test_play_runs_to_the_end_and_stops(tab):
    page = tab("one_cat?step=13").press("Play")
    page.page.get_by_role("button", name="Pause").wait_for()
    page.page.get_by_role("button", name="Play").wait_for()
    assert page.controls()["step"] == "15"


def test_quick_answers_are_all_counted_and_can_be_undone(tab):
    page = tab("one_cat?who=you")
    page.page.evaluate(
        "(names) => names.forEach((it) => document.querySelector(`[data-press=${it}]`).click())",
        ["right", "right", "wrong", "right"],
    )
    assert "✓✓✗✓" in page.settle().said()
    assert page.press("Undo").address() == {"who": "you", "answers": "110"}


@pytest.mark.parametrize(
    ("bank", "keys", "answers"),
    [
        ("lesson", "PageDown PageUp ArrowRight b", "✓✗ "),
        ("depression", "PageDown PageUp 2 1 Backspace", "4 0 2 "),
    ],
)
def test_a_clicker_answers(tab, bank, keys, answers):
    page = tab(f"one_cat?who=you&present=1&bank={bank}")
    for key in keys.split():
        page.key(key)
    assert f"Answers {answers}Estimate" in page.said()


def test_presenter_mode_draws_another_mystery(tab):
    page = tab("one_cat?who=mystery&seed=7&step=15&present=1")
    assert "The true θ was 0.63" in page.said()
    address = page.press("Another mystery").address()
    assert "step" not in address and address["seed"] != "7"


DRAGS = [
    ("step=5", "theta", 1, (-1, 1), "-1"),
    ("view=history&step=5", "theta", 0, (15, -1), "-1"),
    ("view=item", "b", 0, (-2, 0.5), "-2"),
    ("view=item", "a", 0, (1, 0.646), "0.6"),
    ("view=item", "at", 1, (2, 1), "2"),
    ("view=item&second=1", "b2", 0, (-2, 0.5), "-2"),
    ("view=item&second=1", "a2", 0, (2.5, 0.646), "0.6"),
    ("view=choose&picks=44.73.", "target", 1, (10, 0.7), "0.7"),
]


@pytest.mark.parametrize("by", POINTERS)
def test_each_handle_drags_its_setting(page_for, by):
    page = page_for("", by)
    for query, name, chart, to, value in DRAGS:
        before = go(page, query).plotted(), page.said()
        assert page.drag(name, chart, *to, by=by).controls()[name] == value, query
        assert page.plotted() != before[0] and page.said() != before[1], name


def test_each_handles_keys_step_its_setting_and_nothing_else(page_for):
    page = page_for("")
    for query, name, *_ in DRAGS:
        before = go(page, query).controls()
        page.handle(name).focus()
        after = page.key("ArrowUp").key("ArrowRight").controls()
        moved = float(after.pop(name)) - float(before.pop(name))
        assert (moved, after) == (pytest.approx(0.02 if name == "target" else 0.2), before), name


@pytest.mark.parametrize("by", [*POINTERS, "keys"])
def test_an_item_shows_its_parameters_and_curve(page_for, by):
    page = page_for("", by)
    for query, at in [("", (-0.2, 1.32)), ("view=why", (0, 1.32)), ("view=history", (1, 0.56))]:
        assert not go(page, query).page.is_visible(".tip")
        if by == "keys":
            page.page.locator(".frame").first.focus()
            page.key("ArrowUp")
        else:
            page.tap(0, *at, by=by)
        tip = tip_of(page, "Item 44")
        assert "Difficulty −0.20, slope 2.36" in tip.inner_text()
        assert tip.locator("svg path").count()
        assert page.controls()["step"] == "1"


@pytest.mark.parametrize("by", [*POINTERS, "keys"])
def test_you_choose_by_tapping(page_for, by):
    page = page_for("view=choose&hint=1", by)
    if by == "keys":
        page.page.locator(".frame").first.focus()
        page.key("ArrowUp")
        tip_of(page, "Item 44")
        page.key("Enter")
    else:
        page.tap(0, -0.2, 1.32, by=by)
    assert "Item 44 had information 1.32, the most on offer" in page.said()
    assert page.address()["picks"] == "44."
    assert "picks" not in page.press("Undo").address()


def test_a_term_explains_itself(page_for):
    page = page_for("", "touch")
    page.page.get_by_role("button", name="Uncertainty", exact=True).tap()
    tip_of(page, "standard error")


WATCH = """() => {
    window.seen = [];
    new MutationObserver(() => {
        const shown = document.querySelector(".digit[aria-live=assertive]")?.textContent;
        if (shown && shown !== seen.at(-1)) seen.push(shown);
    }).observe(document.querySelector("[data-region=card]"), { subtree: true, childList: true });
}"""


@pytest.mark.parametrize("by", ["touch", "keys"])
def test_digits_come_one_at_a_time_in_a_live_region_and_are_then_asked_for(page_for, by):
    # Eight wrong answers leave the shortest strings, and so the shortest wait.
    page = page_for("view=span&typed=" + "." * 8, by)
    page.page.evaluate(WATCH)
    show, box = page.page.get_by_role("button", name="Show the digits"), page.page.get_by_role("textbox")
    show.tap() if by == "touch" else show.press("Enter")
    page.page.locator(".digit", has_text=re.compile(r"\d")).wait_for()
    assert not box.is_visible()
    page.page.evaluate("catlab.stage.ask({ change: {} })")  # a redraw does not cut the string short
    box.wait_for()
    digits = "".join(page.page.evaluate("seen"))
    assert digits in STRINGS.values()
    assert digits not in page.page.inner_html("[data-region=card]")
    page.page.keyboard.type(digits)  # the box has the focus
    page.page.get_by_role("button", name="Answer", exact=True).tap() if by == "touch" else page.key("Enter")
    assert "Right." in page.settle().text("card")
    assert show.evaluate("(button) => button === document.activeElement")


def test_a_reload_does_not_show_the_digits_again_and_the_end_can_be_stepped_through(page_for):
    page = page_for("view=span&typed=" + "." * 9).press("Show the digits")
    page.page.locator(".digit", has_text=re.compile(r"\d")).wait_for()
    page.page.reload()
    assert "shown only once" in page.settle().text("card")
    assert not page.page.locator(".digit").count()
    assert "At step 10" in page.press("Answer").said()
    assert "At step 9" in page.key("ArrowLeft").said()


def beyond(page, *parts):
    """The parts whose first element runs off the screen."""
    fits = "([it]) => !it || it.getBoundingClientRect().bottom <= innerHeight"
    return [part for part in parts if not page.page.locator(part).evaluate_all(fits)]


@pytest.mark.parametrize("mode", ["", "present=1"])
def test_every_view_fits_a_projector(page_for, mode):
    page = page_for(mode)
    assert [query for query in VIEWS if beyond(go(page, query), ".side > .controls", ".said")] == []


def test_every_view_fits_a_phone_and_axe_finds_nothing(page_for):
    page = page_for("", "touch")
    for query in VIEWS:
        assert beyond(go(page, query), "figure:visible", "[data-region=figures]") == [], query
        assert page.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], query
        assert Axe().run(page.page, ".stage").generate_snapshot() == "", query
