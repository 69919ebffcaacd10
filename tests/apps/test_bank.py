import re

import numpy as np
import pytest

import catlab
from catlab.apps import ItemBank
from catlab.ui.words import to_text
from tests.pages import upload, visit

ENDS = "placed=" + "_".join(["-2.7", "2.7"] * 10)
VIEWS = [
    "",
    f"{ENDS}&best=1",
    "view=calibration&calibrators=120",
    "view=wear&change=drift",
    "view=wear&retire=1",
]


def figures(address):
    scene = visit(f"bank?{address}").scene
    numbers = {to_text(it.label): re.findall(r"−?[\d.]+", it.value) for it in scene.figures}
    return {label: [float(text.replace("−", "-")) for text in texts] for label, texts in numbers.items()}


def mean_after(address):
    return figures(address)["Mean test length"][-1]


def test_a_tap_writes_an_item_there_until_the_budget_is_spent():
    visitor = visit("bank")
    for x in (-0.04, 2.66, -9):
        visitor.change(visitor.scene.pictures[0].tap(x, 1.0))
    assert visitor.settings.placed == "0_2.7_-6"
    for _ in range(4):
        visitor.handle({"press": "add_five"})
    assert len(visitor.settings.difficulties) == 20
    assert {"add", "add_five"} <= set(visitor.scene.disabled)
    visitor.handle({"press": "undo"})
    assert len(visitor.settings.difficulties) == 19


@pytest.mark.parametrize("placed", ["1_" * 20 + "1", "9", "1__2", "x"])
def test_an_address_cannot_overspend_or_misplace(placed):
    visitor = visit(f"bank?placed={placed}")
    assert visitor.notices
    assert visitor.settings.difficulties == ()


def test_ten_items_at_each_end_give_the_large_sample_figures():
    shown = figures(ENDS)
    assert shown["At θ = −3"] + shown["At θ = 3"] == pytest.approx([59, 50, 57, 42], abs=2)


def test_the_best_place_is_about_two_sds_out_and_moves_inward_for_steeper_items():
    def distances(address):
        return abs(
            np.array(visit(f"bank?{address}").scene.downloads["catlab’s writing order"]()["difficulty"])
        )

    assert distances("best=1") == pytest.approx(2.2, abs=0.4)
    assert distances("best=1&slope=2").max() < distances("best=1").min()
    (best,) = figures("best=1")["catlab’s mean"]
    assert best < mean_after("placed=" + "_".join(["-4", "4"] * 10))
    assert best <= mean_after(ENDS) < mean_after("placed=" + "_".join("0" * 20))


def test_a_bank_with_areas_gets_an_order_by_area():
    visitor = visit("bank?best=1")
    rows = "".join(f"1.5,{b:.2f},{'Easy' if b < 0 else 'Hard'}\n" for b in np.linspace(-2, 2, 30))
    upload(visitor, "bank_file", "areas.csv", f"a,b,content\n{rows}")
    order = visitor.scene.downloads["catlab’s writing order"]()
    easy = sum(n for n, area in zip(order["items"], order["content"], strict=True) if area == "Easy")
    assert 0 < easy < 20
    assert f"writes {easy} for Easy and {20 - easy} for Hard." in " ".join(visitor.scene.notes)


def test_tests_that_miss_the_target_say_why_and_what_new_items_do_for_them():
    assert "stop at the cap of 60" in to_text(visit("bank?target=0.2").scene.notes[0])
    visitor, small = visit("bank?best=1"), catlab.Bank(b=[-1, 0, 1])
    visitor.give("bank_file", small)
    assert "use up the bank" in visitor.scene.notes[0]
    was, now = map(float, re.findall(r"uncertainty from (0.\d+) to (0.\d+)", visitor.scene.said())[0])
    whole = catlab.score(small, catlab.simulate_responses(small, catlab.simulate_people(2000)))
    assert now < was == pytest.approx(whole.se.mean(), abs=0.01)


def test_your_counts_and_catlabs_stand_on_opposite_sides_of_the_items():
    marks = visit("bank?placed=-2_2_2&best=1").scene.pictures[0].marks
    assert {it.text: it.y > 1.3 for it in marks if hasattr(it, "text")} == {
        "×2": True,
        "×8": False,
        "×12": False,
    }


def test_a_steeper_bank_offers_its_own_slope():
    (offer,) = visit("bank?bank=depression").scene.actions
    assert offer.changes["slope"] > 3
    assert not visit(f"bank?bank=depression&slope={offer.changes['slope']}").scene.actions


def test_a_small_calibration_looks_more_precise_and_is_less_so():
    small, large = (figures(f"view=calibration&calibrators={n}") for n in (100, 2000))
    assert small["Reported uncertainty"] < large["Reported uncertainty"]
    assert small["Real error (RMSE)"] > large["Real error (RMSE)"]


def test_a_leak_helps_the_weakest_most_and_does_not_show_in_the_reported_error():
    rise = visit("bank?view=wear").scene.pictures[1].marks[-1].y
    assert (np.diff(rise) < 0).all()
    before, after = figures("view=wear")["Reported uncertainty"]
    assert after == pytest.approx(before, abs=0.015)


def test_a_ceiling_that_cannot_be_met_is_said_and_left_off():
    scene = visit("bank?view=wear&ceiling=0.25&bank=depression").scene
    assert "cannot be met" in scene.notes[0]
    assert scene.pictures[0].marks[0].label == "Ceiling: too low"
    assert [mark.label for mark in scene.pictures[1].marks[1:]] == ["No ceiling"]


@pytest.mark.parametrize("address", [*VIEWS, "view=wear&ceiling=0.3", "bank=depression&placed=-1&seed=2"])
def test_the_code_prints_the_figures_and_draws_both_pictures(address, capsys, monkeypatch):
    drawn = []
    monkeypatch.setattr("bokeh.io.show", lambda layout: drawn.extend(layout.children))
    exec(visit(f"bank?{address}").scene.code, {})
    shown = figures(address)
    shown.pop("Left to write", None)
    printed = [float(text) for text in re.findall(r"-?\d[\d.]*", capsys.readouterr().out)]
    assert sorted(printed) == sorted(number for numbers in shown.values() for number in numbers)
    assert len(drawn) == 2


@pytest.mark.parametrize("address", VIEWS)
@pytest.mark.parametrize(
    "bank",
    [
        catlab.Bank(a=[1, -2, 0, 40, 1], b=[0, 1, 0, 9, -1], c=[0.2, 0, 0, 0, 0]),
        catlab.Bank(
            a=1.4, b=[[1, -1], [-1, 0, 1], [0]] * 4, model=["gpcm", "graded", "2pl"] * 4, content="AB" * 6
        ),
        catlab.Bank(b=[0]),
    ],
    ids=["odd items", "mixed", "one item"],
)
def test_any_bank_gives_a_scene(address, bank):
    visitor = visit(f"bank?{address}")
    visitor.give("bank_file", bank)
    assert visitor.problem == ""
    assert not re.search(r"nan|inf|None", visitor.scene.said())


def test_the_component_follows_its_parameters():
    page = ItemBank(view="calibration", calibrators=100)
    small = page.readout
    page.calibrators = 2000
    assert "Reported uncertainty" in small != page.readout
