import re
import subprocess
import sys
import time
from html import unescape
from threading import Event

import numpy as np
import pytest

import catlab
from catlab.apps import PAGES
from catlab.apps.live import curve, pictures, projector, rounds, store
from catlab.apps.live.ballots import all_ballots
from catlab.apps.live.room import Answer
from catlab.apps.live.settings import VIEWS
from catlab.data import prepare, read_bank, read_responses
from catlab.studies import digit_span
from catlab.ui.lesson_text import load_text
from catlab.ui.options import Options
from catlab.ui.takeaways import HAND_IN
from catlab.ui.words import percent, to_text
from tests.claims import assert_calm_and_whole
from tests.live import Browser, assert_the_engine_agrees, digits_in, rows_of
from tests.pages import upload, visit


@pytest.fixture
def browser(tmp_path):
    opened = []

    def open_at(address="", key=None, **options):
        opened.append(Browser(Options(rooms=tmp_path, **options), address, key))
        return opened[-1]

    yield open_at
    for it in opened:
        it.app.close()


@pytest.fixture
def leader(browser):
    return browser().ask(start=True)


@pytest.fixture
def student(browser, leader):
    return lambda key=None: browser(f"room={leader.code}", key)


def rehearse(leader, view):
    leader.press("rehearse").go(view, "begin")
    while "Finished: 30 of" not in leader.said:
        leader.app.visit.watch.look()


def finish(student, seed):
    """Pairs of the digits shown and whether they were repeated."""
    random, given = np.random.default_rng(seed), []
    while "show_digits" in student.ask().html("card"):
        is_right = bool(random.random() < 0.6)
        given.append((student.answer(is_right), is_right))
    return given


def test_a_room_is_one_press_and_counts_who_joins(browser, leader, student):
    assert re.fullmatch("[A-Z]{6}", leader.code)
    assert "cat.example.edu/live" in leader.html("card")
    student()
    browser().ask(join=f" {leader.code[:3].lower()} {leader.code[3:]}")
    assert leader.said == "2 students have joined."


def test_the_projector_and_the_phones_are_told_without_asking(leader, student):
    phone, told = student(), Event()
    phone.app.after_later = told.set
    leader.go("vote")
    assert told.wait(30)
    assert "bet that θ" in phone.html("card")
    told.clear()
    leader.app.after_later = lambda: "Voted: 1 of 1" in leader.app.readout and told.set()
    phone.ask(vote=1, question="mystery-1")
    assert told.wait(30)


@pytest.mark.parametrize("rule", rounds.RULES)
def test_the_download_is_what_was_answered_and_what_the_engine_would_ask(leader, student, rule):
    phones, expected = [student() for _ in range(3)], {}
    for round_, view in enumerate(("first", "second"), 1):
        leader.ask(set="rule", value=rule).go(view, "begin")
        for place, phone in enumerate(phones, 1):
            expected[f"student-{place}", round_] = finish(phone, [place, round_])
    rows, found = rows_of(leader.ask().download("The answers")["text"]), {}
    for row in rows:
        name, is_reversed, _ = row["item"].partition("_r")
        digits = digit_span.STRINGS[name][:: -1 if is_reversed else 1]
        found.setdefault((row["id"], int(row["round"])), []).append((digits, row["resp"] == "1"))
    assert found == expected
    assert_the_engine_agrees(rows, rule)
    assert "too few" in leader.said


