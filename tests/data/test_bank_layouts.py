"""Other programs' banks, and tables of people's own making. The files in banks/ are simulated."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from catlab import Bank, InputError, Prior
from catlab.data import read_bank
from catlab.data.bank_choices import BankChoices, BankQuestion
from catlab.data.bank_columns import read_bank_table
from catlab.data.banks import bank_in, read_bank_file
from catlab.engine.checks import Question

FILES = Path(__file__).parent / "banks"
XY = ["x", "y"]
BINARY = Bank([2, 0.5], [-0.25, 1.5], names=XY)
RASCH = Bank(1, [-0.25, 1.5], names=XY)
GUESSED = Bank([2, 0.5], [-0.25, 1.5], [0.2, 0.1], names=XY)
GRADED = Bank([2, 0.5], [[-0.25, 0.5], [1, 1.5]], names=XY)
GPCM = Bank([2, 0.5], [[-0.25, 0.5], [1, 1.5]], names=XY, model="gpcm")
PCM = Bank(1, [[-0.25, 0.5], [1, 1.5]], names=XY, model="gpcm")
MIXED = Bank([2, 0.5], [[-0.25], [1.5, 1]], [0.2, 0], names=XY, model="gpcm")
NORMAL = Bank([3.4, 0.85], [-0.25, 1.5], names=XY)

CASES = {
    "model_and_pars.csv": Bank(
        [1, 1.3, 0.9, 2.1, 0.8, 1],
        [[0.4], [-0.6], [1.1], [-0.8, 0.2, 1.4], [0.5, -0.3, 1.2], [-0.4, 0.9]],
        [0, 0, 0.18, 0, 0, 0],
        names=[f"m{k}" for k in range(1, 7)],
        model=["graded"] * 4 + ["gpcm"] * 2,
    ),
    "boundaries_cb.csv": Bank([2.4, 1.7], [[-0.3, 0.6, 1.5], [0.1, 0.9, 2.2]], names=["w1", "w2"]),
    "catr_gpcm.csv": Bank([1.1, 0.8], [[-0.5, 0.7], [0.6, -0.2]], model="gpcm"),
    "measure.txt": Bank(1, [-1.2, 0.1, 1.1], names=["Item01", "Item02", "Item03"]),
    "pseudo_guessing.csv": Bank([1, 1.2], [0, 1], [0.2, 0.25], names=["q1", "q2"]),
    "pilot_rows.csv": Bank([1.2, 0.9], [0.1, -0.7], content=["Verbs", "Nouns"], names=["p1", "p3"]),
}
REFUSED_CASES = {
    "catr_rsm.csv": "rating scale model",
    "five_parameters.csv": "column S belongs to the five-parameter",
    "model_column.csv": r"item k2 \(row 3\) has the model nominal",
    "other_scale.csv": "from 38 to 60, so no item tells anything.*--bank-scale",
}

LAYOUTS = {
    "TestDesign": ("ID,MODEL,PAR1,PAR2,PAR3|x,3PL,2,-0.25,0.2|y,GPC,0.5,1.5,1", MIXED),
    "TestDesign, PC": ("ID,MODEL,PAR1,PAR2,PAR3|x,PC,-0.25,0.5,NA|y,PC,1,1.5,NA", PCM),
    "TestDesign, codes": ("ID,MODEL,PAR1,PAR2,PAR3|x,3,2,-0.25,0.2|y,5,0.5,1.5,1", MIXED),
    "TestDesign, no header": ("x,3PL,2,-0.25,0.2|y,GPC,0.5,1.5,1", MIXED),
    "TestDesign, R's headings": ("ID,MODEL,V3,V4,V5|x,GR,2,-0.25,0.5|y,GR,0.5,1,1.5", GRADED),
    "TestDesign, row numbers": (",ID,MODEL,PAR1|1,x,1PL,-0.25|2,y,1PL,1.5", RASCH),
    "irtQ": ("id,cats,model,par.1,par.2,par.3|x,2,1PLM,2,-0.25,NA|y,2,2PLM,0.5,1.5,0", BINARY),
    "PROsetta": ("item_order,item_id,item_model,a,cb1,cb2|1,x,GR,2,-0.25,0.5|2,y,GR,0.5,1,1.5", GRADED),
    "PROsetta, older": ("item_order,item_id,a,cb1,cb2,NCAT|1,x,2,-0.25,0.5,3|2,y,0.5,1,1.5,3", GRADED),
    "PROsetta, GPC": ("item_id,item_model,a,cb1,cb2|x,GPC,2,-0.25,0.5|y,GPC,0.5,1,1.5", GPCM),
    "catR, PCM": (",deltaj1,deltaj2|x,-0.25,0.5|y,1,1.5", PCM),
    "mirt, gpcm": (",a1,ak0,ak1,ak2,d0,d1,d2|x,2,0,1,2,0,0.5,-0.5|y,0.5,0,1,2,0,-0.5,-1.25", GPCM),
    "ltm, grm": (",Extrmt1,Extrmt2,Dscrmn|x,-0.25,0.5,2|y,1,1.5,0.5", GRADED),
    "ltm, gpcm": (",Catgr.1,Catgr.2,Dscrmn|x,-0.25,0.5,2|y,1,1.5,0.5", GPCM),
    "Winsteps": ("ENTRY,MEASURE,DISCRIM,LOWER,UPPER,NAME|1,-0.25,1.1,.02,.9,x|2,1.5,.8,0,1,y", RASCH),
    "models by any heading": ("item,Kind,a,b1,b2|x,Partial credit,2,-0.25,0.5|y,GPCM,0.5,1,1.5", GPCM),
    "words after the model": ("item,a,b1,b2,model,Bemerkung|x,2,-0.25,0.5,GR,neu|y,0.5,1,1.5,GR,alt", GRADED),
    "a slope left out": ("item,model,a,b1,b2|x,PCM,,-0.25,0.5|y,PCM,,1,1.5", PCM),
    "a location beside": ("item,model,b,b1,b2|x,pcm,0.125,-0.25,0.5|y,pcm,1.25,1,1.5", PCM),
    "an intercept beside": ("item,slope,intercept,threshold|x,2,0.5,-0.25|y,0.5,-0.75,1.5", BINARY),
    "long headings": ("Item ID,IRT a-parameter,b param,Lower asymptote|x,2,-0.25,.2|y,.5,1.5,.1", GUESSED),
    "chance": ("code,a_est,b_est,Chance level|x,2,-0.25,.2|y,.5,1.5,.1", GUESSED),
    "statistics": ("item,a,SE(a),b,b_se,p-value,Key|x,2,.1,-0.25,.1,.6,B|y,.5,.1,1.5,.2,.3,D", BINARY),
    "summaries": ("item,a,b|x,2,-0.25|y,0.5,1.5|Mean,1.25,0.63|SD,1.06,1.24", BINARY),
    "a total": ("ID,MODEL,PAR1,PAR2|x,2PL,2,-0.25|y,2PL,0.5,1.5|Total,,2.5,1.25", BINARY),
    "names further on": ("Kurs,Aufgabe,a,b|K,x,2,-0.25|K,y,0.5,1.5", BINARY),
    "any numbered headings": ("n,item,type,p1,p2,p3|1,x,3PL,2,-0.25,0.2|2,y,GPC,0.5,1.5,1", MIXED),
    "D": ("item,a,b,D|x,2,-0.25,1.7|y,0.5,1.5,1.7", NORMAL),
    "D beside d": ("item,a,b,d,D|x,2,-0.25,1,1|y,0.5,1.5,1,1", BINARY),
    "D by any heading": ("item,a,b,Konstante|x,2,-0.25,1.7|y,0.5,1.5,1.7", NORMAL),
    "D in the title": ("Calibrated with D = 1.7|item,a,b|x,2,-0.25|y,0.5,1.5", NORMAL),
    "D in a heading": ("item,a (D=1.7),b|x,2,-0.25|y,0.5,1.5", NORMAL),
}  # fmt: skip

REFUSALS = {
    "item,model,a,b|x,2PL,1,0|y,GGUM,1,0": "GGUM .an unfolding model",
    "item,model,a,b|x,Tutz,1,0": "the model Tutz, which catlab does not have",
    "item,Type,a,b|x,4PL,1,0.5": "four-parameter",
    "ID,MODEL,PAR1,PAR2,PAR3|x,NRM,1,0.5,2": "nominal response model",
    "ID,MODEL,PAR1,PAR2|x,1PL,1,0.5": "is 1PL, but has 2 parameters",
    "ID,MODEL,PAR1,PAR2,PAR3|x,2PL,1,0.5,0.2": "is 2PL, but has c = 0.2",
    "item,model,a,b|x,3PL,1,0.5": "has no c",
    "item,model,a,b1,b2|x,2PL,1,0.5,1": "is 2PL, but has 2 thresholds",
    "item,model,a,b1,b2|x,GRM,1,1,-1": r"item x \(row 2\) has thresholds out of order",
    "item,a,cb1,cb2,NCAT|x,1,-1,0,2": "has 2 categories, but 2 thresholds",
    "item,model,a,b,c|x,GPC,1,-0.5,0.5": "is GPC, but has c = 0.5",
    "item,Response model type,a,b|x,sequential,1,0.5": "the model sequential",
    "item,alphaj,bj,c1,c2|x,1.2,0.3,-0.5,0.5": "modified graded",
    "item,a1,a2,d|x,1,0.4,0.3": "multidimensional",
    "item,a1,ak0,ak1,ak2,d0,d1,d2|x,1,0,1.3,2,0,1,1": "ak1 belongs to the nominal",
    "item,a,b|x,1,0|y,,1": r"item y \(row 3\) has no slope",
}

# A table, what is asked of it, and the answer that makes it GUESSED.
QUESTIONS = [
    (
        "Aufgabe;Trennschärfe;Schwierigkeit;Raten|x;2;-0,25;0,2|y;0,5;1,5;0,1",
        "difficulties.*Trennschärfe, Schwierigkeit, Raten",
        {"trennschärfe": "a", "Schwierigkeit": "b", "Raten": "c"},
    ),
    ("x,2,-0.25,0.2|y,0.5,1.5,0.1", "column 2, column 3", {2: "a", "3": "b", 4: "c"}),
    ("Our pool|name,one,two,three|x,2,-0.25,0.2|y,0.5,1.5,0.1", "one, two", {"one": "a", "two": "b", 4: "c"}),
    ("item,a,b,floor|x,2,-0.25,0.2|y,0.5,1.5,0.1", "under floor could change", {"floor": "c"}),
    ("item,a,b,p_min|x,2,-0.25,0.2|y,0.5,1.5,0.1", "p_min", {"p_min": "c"}),
    ("item,a,b,c,Form|x,2,-0.25,0.2,MC|y,0.5,1.5,0.1,NRM", "Form", {"form": "ignore"}),
    ("item,steepness,b,c|x,2,-0.25,0.2|y,0.5,1.5,0.1", "no column a", {"steepness": "a"}),
    ("item,a,slope,b,c|x,9,2,-0.25,0.2|y,9,0.5,1.5,0.1", "a and slope mean the same", {"slope": "a"}),
]


def file_of(rows):
    return rows.replace("|", "\n").encode()


def test_every_file_is_a_case():
    assert {path.name for path in FILES.iterdir()} == {*CASES, *REFUSED_CASES, "true_25.csv"}
    assert read_bank(FILES / "true_25.csv").names == tuple(f"Q{k}" for k in range(1, 26))


@pytest.mark.parametrize("name", CASES)
def test_a_file_is_read(name):
    read = read_bank_file(FILES / name)
    assert (read.bank, read.assumption) == (CASES[name], "")


@pytest.mark.parametrize("name", REFUSED_CASES)
def test_a_file_is_refused(name):
    with pytest.raises(InputError, match=f"^{name}: .*{REFUSED_CASES[name]}"):
        bank_in(read_bank_table(FILES / name), BankChoices(), Prior())


def test_items_without_parameters_are_listed():
    assert "Left out, as they have no parameters: p2." in read_bank_file(FILES / "pilot_rows.csv").notes


@pytest.mark.parametrize(("rows", "bank"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_is_read(rows, bank):
    read = read_bank_file(file_of(rows))
    assert (read.bank, read.assumption) == (bank, "")


@pytest.mark.parametrize("rows", REFUSALS)
def test_a_refusal_names_the_model_or_the_fault(rows):
    with pytest.raises(InputError, match=REFUSALS[rows]) as refusal:
        read_bank(file_of(rows))
    # A heading alone may mislead, so the user can say that the column holds something else.
    assert isinstance(refusal.value, Question) == ("a1,a2" in rows)


@pytest.mark.parametrize("score", ["SCORE", "Total Score"])
def test_measures_of_ratings_are_not_taken_for_right_or_wrong_items(score):
    rows = f"ENTRY,MEASURE,COUNT,{score},NAME|1,-0.25,75,{{}},x|2,1.5,75,20,y"
    assert read_bank(file_of(rows.format(60))) == RASCH
    with pytest.raises(InputError, match="rating scale model"):
        read_bank(file_of(rows.format(109)))
    assert read_bank(file_of(rows.format(109)), columns={score: "ignore"}) == RASCH


@pytest.mark.parametrize(("rows", "question", "columns"), QUESTIONS)
def test_a_question_is_settled_by_saying_which_column_is_which(rows, question, columns):
    with pytest.raises(BankQuestion, match=f"{question}.*--bank-column"):
        read_bank(file_of(rows))
    assert read_bank(file_of(rows), columns=columns) == GUESSED


@pytest.mark.parametrize("header", ["b,d1,d2", "measure,tau1,tau2", "location,step1,step2", "b,b1,b2"])
def test_a_location_with_offsets_is_not_read_as_something_else(header):
    with pytest.raises(InputError, match="rating scale model"):
        read_bank(file_of(f"item,{header}|x,0.3,-0.5,0.5"))


def test_several_columns_of_thresholds_are_taken_in_order():
    rows, columns = "n,k,low,high|x,2,-0.25,0.5|y,0.5,1,1.5", {"high": "b", "low": "b", "k": "a"}
    assert read_bank(file_of(rows), columns=columns, model="gpcm") == GPCM


def test_an_areas_letter_case_makes_no_difference():
    assert read_bank(b"b,topic\n0,verbs\n1,Verbs\n2,Verbs\n3,Nouns\n").areas == ("Nouns", "Verbs")


def test_choices_are_plain_values():
    one, other = (BankChoices.of("gpcm", "normal", {"k": "a"}, [50, 10]) for _ in range(2))
    assert len({one, other, BankChoices()}) == 2
    with pytest.raises(InputError, match=r"no one column is called zz.*item, a, b"):
        read_bank(b"item,a,b\nx,1,0\n", columns={"zz": "c"})


@given(st.text("hjkqvwy", min_size=2, max_size=8), st.lists(st.floats(0.01, 0.99), min_size=2, max_size=2))
def test_an_unknown_column_of_fractions_is_never_dropped_in_silence(heading, values):
    with pytest.raises(BankQuestion, match=heading):
        read_bank(file_of(f"item,a,b,{heading}|x,2,-0.25,{values[0]}|y,0.5,1.5,{values[1]}"))


def test_a_classical_item_analysis_is_not_taken_for_a_bank():
    rows = "item,Difficulty,Discrimination|" + "|".join(f"q{k},0.{k + 2},0.{k}1" for k in range(6))
    with pytest.raises(BankQuestion, match="share of right answers"):
        read_bank(file_of(rows))
    assert len(read_bank(file_of(rows), columns={"Difficulty": "b"})) == 6


def test_the_normal_metric_is_applied_once():
    plain, named = "item,a,b|x,2,-0.25|y,0.5,1.5", "item,a,b,metric|x,2,-0.25,normal|y,0.5,1.5,normal"
    expected = Bank(BINARY.a, BINARY.b, names=XY, metric="normal")
    assert read_bank(file_of(named)) == read_bank(file_of(named), metric="normal") == expected
    assert read_bank(file_of(plain), metric="normal") == expected
    unclear = file_of(f"Converted from the normal metric|{plain}")
    with pytest.raises(BankQuestion, match="--metric"):
        read_bank(unclear)
    assert read_bank(unclear, metric="logistic") == BINARY


def test_another_scale_keeps_each_items_curve():
    on_t = read_bank(b"item,a,b\nx,0.2,47.5\ny,0.05,65\n", scale=(50, 10))
    assert_allclose(on_t.probabilities([-1, 2]), BINARY.probabilities([-1, 2]))
    rasch = read_bank(FILES / "other_scale.csv", scale=(42, 4))
    assert np.array_equal([rasch.a, rasch.b], [[1] * 8, [-1, *np.arange(7) * 0.75]])
