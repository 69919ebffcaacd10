import pytest
from hypothesis import given
from hypothesis import strategies as st

from catlab.apps import PAGES
from catlab.ui.address import read_address, write_address
from tests.pages import any_settings

ONE_CAT, STOPPING = PAGES["one_cat"].settings, PAGES["stopping"].settings


@pytest.mark.parametrize("page", PAGES)
@given(data=st.data())
def test_any_settings_survive_the_address(page, data):
    settings = data.draw(any_settings(PAGES[page].settings))
    again, complaints = read_address(type(settings), write_address(settings))
    assert (again.values(), complaints) == (settings.values(), [])


@pytest.mark.parametrize(
    "query",
    [
        "theta=abc",
        "theta=nan",
        "theta=inf",
        "theta=3.1",
        "step=0",
        "step=16",
        "who=me",
        "answers=12",
        "thetaa=1",
    ],
)
def test_a_bad_value_is_named_and_the_default_used(query):
    settings, (complaint,) = read_address(ONE_CAT, f"{query}&estimator=map")
    assert complaint.startswith(query)
    assert write_address(settings) == "estimator=map"


@pytest.mark.parametrize("pin", ["rule%3Dnever", "people%3D1000", "pin%3Drule%3Dse", "%3Cb%3E"])
def test_a_bad_pin_is_dropped(pin):
    settings, complaints = read_address(STOPPING, f"pin={pin}")
    assert (settings.pin, len(complaints)) == ("", 1)


def test_addresses_as_people_type_and_forward_them():
    settings, complaints = read_address(ONE_CAT, "Theta=-0,5&WHO=Simulated&utm_source=mail&fbclid=x")
    assert (settings.theta, complaints) == (-0.5, [])


def test_a_value_between_steps_is_rounded_and_named():
    settings, (complaint,) = read_address(ONE_CAT, "theta=0.26")
    assert settings.theta == 0.3
    assert "rounded to 0.3" in complaint


@given(st.text(max_size=60), st.sampled_from(list(ONE_CAT.controls())))
def test_no_text_breaks_the_reader(text, name):
    settings, _ = read_address(ONE_CAT, f"{name}={text}")
    assert 1 <= settings.step <= settings.length
