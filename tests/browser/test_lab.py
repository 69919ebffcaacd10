import csv
from string import ascii_letters

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe

import catlab
from catlab.data import prepare, read_bank, read_responses
from catlab.data.writing import to_csv
from tests.browser.driving import PHONE, PROJECTOR
from tests.support import random_bank

NAMES = ["<img src=x onerror=alert(1)>", "=1+1", *(f"What is {word}?" for word in ascii_letters[:26])]


def as_file(name, text):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


def from_upload_to_download(page, path):
    """Everyone's result must be close to what the API makes of the file and the downloaded bank."""
    page.set("responses_file", path)
    data = prepare(read_responses(path))
    assert data.size in page.text()
    bank = read_bank(page.set("view", "bank").download("Screened bank").path())
    saved = page.set("view", "cat").download("Each respondent").path().read_text(encoding="utf-8-sig")
    rows = list(csv.DictReader(saved.splitlines()))
    expected = catlab.run(bank, catlab.Design(max_items=100, target_se=0.3), data.with_bank(bank).responses)
    assert [row["id"] for row in rows] == list(map(str, data.ids))
    assert np.corrcoef([float(row["theta"]) for row in rows], expected.theta)[0, 1] > 0.99
    return bank


@pytest.mark.parametrize("name", ["medical.csv", "promis_depression.csv"])
def test_real_responses_from_upload_to_download(tab, real, name):
    from_upload_to_download(tab("lab?view=data"), real / name)


def test_a_file_of_several_pieces_with_awkward_names(tab, tmp_path):
    responses = catlab.simulate_responses(random_bank("2pl", 28), catlab.simulate_people(25_000))
    path = tmp_path / "&lt;quiz.csv"
    path.write_text(to_csv({"id": range(25_000), **dict(zip(NAMES, responses.T, strict=True))}))
    page = tab("lab?view=data")
    bank = from_upload_to_download(page, path)
    assert bank.names[:2] == tuple(NAMES[:2])
    assert "&lt;quiz.csv" in page.text("source")
    assert NAMES[0] in page.set("view", "bank").text("tables")
    assert "\n'=1+1," in page.download("All items").path().read_text()


def test_a_bank_from_the_lab_drives_the_lessons_pages(tab):
    saved = tab("lab?view=bank&data=depression").download("Screened bank").path().read_text()
    page = tab("one_cat").set("bank_file", as_file("mine.csv", saved))
    assert "Item D0" in page.text()
    assert "on mine.csv" in page.text("source")
    assert "cannot carry" in page.press("Share").page.inner_text("#share")
    assert page.address() == {"bank": "upload"}
    assert "uploaded file" in tab("one_cat?bank=upload").text("notices")


def test_an_ambiguous_coding_can_be_settled(tab):
    page = tab("lab?view=data").set("bank_file", as_file("bank.csv", "item,a,b1,b2\nx,1,-1,1\ny,1,0,2\n"))
    page.set("responses_file", as_file("quiz.csv", "id,x,y\nann,1,2\nbo,2,1\ncy,2,2\n"))
    assert "from 0 or from 1" in page.text()
    assert "Coded from 1" in page.set("coded_from", 1).text("notes")
    assert "by name" not in page.set("bank", "none").text("notes")


