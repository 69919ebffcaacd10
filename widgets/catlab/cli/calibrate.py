"""Estimate item parameters from responses."""

import argparse
from pathlib import Path

import numpy as np

from ..data import Dataset, bank_table
from ..engine.bank import Bank
from ..engine.checks import InputError
from ..studies.calibration import MODELS, calibrate, usual_model
from .bank_options import add_bank_options, load_bank, tell_of
from .common import check_out, print_rows, progress_bar, save
from .reading import RESPONSES_HELP, add_reading, load


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("responses", help=RESPONSES_HELP)
    add(
        "--model",
        type=str.lower,
        choices=MODELS,
        help="default: 2pl, or graded for ratings, or as the anchors",
    )
    add("--anchors", dest="bank", help="hold this bank's items fixed, and put the others on its scale")
    add_reading(parser)
    add("--out", type=Path, metavar="BANK.csv", help="save the bank")
    add_bank_options(parser)


def main(options: argparse.Namespace) -> None:
    check_out(options.out, options.responses, options.bank)
    data = load(options)
    anchors = _anchors(options, data)
    names = _as_spelled_in(anchors, data.items) if anchors else data.items
    model = options.model or usual_model(data.responses, names, anchors)
    with progress_bar("Calibrating") as progress:
        fit = calibrate(
            data.responses, model, names=names, content=data.content, anchors=anchors, progress=progress
        )
    print(*fit.sentences(), "", sep="\n")
    parameters = {"a": fit.bank.a, "b": fit.bank.location} | ({"c": fit.bank.c} if fit.bank.c.any() else {})
    spread = [
        (name, *(f"{x:.2f}" for x in np.quantile(row, [0, 0.5, 1]))) for name, row in parameters.items()
    ]
    print_rows([("", "lowest", "median", "highest"), *spread])
    if not options.out:
        print("\nAdd --out BANK.csv to save the bank.")
        return
    if others := len(fit.whole_bank) - len(fit.bank):
        print(f"\nThe saved bank also keeps the anchors that are not in the responses: {others:,}.")
    save(bank_table(fit.whole_bank), options.out)


def _anchors(options: argparse.Namespace, data: Dataset) -> Bank | None:
    if not options.bank:
        if options.bank_model or options.metric or options.bank_column or options.bank_scale:
            raise InputError("--metric and the --bank-... options say how to read --anchors. Give that too.")
        return None
    read = load_bank(options)
    if read.readings:
        read, _ = read.decided_by(data.with_bank(read.bank))
    tell_of(read)
    return read.bank


def _as_spelled_in(bank: Bank, items: tuple[str, ...]) -> tuple[str, ...]:
    """Letter case may differ between two files."""
    spelled = {name.casefold(): name for name in bank.names if name not in items}
    return tuple(name if name in bank.names else spelled.get(name.casefold(), name) for name in items)
