"""Steps 2 to 4 of the lab."""

import subprocess
import sys
from urllib.parse import parse_qsl

import numpy as np
import pytest

import catlab
from catlab import plot
from catlab.data import bank_table, builtin
from catlab.data.writing import to_csv
from catlab.ui.address import write_address
from catlab.ui.scene import Menu
from catlab.ui.settings import BUTTONS, MAIN
from catlab.ui.words import number, percent, to_text
from tests.pages import downloaded, said, upload, visit
from tests.support import ROOT, random_bank

ITEMS = random_bank("2pl", 25)
BANK = catlab.Bank(ITEMS.a, ITEMS.b, names=[f"q{k}" for k in range(25)])
RATINGS = builtin.depression_bank().subset(np.arange(28))
QUESTIONS = ("rules", "length", "bands", "write", "decisions", "person")


def answers(people, bank=BANK, **group):
    return catlab.simulate_responses(bank, catlab.simulate_people(people, **group)).astype(float)


def lab(responses, query="", bank=None, names=BANK.names, **who):
    visitor, who = visit("lab?view=data"), who or {"id": [f"p{k}" for k in range(len(responses))]}
    if bank:
        upload(visitor, "bank_file", "bank.csv", to_csv(bank_table(bank)))
    upload(visitor, "responses_file", "quiz.csv", to_csv(who | dict(zip(names, responses.T, strict=True))))
    visitor.handle({"change": {"view": "cat", **dict(parse_qsl(query))}})
    assert (visitor.problem, visitor.notices) == ("", [])
    return visitor


def notes(visitor):
    return to_text(" ".join(visitor.scene.notes))


def figures(visitor):
    return {to_text(figure.label): figure.value for figure in visitor.scene.figures}


def column(rows, name):
    return np.array([float(row[name] or "nan") for row in rows])


def first_cells(visitor):
    return [row[0].text for row in visitor.scene.tables[0].rows]


def press(visitor, text):
    """A button, a menu's option, a table's heading or a row, by how its text begins."""
    scene = visitor.scene
    actions = [each for it in scene.actions for each in (it.options if isinstance(it, Menu) else [it])]
    actions += [cell for table in scene.tables for cell in (*table.head, *(row[0] for row in table.rows))]
    action = next(it for it in actions if getattr(it, "text", "").startswith(text))
    visitor.handle({"change": dict(action.changes)})
    assert (visitor.problem, visitor.notices) == ("", [])
    return visitor


def test_importing_the_lab_loads_no_heavy_library():
    code = "import catlab.apps.lab, sys; print({'scipy', 'pandas', 'bokeh', 'panel'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


# Who gets a result


