"""Estimate item parameters from responses."""

import argparse
from pathlib import Path

import numpy as np

from ..data import bank_table
from ..studies.calibration import MODELS, calibrate, usual_model
from .common import RESPONSES_HELP, add_coding, check_out, load, print_rows, progress_bar, save


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("responses", help=RESPONSES_HELP)
    parser.add_argument("--model", type=str.lower, choices=MODELS, help="default: 2pl, or graded for ratings")
    add_coding(parser)
    parser.add_argument("--out", type=Path, metavar="BANK.csv", help="save the bank")


def main(options: argparse.Namespace) -> None:
    check_out(options.out, options.responses)
    data = load(options.responses, options.coded_from)
    model = options.model or usual_model(data.responses)
    with progress_bar("Calibrating") as progress:
        fit = calibrate(data.responses, model, names=data.items, content=data.content, progress=progress)
    print(f"{MODELS[model]} model: log-likelihood {fit.log_likelihood:.2f} after {fit.cycles} cycles.")
    print(*fit.notes, "", sep="\n")
    parameters = {"a": fit.bank.a, "b": fit.bank.location} | ({"c": fit.bank.c} if model == "3pl" else {})
    spread = [
        (name, *(f"{x:.2f}" for x in np.quantile(row, [0, 0.5, 1]))) for name, row in parameters.items()
    ]
    print_rows([("", "lowest", "median", "highest"), *spread])
    if options.out:
        save(bank_table(fit.bank), options.out)
    else:
        print("\nAdd --out BANK.csv to save the bank.")
