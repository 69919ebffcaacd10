"""Graded and partial credit banks can have the same header."""

import numpy as np
import pytest

from catlab import Bank
from catlab.cli import main
from catlab.data import bank_table, prepare, read_bank, read_responses, write_csv
from catlab.data.bank_choices import BankChoices, BankQuestion
from catlab.data.bank_likelihood import log_likelihood
from catlab.data.banks import read_bank_file
from catlab.data.builtin import simulated
from catlab.data.writing import to_csv

NAMES = [f"q{k}" for k in range(12)]
STEPS = np.linspace(-1, 1, 12)[:, None] + [-0.8, 0, 0.8]
UNNAMED = to_csv(
    {"item": NAMES, "a": [1.5] * 12, "b1": STEPS[:, 0], "b2": STEPS[:, 1], "b3": STEPS[:, 2]}
).encode()


def answers_under(model, people=300, headings=NAMES):
    responses = simulated(Bank(1.5, STEPS, model=model), people, 1, "").responses
    return to_csv({"id": range(people), **dict(zip(headings, responses.T, strict=False))}).encode()


def test_with_nothing_to_go_by_the_assumption_is_stated():
    with pytest.warns(UserWarning, match="assumed to be graded.*model="):
        assert set(read_bank(UNNAMED).model) == {"graded"}
    chosen = read_bank_file(UNNAMED, choices=BankChoices("gpcm"))
    assert (set(chosen.bank.model), chosen.assumption) == ({"gpcm"}, "")


@pytest.mark.parametrize("model", ["graded", "gpcm"])
@pytest.mark.parametrize("headings", [NAMES, NAMES[:8]], ids=["all items", "some"])
def test_the_responses_decide(model, headings):
    table = read_responses(answers_under(model, headings=headings))
    assert read_bank(UNNAMED, responses=table) == read_bank(UNNAMED, model=model)
    read = read_bank_file(UNNAMED)
    read, data = read.decided_by(prepare(table, read.bank))
    assert (read.assumption, data.bank) == ("", read.bank.subset(range(len(headings))))


def test_too_few_responses_leave_it_assumed():
    read = read_bank_file(UNNAMED)
    read, _ = read.decided_by(prepare(read_responses(b"id,q0,q1\nann,0,3\nbo,3,3\n"), read.bank))
    assert "assumed" in read.assumption
    assert "equally well" in read.notes[-1]


def test_steps_out_of_order_are_partial_credit():
    read = read_bank_file(b"item,a,b1,b2\nx,1,-1,1\ny,1,1,0.5\n")
    assert read.bank.model == ("gpcm", "gpcm")
    assert "item y (row 3)" in read.assumption
    with pytest.raises(BankQuestion, match="intercepts"):
        read_bank(b"a,b1,b2\n1,1,-1\n1,2,0.5\n1,0,-2\n")


def test_a_written_bank_names_its_models():
    bank = Bank([1, 2, 1.5, 1], [[0], [1], [-1, 1], [-1, 1]], [0, 0.2, 0, 0], model=["graded"] * 3 + ["gpcm"])
    assert list(bank_table(bank)["model"]) == ["2pl", "3pl", "graded", "gpcm"]
    read = read_bank_file(to_csv(bank_table(bank)).encode(), choices=BankChoices("gpcm"))
    assert (read.bank, read.assumption) == (bank, "")


@pytest.mark.parametrize(
    ("text", "bank"),
    [
        (
            "item,a,b,c,content\n1,0.5,1,0.2,GR\nMean,-0.1,25,0,PC\n",
            Bank([0.5, -0.1], [1, 25], [0.2, 0], ["GR", "PC"], ["1", "Mean"]),
        ),
        ("item,a,b1,b2\n1,2,-1,1\n2,1,0.5,\n3,-1,1,0\n", Bank([2, 1, -1], [[-1, 1], [0.5], [1, 0]])),
        (
            "item,a,b,infit,outfit,why_out\n1,2,0.5,0.97,1.02,\n2,0.1,1,1.1,1.3,flat\n",
            Bank([2, 0.1], [0.5, 1]),
        ),
    ],
)
def test_banks_that_version_0_1_wrote_open_as_they_did(text, bank):
    assert read_bank_file(text.encode()).bank == bank


@pytest.mark.parametrize(("fit", "told"), [("graded", "-16,023 against -16,653"), ("gpcm", "-16,099")])
def test_real_responses_tell_two_real_fits_apart(real, fit, told):
    read = read_bank_file(real / "exports" / f"promis_depression_{fit}_irtpars.csv")
    table = read_responses(real / "promis_depression.csv")
    if fit == "gpcm":  # one item's steps give it away, so try without that item too
        assert read.model == "gpcm"
        ascending = read.bank.subset((np.diff(read.bank.b) > 0).all(axis=1))
        columns = {name: column for name, column in bank_table(ascending).items() if name != "model"}
        assert set(read_bank(to_csv(columns).encode(), responses=table).model) == {"gpcm"}
        assert f"{log_likelihood(read.bank, prepare(table, read.bank).responses):,.0f}" == told
    else:
        assert told in read.decided_by(prepare(table, read.bank))[0].notes[-1]


def test_the_command_decides_states_and_takes_the_users_word(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bank.csv").write_bytes(UNNAMED)
    (tmp_path / "answers.csv").write_bytes(answers_under("gpcm"))
    write_csv(bank_table(read_bank(UNNAMED, model="gpcm")), "named.csv")

    def run(flags):
        assert main(["run", *flags.split()]) == 0
        printed = capsys.readouterr().out
        return printed, printed[printed.index("Mean length") :]

    told, decided = run("--bank bank.csv --responses answers.csv")
    assert "Read as partial credit, which fits" in told
    assert "assumed" not in told
    assert decided == run("--bank named.csv --responses answers.csv")[1]
    assert decided != run("--bank bank.csv --responses answers.csv --bank-model graded")[1]
    assert "assumed to be graded. To say which, add --bank-model" in run("--bank bank.csv --people 20")[0]


def test_the_command_takes_columns_a_scale_and_a_metric(tmp_path, capsys):
    (tmp_path / "bank.csv").write_text("Nr;Steigung;Lage\nx;0,1;45\ny;0,2;60\n")
    command = ["run", "--bank", str(tmp_path / "bank.csv"), "--people", "20"]
    for answer in (["--bank-column", "Lage=b", "--bank-column", "2=a"], ["--bank-scale", "50", "10"]):
        assert main(command) == 2
        assert answer[0] in capsys.readouterr().err
        command += answer
    assert main([*command, "--metric", "normal"]) == 0
    assert "multiplied by 1.702" in capsys.readouterr().out