@pytest.mark.parametrize("is_rehearsed", [False, True])
def test_the_download_opens_in_the_lab(leader, student, tmp_path, is_rehearsed):
    phones = [student(), student()]
    for view in ("first", "second"):
        rehearse(leader, view) if is_rehearsed else leader.go(view, "begin")
        for seed, phone in enumerate(phones):
            finish(phone, seed)
    answers, bank = (leader.ask().download(title) for title in ("The answers", "The assumed bank"))
    assert ("simulated" in answers["name"]) == is_rehearsed
    for file in (answers, bank):
        (tmp_path / file["name"]).write_text(file["text"])
    data = prepare(read_responses(tmp_path / answers["name"]), read_bank(tmp_path / bank["name"]))
    rows = rows_of(answers["text"])
    assert len(data.responses) == 2 + 30 * is_rehearsed
    assert (np.isfinite(data.responses).sum(), np.nansum(data.responses)) == (
        len(rows),
        sum(row["resp"] == "1" for row in rows),
    )
    lab = visit("lab?view=data")
    for control, file in (("responses_file", answers), ("bank_file", bank)):
        upload(lab, control, file["name"], file["text"])
        assert (lab.problem, lab.notices, control in lab.inputs.uploads) == ("", [], True)
    lab.change({"view": "cat"})
    assert (lab.problem, bool(lab.scene.readout)) == ("", True)


def test_a_reload_keeps_the_place_and_does_not_show_the_digits_again(leader, student):
    leader.go("first", "begin")
    phone = student()  # late
    phone.answer(True)
    digits = digits_in(phone.press("show_digits").html("card"))
    assert digits_in(phone.press("show_digits").html("card")) is None

    again = student(phone.key).press("show_digits")
    assert 'data-awaits="2"' in again.html("card")
    assert digits not in "".join(again.heard)
    again.ask(press="give_digits", value=digits).ask(press="give_digits", value=digits)
    phone.ask(press="give_digits", value="0")  # the tab that was left behind
    rows = rows_of(leader.ask().download("The answers")["text"])
    assert [(row["id"], row["step"], row["resp"]) for row in rows] == [
        ("student-1", "1", "1"),
        ("student-1", "2", "1"),
    ]


