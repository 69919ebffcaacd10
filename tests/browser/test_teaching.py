import csv
import io
import re
from urllib.parse import unquote

import pytest
import segno
from axe_playwright_python.sync_playwright import Axe
from PIL import Image

from catlab.ui.pictures import DESIGN


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_job_that_ends_while_the_page_is_connecting_is_shown(tab, seed):
    assert "people under each design" in tab(f"lab?data=class&seed={seed}").text("tables")


def test_a_drag_ends_where_the_finger_did(tab):
    page = tab("stopping")
    box = page.page.locator("[name=length]").bounding_box()
    page.page.mouse.move(box["x"] + 20, box["y"] + 10)
    page.page.mouse.down()
    page.page.mouse.move(box["x"] + box["width"], box["y"] + 10, steps=40)
    page.page.mouse.up()
    assert page.settle().everything() == tab("stopping?length=60").everything()


def test_a_bad_address_gives_the_default_page_and_names_both_faults(tab):
    page = tab("one_cat?theta=abc&step=999")
    assert page.everything() == tab("one_cat").everything()
    assert "theta=abc" in page.text("notices")
    assert "step=999" in page.text("notices")


def test_text_in_an_address_stays_text(tab):
    page = tab("one_cat?theta=</script><img src=x>")
    assert "</script><img src=x>" in page.text("notices")


def test_two_browsers_do_not_affect_each_other(tab):
    one, other = tab("stopping"), tab("stopping")
    before = other.everything()
    one.set("bank_sd", 0.4).press("Pin this design").set("rule", "se")
    assert other.everything() == before
    assert other.set("length", 21).set("length", 20).everything() == before != one.everything()


def test_new_sample_changes_the_people_and_is_kept_in_the_address(tab):
    page = tab("exposure")
    before = page.plotted()
    assert page.press("New sample").plotted() != before
    assert f"sample {page.address()['seed']}" in page.text("source")


def test_share_gives_a_link_and_qr_code_to_the_same_state(tab, open_tab):
    page = tab("stopping?present=1").set("length", 12)
    page.key("Escape").press("Pin this design").set("rule", "se").press("Share")
    link = page.page.input_value("#share input")
    assert open_tab(link).everything() == page.everything()
    assert page.page.locator("#share img").bounding_box()["width"] > 450
    drawn = unquote(page.page.get_attribute("#share img", "src"))
    assert drawn == unquote(
        segno.make(link, error="l", micro=False).svg_data_uri(omitsize=True, light="white")
    )
    assert Axe().run(page.page).generate_snapshot() == ""


def test_presenter_mode_has_large_type_and_only_the_main_controls(tab):
    page = tab("stopping")

    def size():
        return page.page.evaluate(
            "parseFloat(getComputedStyle(document.querySelector('[data-region=readout] p')).fontSize)"
        )

    usual = size()
    page.set("present", True)
    assert size() > 1.2 * usual
    assert [page.page.is_visible(part) for part in ("[name=length]", ".more", "article")] == [
        True,
        False,
        False,
    ]
    assert page.key("Escape").page.is_visible("article")


def test_an_embedded_page_works_in_an_iframe_without_its_frame(tab, server):
    page = tab("").page
    page.set_content(f'<iframe src="{server.url}/one_cat?embed=1" width="1000" height="680"></iframe>')
    inner = page.frame_locator("iframe")
    inner.get_by_role("button", name="Next").click()
    inner.locator(".said", has_text="1.06").wait_for()
    assert not inner.locator(".masthead").is_visible()


def test_a_question_reveals_its_reason_by_keyboard(tab):
    page = tab("one_cat").page
    answer = page.locator(".question details.right").first
    assert not answer.locator("p").is_visible()
    answer.locator("summary").press("Enter")
    assert answer.locator("p").inner_text().startswith("Yes.")


def test_tab_reaches_every_control_in_view(tab):
    page, reached = tab("stopping"), set()
    for _ in range(22):
        reached.add(
            page.key("Tab").page.evaluate("document.activeElement.name || document.activeElement.innerText")
        )
    assert {
        "present",
        "Share",
        "rule",
        "length",
        "bank_sd",
        "More",
        "Pin this design",
        "Reset",
        "view",
    } <= reached
    page.page.get_by_role("button", name="Pin this design").press("Enter")
    assert page.settle().page.evaluate("document.activeElement.innerText") == "Unpin"


def test_the_data_and_a_plot_can_be_downloaded(tab):
    page = tab("stopping")
    rows = list(csv.DictReader(page.download("Results by true theta").path().read_text().splitlines()))
    assert [float(row["rmse"]) for row in rows] == pytest.approx(page.plotted(1, "dots")["y"], abs=1e-4)
    picture = page.download(re.compile("^Typical error"))
    assert picture.suggested_filename == "stopping-simulated-typical-error-rmse.png"
    colours = Image.open(io.BytesIO(picture.path().read_bytes())).convert("RGB").getcolors(2**24)
    assert sum(count for count, colour in colours if "#{:02x}{:02x}{:02x}".format(*colour) == DESIGN) > 500


def test_the_code_follows_the_settings(tab):
    page = tab("exposure").set("top", 7).press("Show the code")
    assert "Randomesque(top=7)" in page.text("code")
    assert Axe().run(page.page).generate_snapshot() == ""


def test_a_long_job_shows_progress_and_can_be_cancelled_or_left(tab):
    page = tab("lab")
    opening = page.everything()
    page.page.check("[name=view][value=compare]")
    page.page.wait_for_function("document.querySelector('.job progress').value > 0")
    assert "1.06" in tab("one_cat").press("Next").said()
    assert "Cancelled" in page.press("Cancel").text("notices")
    page.page.get_by_role("button", name="Run again").click()
    page.page.wait_for_selector(".job")
    assert page.set("view", "cat").everything() == opening
