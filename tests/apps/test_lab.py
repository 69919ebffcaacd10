import csv

import numpy as np
import pytest

import catlab
from catlab.data import bank_table, read_bank
from catlab.data.downloads import REAL_TABLES
from catlab.data.writing import to_csv
from tests.pages import said, upload, visit
from tests.support import random_bank

ITEMS = random_bank("2pl", 30, areas=2)
BANK = catlab.Bank(ITEMS.a, ITEMS.b, content=ITEMS.content, names=[f"q{k}" for k in range(30)])
RESPONSES = catlab.simulate_responses(BANK, catlab.simulate_people(400))
RESPONSES_CSV = to_csv(
    {"id": [f"p{k}" for k in range(400)], **dict(zip(BANK.names, RESPONSES.T, strict=True))}
)


def downloaded(visitor, title):
    return list(csv.DictReader(visitor.handle({"download": title})["text"].splitlines()))


def test_responses_and_a_bank_give_the_apis_tests():
    visitor = visit("lab?view=data")
    upload(visitor, "bank_file", "bank.csv", to_csv(bank_table(BANK)))
    assert visitor.scene.source == "Simulated people, on bank.csv"
    upload(visitor, "responses_file", "quiz.csv", RESPONSES_CSV)
    assert all(part in said(visitor.scene) for part in ("400 people × 30 items", "by name", "Coded from 0"))
    visitor.handle({"set": "view", "value": "cat"})
    rows = downloaded(visitor, "Each respondent under Target SE 0.3")
    expected = catlab.run(BANK, catlab.Design(max_items=100, target_se=0.3), RESPONSES)
    assert [float(row["theta"]) for row in rows] == pytest.approx(expected.theta, abs=1e-6)


def test_the_tested_people_are_held_out_of_the_calibration():
    visitor = visit("lab?tested=100&min_slope=-0.1")
    upload(visitor, "responses_file", "quiz.csv", RESPONSES_CSV)
    tested = [int(row["id"][1:]) for row in downloaded(visitor, "Each respondent under Target SE 0.3")]
    visitor.handle({"set": "view", "value": "bank"})
    bank = read_bank(visitor.handle({"download": "Screened bank"})["text"].encode())
    assert len(tested) == 100
    assert bank.a == pytest.approx(catlab.calibrate(np.delete(RESPONSES, tested, axis=0)).bank.a)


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


def test_your_own_rule_can_have_a_ceiling_or_strata():
    def items_given(query):
        visitor = visit(f"lab?data=class&design=own&length=8&{query}")
        rows = downloaded(visitor, "Each respondent under Your own")
        visitor.handle({"set": "view", "value": "bank"})
        bank = read_bank(visitor.handle({"download": "Screened bank"})["text"].encode())
        return bank, np.array([[bank.names.index(name) for name in row["items"].split()] for row in rows])

    _, given = items_given("ceiling=0.2")
    assert np.bincount(given.ravel()).max() / len(given) < 0.35
    bank, given = items_given("strata=2")
    assert bank.a[given[:, :4]].max() <= bank.a[given[:, 4:]].min()


def test_one_persons_test_says_why_the_best_item_may_be_passed_over():
    def notes(query):
        return " ".join(visit(f"lab?data=class&design=own&show=person&{query}").scene.notes)

    assert "With a-stratification and exposure control, the item given" in notes("strata=2&top=3")
    assert "highest dot" not in notes("")


def test_the_cut_can_be_a_percentile_or_a_theta():
    full = [
        float(row["full_bank_theta"])
        for row in downloaded(visit("lab"), "Each respondent under Target SE 0.3")
    ]
    assert f"θ = {np.percentile(full, 10):.2f}".replace("-", "−") in visit("lab").scene.notes[0]
    assert "θ = 0.50" in visit("lab?cut_by=theta&cut=0.5").scene.notes[0]


def test_the_papers_table_stands_beside_ours_with_its_credit():
    scene = visit("lab?view=compare&data=class&cap=10").scene
    (table,) = scene.tables
    assert (len(table.rows), len(table.head)) == (12, 13)
    assert (table.rows[0][0], table.rows[0][7].text) == ("Rasch, ML", "0.53")
    assert any("Seo & Choi" in note for note in scene.notes)