def test_too_large_a_file_is_refused_and_the_page_goes_on(tab, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(101 * 2**20)
    page = tab("lab?view=data&data=class").set("responses_file", tmp_path / "huge.csv")
    assert "limit is 100 MB" in page.text("notices")
    assert "200 people" in page.text()


def choose(page, menu, option):
    page.page.get_by_role("combobox", name=menu).select_option(label=option)
    return page.settle()


VIEWS = [
    "view=bank",
    "view=bank&item=5",
    "view=bank&data=next_year&bank=exam&anchors=1",
    *(f"show={show}" for show in ("rules", "length", "bands", "write", "decisions", "person")),
    "show=length&yardstick=agreement&design=own&stop=se",
    "show=person&design=sprt",
    "view=compare&cap=10&measure=agreement",
]


@pytest.mark.parametrize("size", [PROJECTOR, PHONE], ids=["projector", "phone"])
def test_every_view_fits_and_axe_finds_nothing(tab, server, size):
    page = tab("lab?data=class", size)
    for query in VIEWS:
        screen = page.open(f"{server.url}/lab?data=class&{query}").page
        assert screen.evaluate("document.documentElement.scrollWidth") <= size["width"], query
        parts = ["[data-region=figures]", *["[data-region=readout]"] * (size == PROJECTOR)]
        for box in (screen.locator(part).bounding_box() for part in parts):
            assert box["y"] + box["height"] <= size["height"], query
        assert all(plot.bounding_box()["width"] > 280 for plot in screen.locator(".plot:visible").all()), (
            query
        )
        assert Axe().run(screen).generate_snapshot() == "", query


def test_the_menu_leads_to_step_1(tab):
    page = tab("stopping")
    page.page.get_by_role("link", name="Lab", exact=True).click()
    page.page.wait_for_url("**/lab?view=data")
    assert page.settle().controls()["view"] == "data"


def test_the_item_table_sorts_and_a_row_shows_its_curve(tab):
    page = tab("lab?view=bank&data=class").press("Slope").press("Slope ↑")
    rows = page.page.locator("tbody tr")
    slopes = [float(cell) for cell in rows.locator("td:nth-child(2)").all_inner_texts()]
    assert slopes == sorted(slopes, reverse=True)
    name = rows.nth(150).locator("th").inner_text()
    assert f"Item {name} (" in page.press(name).text()
    assert len(page.plotted(0, "dots")["x"]) > 5
    assert "Items kept" in page.press("Back to the whole bank").said()


def test_the_cut_and_the_goal_can_be_dragged(tab):
    page = tab("lab?data=class&show=decisions").drag("percentile", 0, 0, 0)
    assert 40 < int(page.address()["percentile"]) < 60
    before = page.set("show", "length").said()
    assert page.drag("goal_se", 0, 50, 0.5).said() != before
    assert float(page.controls()["goal_se"]) == pytest.approx(0.5, abs=0.011)


def test_your_designs_have_their_controls_in_sight_and_survive_a_reload(tab):
    page = choose(tab("lab?data=class"), "Design", "Yours: 10 by information").set("stop", "se")
    assert all(page.page.is_visible(f"[name={name}]") for name in ("stop", "target", "shortest", "length"))
    choose(page.set("length", 12).set("shortest", 4), "Design", "Add another of yours").set("target", 0.3)
    assert "Yours 1: SE 0.4, 4 to 12" in page.text("tables")
    assert "Yours 2: SE 0.3, 4 to 12" in page.text("tables")
    assert page.press("Yours 1: SE 0.4, 4 to 12").controls()["target"] == "0.4"
    page.address()
    assert page.text("tables") == page.open(page.page.url).text("tables")


def test_tapping_a_person_opens_their_test(tab):
    page = tab("lab?data=class")
    dots = page.plotted(0, "dots")
    ablest = int(np.argmax(dots["x"]))
    assert f"{dots['y'][ablest]:.2f}" in page.tap(0, dots["x"][ablest], dots["y"][ablest]).said()
    assert page.address()["show"] == "person"


def test_your_own_designs_test_is_stepped_by_its_grip_and_everyone_is_downloaded_by_a_job(tab):
    page = tab("lab?data=class&tested=100&show=person&design=own&stop=se&target=0.2&step=5")
    page.handle("step").focus()
    assert "6 of 10" in page.key("ArrowRight").said()
    assert "2 of 10" in page.drag("step", 1, 2, 0).said()
    assert len(page.download("Each respondent").path().read_text().splitlines()) == 201
