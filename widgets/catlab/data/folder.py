"""A folder of an instructor's files, sorted into banks and responses by what is in them."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ..engine.checks import InputError
from .bank_choices import BankChoices
from .bank_columns import BankTable, read_bank_table
from .banks import bank_in
from .limits import MAX_CODE
from .responses import Responses, prepare, propose, read_responses

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".tab", ".xlsx", ".xls")


@dataclass(frozen=True)
class Folder:
    banks: dict[str, BankTable] = field(default_factory=dict)
    responses: dict[str, Responses] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def read_folder(path: Path) -> Folder:
    folder = Folder()
    for file in sorted(path.iterdir()):
        # Hidden files and Excel's locks begin like this.
        if file.suffix.lower() not in SUFFIXES or file.name.startswith((".", "~$")):
            continue
        try:
            folder.banks[file.name] = _as_bank(file)
        except InputError as not_a_bank:
            try:
                folder.responses[file.name] = _as_responses(file)
            except InputError as not_responses:
                folder.warnings.append(f"Not offered. As a bank, {not_a_bank} As responses, {not_responses}")
    for table in folder.responses.values():
        try:
            prepare(table)
        except InputError as error:
            folder.warnings.append(f"Offered, but each visitor will be asked how to read it. {error}")
    return folder


def _as_bank(file: Path) -> BankTable:
    table = read_bank_table(file)
    read = bank_in(table, BankChoices())
    values = np.nan_to_num(np.append(read.bank.a, read.bank.thresholds))
    if np.isin(values, range(MAX_CODE + 1)).all():  # answers to items that happen to be called A and B
        raise InputError(f"{file.name}: its parameters are all small whole numbers.")
    return table


def _as_responses(file: Path) -> Responses:
    table = read_responses(file)
    propose(table)
    return table
