import io
from unicodedata import normalize

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from openpyxl import Workbook

from catlab import Bank, InputError
from catlab.data import limits, prepare, read_responses

ITEMS = ("q1", "q2", "frühe", "q4")
IDS = ["ann", "bo", "cy", "di", "ed"]
VALUES = np.array([[1, 0, 1, 1], [0, np.nan, 1, 0], [1, 1, 0, 0], [0, 0, 0, 1], [1, 1, 1, np.nan]])


def wide(sep=",", blank="", shift=0, ids=True, header=True):
    cells = [[blank if np.isnan(x) else f"{x + shift:g}" for x in row] for row in VALUES]
    rows = [["id", *ITEMS]] * header + [[who, *row] for who, row in zip(IDS, cells, strict=True)]
    return "".join(sep.join(row if ids else row[1:]) + "\n" for row in rows)


def long():
    cells = [
        (who, item, x)
        for who, row in zip(IDS, VALUES, strict=True)
        for item, x in zip(ITEMS, row, strict=True)
    ]
    return "Item,rt,ID,Resp\n" + "".join(
        f"{item},2.5,{who},{x:g}\n" for who, item, x in cells if not np.isnan(x)
    )


def workbook():
    book, content = Workbook(), io.BytesIO()
    book.active.append(["Marked on Friday"])
    book.active = book.create_sheet("Scores")
    for row in (["Spring quiz"], [], ["id", *ITEMS], ["Points possible", 1, 1, 1, 1]):
        book.active.append(row)
    for who, row in zip(IDS, VALUES, strict=True):
        book.active.append([who, *(None if np.isnan(x) else x for x in row)])
    book.save(content)
    return content.getvalue()


def read(content, bank=None, **choices):
    return prepare(
        read_responses(content if isinstance(content, bytes) else content.encode()), bank, **choices
    )


SAME = {
    "clean": wide(),
    "semicolons": wide(";"),
    "tabs": wide("\t"),
    "spaces": wide("  ", "NA"),
    "padded": wide(" , "),
    "NA": wide(blank="NA"),
    "coded from 1": wide(shift=1),
    "decimal commas": wide(";").replace(";1", ";1,0").replace(";0", ";0,0"),
    "Windows": wide().replace("\n", "\r\n").encode("cp1252"),
    "old Mac": wide().replace("\n", "\r"),
    "accents stored apart": normalize("NFD", wide()),
    "byte order mark": wide().encode("utf-8-sig"),
    "UTF-16": wide("\t").encode("utf-16"),
    "title and empty rows": "Spring quiz, class 2\n\n" + wide().replace("\nbo", "\n,,,,\n\nbo") + "\n\n",
    "trailing separators": wide().replace("\n", ",\n"),
    "R's write.table": wide(" ", "NA").removeprefix("id "),
    "long": long(),
    "xlsx": workbook(),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_ordinary_variations_read_the_same(content):
    data = read(content)
    assert_array_equal(data.responses, VALUES)
    assert (data.items, list(data.ids)) == (ITEMS, IDS)


@pytest.mark.parametrize("options", [{"ids": False}, {"header": False}, {"ids": False, "header": False}])
def test_ids_and_header_are_optional(options):
    assert_array_equal(read(wide("\t", **options)).responses, VALUES)


@given(
    st.integers(0, 999),
    st.sampled_from([",", ";", "\t", " "]),
    st.sampled_from([2, 3, 5]),
    st.sampled_from([0, 1]),
    st.booleans(),
    st.booleans(),
)
def test_random_tables_come_back_as_written(seed, sep, categories, lowest, ids, header):
    rng = np.random.default_rng(seed)
    values = rng.integers(0, categories, (rng.integers(30, 60), rng.integers(3, 12))).astype(float)
    values[rng.random(values.shape) < 0.05] = np.nan
    rows = [["id", *(f"i{k}" for k in range(values.shape[1]))]] * header
    rows += [
        [str(k), *("NA" if np.isnan(x) else f"{x + lowest:g}" for x in row)]
        for k, row in enumerate(values, 1)
    ]
    assert_array_equal(read("\n".join(sep.join(row[not ids :]) for row in rows)).responses, values)


def test_items_are_matched_by_name_whatever_their_order_and_case():
    data = read(wide(), Bank(b=[0, 1, 2], names=["Q4", "q1", "absent"]))
    assert data.bank.names == ("Q4", "q1")
    assert_array_equal(data.responses, VALUES[:, [3, 0]])
    assert all(word in " ".join(data.notes) for word in ("by name", "absent", "q2"))


def test_items_are_matched_however_their_accents_are_stored():
    bank = Bank(b=[0, 1], names=["q1", normalize("NFD", "frühe")])
    assert_array_equal(read(wide(), bank).responses, VALUES[:, [0, 2]])


def test_items_are_matched_by_position_only_where_the_counts_agree():
    assert "by position" in " ".join(read(wide(), Bank(b=[0, 1, 2, 3])).notes)
    with pytest.raises(InputError, match="4 items and the bank has 3"):
        read(wide(), Bank(b=[0, 1, 2]))


def test_a_coding_that_could_go_either_way_must_be_given():
    content, bank = "a,b\n1,2\n2,1\n2,2\n", Bank(b=[[-1, 1]] * 2, names="ab")
    with pytest.raises(InputError, match="from 0 or from 1"):
        read(content, bank)
    assert read(content, bank, coded_from=1).responses.max() == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (wide().replace("cy,1", "cy,9"), "item q1 has the stray code 9 in row 4"),
        (wide().replace("cy,1", "cy,0.5"), "item q1 has the stray code 0.5 in row 4"),
        (wide().replace("cy,1", "cy,x"), "item q1 has the stray code x in row 4"),
        (long() + "q1,3,ann,0\n", "row 20 repeats id ann and item q1 from row 2"),
        (wide().replace("q2", "Q1"), "same name: q1, Q1"),
        ("id,q1,q2\nann,A,C\nbo,B,D\n", "must be scored"),
        ("id,q1,q2\n" + "".join(f"p{k},1,\n" for k in range(12)), "1 or a blank.*wrong="),
        ("\n\n", "empty"),
        (b"PK\x03\x04 not a workbook", "not a workbook"),
        (bytes(range(256)) * 4, "not text"),
    ],
)
def test_refusals_name_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_an_empty_file_draws_one_message(caplog):
    with pytest.raises(InputError, match="empty"):
        read(b"")
    assert not caplog.records


