import numpy as np

import catlab
from catlab.data import builtin
from catlab.studies.comparison import paper_design


def test_the_papers_tests_cover_all_eight_areas_as_catrs_do():
    bank = builtin.licensing_bank()
    result = catlab.run(bank, paper_design(), builtin.licensing().responses[:400])
    covered = np.array([len(set(bank.area_of[items[items >= 0]])) for items in result.items])
    assert (covered == 8).mean() > 0.95
