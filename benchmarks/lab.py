"""The lab's work through the API, and each command from a cold start.

python -m benchmarks.lab
"""

import subprocess
import sys
import tempfile
from functools import partial
from time import perf_counter

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import catlab
from catlab.apps import PAGES
from catlab.data import bank_table, builtin, prepare, read_bank, read_responses, result_table, write_csv
from catlab.studies import crossfit, diagnostics, lengths, posthoc
from catlab.ui.options import Options
from catlab.ui.visit import Visit

from .timing import cpu_seconds, heading, row


def wide_csv(people: int, items: int) -> bytes:
    cells = np.full((people, 2 * items), ord(","), np.uint8)
    cells[:, ::2], cells[:, -1] = np.random.default_rng(0).integers(48, 50, (people, items)), ord("\n")
    return ",".join(f"q{k}" for k in range(items)).encode() + b"\n" + cells.tobytes()


def page() -> None:
    heading("The lab's page", "CPU, s")
    row("Opening it cold", cpu_seconds(lambda: Visit(PAGES["lab"], "", Options()), repeats=1))
    for tested in (600, 5000):
        visit = Visit(PAGES["lab"], f"tested={tested}", Options())
        moving = partial(visit.change, {"percentile": 30})
        row(f"Moving the cut, with {tested:,} people tested", cpu_seconds(moving, repeats=1))


def api(folder: str) -> None:
    exam, depression, licensing = builtin.exam(), builtin.depression(), builtin.licensing()
    half, held = exam.responses[:2694], exam.responses[-600:]
    bank = catlab.calibrate(half, names=exam.items).bank
    result = catlab.run(bank, catlab.Design(), exam.responses)
    table = pd.DataFrame(exam.responses, columns=exam.items).rename_axis("id").reset_index()
    table.melt("id", var_name="item", value_name="resp").to_csv(f"{folder}/long.csv", index=False)
    write_csv(bank_table(bank), f"{folder}/bank.csv")
    small, largest = wide_csv(30, 20), wide_csv(100_000, 300)
    work = {
        "`calibrate`, 2PL, 2,694 × 304": lambda: catlab.calibrate(half),
        "`calibrate`, Rasch, the same": lambda: catlab.calibrate(half, "rasch"),
        "`calibrate`, 3PL, the same": lambda: catlab.calibrate(half, "3pl"),
        "`calibrate`, graded, 14,600 × 56, sparse": lambda: catlab.calibrate(
            depression.responses[:14_600], "graded"
        ),
        "`calibrate`, partial credit, the same": lambda: catlab.calibrate(
            depression.responses[:14_600], "gpcm"
        ),
        "`calibrate`, 2PL, 2,694 × 304, beside 30 anchors": lambda: catlab.calibrate(
            half, names=exam.items, anchors=bank.subset(np.arange(30))
        ),
        "`estimate_group`, 5,388 × 304": lambda: catlab.estimate_group(bank, exam.responses),
        "`calibrate`, 2PL, 60 × 20": lambda: catlab.calibrate(half[:60, :20]),
        "`run`, 600 people under the lesson's five rules": lambda: [
            catlab.run(bank, design, held) for design in posthoc.LESSON_DESIGNS.values()
        ],
        "`calibrate` and `cross_fit`, 2,694 × 304": lambda: crossfit.cross_fit(catlab.calibrate(half), half),
        "`by_length`, 600 people, up to 100 items": lambda: lengths.by_length(
            bank, catlab.Design(max_items=100), held
        ),
        "`run`, one person, 20 items": lambda: catlab.run(bank, catlab.Design(), held[:1]),
        "`tune_exposure`, 20 of 304 items": lambda: catlab.tune_exposure(
            bank, catlab.Design(exposure=catlab.SympsonHetter(0.2))
        ),
        "`score`, EAP, 5,388 × 304": lambda: catlab.score(bank, exam.responses),
        "`score`, WLE, the same": lambda: catlab.score(bank, exam.responses, "wle"),
        "`summarize` and `exposure`, 5,388 tests": lambda: (
            catlab.summarize(result, exam.theta),
            catlab.exposure(result),
        ),
        "`write_csv`, 5,388 tests": lambda: write_csv(result_table(result), f"{folder}/out.csv"),
        "`item_fit`, 5,388 × 304": lambda: diagnostics.item_fit(bank, exam.responses),
        "`detect`, 3,259 × 360": lambda: diagnostics.detect(builtin.licensing_bank(), licensing.responses),
        "`read_bank`, 304 items": lambda: read_bank(f"{folder}/bank.csv"),
        "`read_responses` and `prepare`, 30 × 20": lambda: prepare(read_responses(small)),
        "the same, long, 1.6 million rows": lambda: prepare(read_responses(f"{folder}/long.csv")),
        "the same, wide, 30 million cells": lambda: prepare(read_responses(largest)),
        "`compare`, 72 cells, 3,259 × 360": lambda: catlab.compare(
            licensing.responses, content=licensing.content
        ),
    }
    heading("Call", "CPU, s")
    for name, call in work.items():
        row(name, cpu_seconds(call, repeats=1 if "million cells" in name or "72" in name else 3))


def commands(folder: str) -> None:
    heading("Command", "Wall, s")
    for command in [
        "--version",
        "run --bank bank.csv --people 100",
        "run --bank bank.csv --people 100000 --out out.csv",
        "run --bank bank.csv --responses long.csv --target-se 0.3 --max-items 100",
        "calibrate class",
        "calibrate long.csv",
        "compare class",
    ]:
        began = perf_counter()
        subprocess.run(
            [sys.executable, "-m", "catlab", *command.split()], cwd=folder, check=True, capture_output=True
        )
        row(f"`catlab {command}`", perf_counter() - began)


if __name__ == "__main__":
    with threadpool_limits(1), tempfile.TemporaryDirectory() as scratch:
        page()
        api(scratch)
        commands(scratch)
