"""A page as a Python object."""

import json

import panel as pn
import pytest

import catlab
from catlab.apps import Exposure, Lab, OneCat, Stopping
from tests.pages import visit

BANK = catlab.Bank(a=1.5, b=[k / 10 for k in range(-20, 21)], names=[f"mine{k}" for k in range(41)])


def test_parameters_give_what_the_address_gives():
    stopping = Stopping(rule="se", target=0.25)
    assert stopping.readout == visit("stopping?rule=se&target=0.25").scene.said()
    stopping.bank_sd = 0.5
    assert stopping.readout == visit("stopping?rule=se&target=0.25&bank_sd=0.5").scene.said()
    assert Stopping(stopping.address).readout == stopping.readout


def test_a_request_sets_the_parameter_and_a_watcher_sees_the_new_readout():
    stopping, seen = Stopping(), []
    stopping.param.watch(lambda event: seen.append((event.new, stopping.readout)), "length")
    stopping.request = json.dumps({"set": "length", "value": 30})
    stopping.length = 10
    assert seen == [(length, Stopping(length=length).readout) for length in (30, 10)]


def test_the_same_request_can_be_made_twice_and_each_gets_a_state():
    page, states = OneCat(), []
    page.param.watch(lambda event: states.append(json.loads(event.new)), "state")
    for request in ['{"press": "next"}'] * 2 + ["{}", "not JSON", "[]"]:
        page.request = request
    assert [state["values"]["step"] for state in states] == [2, 3, 3, 3, 3]


@pytest.mark.parametrize("bad", [{"length": 1000}, {"length": "9"}, {"rule": "none"}, {"bank": "nobody's"}])
def test_a_bad_value_is_refused_and_changes_nothing(bad):
    stopping = Stopping(length=12)
    with pytest.raises(ValueError, match=next(iter(bad))):
        stopping.param.update(bad)
    assert (stopping.length, stopping.rule, stopping.bank) == (12, "fixed", "lesson")


def test_a_value_is_brought_to_a_stop_and_within_its_limit():
    assert Stopping(rule="se", target=0.253).target == 0.25
    assert OneCat(length=8, step=30).step == 8


@pytest.mark.parametrize("app", [OneCat, Stopping, Exposure])
def test_a_page_takes_a_bank(app):
    page = app(bank=BANK)
    assert page.bank is BANK
    assert page.readout not in ("", app().readout)
    own = page.readout
    page.bank = "lesson"
    assert page.readout == app().readout
    page.bank = BANK
    assert page.readout == own


def test_the_lab_takes_a_bank_and_responses():
    responses = catlab.simulate_responses(BANK, catlab.simulate_people(77, seed=1), seed=2)
    lab = Lab(view="data", bank=BANK, data=responses)
    assert "77" in lab.readout
    assert lab.data is responses


def test_pages_are_independent_and_can_follow_a_widget():
    slider = pn.widgets.IntSlider(start=5, end=60, value=12)
    one, other = Stopping(length=slider), Stopping()
    assert one.length == 12
    slider.value = 33
    assert (one.length, one.readout) == (33, Stopping(length=33).readout)
    assert (other.length, other.readout) == (20, Stopping().readout)


def test_a_page_is_one_component_that_follows_its_state():
    stopping = Stopping()
    model = pn.Column(stopping).get_root().children[0]
    stopping.length = 31
    assert json.loads(model.data.state)["values"]["length"] == 31
