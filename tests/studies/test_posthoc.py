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


def test_those_who_skipped_a_few_items_count_and_those_who_saw_a_few_do_not():
    assert posthoc.well_answered(builtin.depression().responses).sum() == 781
    skipped = np.where(np.arange(25) < np.array([[25], [25], [21], [14], [3], [0]]), 1, np.nan)
    assert posthoc.well_answered(skipped).tolist() == [True] * 4 + [False] * 2


@pytest.mark.parametrize("items", [3, 8, 25, 56, 300])
@pytest.mark.parametrize("model", ["2pl", "graded"])
def test_no_fixed_test_that_suits_a_bank_uses_it_up(model, items):
    bank = random_bank(model, items)
    suited = [posthoc.designs(0)[name] for name in posthoc.suited_to(bank)]
    assert all(design.max_items < items for design in suited if design.fixed_length)
    assert any(design.classify for design in suited) == bank.is_binary


def test_a_cut_moves_off_a_tie_at_either_end_and_nowhere_else():
    scores = np.linspace(-2, 2, 201)
    assert posthoc.cut_at(scores, 25) == (-1, 0)
    floor, ceiling = posthoc.cut_at(scores.clip(-1), 10), posthoc.cut_at(scores.clip(None, 1), 90)
    assert (floor, ceiling) == ((-0.97, 51), (0.97, 51))


def test_the_ratio_first_leaves_its_bounds_where_the_test_stops():
    bank, rule = random_bank("graded", 60), catlab.SPRT(0.2)
    responses = catlab.simulate_responses(bank, [-2, 2])
    result = catlab.run(bank, catlab.Design(classify=rule), responses)
    for person, length in enumerate(result.length):
        given = np.s_[person, :length]
        ratio = np.exp(posthoc.log_ratios(bank, rule, result.items[given], result.answers[given]))
        assert np.digitize(ratio, rule.bounds).tolist() == [1] * length + [2 * person]
