import pytest

import catlab
from catlab import SPRT, Balance, Design, InputError, Interval, Randomesque, Strata


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Design(select="best"), "one of mfi, mlwi"),
        (lambda: Design(estimator="mle"), "eap, map, ml, wle"),
        (lambda: Design(start="easy"), "rule, most_informative"),
        (lambda: Design(max_items=0), "at least 1"),
        (lambda: Design(max_items=2.5), "whole number"),
        (lambda: Design(min_items=30), "cannot be above"),
        (lambda: Design(target_se=float("nan")), "above 0"),
        (lambda: Design(select="at_cut"), "needs a cut"),
        (lambda: Design(classify="sprt"), "Interval.* or SPRT"),
        (lambda: Design(select="random", exposure=Randomesque()), "adds nothing"),
        (lambda: Design(max_items=3, strata=Strata(4)), "4 strata"),
        (lambda: SPRT(0, false_pass=0.6, false_fail=0.6), "less than 1"),
        (lambda: Design(prior=(0, 1)), r"must be Prior\(...\), not"),
        (lambda: catlab.SympsonHetter(population=(0, 1)), "must be Population"),
        (lambda: catlab.Prior(sd=0), "prior's SD"),
        (lambda: Design(classify=Interval(50)), "between -6 and 6"),
        (lambda: Design(target_se=0.3, strata=Strata(4)), "need max_items"),
        (lambda: Interval(0, level=95), "between 0 and 1"),
        (lambda: Balance({"A": -1, "B": 2}), "0 or more"),
    ],
)
def test_meaningless_designs_are_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_design_is_hashable_and_its_repr_remakes_it():
    design = Design(content=Balance({"B": 1, "A": 3}), classify=SPRT(0.5), start=catlab.RandomStart(2))
    assert {design: 1}[eval(repr(design), vars(catlab).copy())] == 1
