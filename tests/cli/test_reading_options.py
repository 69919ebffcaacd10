"""The commands print how they read a file, and what they suggest can be pasted back."""

import csv
import re
import shlex

import pytest

from catlab.cli import main
from tests.data.test_teachers_files import FILES


@pytest.mark.parametrize("name", ["long_waves", "spss_bin_minus99", "lik_0_few"])
def test_the_option_that_a_question_names_settles_it(name, capsys):
    command = ["calibrate", str(FILES / f"{name}.csv")]
    assert main(command) == 2
    (question,) = capsys.readouterr().err.splitlines()
    assert main([*command, *shlex.split(re.search(r"\((--.*?)\)", question)[1])]) == 0
    assert "30 people × 8 items" in capsys.readouterr().out


def test_run_prints_the_proposal_and_saves_who_is_who(tmp_path, capsys):
    moodle, bank, out = str(FILES / "moodle.csv"), str(tmp_path / "bank.csv"), tmp_path / "tests.csv"
    assert main(["calibrate", moodle, "--drop", "Q. 8*", "--out", bank]) == 0
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("× 7 items", "Q. 8 /1.00 (as chosen)", "Overall average (row 32"))
    assert main(["run", "--bank", bank, "--responses", moodle, "--id", "#1", "--out", str(out)]) == 0
    first = next(csv.DictReader(out.read_text(encoding="utf-8").splitlines()))
    assert [first["id"], first["First name"], first["Email address"]] == ["LeeAa", "Ann", "s01@example.edu"]


def test_compare_takes_the_same_options(capsys):
    options = "--sheet scored --items Q1:Q9 --models rasch --rules mfi --max-items 5"
    assert main(["compare", str(FILES / "twosheets.xlsx"), *options.split()]) == 0
    assert "120 people × 9 items" in capsys.readouterr().out
