"""Reading responses for a command, and the options that say how."""

import argparse
from dataclasses import fields
from pathlib import Path

from ..data import Choices, Dataset, Unsettled, prepare, read_responses
from ..data.builtin import DATASETS
from ..data.downloads import REAL_TABLES
from ..engine.bank import Bank
from ..engine.checks import InputError

RESPONSES_HELP = (
    f"a file, a simulated data set ({', '.join(DATASETS)}) or a fetched one ({', '.join(REAL_TABLES)})"
)


def add_reading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading the responses",
        "What is not given is proposed, and printed. A column is a heading, a pattern ('q*'), a number "
        "('#3') or a range (q1:q8). Rows are numbered as in the file.",
    )

    def add_list(option: str, metavar: str, text: str, kind: type = str) -> None:
        group.add_argument(option, nargs="+", action="extend", type=kind, metavar=metavar, help=text)

    group.add_argument("--sheet", metavar="NAME", help="a workbook's sheet")
    group.add_argument("--header-row", type=int, metavar="ROW", help="the row of headings, or 0 for none")
    add_list("--id", "COLUMN", "columns that say who each person is")
    add_list("--items", "PATTERN", "these are the items, and nothing else is")
    add_list("--keep", "PATTERN", "these are items too")
    add_list("--drop", "PATTERN", "these are not used")
    add_list("--keep-rows", "ROW", "these are people", int)
    add_list("--drop-rows", "ROW", "these are not people", int)
    add_list("--where", "COLUMN=VALUE", "read only such rows, as in wave=1")
    group.add_argument("--wide", action="store_true", help="there is a row a person")
    group.add_argument("--item-column", metavar="COLUMN", help="there is a row an answer, with its item here")
    group.add_argument("--response-column", metavar="COLUMN", help="and its response here")
    add_list("--missing", "CODE", "codes that mean no answer")
    add_list("--wrong", "CODE", "codes that count as wrong; 'blank' is an empty cell")
    add_list("--codes", "LABEL", "the answers, from lowest to highest")
    group.add_argument("--coded-from", type=int, metavar="N", help="the lowest code, usually 0 or 1")
    group.add_argument("--marks", action="store_true", help="the numbers are marks, such as 0.5")
    add_list("--key", "ANSWER", "each item's right answer; in a long file, the column of them")
    group.add_argument("--key-row", type=int, metavar="ROW", help="the row of right answers, or 0 for none")


def chosen(options: argparse.Namespace) -> Choices:
    return Choices(**{field.name: getattr(options, field.name) for field in fields(Choices)})


def load(options: argparse.Namespace, bank: Bank | None = None) -> Dataset:
    """Read the responses, and say what was read. A file wins over a data set of the same name."""
    name, choices = options.responses, chosen(options)
    if Path(name).is_file() or name not in (*DATASETS, *REAL_TABLES):
        try:
            data = prepare(read_responses(name), bank, **choices.made)
        except Unsettled as unsettled:
            raise InputError(f"{unsettled.name}: {unsettled.doubt.worded(Choices.as_options)}") from None
    elif choices.made.keys() - {"coded_from"}:
        raise InputError(f"{name} is not a file, so there is no use for {choices.as_options()}.")
    else:
        data = DATASETS[name]() if name in DATASETS else REAL_TABLES[name].load()
        data = data.with_bank(bank) if bank else data
    print(*filter(None, [data.size, *data.notes, data.on_offer]), sep="\n", end="\n\n")
    return data
