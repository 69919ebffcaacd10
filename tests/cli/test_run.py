"""The options of `catlab run` that set the prior, the population and the report."""

import pytest

import catlab
from catlab.cli import main
from catlab.cli import run as command
from catlab.data.builtin import depression_bank
from tests.support import rows_of


def test_batches_give_what_the_api_gives_at_once(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "BATCH_CELLS", 2000)
    flags = "--prior-mean 0.5 --prior-sd 1.2 --population-mean -1 --population-sd 0.8 --report-scale 50 10"
    flags += " --bank depression --people 100 --seed 3 --top 3 --target-se 0.3 --bands -1 --cut 0"
    assert main(["run", *flags.split(), "--out", str(tmp_path / "out.csv")]) == 0

    bank, theta = depression_bank(), catlab.simulate_people(100, 3, mean=-1, sd=0.8)
    design = catlab.Design(target_se=0.3, exposure=catlab.Randomesque(3), prior=catlab.Prior(0.5, 1.2))
    result = catlab.run(bank, design, catlab.simulate_responses(bank, theta, 3), seed=3)
    rows = rows_of(tmp_path / "out.csv")
    assert [int(row["id"]) for row in rows] == list(range(1, 101))
    assert [float(row["score"]) for row in rows] == pytest.approx(50 + 10 * result.theta)
    assert [float(row["true_theta"]) for row in rows] == pytest.approx(theta)
    printed = [line.split() for line in capsys.readouterr().out.splitlines()]
    tables = (
        catlab.summarize(result, theta, 0),
        catlab.exposure(result),
        catlab.exposure_by_theta(result, theta, [-1]),
    )
    assert all(line.split() in printed for table in tables for line in str(table).splitlines())


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--people 5 --prior-sd 0", "prior's SD"),
        ("--people 5 --population-sd nan", "population's SD"),
        ("--people 5 --prior-mean 50", "Is the bank on another scale?"),
        ("--people 5 --report-scale 50 -1", "--report-scale's SD"),
        ("--people 5 --bands 1 0", "ascend"),
        ("--people 5 --target-se 0.3 --strata 3", "need max_items"),
        ("--responses depression --population-mean 1", "needs --people or --ceiling"),
    ],
)
def test_bad_options_are_refused(flags, message, capsys):
    assert main(["run", "--bank", "depression", *flags.split()]) == 2
    assert message in capsys.readouterr().err
