"""The lab's first step, with a teacher's own files."""

import csv

from axe_playwright_python.sync_playwright import Axe

from tests.data.made_files import items, names, scores, table
from tests.data.test_teachers_files import FILES


def choose(page, menu, option):
    page.page.get_by_role("combobox", name=menu, exact=True).select_option(label=option)
    return page.settle()


def respondents(page):
    saved = page.set("view", "cat").download("Each respondent").path().read_text(encoding="utf-8-sig")
    return list(csv.DictReader(saved.splitlines()))


def test_a_moodle_export_gives_a_download_with_names(tab):
    page = tab("lab?view=data").set("responses_file", FILES / "moodle.csv")
    assert "Overall average" in page.text("tables")
    with (FILES / "moodle.csv").open(encoding="utf-8-sig") as file:
        students = [row[:3] for row in csv.reader(file)][1:-1]
    rows = respondents(page)
    assert [[row["Last name"], row["First name"], row["id"]] for row in rows] == students
    assert all(row["theta"] for row in rows)


def test_a_wrong_proposal_is_corrected_on_the_page(tab, tmp_path):
    """Nothing tells that Q11 asks about the course, nor that the first to sit the quiz was its teacher."""
    path = tmp_path / "quiz.csv"
    path.write_text(table({"Name": names(60)} | items(scores(60, 11), "Q{}")), encoding="utf-8")
    page = tab("lab?view=data").set("responses_file", path)
    assert "60 people × 11 items" in page.text()
    choose(choose(page, "Column Q11", "Not used"), "Row 2", "2: left out")
    assert "59 people × 10 items" in page.text()
    rows = respondents(page)
    assert [row["id"] for row in rows] == names(60)[1:]
    assert not any("Q11" in row["items"] for row in rows)
    assert "60 people" in page.set("view", "data").press("Undo my changes").text()


def test_a_question_is_answered_on_the_page(tab):
    page = tab("lab?view=data").set("responses_file", FILES / "spss_bin_9.csv")
    assert "stray code 9" in page.text()
    assert Axe().run(page.page).generate_snapshot() == ""
    assert page.press("It means no answer").controls()["missing"] == "9"
    assert "Taken as missing: 9" in page.text("notes")
