"""Give adaptive tests to simulated people, or post hoc to those in a response file."""

import argparse
import math
from pathlib import Path

from ..data import result_table
from ..data.builtin import BANKS, simulated
from ..data.sheets import MAX_CELLS
from ..engine.checks import InputError
from ..engine.grid import Array
from ..engine.result import Result
from ..engine.running import run, score
from ..engine.summaries import exposure, summarize
from .common import RESPONSES_HELP, add_coding, check_out, load, load_bank, print_rows, progress_bar, save
from .design_options import add_design_options, design_from

MAX_SIMULATED_CELLS = 20 * MAX_CELLS


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bank", required=True, help=f"a file, or a simulated bank ({', '.join(BANKS)})")
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument("--responses", help=RESPONSES_HELP)
    who.add_argument("--people", type=int, metavar="N", help="simulate N people from N(0, 1)")
    add_coding(parser)
    parser.add_argument("--seed", type=int, default=0, help="for simulated people and random choices (0)")
    parser.add_argument("--out", type=Path, metavar="FILE.csv", help="save a row a respondent")
    add_design_options(parser)


def main(options: argparse.Namespace) -> None:
    design = design_from(options)
    check_out(options.out, options.bank, options.responses)
    bank = load_bank(options.bank)
    if options.responses is not None:
        data = load(options.responses, options.coded_from, bank)
    elif options.people * len(bank) > MAX_SIMULATED_CELLS:
        raise InputError(
            f"With this bank, at most {MAX_SIMULATED_CELLS // len(bank):,} people can be simulated."
        )
    else:
        data = simulated(
            bank, options.people, options.seed, f"Simulated from N(0, 1) with seed {options.seed}."
        )
        print(data.size, *data.notes, sep="\n", end="\n\n")

    bank = data.bank or bank
    with progress_bar("Testing") as progress:
        result = run(bank, design, data.responses, seed=options.seed, progress=progress)
    known = data.theta is not None
    reference = score(bank, data.responses).theta if data.theta is None else data.theta
    print(design, end="\n\n")
    print_rows(_summary(result, reference, None if options.classify else options.cut))
    print(f"\nAgainst {'the true theta' if known else 'the full-bank EAP, so agreement and not accuracy'}.")
    print("In brackets: Monte Carlo standard errors.")
    if options.out:
        table = result_table(result, data.ids)
        save({**table, "true_theta" if known else "full_bank_theta": reference}, options.out)


def _summary(result: Result, reference: Array, cut: float | None) -> list[tuple[str, str]]:
    summary, seen = summarize(result, reference, cut), exposure(result)
    measures = [
        ("Mean length", summary.length, ".1f"),
        ("Mean reported SE", summary.se, ".3f"),
        ("RMSE", summary.rmse, ".3f"),
        ("Bias (estimate - reference)", summary.bias, ".3f"),
        ("Correlation", summary.correlation, ".3f"),
        ("Coverage of 95% intervals", summary.coverage, ".1%"),
        ("Same pass/fail decision", summary.agreement, ".1%"),
        ("Decisions forced", summary.forced, ".1%"),
    ]
    rows = [
        (name, f"{value:{form}}" + (f" ({error:{form}})" if math.isfinite(error) else ""))
        for name, (value, error), form in measures
        if not math.isnan(value)
    ]
    rows.append(("Stopped by", _shares(summary.stopped_by)))
    if summary.no_estimate:
        rows.append(("No estimate exists", f"{summary.no_estimate:,} people, counted at the end of the grid"))
    rows.append(("Most-seen item", f"{seen.most_seen:.0%} of people"))
    rows.append(("Items never used", f"{seen.unused:,} of {len(result.bank):,}"))
    if len(result) > 1:
        rows.append(("Overlap between tests", f"{seen.overlap:.0%}"))
    if seen.content:
        rows.append(("Content", _shares(seen.content)))
    return rows


def _shares(shares: dict[str, float]) -> str:
    return ", ".join(f"{name} {share:.0%}" for name, share in shares.items())