def test_limits_are_stated():
    with pytest.raises(InputError, match="limit is 100 MB"):
        read(bytes(limits.MAX_BYTES + 1))
    sparse = "id,item,resp\n" + "".join(f"p{k},i{k % 5000},1\n" for k in range(7000))
    with pytest.raises(InputError, match="limit is 30 million"):
        read(sparse)


def test_ids_that_look_like_numbers_keep_their_spelling():
    assert list(read("007,1,0,1\n010,0,1,1\n1.10,1,1,0\n").ids) == ["007", "010", "1.10"]


@pytest.mark.parametrize("total", ["Total score", "Punkte"])
def test_a_class_spreadsheet_gives_only_its_items(total):
    rows = [f"Name,Student ID,Gender,{','.join(ITEMS)},{total},%"]
    for k, (who, row) in enumerate(zip(IDS, VALUES, strict=True)):
        cells = ",".join(f"{x:g}" for x in row)
        rows.append(f"{who.upper()},{who},{1 + k % 2},{cells},{np.nansum(row):g},{25 * np.nansum(row):g}")
    data = read("\n".join([*rows, ",Total,,3,2,3,2,10,"]))
    assert_array_equal(data.responses, VALUES)
    assert all(name in " ".join(data.notes) for name in ("Gender", total, "%"))


def test_odd_columns_and_empty_rows_are_pointed_out():
    rows = "".join(f"p{k},{k % 2},{k // 2 % 2},{k // 4 % 2},{k % 3}\n" for k in range(12))
    content = f"id,a,b,c,essay\n{rows}absent,,,,\n"
    with pytest.raises(InputError, match="essay may or may not belong"):
        read(content)
    notes = " ".join(read(content, keep="essay").notes)
    assert "taken as graded: essay" in notes
    assert "stays at the prior: 1" in notes


@pytest.mark.parametrize(
    ("content", "shape"),
    [
        ("id,Q1,Q2,Q3,Q4\nabs,NA,NA,NA,NA\nbo,1,0,1,0\ncy,0,1,1,0\n", (3, 4)),
        ("Q1,Q2,Q3,Q4\n1,NA,NA,NA\n1,0,1,0\n0,1,1,0\n", (3, 4)),
        ("1,NA,NA,NA\n1,0,1,0\n0,1,1,0\n", (3, 4)),
        ("Name,1,2,3,4,5\nann,5,4,3,2,1\nbo,1,1,2,5,4\n", (2, 5)),
        ("id,101,102,103\n1,0,1,1\n2,1,0,1\n", (2, 3)),
    ],
)
def test_the_header_is_told_from_the_first_person(content, shape):
    assert read(content).responses.shape == shape


def test_numbered_items_never_get_each_others_parameters():
    bare = wide(ids=False, header=False)
    assert_array_equal(read(bare, Bank(b=[0, 0, 0], names=[4, 1, 2])).responses, VALUES[:, [3, 0, 1]])
    with pytest.raises(InputError, match="4 items and the bank has 3"):
        read(bare, Bank(b=[0, 0, 0]))
    with pytest.raises(InputError, match="by number or by position"):
        read("id,item,resp\n" + "".join(f"ann,{item},1\n" for item in (3, 1, 2, 5)), Bank(b=[1, 2, 3, 4]))


def test_a_long_file_with_raw_and_scored_answers_must_say_which_is_which():
    with pytest.raises(InputError, match="either answer or score"):
        read("student,question,answer,score\nann,q1,3,1\n")
    assert read("student,question,answer,resp\nann,q1,3,1\nbo,q1,2,0\n").responses.tolist() == [[1], [0]]


def test_a_damaged_workbook_is_refused():
    content = bytearray(workbook())
    start = content.index(b"xl/worksheets/sheet1.xml") + 40
    content[start : start + 60] = bytes(60)
    with pytest.raises(InputError, match="not a workbook"):
        read(bytes(content))
