import numpy as np
import pytest

import catlab
from catlab.data import builtin, read_bank
from catlab.studies import posthoc
from catlab.studies.comparison import paper_design
from tests.support import random_bank


def lengths_by_band(bank, responses):
    result = catlab.run(bank, posthoc.LESSON_DESIGNS["target"], responses)
    return catlab.summarize_by_theta(result, catlab.score(bank, responses).theta, posthoc.BAND_EDGES)


@pytest.mark.parametrize(
    ("name", "model", "thin"), [("exam", "2pl", "top"), ("depression", "graded", "bottom")]
)
def test_the_stand_ins_are_thin_where_the_lesson_found_the_real_banks_thin(name, model, thin):
    data = builtin.DATASETS[name]()
    tested = posthoc.hold_out(data.responses, 600)
    bank = catlab.calibrate(data.responses, model, among=~tested).bank
    keep = bank.a >= 0.3
    assert posthoc.thin_end(lengths_by_band(bank.subset(keep), data.responses[tested][:, keep])) == thin


def test_the_real_exam_bank_comes_close_to_the_lessons_table(real):
    bank = read_bank(real / "bank_cmsce_2020_1.csv")
    bank = bank.subset(bank.a >= 0.3)
    bands = lengths_by_band(bank, catlab.simulate_responses(bank, catlab.simulate_people(3000)))
    assert [band.length.value for band in bands] == pytest.approx([12.6, 16.0, 33.7, 75.8, 100], rel=0.1)


def test_only_people_who_answered_nearly_everything_are_held_out():
    responses = builtin.depression().responses
    tested = posthoc.hold_out(responses, 300)
    assert tested.sum() == 300
    assert not np.isnan(responses[tested]).any()
    assert posthoc.hold_out(responses, 5000).sum() == 781 // 2


def test_a_comparison_is_each_run_scored_four_ways():
    bank = random_bank("2pl", 40, areas=3)
    responses = catlab.simulate_responses(bank, catlab.simulate_people(300))
    study = catlab.compare(
        responses, content=bank.content, models=["rasch", "2pl"], rules=["mfi", "kl"], seed=4
    )
    assert len(study.cells) == 2 * 2 * 4

    fitted = catlab.calibrate(responses, "2pl", content=bank.content).bank
    design = catlab.Design(**{**vars(paper_design()), "select": "kl", "final_estimator": "wle"})
    alone = catlab.summarize(
        catlab.run(fitted, design, responses, seed=4), catlab.score(fitted, responses).theta
    )
    (cell,) = (it for it in study.cells if (it.model, it.rule, it.estimator) == ("2pl", "kl", "wle"))
    assert cell.summary == alone


def test_a_small_bank_that_everyone_uses_up_still_has_a_thin_end():
    bank = catlab.Bank(a=1, b=np.linspace(1, 3, 20))
    bands = lengths_by_band(bank, catlab.simulate_responses(bank, catlab.simulate_people(1000)))
    assert posthoc.thin_end(bands) == "bottom"
