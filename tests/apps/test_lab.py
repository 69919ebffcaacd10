"""The lab's sources of data. test_lab_results.py has what it makes of them."""

import pytest

import catlab
from catlab.data import bank_table
from catlab.data.downloads import REAL_TABLES
from catlab.data.writing import to_csv
from tests.pages import downloaded, said, upload, visit
from tests.support import random_bank

ITEMS = random_bank("2pl", 30, areas=2)
BANK = catlab.Bank(ITEMS.a, ITEMS.b, content=ITEMS.content, names=[f"q{k}" for k in range(30)])
RESPONSES = catlab.simulate_responses(BANK, catlab.simulate_people(400))
RESPONSES_CSV = to_csv(
    {"id": [f"p{k}" for k in range(400)], **dict(zip(BANK.names, RESPONSES.T, strict=True))}
)


def test_responses_and_a_bank_give_the_apis_tests():
    visitor = visit("lab?view=data")
    upload(visitor, "bank_file", "bank.csv", to_csv(bank_table(BANK)))
    assert visitor.scene.source == "Simulated people, on bank.csv"
    upload(visitor, "responses_file", "quiz.csv", RESPONSES_CSV)
    assert "400 people × 30 items" in said(visitor.scene)
    assert all(part in visitor.scene.notes[0] for part in ("by name", "Coded from 0"))
    visitor.handle({"set": "view", "value": "cat"})
    rows = downloaded(visitor, "Each respondent")
    expected = catlab.run(BANK, catlab.Design(max_items=100, target_se=0.3), RESPONSES)
    assert [float(row["theta"]) for row in rows] == pytest.approx(expected.theta, abs=1e-6)


def test_a_refused_file_keeps_the_settings_and_can_be_replaced():
    visitor = visit("lab?view=data&percentile=30")
    upload(visitor, "responses_file", "quiz.csv", RESPONSES_CSV.replace("p7,", "p7,7,0,", 1))
    assert "quiz.csv: " in visitor.notices[0]
    upload(visitor, "responses_file", "quiz.csv", RESPONSES_CSV)
    assert (visitor.problem, visitor.settings.percentile) == ("", 30)


def test_built_in_data_drop_the_uploaded_bank():
    visitor = visit("lab?view=data")
    upload(visitor, "bank_file", "bank.csv", to_csv(bank_table(BANK)))
    visitor.handle({"set": "data", "value": "class"})
    assert "200 people" in said(visitor.scene)


def test_simulated_people_come_and_go_with_a_bank():
    visitor = visit("lab?view=data&data=simulated")
    assert "2,000 people" in said(visitor.scene)
    visitor.handle({"set": "bank", "value": "none"})
    assert visitor.scene.source == "Simulated: the medical exam stand-in"


def test_a_link_that_used_an_upload_says_so():
    visitor = visit("lab?data=upload&design=info40")
    assert "uploaded file" in visitor.notices[0]
    assert visitor.settings.design == "info40"
    assert "cannot carry" in visitor.handle({"share": "https://example.edu/lab"})["note"]


def test_a_real_table_is_downloaded_only_on_request(warehouse):
    warehouse("/login")
    visitor = visit("lab?data=promis&view=data")
    assert "not on this server" in said(visitor.scene)
    visitor.handle({"press": "fetch"})
    assert "401" in visitor.problem
    warehouse("/whole")
    visitor.handle({"press": "fetch"})
    assert "60 people × 8 items" in said(visitor.scene)
    assert visitor.scene.source.startswith("Real")
    assert "fetch" in visitor.settings.unused()

    REAL_TABLES["promis"].path.unlink()
    visitor.handle({"press": "fetch"})
    assert REAL_TABLES["promis"].path.exists()
