import numpy as np
import pytest

from catlab import SPRT, Bank, Design, Interval, run, simulate_responses


@pytest.mark.parametrize(("false_pass", "false_fail"), [(0.05, 0.05), (0.01, 0.10)])
def test_sprt_errors_are_within_walds_bounds(false_pass, false_fail):
    bank = Bank(a=1.8, b=np.linspace(0, 1, 250))
    design = Design(max_items=250, select="at_cut", classify=SPRT(0.5, 0.3, false_pass, false_fail))
    below, above = (run(bank, design, simulate_responses(bank, [t] * 3000, seed=2)) for t in (0.2, 0.8))
    assert not below.forced.any() and not above.forced.any()
    assert false_pass / 3 < below.passed.mean() <= false_pass / (1 - false_fail)
    assert false_fail / 3 < 1 - above.passed.mean() <= false_fail / (1 - false_pass)


@pytest.mark.parametrize("rule", [SPRT(0), Interval(0)])
def test_the_cap_forces_a_decision_by_the_side_of_the_cut(rule):
    result = run(Bank(b=np.zeros(5)), Design(max_items=3, classify=rule), [[1, 1, 0, 0, 0], [1, 0, 0, 1, 1]])
    assert result.passed.tolist() == [True, False]
    assert result.forced.all() and set(result.stopped_by) == {"cap"}


def test_the_minimum_length_holds_back_a_stop():
    bank, responses = Bank(a=3, b=np.zeros(9)), np.ones(9)
    assert run(bank, Design(target_se=0.9), responses).length == 1
    result = run(bank, Design(target_se=0.9, min_items=4), responses)
    assert (result.length[0], result.stopped_by[0]) == (4, "target SE")


def test_a_variable_length_rule_has_no_cap_unless_one_is_given():
    bank = Bank(b=np.zeros(200))
    result = run(bank, Design(target_se=0.3), np.arange(200) % 2)
    assert result.stopped_by[0] == "target SE" and result.items.shape[1] == result.length[0] > 40
    assert run(bank, Design(), np.arange(200) % 2).length[0] == 20


@pytest.mark.parametrize("rule", [SPRT(1.5), Interval(-1)])
def test_someone_who_answered_nothing_gets_no_decision(rule):
    result = run(Bank(b=[0, 1]), Design(classify=rule), [[np.nan, np.nan], [0, 0]])
    assert result.decision[0] == "" != result.decision[1]
    assert (result.passed[0], result.forced[0], result.stopped_by[0]) == (False, False, "no answers")
