"""Give adaptive tests to simulated people, or post hoc to those in a response file."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..data import result_table, write_csv
from ..data.builtin import BANKS
from ..data.sheets import naming
from ..data.writing import Columns, to_csv
from ..engine.bank import Bank
from ..engine.checks import FARTHEST, InputError, check_between
from ..engine.grid import Array
from ..engine.result import Result
from ..engine.running import portion, run, score
from ..engine.simulation import simulate_people, simulate_responses
from ..studies.group import estimate_group
from ..studies.tally import Tally
from .bank_options import add_bank_options, load_bank, tell_of
from .common import check_out, print_rows, progress_bar
from .design_options import add_design_options, design_from, population_from
from .reading import RESPONSES_HELP, add_reading, load

MAX_PEOPLE = 20_000_000
BATCH_CELLS = 4_000_000  # simulated responses in memory at a time


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bank", required=True, help=f"a file, or a simulated bank ({', '.join(BANKS)})")
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument("--responses", help=RESPONSES_HELP)
    who.add_argument("--people", type=int, metavar="N", help="simulate N people")
    add_reading(parser)
    parser.add_argument("--seed", type=int, default=0, help="for simulated people and random choices (0)")
    report = parser.add_argument_group("reporting").add_argument
    report("--out", type=Path, metavar="FILE.csv", help="save a row a respondent")
    report("--bands", type=float, nargs="+", metavar="EDGE", help="also summarise between these thetas")
    report("--report-scale", type=float, nargs=2, metavar=("MEAN", "SD"), help="50 10 gives T-scores")
    add_bank_options(parser)
    add_design_options(parser)


def main(options: argparse.Namespace) -> None:
    design = design_from(options)
    _check(options)
    read = load_bank(options, design.prior)
    bank = read.bank
    if options.responses is not None:
        read, data = read.decided_by(load(options, bank), design.prior)
        bank, known = data.bank or bank, data.theta is not None
        reference = (
            score(bank, data.responses, prior=design.prior).theta if data.theta is None else data.theta
        )
        batches = iter([(slice(0, len(reference)), data.responses)])
    else:
        group, data, known = population_from(options), None, True
        reference = simulate_people(options.people, options.seed, group.mean, group.sd)
        batches = _simulated(bank, reference, options.seed)
        print(f"{options.people:,} people × {len(bank):,} items.")
        print(f"Simulated with mean {group.mean:g} and SD {group.sd:g}, and seed {options.seed}.", end="\n\n")

    tell_of(read)
    tally = Tally(bank, reference, options.bands or [])
    with progress_bar("Testing") as progress:
        for rows, responses in batches:
            part = portion(progress, rows.start / len(responses), len(reference) / len(responses))
            result = run(bank, design, responses, seed=options.seed, first=rows.start, progress=part)
            tally.add(result)
            if options.out:
                who = data.who(rows) if data else {"id": np.arange(rows.start, rows.stop) + 1}
                table = _table(result, who, options)
                _write(
                    table | {"true_theta" if known else "full_bank_theta": reference[rows]}, rows, options.out
                )
    print(design, end="\n\n")
    _report(tally, options)
    print(f"\nAgainst {'the true theta' if known else 'the full-bank EAP, so agreement and not accuracy'}.")
    print("In brackets: Monte Carlo standard errors.")
    if data and (found := estimate_group(bank, data.responses, design.prior)).is_far:
        offer = f"--prior-mean {found.prior.mean:g} --prior-sd {found.prior.sd:g}"
        print(f"\n{found.advice}\nTo use the group's own, add: {offer}")
    if options.out:
        print(f"\nSaved {options.out}")


def _check(options: argparse.Namespace) -> None:
    check_out(options.out, options.bank, options.responses)
    if (options.people or 0) > MAX_PEOPLE:
        raise InputError(f"--people can be at most {MAX_PEOPLE:,}.")
    if options.report_scale:
        check_between("--report-scale's mean", options.report_scale[0], -FARTHEST, FARTHEST)
        check_between("--report-scale's SD", options.report_scale[1], 0, FARTHEST)


def _simulated(bank: Bank, theta: Array, seed: int) -> Iterator[tuple[slice, Array]]:
    size = min(BATCH_CELLS // len(bank) + 1, 100_000)
    for first in range(0, len(theta), size):
        rows = slice(first, min(first + size, len(theta)))
        yield rows, simulate_responses(bank, theta[rows], seed, first)


def _table(result: Result, who: dict[str, Array], options: argparse.Namespace) -> dict:
    table = result_table(result, who)
    if options.report_scale:
        table["score"], table["score_se"], _ = result.on_scale(*options.report_scale)
    return table


def _write(table: Columns, rows: slice, out: Path) -> None:
    """The first batch makes the file, and the others add their rows."""
    with naming(out):
        if rows.start == 0:
            write_csv(table, out)
            return
        with out.open("a", encoding="utf-8", newline="") as file:
            file.write(to_csv(table).partition("\n")[2])


def _report(tally: Tally, options: argparse.Namespace) -> None:
    cut = None if options.classify else options.cut
    rows = tally.summary(cut).rows() + tally.exposure().rows()
    if options.report_scale and (tested := tally.result.tested).any():
        mean, sd = options.report_scale
        scores = tally.result.on_scale(mean, sd).theta[tested]
        rows.append(
            [f"Scores as {mean:g} + {sd:g} theta", f"mean {scores.mean():.1f}, SD {scores.std():.1f}"]
        )
    print_rows(rows)
    if options.bands:
        print()
        print_rows(tally.summary_by_theta(cut).rows() + tally.exposure_by_theta().rows()[1:])
