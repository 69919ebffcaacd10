import os
import subprocess
import sys

import numpy as np
import pytest

import catlab
from catlab.cli import main
from catlab.data import bank_table, read_bank, write_csv
from tests.support import REFERENCE

ANCHORS = REFERENCE / "anchors"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_new_items_join_the_anchors_bank(tmp_path, capsys):
    (tmp_path / "old.csv").write_text((ANCHORS / "anchors.csv").read_text().replace("q", "Q") + "spare,1,0\n")
    assert (
        main(["calibrate", str(ANCHORS / "responses.csv"), "--anchors", "old.csv", "--out", "new.csv"]) == 0
    )
    assert "mean of 0.72" in capsys.readouterr().out
    saved = read_bank("new.csv")
    assert saved.names[-1] == "spare"
    np.testing.assert_allclose(saved.b[:-1], read_bank(ANCHORS / "params.csv").b, atol=0.01)


def test_partial_credit_is_saved_as_such_and_sets_the_model_beside_it():
    bank = catlab.Bank(a=1.5, b=[[0.5, -0.5]] * 8, model="gpcm")
    responses = catlab.simulate_responses(bank, catlab.simulate_people(300))
    write_csv({f"q{k}": column for k, column in enumerate(responses.T)}, "answers.csv")
    assert main(["calibrate", "answers.csv", "--model", "gpcm", "--out", "all.csv"]) == 0
    write_csv(bank_table(read_bank("all.csv").subset(np.arange(5))), "five.csv")
    assert main(["calibrate", "answers.csv", "--anchors", "five.csv", "--out", "again.csv"]) == 0
    assert read_bank("again.csv").model == ("gpcm",) * 8


@pytest.mark.parametrize(
    "command",
    ["calibrate class", "run --bank bank.csv --people 20", "compare class --rules mfi --models rasch"],
)
def test_output_in_cp1252_does_not_crash(tmp_path, command):
    (tmp_path / "bank.csv").write_text("a,b,content\n1,0,대수\n1,1,θ\n", encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-m", "catlab", *command.split()], env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_run_offers_the_groups_mean_and_sd_only_where_the_prior_is_far(capsys):
    bank = catlab.Bank(b=np.linspace(-3, 3, 30), names=[f"q{k}" for k in range(30)])
    responses = catlab.simulate_responses(bank, catlab.simulate_people(2000, sd=2.5))
    write_csv(bank_table(bank), "rasch.csv")
    write_csv(dict(zip(bank.names, responses.T, strict=True)), "answers.csv")
    command = ["run", "--bank", "rasch.csv", "--responses", "answers.csv"]
    assert main(command) == 0
    offer = capsys.readouterr().out.partition("add: ")[2].split()
    assert [float(value) for value in offer[1::2]] == pytest.approx([0, 2.5], abs=0.15)
    assert main([*command, *offer]) == 0
    assert "--prior" not in capsys.readouterr().out
