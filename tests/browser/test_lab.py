import csv

import numpy as np
import pytest

import catlab
from catlab.data import prepare, read_bank, read_responses
from catlab.data.writing import to_csv
from tests.support import random_bank

NAMES = ["<img src=x onerror=alert(1)>", "=1+1", *(f"q{k}" for k in range(28))]


def as_file(name, text):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


def from_upload_to_download(page, path):
    """The page's tests must be what the API makes of the file and the downloaded bank."""
    page.set("responses_file", path)
    data = prepare(read_responses(path))
    assert data.size in page.text()
    bank = read_bank(page.set("view", "bank").download("Screened bank").path())
    saved = page.set("view", "cat").download("Each respondent").path().read_text(encoding="utf-8-sig")
    rows = list(csv.DictReader(saved.splitlines()))
    responses = data.with_bank(bank).responses[np.isin(data.ids, [row["id"] for row in rows])]
    expected = catlab.run(bank, catlab.Design(max_items=100, target_se=0.3), responses)
    assert len(rows) > 300
    assert [float(row["theta"]) for row in rows] == pytest.approx(expected.theta, abs=1e-6)
    assert page.plotted(1, "dots")["y"] == expected.length.tolist()
    return bank


@pytest.mark.parametrize("name", ["medical.csv", "promis_depression.csv"])
def test_real_responses_from_upload_to_download(tab, real, name):
    from_upload_to_download(tab("lab?view=data"), real / name)


def test_a_file_of_several_pieces_with_awkward_names(tab, tmp_path):
    responses = catlab.simulate_responses(random_bank("2pl", 30), catlab.simulate_people(25_000))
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
    assert "item D0" in page.text()
    assert "on mine.csv" in page.text("source")
    assert "cannot carry" in page.press("Share").page.inner_text("#share")
    assert page.address() == {"bank": "upload"}
    assert "uploaded file" in tab("one_cat?bank=upload").text("notices")


def test_an_ambiguous_coding_can_be_settled(tab):
    page = tab("lab?view=data").set("bank_file", as_file("bank.csv", "item,a,b1,b2\nx,1,-1,1\ny,1,0,2\n"))
    page.set("responses_file", as_file("quiz.csv", "id,x,y\nann,1,2\nbo,2,1\ncy,2,2\n"))
    assert "from 0 or from 1" in page.text("notices")
    assert "Coded from 1" in page.set("coded_from", 1).text()
    assert "by name" not in page.set("bank", "none").text()


def test_too_large_a_file_is_refused_and_the_page_goes_on(tab, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(101 * 2**20)
    page = tab("lab?view=data&data=class").set("responses_file", tmp_path / "huge.csv")
    assert "limit is 100 MB" in page.text("notices")
    assert "200 people" in page.text()