def test_another_process_has_the_same_room(leader, student, tmp_path):
    leader.go("first", "begin")
    phone = student()
    phone.answer(False)
    code = f"""
from pathlib import Path
from catlab.ui.options import Options
from tests.live import Browser
Browser(Options(rooms=Path({str(tmp_path)!r})), "room={leader.code}", "{phone.key}").answer(True)
import os; os._exit(0)"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert [row["resp"] for row in rows_of(leader.ask().download("The answers")["text"])] == ["0", "1"]


def test_only_the_browser_that_started_a_room_leads_it(browser, leader, student):
    leader.go("vote")
    before = leader.app.visit.store.room(leader.code)
    other = browser(leader.app.address)
    other.press("reveal", "next", "begin", "rehearse", "end").ask(delete=True).go("curve").ask(
        open="view=first"
    )
    assert leader.app.visit.store.room(leader.code)._replace(revision=0) == before._replace(revision=0)
    assert (other.app.address, other.download("The votes")) == (f"room={leader.code}", None)

    back = browser("", leader.key)
    assert (back.code, back.app.view) == (leader.code, "vote")
    assert browser("view=first", leader.key).app.view == leader.ask().app.view == "first"


def test_no_key_is_shown_or_stored(leader, student, tmp_path):
    phone = student()
    leader.go("first", "begin")
    finish(phone, 1)
    for it in (leader, phone):
        assert it.ask().download(HAND_IN) and it.ask(share="http://cat.example.edu/live").state["reply"]
    everything = "".join(leader.heard + phone.heard).encode() + b"".join(
        it.read_bytes() for it in tmp_path.glob("rooms*")
    )
    assert leader.code.encode() in everything
    assert [key for key in (leader.key, phone.key) if key.encode() in everything] == []


def test_nobody_sees_a_tally_before_it_is_revealed(leader, student):
    phones = [student() for _ in range(3)]
    leader.go("vote").ask(set="question", value="one_cat-1")

    def all_vote(*answers):
        for phone, answer in zip(phones, answers, strict=True):
            phone.ask().ask(vote=answer, question="one_cat-1")
        return [(it.ask().state["html"], it.state["pictures"]) for it in (leader, phones[0])]

    assert all_vote(0, 1, 1) == all_vote(0, 2, 2)
    assert "Voted: 3 of 3" in leader.said
    for request in ({"vote": 9, "question": "one_cat-1"}, {"vote": 1, "question": "one_cat-2"}):
        phones[1].ask(**request)
    leader.press("reveal")
    phones[0].ask(vote=1, question="one_cat-1")  # too late
    for it in (leader, *phones):
        assert re.findall(r"<b>(\d+)</b>", it.ask().html("card")) == ["1", "0", "2"]
    assert [row["right"] for row in rows_of(leader.download("The votes")["text"])] == ["0", "0", "0"]


def test_a_phone_is_sent_nothing_of_anyone_else(leader, student):
    phone = student()
    leader.go("first", "begin")
    finish(phone, 1)
    alone = phone.ask().state
    finish(student(), 2)
    assert (phone.ask().state["html"], phone.state["pictures"]) == (alone["html"], alone["pictures"])
    assert "Span, round 1" in phone.said


def test_every_question_can_be_put_and_comes_with_the_scene_that_it_links_to(leader):
    questions = {
        f"{name}-{place}": question
        for name, page in PAGES.items()
        for section in load_text(name, page.settings).sections
        for place, question in enumerate(section.questions, 1)
    }
    leader.go("vote")
    for key, question in questions.items():
        assert key in leader.html("actions")
        assert leader.ask(set="question", value=key).state["pictures"] == []
        scene = leader.press("reveal").app.visit.scene
        (reason,) = (answer.reason for answer in question.answers if answer.is_right)
        assert scene.readout == reason.striptags()
        if link := re.search(r'href="(\?.*?)"', reason):
            theirs = visit(key.partition("-")[0] + unescape(link[1])).scene
            assert [it.alt for it in scene.pictures] == [it.alt for it in theirs.pictures] != []
            assert not any(it.handles or it.tap for it in scene.pictures)


def test_an_instructors_own_question_stays_text(browser, tmp_path):
    text = "# T\n\n## Predict\n\n### Is 1 <b>< 2?\n\n- [x] <script>\n  So.\n- [ ] No\n  Not so.\n"
    (tmp_path / "bank.md").write_text(text)
    (tmp_path / "lab.md").write_text("no title")
    leader = browser(lessons=tmp_path).ask(start=True).go("vote").ask(set="question", value="bank-1")
    for it in (leader, browser(f"room={leader.code}", lessons=tmp_path)):
        assert "Is 1 &lt;b&gt;&lt; 2?" in it.html("card")
        assert "<script>" not in it.html("card")


def test_a_vote_outlives_a_scene_that_cannot_be_made(browser, tmp_path):
    link = "?among=high&people=500&population_mean=-2&population_sd=0.5"
    text = f"# T\n\n## Predict\n\n### Who?\n\n- [x] Nobody\n  [So]({link}).\n- [ ] All\n  Not so.\n"
    (tmp_path / "exposure.md").write_text(text)
    leader = browser(lessons=tmp_path).ask(start=True).go("vote").ask(set="question", value="exposure-1")
    assert "So. Its scene cannot be shown. Only 0 of these people" in leader.press("reveal").said
    assert "Nobody" in leader.html("card") and "mystery-2" in leader.html("actions")


def test_a_bet_is_settled_by_the_true_theta(leader):
    truth = all_ballots(Options(), leader.app.visit.inputs.room.room.seed)["mystery-1"].reason
    assert "True θ" not in leader.go("vote").app.state
    assert truth in leader.press("reveal").said
    assert "True θ" in leader.app.state
    for seed in range(200):
        bet = all_ballots(Options(), 10 * seed)["mystery-2"]
        theta, *edges = (
            float(it.replace("−", "-"))
            for it in re.findall(r"−?\d\.\d+", bet.reason + bet.answers[bet.right])
        )
        low, high = {"B": [-9, *edges], "A": [*edges, 9]}.get(bet.answers[bet.right][0], edges)
        assert low < theta < high


def test_the_first_string_is_not_given_away_while_someone_has_yet_to_answer_it(leader, student):
    first, second = student(), student()
    leader.go("first", "begin")
    digits = first.answer(True)
    assert digits not in leader.ask().app.state
    assert second.answer(False) == digits
    assert f"All 2 who have begun got {digits} first, but they are too few" in leader.said
    assert digits not in leader.go("second").app.state
    assert "too few answers" in leader.go("curve").said


def test_a_rehearsal_is_labelled_and_leaves_nothing_behind(leader, student):
    phone = student()
    rehearse(leader, "first")
    phone.answer(True)
    rehearse(leader, "second")
    assert leader.ask(set="rule", value="random").app.rule == "spread"
    rows = rows_of(leader.download("The answers")["text"])
    assert_the_engine_agrees([row for row in rows if row["id"].startswith("simulated")], "spread")
    for view in VIEWS:
        assert leader.go(view).app.visit.scene.source.startswith(
            "Simulated: a rehearsal with 30 students, and 1 real"
        )
        if view not in ("join", "vote"):
            assert_calm_and_whole(leader.app.visit)
    leader.go("vote", "reveal")
    assert "Simulated" in phone.ask().html("source")
    leader.press("dismiss")
    assert [row["id"] for row in rows_of(leader.download("The answers")["text"])] == ["student-1"]
    assert "begin" not in leader.go("second").state["hidden"]


def test_beside_a_simulated_scene_only_what_is_simulated_is_called_so(leader, student):
    leader.go("vote")
    student().ask(vote=1, question="mystery-1")
    assert leader.ask().download("The votes")["name"] == "live-the-votes.csv"
    assert leader.download("Plotted: The estimate")["name"].startswith("live-simulated-")
    leader.press("rehearse")
    assert leader.download("The votes")["name"] == "live-simulated-the-votes.csv"
    assert leader.app.visit.scene.source == (
        "Simulated: a rehearsal with 30 students, and 1 real · in the plots, one respondent"
    )


def test_a_clicker_goes_through_the_whole_room(leader):
    pressed = []
    while True:
        controls, state = leader.app.visit.settings.controls(), leader.state
        (name,) = (
            it
            for it in controls
            if "PageDown" in getattr(controls[it], "keys", "") and it not in state["hidden"]
        )
        if name in state["disabled"]:
            break
        pressed.append(name)
        leader.press(name)
    assert pressed == ["next", "reveal", "next", "begin", "next", "begin", "next"]


def test_ending_offers_the_download_and_then_leaves_no_trace(browser, leader, student, tmp_path):
    code, phone = leader.code, student()
    leader.go("first", "begin")
    phone.answer(True)
    assert leader.ask(delete=True).code == code
    assert 'data-download="The answers"' in leader.press("end").html("card")
    assert "End this room" not in leader.ask(keep=True).html("card")
    leader.press("end").ask(delete=True)
    assert (leader.code, phone.ask().code) == ("", "")
    assert "has ended" in "".join(phone.heard)
    assert not any(code.encode() in it.read_bytes() for it in tmp_path.glob("rooms*"))
    assert "No room has that code" in browser(f"room={code}").html("notices")


def test_a_room_expires_after_a_day(leader, student, tmp_path, monkeypatch):
    code, phone, now, rooms = leader.code, student(), time.time(), leader.app.visit.store
    monkeypatch.setattr(time, "time", lambda: now + 23.9 * 3600)
    assert phone.ask().code == code
    monkeypatch.setattr(time, "time", lambda: now + 24.1 * 3600)
    assert phone.ask().code == ""
    rooms.sweep()
    assert not any(code.encode() in it.read_bytes() for it in tmp_path.glob("rooms*"))


def test_wrong_codes_stop_only_the_browser_that_tried_them(browser, leader, student, monkeypatch):
    guesser, seated = browser(), student()
    for _ in range(store.MOST_MISSES):
        assert "No room has that code" in guesser.ask(join="<b>").html("notices")
    assert "10 wrong codes" in guesser.ask(join=leader.code).html("notices")
    assert student().code == leader.code

    monkeypatch.setattr(store, "MOST_MISSES_IN_ALL", store.MOST_MISSES)
    assert "This server has had" in student().html("notices")
    assert student(seated.key).code == leader.code
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert guesser.ask(join=leader.code).code == leader.code


def test_no_number_of_wrong_codes_holds_up_a_scan(browser, leader, monkeypatch):
    scanned = leader.app.visit.inputs.room.invitation["link"].partition("?")[2]
    anothers = browser().ask(start=True).app.visit.inputs.room.invitation["link"].rpartition("-")[2]
    monkeypatch.setattr(store, "MOST_MISSES_IN_ALL", 3)
    for _ in range(3):
        browser("room=AAAAAA")
    for guess in (leader.code, f"{leader.code}-{anothers}", "AAAAAA"):
        assert "Scan the QR code instead" in browser(f"room={guess}").html("notices")
    assert browser(scanned).app.address == f"room={leader.code}"
    assert leader.said == "1 student has joined."


def test_a_full_room_and_a_full_server_say_so(browser, leader, student):
    first, rooms = student(), leader.app.visit.store
    for place in range(store.MOST_STUDENTS - 1):
        rooms.join(leader.code, str(place))
    assert "it takes 500 students" in student().html("notices")
    assert student(first.key).code == leader.code
    for place in range(store.MOST_ROOMS - 1):
        rooms.start(str(place))
    assert "1,000 rooms" in browser().ask(start=True).html("notices")


def test_a_folder_that_cannot_be_written_is_reported(tmp_path, caplog):
    (tmp_path / "file").touch()
    assert "cannot reach its rooms" in Browser(Options(rooms=tmp_path / "file")).ask(start=True).html(
        "notices"
    )
    assert "CATLAB_ROOMS" in caplog.text


def test_importing_the_pages_loads_no_database():
    code = "import sys, catlab.apps; catlab.apps.Live(); sys.exit('sqlite3' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def simulated_class(students, seed, rule="spread", shift=0.0):
    """Both rounds, by `catlab.run`."""
    theta, answers = catlab.simulate_people(students, seed) + shift, []
    for round_ in (1, 2):
        bank = rounds.bank(round_)
        responses = catlab.simulate_responses(bank, theta, 2 * seed + round_)
        result = catlab.run(bank, rounds.rule_of(round_, rule).design, responses)
        for person, length in enumerate(result.length):
            answers += [
                Answer(
                    person,
                    round_,
                    step,
                    result.items[person, step],
                    int(result.answers[person, step]),
                    0,
                    result.se[person],
                    step == length - 1,
                )
                for step in range(length)
            ]
    return sorted(answers)


def finds_a_gap(answers):
    return "more of a gap" in curve.curve_scene(answers).readout


def test_the_curve_finds_a_real_gap_and_seldom_a_false_one():
    assert sum(finds_a_gap(simulated_class(30, seed)) for seed in range(100)) <= 5
    assert sum(finds_a_gap(simulated_class(30, seed, shift=-1)) for seed in range(10)) >= 9
    assert not any(finds_a_gap(simulated_class(9, seed, shift=-2)) for seed in range(10))


def test_sharing_out_alike_strings_cuts_the_overlap_at_no_cost_as_the_text_says():
    answers, bank = simulated_class(200, 1), rounds.bank(1)
    tests = {at: [[it for it in answers if it[:2] == (who, at)] for who in range(200)] for at in (1, 2)}
    said = to_text(projector._both_rounds(tests))
    first, second, *errors = map(float, re.findall(r"[\d.]+(?=%)|\d\.\d\d", said))
    assert second < 0.8 * first
    assert pictures.seen(tests[1]).max() == 200 > 1.3 * pictures.seen(tests[2]).max()
    assert errors[1] == pytest.approx(errors[0], rel=0.03)
    result = catlab.run(
        bank, rounds.FIRST.design, catlab.simulate_responses(bank, catlab.simulate_people(200, 1), 3)
    )
    assert f"from {percent(catlab.exposure(result).overlap)} to" in said