@pytest.mark.parametrize(("people", "query"), [(120, ""), (28, ""), (250, "tested=100")])
def test_everyone_has_a_row_that_says_who_they_are(people, query):
    names = [f"Student {k}" for k in range(people)]
    visitor = lab(answers(people), query, Section=["A", "B"] * (people // 2), Name=names)
    rows = downloaded(visitor, "Each respondent")
    assert all(name in row.values() for name, row in zip(names, rows, strict=True))
    assert np.corrcoef(column(rows, "theta"), catlab.score(BANK, answers(people)).theta)[0, 1] > 0.9
    assert sum(not row["remark"] for row in rows) == (100 if query else people)


def test_the_same_answers_get_the_same_score_to_grade_by():
    rows = downloaded(lab(np.tile(answers(30), (2, 1))), "Each respondent")
    first, twins = column(rows, "one_bank_theta").reshape(2, -1)
    assert first == pytest.approx(twins)


def test_a_class_of_28_is_calibrated_on_28():
    visitor = lab(answers(28), "view=bank&min_slope=-0.1")
    fitted = catlab.calibrate(answers(28), "rasch").bank
    assert column(downloaded(visitor, "Screened bank"), "b") == pytest.approx(fitted.b)


def test_those_who_skipped_items_are_tested_and_the_absent_are_named():
    responses = answers(120)
    responses[:20, 21:], responses[20, 3:], responses[21] = np.nan, np.nan, np.nan
    visitor = lab(responses, "design=sprt", BANK)
    rows = downloaded(visitor, "Each respondent")
    assert np.isnan(column(rows, "theta")).nonzero()[0].tolist() == [21]
    assert "under half as many" in rows[20]["remark"]
    assert (rows[21]["decision"], rows[21]["remark"]) == ("", "no result: answered nothing")
    assert "answered nothing: p21" in notes(visitor)
    assert visitor.scene.tables[0].caption.startswith("118 people")


def test_someone_whose_only_items_are_screened_out_is_named():
    responses = answers(120)
    responses[7, np.arange(25) != BANK.a.argmin()] = np.nan
    visitor = lab(responses, "min_slope=1", BANK)
    assert "out of the bank: p7" in notes(visitor)


def test_a_log_says_how_many_items_each_could_be_given():
    bank = random_bank("2pl", 300)
    seen = np.random.default_rng(0).random((150, 300)).argsort(axis=1) < 30
    visitor = lab(
        np.where(seen, answers(150, bank), np.nan), "min_slope=-0.1", names=[f"q{k}" for k in range(300)]
    )
    assert "only the items they answered" in visitor.scene.notes[0]
    assert to_text(visitor.scene.readout).startswith("A typical item has only 15 answers")
    assert "40 by information" not in first_cells(visitor)


@pytest.mark.parametrize(
    "query", ["view=bank", *(f"show={it}" for it in QUESTIONS[:-1]), "view=compare&cap=10"]
)
def test_too_few_people_is_the_headline(query):
    visitor = lab(answers(15), query)
    assert visitor.scene.said().startswith("People: 15.")
    assert "Only 15 people: too few" in visitor.scene.said()
    assert "correlat" not in visitor.scene.said().lower()


@pytest.mark.parametrize("people", [1, 2, 5])
@pytest.mark.parametrize("show", QUESTIONS)
def test_a_given_bank_serves_even_one_person(people, show):
    visitor = lab(answers(people), f"show={show}", BANK)
    assert "nan" not in said(visitor.scene)
    assert len(downloaded(visitor, "Each respondent")) == people


# The bank


def test_items_that_do_not_vary_are_listed_with_the_others():
    responses = answers(120)
    responses[:, 4] = 1
    visitor = lab(responses, "view=bank")
    rows = downloaded(visitor, "All items")
    assert [row["item"] for row in rows] == first_cells(visitor) == list(BANK.names)
    assert (rows[4]["a"], rows[4]["why_out"]) == ("", "everyone gave the same answer")
    assert "Item q4 has no curve" in press(visitor, "q4").scene.said()


def test_the_item_table_sorts_both_ways_and_a_row_shows_its_curve():
    visitor = lab(answers(400), "view=bank", BANK)
    by_slope = [BANK.names[item] for item in BANK.a.argsort()]
    assert first_cells(press(visitor, "Slope")) == by_slope
    assert first_cells(press(visitor, "Slope")) == by_slope[::-1]
    (picture,) = press(visitor, "q7").scene.pictures
    curve, dots = picture.marks
    assert curve.y == pytest.approx(BANK.probabilities(curve.x)[:, 7, 1])
    assert np.median(abs(dots.y - np.interp(dots.x, curve.x, curve.y))) < 0.05
    assert visitor.scene.tables[0].marked == by_slope[::-1].index("q7")


def test_a_model_is_not_kept_for_a_file_that_it_does_not_suit():
    visitor = lab(answers(120), "model=3pl")
    table = dict(zip(RATINGS.names, answers(150, RATINGS).T, strict=True))
    upload(visitor, "responses_file", "mood.csv", to_csv(table))
    assert (visitor.problem, visitor.settings.model) == ("", "auto")
    visitor.handle({"change": {"view": "bank", "model": "2pl"}})
    assert "graded model was fitted" in visitor.scene.said()
    assert "2PL model is for right-or-wrong items" in notes(visitor)
    visitor.handle({"set": "model", "value": "gpcm"})
    assert {row["model"] for row in downloaded(visitor, "Screened bank")} == {"gpcm"}


def test_anchors_put_new_items_and_the_group_on_the_old_scale():
    old = BANK.subset(np.arange(12))
    visitor = lab(answers(1500, mean=0.8), "view=bank&anchors=1", old)
    rows = downloaded(visitor, "All items")
    assert column(rows, "anchor").tolist() == [1] * 12 + [0] * 13
    assert column(rows, "b")[:12] == pytest.approx(old.b)
    assert np.median(column(rows, "b")[12:] - BANK.b[12:]) == pytest.approx(0, abs=0.15)
    assert "13 new items joined" in visitor.scene.said()
    assert "not in the bank" not in notes(visitor)
    visitor.change({"anchors": False})
    assert "q12, q13" in notes(visitor)


def test_a_group_far_from_the_prior_is_offered_as_the_prior():
    responses = answers(600, mean=1, sd=0.6)
    visitor = lab(responses, "design=info4", BANK)
    assert "pulls every estimate" in visitor.scene.notes[0]
    prior = press(visitor, "This group has").settings.prior
    assert (prior.mean, prior.sd) == pytest.approx((1, 0.6), abs=0.11)
    assert "pulls every estimate" not in notes(visitor)
    expected = catlab.run(BANK, catlab.Design(max_items=4, prior=prior), responses)
    assert column(downloaded(visitor, "Each respondent"), "theta") == pytest.approx(expected.theta, abs=1e-6)
    assert "pulls every estimate" not in notes(lab(answers(600), "", BANK))


# The designs


def test_ratings_get_short_tests_and_no_pass_mark_unless_asked():
    visitor = lab(answers(300, RATINGS), names=RATINGS.names)
    assert "Target SE 0.3, 4 to 12" in first_cells(visitor)
    assert not any(word in f"{said(visitor.scene)} {notes(visitor)}" for word in ("40 by", "Pass", "cut"))
    visitor.handle({"set": "design", "value": "info40"})
    assert first_cells(visitor)[visitor.scene.tables[0].marked] == "28 by information"  # all that there are


def test_a_cut_on_the_floor_is_moved_off_it_and_says_why():
    responses = answers(300, RATINGS)
    responses[responses.sum(axis=1).argsort()[:45]] = 0
    visitor = lab(responses, "show=decisions&design=info40", names=RATINGS.names)
    assert "falls on 45 people tied" in notes(visitor)
    assert figures(visitor)["Same decision"] == "100%"


def test_the_cut_can_be_a_percentile_or_a_theta_and_its_handle_moves_either():
    full = catlab.score(builtin.lesson_class().bank, builtin.lesson_class().responses).theta
    visitor = visit("lab?data=class&min_slope=-0.1&show=decisions")
    assert f"θ = {number(np.percentile(full, 10).round(3))}" in notes(visitor)
    assert visitor.scene.pictures[0].handles[0].changes(np.median(full), 0) == {"percentile": 50}
    visitor.handle({"change": {"cut_by": "theta", "cut": 0.5}})
    assert "θ = 0.50" in notes(visitor)
    assert visitor.scene.pictures[0].handles[0].changes(1, 0) == {"cut": 1}


def test_four_designs_of_your_own_stand_side_by_side_and_survive_a_link():
    visitor = visit("lab?data=class&design=own&length=5")
    for changes in ({"stop": "se", "target": 0.6, "shortest": 4, "length": 12}, {"top": 3}, {"stop": "sprt"}):
        press(visitor, "Add another").handle({"change": changes})
    yours = [
        "Yours 1: 5 by information",
        "Yours 2: SE 0.6, 4 to 12",
        "Yours 3: SE 0.6, 4 to 12, top 3",
        "Yours 4: Pass/fail (SPRT), 4 to 12, top 3",
    ]
    assert first_cells(press(visitor, "Yours 2"))[-4:] == yours
    assert (visitor.settings.stop, visitor.settings.top) == ("se", 1)
    assert column(downloaded(visitor, "Each respondent"), "length").min() == 4
    assert not any(it.text.startswith("Add") for it in visitor.scene.actions[0].options)
    assert said(visit(f"lab?{write_address(visitor.settings)}").scene) == said(visitor.scene)
    assert first_cells(press(visitor, "Remove"))[-2:] == [
        yours[2].replace("3:", "2:"),
        yours[3].replace("4:", "3:"),
    ]


def test_your_own_design_can_have_a_ceiling_or_strata():
    bank = builtin.lesson_class().bank

    def items_given(query):
        rows = downloaded(
            visit(f"lab?data=class&min_slope=-0.1&design=own&length=8&{query}"), "Each respondent"
        )
        return np.array([[bank.names.index(name) for name in row["items"].split()] for row in rows])

    assert np.bincount(items_given("ceiling=0.2").ravel()).max() / 200 < 0.35
    given = items_given("strata=2")
    assert bank.a[given[:, :4]].max() <= bank.a[given[:, 4:]].min()


@pytest.mark.parametrize(
    ("query", "ending", "outcome"),
    [
        ("", "ceiling 40%", "raised to 40%"),
        ("stop=se&target=0.1&length=15", "ceiling 60%", "raised to 60%"),
        ("stop=se&target=0.1&length=25", "up to 25", "they have none"),
    ],
)
def test_a_ceiling_that_cannot_be_met_is_raised_in_plain_sight(query, ending, outcome):
    visitor = lab(answers(50), f"design=own&ceiling=0.2&{query}", BANK)
    assert first_cells(visitor)[-1].endswith(ending)
    assert outcome in notes(visitor)


def test_a_cut_at_the_end_of_the_priors_grid_still_runs():
    assert not visit("lab?data=class&prior_mean=-3&prior_sd=0.25&cut_by=theta&cut=3").problem


def test_cross_fitting_does_not_hide_that_everyone_gets_the_first_item():
    rows = downloaded(lab(answers(60)), "The rules side by side")
    assert column(rows, "most_seen")[1:4].tolist() == [1, 1, 1]


@pytest.mark.parametrize(("scale", "mean", "sd", "digits"), [("50 10", 50, 10, 0), ("20,5; 4", 20.5, 4, 1)])
def test_scores_can_be_reported_on_any_scale(scale, mean, sd, digits):
    visitor = visit(f"lab?data=class&scale={scale}&show=person")
    rows = downloaded(visitor, "Each respondent")
    assert column(rows, "score") == pytest.approx(mean + sd * column(rows, "theta"))
    assert figures(visitor)["Reported score"] == f"{column(rows, 'score')[0]:.{digits}f}"


# The questions


@pytest.mark.parametrize("design", ["target", "random20", "form", "own"])
def test_the_sentence_is_about_the_design_that_the_figures_are_for(design):
    visitor = visit(f"lab?data=class&design={design}")
    title = first_cells(visitor)[visitor.scene.tables[0].marked]
    assert f"“{title}” correlates {figures(visitor)['Correlation']} " in visitor.scene.said()


def test_a_goal_that_passing_everyone_meets_needs_no_test():
    address = "lab?data=class&show=length&yardstick=agreement&goal_agreement="
    assert ["needs no test" in visit(address + it).scene.said() for it in ("0.8", "0.95")] == [True, False]


def test_a_fixed_form_says_nothing_of_the_bank_and_gets_items_that_it_would_use():
    assert "The form is thin" in visit("lab?data=class&show=bands&design=form").scene.said()
    order = downloaded(lab(answers(100), "show=write&design=form&new_items=5", BANK), "Writing order")
    assert abs(column(order, "difficulty")).max() < 0.5


@pytest.mark.parametrize(
    ("show", "caution"),
    [("decisions", "nearly every item"), ("write", "grow longer"), ("person", "less sure than it says")],
)
def test_a_short_quiz_in_a_small_class_is_told_why_its_figures_look_odd(show, caution):
    quiz = lab(answers(20)[:, :8], f"show={show}", names=BANK.names[:8])
    assert caution in notes(quiz)
    assert caution not in notes(visit(f"lab?data=class&show={show}"))


def test_an_order_leaves_out_the_items_that_nobody_would_be_given():
    easy = catlab.Bank(1.5, np.linspace(-4, -2, 25), names=BANK.names)
    visitor = lab(answers(100, easy), "show=write&design=info2&new_items=50", easy)
    needed = int(column(downloaded(visitor, "Writing order"), "items").sum())
    assert needed <= 3  # tests of two right-or-wrong items have one first item and two second ones
    assert f"the other {50 - needed} would go unused" in visitor.scene.said()


def test_items_that_would_change_nothing_are_not_advised():
    visitor = visit("lab?data=class&show=write&design=info2&new_items=5")
    assert len(set(figures(visitor)["Uncertainty"].split(" → "))) == 1
    assert "hardly help" in visitor.scene.said()


@pytest.mark.parametrize(("yardstick", "goal"), [("se", 0.35), ("reliability", 0.92)])
def test_the_length_that_is_advised_is_the_shortest_that_meets_the_goal(yardstick, goal):
    visitor = visit(
        f"lab?data=class&min_slope=-0.1&show=length&yardstick={yardstick}&goal_{yardstick}={goal}"
    )
    data, advised = builtin.lesson_class(), int(figures(visitor)["Adaptive"].split()[0])
    shorter, enough = (
        getattr(catlab.summarize(catlab.run(data.bank, design, data.responses), data.theta), yardstick).value
        for design in (catlab.Design(max_items=advised - 1), catlab.Design(max_items=advised))
    )
    assert min(shorter, enough) < goal < max(shorter, enough)
    assert "out of reach" in visit("lab?data=class&show=length&goal_se=0.1").scene.said()


@pytest.mark.parametrize("design", ["target", "sprt", "info20", "own&select=fixed_form&length=8"])
def test_the_headline_by_band_is_about_the_design_in_the_table(design):
    scene = visit(f"lab?data=class&show=bands&design={design}").scene
    rows = {row[0]: row for row in scene.tables[0].rows}
    assert all(figure.value in rows[figure.label.rpartition(", θ ")[2]] for figure in scene.figures)
    assert scene.tables[0].caption.partition("under ")[2] in scene.readout
    assert ("thin" in scene.readout) == (design != "sprt")
    assert len(scene.pictures) == (2 if design in ("target", "sprt") else 1)


def test_the_writing_order_goes_where_these_people_lack_items():
    easy = catlab.Bank(
        1.5, np.linspace(-3, 0, 60), content=["x", "y"] * 30, names=[f"q{k}" for k in range(60)]
    )
    visitor = lab(answers(300, easy), "show=write&new_items=10", easy, easy.names)
    order = downloaded(visitor, "Writing order")
    assert column(order, "items").sum() == 10
    assert column(order, "difficulty").min() > 0
    assert sum(int(row[-1]) for row in visitor.scene.tables[0].rows) == 10
    before, after = map(float, figures(visitor)["Mean items"].split(" → "))
    assert after < before


def test_the_table_of_decisions_counts_the_downloads_decisions():
    visitor = visit("lab?data=class&show=decisions&design=sprt&cut_by=theta&cut=0.5")
    rows = downloaded(visitor, "Each respondent")
    passed, above = (
        np.array([row["decision"] == "pass" for row in rows]),
        column(rows, "full_bank_theta") >= 0.5,
    )
    counts = [[int(cell.split()[0]) for cell in row[1:]] for row in visitor.scene.tables[0].rows]
    assert counts == [[(a & b).sum() for b in (above, ~above)] for a in (passed, ~passed)]
    assert figures(visitor)["Failing everyone"] == percent((~above).mean())


def test_one_persons_pass_or_fail_shows_the_ratio_its_bounds_and_the_decision():
    visitor = visit("lab?data=class&show=person&design=sprt&person=3")
    _, passes, fails, path, _ = visitor.scene.pictures[1].marks
    decision = downloaded(visitor, "Each respondent")[2]["decision"]
    assert ((fails.y < path.y[:-1]) & (path.y[:-1] < passes.y)).all()
    assert path.y[-1] >= passes.y if decision == "pass" else path.y[-1] <= fails.y
    assert figures(visitor)["Decision"] == decision
    visitor.handle({"press": "back"})
    assert figures(visitor)["Decision"] == "not yet"


def test_one_persons_test_says_why_the_best_item_may_be_passed_over():
    address = "lab?data=class&design=own&show=person"
    assert "With a-stratification and exposure control, the item" in notes(visit(f"{address}&strata=2&top=3"))
    assert "highest dot" not in notes(visit(address))


def test_a_dot_names_its_person_and_opens_their_test():
    visitor = lab(answers(120), "show=decisions&design=info4")
    dots = next(mark for mark in visitor.scene.pictures[0].marks if mark.label == "Wrong pass")
    name = dots.tip(0).title
    visitor.change(dots.tap(0))
    assert to_text(visitor.scene.readout).startswith(f"{name}:")
    assert figures(visitor)["Estimate"] == number(dots.y[0])


@pytest.mark.parametrize("show", QUESTIONS)
def test_negative_slopes_are_noted_in_step_2_only(show):
    responses = answers(200)
    responses[:, 3] = 1 - responses[:, 3]
    assert "Negative slope" in notes(lab(responses, "view=bank"))
    assert "Negative slope" not in notes(lab(responses, f"show={show}"))


# The comparison


def test_the_papers_table_stands_beside_ours_with_its_credit():
    scene = visit("lab?view=compare&data=class&cap=10").scene
    (table,) = scene.tables
    assert (len(table.rows), len(table.head)) == (12, 13)
    assert (table.rows[0][0], table.rows[0][7].text) == ("Rasch, ML", "0.53")
    assert any("Seo & Choi" in note for note in scene.notes)


def test_agreement_is_shaded_against_passing_everyone_and_an_ignored_bank_is_named():
    visitor = lab(answers(200), "view=compare&measure=agreement&cap=10", BANK)
    assert "Passing everyone" in figures(visitor)
    assert np.ptp([cell.shade for row in visitor.scene.tables[0].rows for cell in row[1:]]) < 0.5
    assert "the bank’s parameters are not used" in visitor.scene.said()


# The page as a whole

VIEWS = [
    "view=bank",
    "view=bank&item=3&model=2pl",
    *(f"show={show}" for show in QUESTIONS),
    *(f"show={show}&design=own&stop=se&shortest=3" for show in QUESTIONS),
    "show=length&yardstick=agreement&design=sprt",
    "show=write&design=info20&model=rasch&prior_mean=0.5",
    "show=person&design=own&stop=interval",
    "show=person&design=sprt",
    "view=bank&data=next_year&bank=exam&anchors=1",
]


@pytest.mark.parametrize("query", VIEWS)
def test_each_view_is_a_few_figures_one_sentence_and_code_that_makes_them(query, capsys, monkeypatch):
    scene, drawn = visit(f"lab?data=class&{query}").scene, []
    assert 2 <= len(scene.figures) <= 4
    assert ". " not in to_text(scene.readout)
    monkeypatch.setattr(plot, "show", lambda *shown: drawn.extend(shown))
    exec(scene.code, {})
    printed = capsys.readouterr().out.replace("-", "−")
    assert len(drawn) == len(scene.pictures)
    values = [word for figure in scene.figures for word in figure.value.split() if word[-1] in "0123456789%"]
    assert [value for value in values if value.strip("<>") not in printed] == []


@pytest.mark.parametrize("prior", ["", "&prior_mean=2"], ids=["prior suits", "prior is offered"])
@pytest.mark.parametrize("query", VIEWS)
def test_no_view_has_more_than_seven_controls_in_sight_and_your_own_are_among_them(query, prior):
    visitor = visit(f"lab?data=class&{query}{prior}")
    hidden = {*visitor.settings.unused(), *visitor.scene.hidden}
    places = [it.precedence for name, it in visitor.settings.controls().items() if name not in hidden]
    assert places.count(MAIN) + places.count(BUTTONS) + len(visitor.scene.actions) <= 7
    # Your own target SE has four settings, which makes six beside a person or a number of new items.
    is_crowded = "target" not in hidden and visitor.settings.show in ("person", "write")
    assert places.count(MAIN) <= (6 if is_crowded else 5)
    assert ({"stop", "length"} & hidden == set()) == ("design=own" in query)
    if "show=person" in query:
        assert visitor.scene.pictures[1].handles[0].changes(2, 0) == {"step": 2}


def test_the_lab_is_smaller_than_the_four_lesson_pages():
    def lines(*pages):
        files = (path for page in pages for path in (ROOT / "widgets/catlab/apps" / page).rglob("*.py"))
        return sum(len(path.read_text(encoding="utf-8").splitlines()) for path in files)

    assert lines("lab") < lines("one_cat", "stopping", "exposure", "bank")


@pytest.mark.parametrize(
    ("query", "meaning"),
    [
        ("", "Target SE 0.3"),
        ("design=random20", "20 at random"),
        ("design=form&show=bands", "Fixed form of 20"),
        ("design=target_top5&tested=100&reference=true", "Target SE 0.3, top 5"),
        ("design=sprt&cut_by=theta&cut=1&show=person&person=2&step=3", "Pass/fail (SPRT)"),
        ("data=simulated&bank=depression&design=info40&percentile=20", "40 by information"),
        (
            "design=own&stop=se&length=30&target=0.5&select=kl&estimator=wle&top=2&strata=3",
            "Yours: SE 0.5, up to 30, KL, top 2, WLE, 3 strata",
        ),
    ],
)
def test_a_link_from_the_first_release_opens_the_same_design(query, meaning):
    visitor = visit(f"lab?data=class&{query}")
    assert (visitor.settings.view, visitor.notices, visitor.problem) == ("cat", [], "")
    assert f"Each respondent under {meaning}" in visitor.scene.downloads


@pytest.mark.parametrize("name", ["medical", "credential_pilot", "promis_depression"])
def test_real_responses_answer_every_question_for_everyone(real, name):
    visitor, text = visit("lab?tested=300"), (real / f"{name}.csv").read_text()
    upload(visitor, "responses_file", "real.csv", text)
    for show in QUESTIONS:
        visitor.handle({"change": {"view": "cat", "show": show}})
        assert (visitor.problem, "nan" in said(visitor.scene)) == ("", False)
    assert (
        np.isfinite(column(downloaded(visitor, "Each respondent"), "theta")).sum()
        == len(text.splitlines()) - 1
    )
