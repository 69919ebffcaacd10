"""Download the real response tables ahead of class."""

import argparse

from ..data.downloads import REAL_TABLES
from ..engine.checks import InputError, check_choice
from .common import progress_bar


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", nargs="*", type=str.lower, help=f"{', '.join(REAL_TABLES)} (default: all)")
    parser.add_argument("--again", action="store_true", help="download even if there is a cached copy")


def main(options: argparse.Namespace) -> None:
    for name in options.tables:
        check_choice("A table", name, REAL_TABLES)
    failures = []
    for table in (REAL_TABLES[name] for name in options.tables or REAL_TABLES):
        try:
            if options.again or not table.path.exists():
                with progress_bar(table.title) as progress:
                    table.fetch(progress)
            print(f"{table.title} is in {table.path}")
        except InputError as error:
            failures.append(str(error))
    if failures:
        raise InputError("\n".join(failures))
