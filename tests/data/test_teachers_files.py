"""Simulated files of the kinds that teachers bring. Those named after a program imitate its export."""

import csv
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import catlab
from catlab.data import Unsettled, prepare, propose, read_bank, read_responses, result_table

FILES = Path(__file__).parent / "files" / "responses"


def read(name, bank=None, **choices):
    return prepare(read_responses(FILES / (name if "." in name else f"{name}.csv")), bank, **choices)


def plain(name, first=1, last=None):
    """Without the reader."""
    with (FILES / f"{name}.csv").open(encoding="utf-8-sig") as file:
        return np.array([[cell or "nan" for cell in row[first:last]] for row in csv.reader(file)][1:], float)


A, B = plain("right_30x8"), plain("right_120x25")
LIKE_A = """right_30x8 col_female col_student_number row_max abcd_key opt1234_key opt1234_answerkey tf_key yn
long_raw long_iscorrect long_points moodle moodle_125 canvas_gradebook canvas_analysis gforms
hidden_sheet.xlsx formatted_far_cell.xlsx"""
LIKE_B = """right_120x25 passed subtot period rank outof pctcorrect topicrow section_first lastfirst email
spaces twosheets.xlsx"""


@pytest.mark.parametrize("name", [*LIKE_A.split(), *LIKE_B.split()])
def test_a_file_gives_only_its_people_and_its_items(name):
    assert_array_equal(read(name).responses, A if name in LIKE_A.split() else B)


def test_facts_beside_ratings_do_not_shift_the_codes():
    assert_array_equal(read("ratings_covariates").responses, plain("ratings_covariates", 3) - 1)


def test_qualtrics_has_three_rows_of_headings():
    data, ratings = (
        read("qualtrics"),
        np.loadtxt(FILES / "qualtrics.csv", skiprows=3, delimiter=",", usecols=range(6, 14)),
    )
    assert_array_equal(data.responses, ratings - 1)
    assert (data.items[0], data.ids[0]) == ("q1", "R_0abc")


def test_a_row_of_topics_gives_the_content_areas():
    assert read("topicrow").content == ("Algebra",) * 12 + ("Geometry",) * 13


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("section_first", {"id": "Smith, Ana", "Section": "A"}),
        ("lastfirst", {"id": "Smith Ana", "Last name": "Smith", "First name": "Ana"}),
        ("email", {"id": "s0@x.edu", "Name": "Smith, Ana"}),
        ("moodle", {"id": "s01@example.edu", "Last name": "LeeAa", "First name": "Ann"}),
        ("gforms", {"id": "s01@example.edu"}),
        ("col_student_number", {"id": "s01", "Student number": "20260000"}),
    ],
)
def test_results_say_who_each_student_is(name, first):
    data = read(name)
    assert {heading: column[0] for heading, column in data.who().items()} == first
    assert len(set(data.ids)) == len(data.ids)


def test_rows_that_are_not_people_are_named_with_the_reason():
    assert read("moodle").left_out == (("Overall average", "each item’s mean"),)
    assert read("outof").left_out == (("Out of", "each item’s highest mark"),)


@pytest.mark.parametrize(
    ("name", "choices"),
    [("spss_null", {}), ("spss_bin_9", {"missing": 9}), ("spss_bin_minus99", {"missing": -99})],
)
def test_missing_codes_become_blanks(name, choices):
    if choices:
        with pytest.raises(Unsettled, match=rf"stray code {choices['missing']} in row \d.*missing=\["):
            read(name)
    responses = read(name, **choices).responses
    assert 0 < np.isnan(responses).sum() < 20
    assert_array_equal(np.where(np.isnan(responses), A, responses), A)


def test_waves_are_chosen_between():
    with pytest.raises(Unsettled, match=r"wave \(1, 2\).*wave=1"):
        read("long_waves")
    assert_array_equal(read("long_waves", where="wave=1").responses, A)
    assert read("long_waves", where="wave=2").responses.shape == A.shape


def test_a_few_zeros_among_ratings_may_be_skips():
    with pytest.raises(Unsettled, match="3 zeros may be skipped"):
        read("lik_0_few")
    codes = plain("lik_0_few")
    assert_array_equal(read("lik_0_few", missing=0).responses, np.where(codes, codes - 1, np.nan))
    assert_array_equal(read("lik_0_few", coded_from=0).responses, codes)


def test_zeros_that_a_bank_allows_may_still_be_skips():
    bank = read_bank(FILES / "zero_is_skip_bank.csv", model="graded")
    with pytest.raises(Unsettled, match="coded from 1") as asked:
        read("zero_is_skip", bank)
    data = read("zero_is_skip", bank, **asked.value.doubt.answers[0].choices.made)
    assert abs(catlab.score(data.bank, data.responses).theta.mean()) < 0.25


def test_people_who_skipped_items_are_kept():
    assert_array_equal(read("skips").responses, plain("skips"))


def test_the_items_given_can_be_split_again():
    data = read("spaces")
    result = catlab.run(
        catlab.Bank(b=np.linspace(-2, 2, 25), names=data.items), catlab.Design(max_items=5), data.responses
    )
    given = csv.reader(result_table(result, data.who())["items"], delimiter=" ")
    assert list(given) == [result.item_names(person) for person in range(120)]


def test_a_layout_is_plain_data():
    first, second = (propose(read_responses(FILES / "moodle.csv")) for _ in range(2))
    assert len({first, second}) == 1
