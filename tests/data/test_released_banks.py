"""Banks of simulated items that catlab 0.1.0 wrote, with its `write_csv(bank_table(bank), path)`."""

import csv
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from catlab.data.banks import read_bank_file
from tests.pages import upload, visit

FILES = sorted((Path(__file__).parent / "released_banks").iterdir())


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_released_bank_opens_whole(path):
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))

    def numbers(start):
        return np.array(
            [[float(it or "nan") for name, it in row.items() if name.rstrip("123") == start] for row in rows]
        )

    read = read_bank_file(path)
    assert read.bank.names == tuple(row["item"].removeprefix("'") for row in rows)
    assert_array_equal(read.bank.a, numbers("a")[:, 0])
    assert_array_equal(read.bank.thresholds, numbers("b"))
    assert_array_equal(read.bank.c, numbers("c").sum(axis=1))
    areas = [row["content"].casefold() for row in rows if "content" in row]
    assert [area.casefold() for area in read.bank.content or ()] == areas
    assert read.model == (None if "b" in rows[0] else "graded")  # the only such model that it had

    visitor = visit("one_cat")
    upload(visitor, "bank_file", path.name, path.read_bytes())
    assert visitor.scene.pictures and path.name in visitor.scene.source
