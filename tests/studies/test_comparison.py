from dataclasses import replace

import numpy as np
import pytest

import catlab
from catlab.data import builtin
from catlab.engine.selection import RULES
from catlab.studies.by_area import COSTLY_RULES, ByArea
from catlab.studies.comparison import paper_design
from tests.support import random_bank


def test_the_papers_tests_cover_all_eight_areas_as_often_as_catrs_do():
    bank = builtin.licensing_bank()
    result = catlab.run(bank, paper_design(), builtin.licensing().responses[:1000])
    covered = np.array([len(set(bank.area_of[items[items >= 0]])) for items in result.items])
    assert (covered == 8).mean() == pytest.approx(0.97, abs=0.02)


@pytest.mark.parametrize("rule", COSTLY_RULES)
@pytest.mark.parametrize("model", ["3pl", "graded"])
def test_looking_at_one_area_chooses_the_same_items(model, rule):
    bank = random_bank(model, 30, areas=4)
    responses = catlab.simulate_responses(bank, catlab.simulate_people(60)).astype(float)
    responses[np.random.default_rng(0).random(responses.shape) < 0.3] = np.nan
    whole, by_area = (
        catlab.run(bank, replace(paper_design(cut=0), select=select), responses)
        for select in (rule, ByArea(RULES[rule], bank))
    )
    assert (whole.items == by_area.items).all()
