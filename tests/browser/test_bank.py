from tests.browser.driving import PHONE


def test_items_are_written_by_tapping_and_the_order_is_downloaded(tab):
    page = tab("bank").tap(0, -2.5, 1.3).tap(0, 0, 1.3).drag("where", 0, 2, 2).press("Write five")
    assert page.address()["placed"] == "-2.5_0_2_2_2_2_2"
    assert "Left to write 13" in page.said()
    order = (
        page.set("best", True).download("catlab’s writing order").path().read_text("utf-8-sig").splitlines()
    )
    assert order[0] == "difficulty,slope,items"
    assert sum(int(row.rpartition(",")[2]) for row in order[1:]) == 20


def test_a_finger_drags_the_calibrations_size_and_the_ceiling(tab):
    page = tab("bank?view=calibration", PHONE, has_touch=True)
    page.drag("calibrators", 1, 6.9, 0.3, by="touch")  # the scale is logarithmic
    assert 900 <= int(page.address()["calibrators"]) <= 1100
    page.set("view", "wear").drag("ceiling", 0, 3, 50, by="touch")
    assert "With no ceiling" in page.said()


def test_a_tap_on_a_handles_rule_still_writes_an_item(tab):
    assert tab("bank").tap(0, 0, 2.5).address()["placed"] == "0"
