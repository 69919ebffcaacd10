"""What several commands share: progress bars, and printing and saving tables."""

import argparse
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from ..data import write_csv
from ..data.sheets import naming
from ..data.writing import Columns
from ..engine.checks import InputError
from ..engine.running import Progress


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """On standard error, and only once the work has taken a second."""
    layout = "{desc} {percentage:3.0f}% |{bar}| {elapsed}<{remaining}"
    with tqdm(desc=label, total=1, delay=1, leave=False, bar_format=layout, disable=None) as bar:
        yield lambda share: bar.update(share - bar.n)


def print_rows(rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def check_out(out: Path | None, *inputs: str | None) -> None:
    """Refuse before the work, not after it."""
    if out is None:
        return
    if out.suffix.lower() in (".xlsx", ".xls"):
        raise InputError(f"--out writes CSV, which Excel opens too. Name it {out.with_suffix('.csv')}.")
    if out.is_dir() or not os.access(out.parent, os.W_OK):
        raise InputError(f"--out {out} cannot be written. Give a file in a folder that exists.")
    if out.exists() and any(path and Path(path).exists() and out.samefile(path) for path in inputs):
        raise InputError(f"--out {out} is one of the input files. Choose another name.")


def save(table: Columns, out: Path) -> None:
    with naming(out):
        write_csv(table, out)
    print(f"\nSaved {out}")


def check_folders(options: argparse.Namespace, *names: str) -> None:
    for name in names:
        if (folder := getattr(options, name)) and not folder.is_dir():
            raise InputError(f"--{name} {folder} is not a folder.")
