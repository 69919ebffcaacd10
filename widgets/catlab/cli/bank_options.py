"""The options that say how a bank file is read."""

import argparse
from pathlib import Path

from ..data.bank_choices import POLYTOMOUS, BankChoices
from ..data.bank_columns import read_bank_table
from ..data.bank_words import ROLES
from ..data.banks import BankFile, bank_in
from ..data.builtin import BANKS
from ..engine.bank import METRICS
from ..engine.checks import InputError
from ..engine.grid import Prior


def add_bank_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading the bank file").add_argument
    add("--bank-model", type=str.lower, choices=POLYTOMOUS, help="for thresholds whose model is not named")
    add("--metric", type=str.lower, choices=METRICS, help="normal if the slopes go with D = 1.702")
    add(
        "--bank-column",
        action="append",
        type=_column_and_role,
        default=[],
        metavar="HEADING=ROLE",
        help=f"say what a column holds, by its heading or number: {', '.join(ROLES)}",
    )
    add("--bank-scale", nargs=2, type=float, metavar=("MEAN", "SD"), help="if the difficulties are not in θ")


def load_bank(options: argparse.Namespace, prior: Prior | None = None) -> BankFile:
    """The bank of --bank. A file wins over a simulated bank of the same name."""
    choices = BankChoices.of(options.bank_model, options.metric, options.bank_column, options.bank_scale)
    if options.bank not in BANKS or Path(options.bank).is_file():
        return bank_in(read_bank_table(options.bank), choices, prior)
    if choices != BankChoices():
        raise InputError(
            f"--metric and the --bank-... options are for files, and {options.bank} is built in."
        )
    return BankFile(BANKS[options.bank](), ("The bank is simulated.",))


def tell_of(read: BankFile) -> None:
    how = "To say which, add --bank-model graded or --bank-model gpcm."
    if lines := [*read.notes, *([f"{read.assumption} {how}"] if read.assumption else [])]:
        print(*lines, sep="\n", end="\n\n")


def _column_and_role(text: str) -> tuple[str, str]:
    column, sign, role = text.rpartition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"write HEADING=ROLE, such as Measure=b, not {text}")
    return column.strip(), role.strip().lower()
