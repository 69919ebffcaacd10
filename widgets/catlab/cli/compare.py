"""Compare models, estimators and selection rules post hoc, as Seo & Choi (2018) did."""

import argparse
from pathlib import Path

from ..engine.selection import RULES as ALL_RULES
from ..studies.calibration import MODELS
from ..studies.comparison import CAP, CUT, LEVEL, RULES, compare, paper_design
from .bank_options import add_bank_options, load_bank
from .common import check_out, progress_bar, save
from .reading import RESPONSES_HELP, add_reading, load


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("responses", help=RESPONSES_HELP)
    add("--bank", help="a bank file, read only for its items and their content areas")
    add("--models", nargs="+", type=str.lower, choices=MODELS, help="default: rasch 2pl 3pl, or graded")
    add(
        "--rules",
        nargs="+",
        type=str.lower,
        choices=ALL_RULES,
        default=RULES,
        help="default: the paper's six",
    )
    add("--cut", type=float, default=CUT, metavar="X", help=f"the pass mark ({CUT})")
    add("--level", type=float, default=LEVEL, metavar="P", help=f"the interval's confidence ({LEVEL})")
    add("--max-items", type=int, default=CAP, metavar="N", help=f"the cap ({CAP})")
    add("--seed", type=int, default=0, help="for the random first items (0)")
    add_reading(parser)
    add_bank_options(parser)
    add("--out", type=Path, metavar="FILE.csv", help="save a row a cell")


def main(options: argparse.Namespace) -> None:
    check_out(options.out, options.responses, options.bank)
    data = load(options, load_bank(options).bank if options.bank else None)
    design = paper_design(options.cut, options.level, options.max_items, balanced=bool(data.content))
    with progress_bar("Comparing") as progress:
        comparison = compare(
            data.responses,
            design,
            models=options.models,
            rules=options.rules,
            names=data.items,
            content=data.content,
            seed=options.seed,
            progress=progress,
        )
    print(design, comparison, sep="\n")
    if options.out:
        save(comparison.table(), options.out)
