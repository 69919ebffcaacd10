import numpy as np
import pytest

import catlab
from catlab.cli import main
from catlab.data import bank_table, read_bank, write_csv
from tests.support import random_bank, rows_of

BANK = random_bank("2pl", 30, areas=2)
RESPONSES = catlab.simulate_responses(BANK, catlab.simulate_people(200, 1), 1)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_csv(bank_table(BANK), "bank.csv")
    write_csv(
        {"id": [f"p{k}" for k in range(200)], **dict(zip(BANK.names, RESPONSES.T, strict=True))},
        "answers.csv",
    )


@pytest.mark.parametrize(
    ("flags", "design"),
    [
        ("", {}),
        (
            "--select MEPV --estimator wle --max-items 5",
            {"select": "mepv", "estimator": "wle", "max_items": 5},
        ),
        ("--target-se 0.5 --top 3", {"target_se": 0.5, "exposure": catlab.Randomesque(3)}),
        ("--cut -0.5 --classify sprt --select at_cut", {"classify": catlab.SPRT(-0.5), "select": "at_cut"}),
        ("--cut 1 --classify interval --level 0.8", {"classify": catlab.Interval(1, 0.8)}),
        (
            "--start random --random-items 2 --strata 2",
            {"start": catlab.RandomStart(2), "strata": catlab.Strata(2)},
        ),
        ("--balance 0=3 1=1", {"content": catlab.Balance({"0": 3, "1": 1})}),
    ],
)
def test_run_gives_what_the_api_gives(flags, design):
    assert main(f"run --bank bank.csv --responses answers.csv --seed 2 --out out.csv {flags}".split()) == 0
    expected, rows = catlab.run(BANK, catlab.Design(**design), RESPONSES, seed=2), rows_of("out.csv")
    assert [row["id"] for row in rows] == [f"p{k}" for k in range(200)]
    assert [row["items"].split() for row in rows] == [expected.item_names(k) for k in range(200)]
    assert [float(row["theta"]) for row in rows] == pytest.approx(expected.theta, abs=1e-6)
    assert [row["stopped_by"] for row in rows] == expected.stopped_by.tolist()


def test_run_labels_simulated_people_and_summarises_them(capsys):
    assert main(["run", "--bank", "bank.csv", "--people", "200", "--seed", "1"]) == 0
    rmse = catlab.summarize(catlab.run(BANK, catlab.Design(), RESPONSES), catlab.simulate_people(200, 1)).rmse
    printed = capsys.readouterr().out
    assert "Simulated" in printed
    assert f"{rmse.value:.3f} ({rmse.error:.3f})" in printed


def test_calibrate_saves_the_bank():
    assert main(["calibrate", "answers.csv", "--model", "2PL", "--out", "fitted.csv"]) == 0
    np.testing.assert_allclose(read_bank("fitted.csv").a, catlab.calibrate(RESPONSES).bank.a, rtol=1e-6)


def test_compare_saves_a_row_a_cell(capsys):
    assert main(["compare", "answers.csv", "--bank", "bank.csv", "--rules", "mfi", "--out", "cells.csv"]) == 0
    assert len({(row["model"], row["estimator"]) for row in rows_of("cells.csv")}) == 12
    assert "Balance" in capsys.readouterr().out


def test_a_fetched_table_can_be_named(warehouse, capsys):
    assert main(["fetch", "promis"]) == 0
    assert main(["calibrate", "promis", "--model", "rasch"]) == 0
    assert "60 people × 8 items" in capsys.readouterr().out
    warehouse("/login")
    assert main(["fetch"]) == 2


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run --bank nowhere.csv --people 5", "nowhere.csv: No such file"),
        ("run --bank answers.csv --people 5", "no header of a bank"),
        ("run --bank bank.csv", "--responses --people"),
        ("run --bank bank.csv --people 0", "at least 1"),
        ("run --bank bank.csv --people 99999999999", "at most"),
        ("run --bank bank.csv --people 5 --select best", "mfi"),
        ("run --bank bank.csv --people 5 --target-se nan", "target_se"),
        ("run --bank bank.csv --people 5 --classify sprt", "needs --cut"),
        ("run --bank bank.csv --people 5 --delta 0.1", "needs --classify sprt"),
        ("run --bank bank.csv --people 5 --ceiling 0.1", "cannot be met"),
        ("run --bank bank.csv --people 5 --balance x", "AREA=SHARE"),
        ("run --bank bank.csv --people 5 --out bank.csv", "one of the input files"),
        ("run --bank bank.csv --people 5 --out no/such.csv", "cannot be written"),
        ("run --bank bank.csv --people 5 --wat", "--wat"),
        ("calibrate bank.csv", "no responses"),
        ("fetch everything", "cmsce, promis, kmle"),
        ("serve --data nowhere", "not a folder"),
        ("serve --wat", "--wat"),
    ],
)
def test_bad_input_exits_2_with_one_plain_line(command, message, capsys):
    assert main(command.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
