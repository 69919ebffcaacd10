import numpy as np

import catlab
from catlab.ui.weight import weight


def test_a_result_weighs_at_least_its_arrays():
    result = catlab.run(catlab.Bank(b=np.zeros(5)), catlab.Design(), np.ones((5000, 5)))
    assert weight(result) > result.items.nbytes + result.theta.nbytes
