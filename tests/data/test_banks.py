import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from catlab import Bank, InputError
from catlab.data import bank_table, read_bank
from catlab.data.banks import read_bank_file
from catlab.data.folder import read_folder
from catlab.data.writing import to_csv
from tests.support import MODELS, random_bank

BANK = Bank(a=[2, 0.5], b=[-0.25, 1.5], names=["x", "y"])
SAME = {
    "ours": "item,a,b\nx,2,-0.25\ny,0.5,1.5\n",
    "decimal commas": "Item;A;B\nx;2;-0,25\ny;0,5;1,5\n",
    "words": "Item bank 2027\n\nName\tDifficulty\tDiscrimination\nx\t−0.25\t2\n\ny\t1.5\t0.5\n",
    "errors beside": "item,a,a (SE),b,c (SE)\nx,2,0.1,-0.25,0.1\ny,0.5,0.1,1.5,0.1\n",
    "mirt": '"","a","b","g","u"\n"x",2,-0.25,0,1\n"y",0.5,1.5,0,1\n',
    "mirt intercepts": '"","a1","d","g","u"\n"x",2,0.5,0,1\n"y",0.5,-0.75,0,1\n',
    "catR write.table": '"a" "b" "c" "d"\n"x" 2 -0.25 0 1\n"y" 0.5 1.5 0 1\n',
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_layouts_read_the_same(text):
    assert read_bank(text.encode()) == BANK


@given(st.sampled_from(MODELS), st.integers(1, 20), st.integers(0, 99), st.sampled_from([0, 3]))
def test_a_saved_bank_reads_back(model, items, seed, areas):
    bank = random_bank(model, items, seed, areas, negative=True)
    again = read_bank(to_csv(bank_table(bank)).encode())
    assert (again.names, again.content) == (bank.names, bank.content)
    for part in ("a", "thresholds", "c"):
        assert_allclose(getattr(again, part), getattr(bank, part), rtol=1e-9)


def test_names_like_formulas_stay_text_and_come_back_whole():
    bank = Bank(b=[-1, 0, 1, 2], names=["=1+1", "@SUM(A1)", "-x", "<img onerror=x>;=1"])
    text = to_csv(bank_table(bank))
    assert [row[0] for row in csv.reader(io.StringIO(text))][1:4] == ["'=1+1", "'@SUM(A1)", "'-x"]
    assert ";'=1" in text
    assert read_bank(text.encode()) == bank


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("item,a,b,u\nx,1,0,1\ny,1,0,0.9\n", r"item y \(row 3\) has an upper asymptote of 0.9"),
        ("item,a,b\nx,1,hard\n", r"item x \(row 2\) has b = hard"),
        ("item,a,b0,b1\nx,1,0,1\n", "numbered from b1"),
        ("item,a,b,b1,b2\nx,1,2,-0.5,0.5\n", "both b and b1"),
        ("id,q1,q2,q3\n1,0,1,1\n", "no header of a bank"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_bank(text.encode())


def test_everything_that_r_users_save(real):
    banks = {path.stem: read_bank_file(path).bank for path in (real / "exports").iterdir()}
    assert all(("gpcm" in bank.model) == ("gpcm" in name) for name, bank in banks.items())
    pairs = [
        (name, name.replace("slope_intercept", "irtpars")) for name in banks if "slope_intercept" in name
    ]
    pairs += [("medical_2PL_irtpars_csv2", "medical_2PL_irtpars"), ("catR_tcals_write_table", "catR_tcals")]
    for one, other in [pair for pair in pairs if pair[1] in banks]:
        assert_allclose(banks[one].thresholds, banks[other].thresholds, rtol=1e-6)
    assert len(banks["catR_tcals"].areas) == 5
    assert set(banks["mixed_2PL_graded_irtpars"].categories) > {2}


def test_a_folder_is_sorted_by_what_its_files_hold(tmp_path):
    (tmp_path / "items.csv").write_text(SAME["ours"])
    (tmp_path / "quiz.csv").write_text("id,A,B\nann,0,1\nbo,1,1\n")
    (tmp_path / "notes.txt").write_text("Bring a laptop.\n")
    (tmp_path / "slides.pdf").write_text("")
    folder = read_folder(tmp_path)
    assert (list(folder.banks), list(folder.responses)) == (["items.csv"], ["quiz.csv"])
    assert ["notes.txt" in warning for warning in folder.warnings] == [True]
