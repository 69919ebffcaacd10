"""Files of the same kinds as teachers', under other headings and in other languages."""

import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from openpyxl import Workbook

from catlab import Bank, InputError
from catlab.data import Unsettled, limits
from tests.data.made_files import FIRST, items, names, read, scores, table, text

X, RATED = scores(), scores(categories=5)
N, K = X.shape
WHO, IDS = {"Nom": names(N)}, {"Kennung": [f"t{k:02}" for k in range(N)]}
RNG = np.random.default_rng(1)
COIN, TOTAL = RNG.integers(0, 2, N), X.sum(axis=1)
KEY = RNG.integers(0, 4, K)
OPTIONS = np.where(X, KEY, (KEY + RNG.integers(1, 4, X.shape)) % 4)
LETTERS, AGREE = np.array(list("abcd")), np.array(["nie", "selten", "manchmal", "oft", "immer"])
WORDS = ["triste", "fatigué", "seul", "inquiet", "vide", "lent", "tendu", "las", "amer", "perdu"]
WORTH = np.array([1, 2, 2.5, 5, 1, 0.5, 10, 1, 3, 25])
PARTS = scores(categories=3)


def comma(values):
    return np.char.replace(np.char.mod("%.2f", values), ".", ",")


def long(headings, *columns, order=slice(None)):
    who, what = np.indices(X.shape).reshape(2, -1)
    cells = [
        np.array(names(N))[who],
        np.array(WORDS)[what],
        *(np.broadcast_to(c, X.shape).ravel() for c in columns),
    ]
    return text([headings.split()[order], *(row[order] for row in zip(*cells, strict=True))])


def paired(first, second):
    return {name: column for pair in zip(first.items(), second.items(), strict=True) for name, column in pair}


def workbook(**sheets):
    book, content = Workbook(), io.BytesIO()
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for line in lines.splitlines():
            sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(content)
    return content.getvalue()


def named(values, first=""):
    return dict(zip([*WORDS[:2], *first.split(), *WORDS[2:]], values.T, strict=False))


def responses_report(answers):
    given, right = items(answers[OPTIONS], "Antwort {}"), np.tile(answers[KEY], (N, 1))
    return table(WHO | {"Bewertung/10": TOTAL} | paired(given, items(right, "Richtige Antwort {}")))


def student_analysis():
    columns = [["name", *names(N)], ["attempt", *[1] * N]]
    for k, worth in enumerate(WORTH):
        answers = AGREE[OPTIONS[:, k]] if k % 3 else OPTIONS[:, k]
        columns += [[f"{880 + k}: {WORDS[k]}?", *answers], [worth, *X[:, k] * worth]]
    columns += [["890: Any remarks?", *AGREE[COIN]], [0.0] * (N + 1), ["n correct", *TOTAL]]
    return text(zip(*columns, strict=True))


ANALYSIS, NOISE = student_analysis(), np.random.default_rng(3).integers(0, 5, X.shape)
REVERSED = np.where(np.arange(K) % 2, 4 - RATED, RATED)
ROLL = {"Namn": sorted(first + end for first in FIRST for end in "aeio")[:N]}
MOODLE = WHO | IDS | {"Institution": [""] * N, "State": ["Finished"] * N}
MOODLE |= {name: [f"3 May 2026 9:{k:02} AM" for k in range(N)] for name in ("Started", "Completed")}
PLAIN, KEYED = table(IDS | items(X)), table(IDS | items(LETTERS[OPTIONS]), [["Rätt svar", *LETTERS[KEY]]])
RIGHT = {
    "a fact first": (table({"Redoublant": np.arange(120) % 2} | items(scores(120))), scores(120)),
    "facts last": (table(WHO | items(X) | {"Klasse": COIN + 7, "Alter": 14 + COIN}), X),
    "a pass in words": (table(WHO | items(X) | {"Aprobado": np.where(TOTAL > 5, "sí", "no")}), X),
    "a pass beside named items": (
        table(WHO | dict(zip(WORDS, X.T, strict=True)) | {"reçu": 1 * (TOTAL > 5)}),
        X,
    ),
    "a school grade": (table(WHO | items(X) | {"Note": 6 - TOTAL // 2, "Prozent": TOTAL * 10}), X),
    "numbered subtotals": (
        table(WHO | items(X) | items(np.add.reduceat(X, [0, 3, 7], axis=1), "Teil {}")),
        X,
    ),
    "subtotals by topic": (
        table(WHO | items(X) | {"Ungerade": X[:, ::2].sum(1), "Gerade": X[:, 1::2].sum(1)}),
        X,
    ),
    "times beside answers": (
        table(WHO | paired(items(X), items(RNG.gamma(9, size=X.shape).round(2), "F{}_ms"))),
        X,
    ),
    "options beside scores": (table(WHO | paired(items(OPTIONS + 1, "V{}"), items(X, "V{}_p"))), X),
    "facts beside named ratings": (
        table(
            {"diplôme": COIN}
            | dict(zip(WORDS, RATED.T + 1, strict=True))
            | {"années": RNG.integers(18, 80, N)}
        ),
        RATED,
    ),
    "several scales": (
        table(items(RATED[:, :5] + 1, "A{}") | items(RATED[:, 5:] + 1, "C{}") | {"kön": COIN + 1}),
        RATED,
    ),
    "items of two kinds": (
        table(WHO | items(X, "MC{}") | items(RATED[:, :3], "CR{}")),
        np.c_[X, RATED[:, :3]],
    ),
    "the most marks": (table(IDS | items(X), [["Högsta", *[1] * K]]), X),
    "statistics": (
        table(
            IDS | items(X),
            below=[
                ["Keskiarvo", *X.mean(0).round(2)],
                ["Yhteensä", *X.sum(0)],
                ["Pienin", *X.min(0)],
                ["Suurin", *X.max(0)],
            ],
        ),
        X,
    ),
    "a mean with no label": (table(items(RATED + 1), below=[(RATED + 1).mean(0).round(1)]), RATED),
    "a key of letters": (KEYED, X),
    "a key at the foot": (table(WHO | items(LETTERS[OPTIONS]), below=[["Corrigé", *LETTERS[KEY]]]), X),
    "a key of numbers": (table(IDS | items(OPTIONS + 1), [["정답", *KEY + 1]]), X),
    "a key of words": (table(WHO | items(AGREE[OPTIONS]), [["Lösung", *AGREE[KEY]]]), X),
    "oui and non": (table(WHO | items(np.where(X, "Oui", "non"))), X),
    "numbered labels": (
        table(WHO | items(np.array([f"{k} - {w}" for k, w in enumerate(AGREE, 1)])[RATED])),
        RATED,
    ),
    "all or nothing": (table(WHO | items(X * WORTH)), X),
    "marks with their row": (table(IDS | items(PARTS * WORTH / 2), [["Barème", *WORTH]]), PARTS),
    "marks in cells": (table(WHO | items(np.char.add(PARTS.astype(str), "/2"))), PARTS),
    "German Moodle": (
        table(
            {"Nachname": [n.split()[1] for n in names(N)], "Vorname": [n.split()[0] for n in names(N)]}
            | {"Status": ["Beendet"] * N, "Verbrauchte Zeit": [f"{k} Minuten" for k in range(N)]}
            | {"Bewertung/10,00": comma(PARTS.sum(1) / 2)}
            | items(comma(PARTS / 2), "F {} /1,00"),
            below=[["Gesamtdurchschnitt", "", "", "", "5,00", *comma(PARTS.mean(0) / 2)]],
            separator=";",
        ),
        PARTS,
    ),
    "Spanish Google Forms": (
        table(
            {
                "Marca temporal": [f"3/3/2026 9:{k:02}:00" for k in range(N)],
                "Puntuación total": [f"{t}.00 / 10" for t in TOTAL],
            }
            | {
                f"¿{word}?{end}": column
                for word, x, said in zip(WORDS, X.T, AGREE[OPTIONS].T, strict=True)
                for end, column in (
                    ("", said),
                    (" [Puntuación]", [f"{2 * v}.00 / 2" for v in x]),
                    (" [Comentarios]", [""] * N),
                )
            }
        ),
        X,
    ),
    "a short Moodle quiz": (
        table(MOODLE | items(np.where(X[:, :3], "2.00", "0.00"), "Q. {} /2.00")),
        X[:, :3],
    ),
    "Canvas with a posting row": (
        table(
            {"Étudiant": names(N), "SIS": range(4000, 4000 + N), "Section": ["PSY"] * N}
            | items(X * 5, "Quiz {} (77)"),
            [["", "", "", *["Manual Posting"] * K], ["Points possibles", "", "", *[5] * K]],
        ),
        X,
    ),
    "Microsoft Forms": (
        table(
            {"ID": range(1, N + 1), "Start time": MOODLE["Started"], "Name": names(N), "Total points": TOTAL}
            | {
                f"{start}Is it {word}?": column
                for word, x, said in zip(WORDS, X.T, AGREE[OPTIONS].T, strict=True)
                for start, column in (("", said), ("Points - ", x), ("Feedback - ", [""] * N))
            }
        ),
        X,
    ),
    "a scanner's columns": (
        table(
            IDS
            | paired(items(LETTERS[OPTIONS], "Stu{}"), items(np.tile(LETTERS[KEY], (N, 1)), "PriKey{}"))
            | paired(items(X, "Points{}"), items(np.where(X, "C", "X"), "Mark{}"))
        ),
        X,
    ),
    "each score beside its maximum": (
        table(IDS | paired(items(np.ones_like(X), "Possible Points {}"), items(X, "Auto Score {}"))),
        X,
    ),
    "a survey with labels and notes": (
        table(
            {
                "Status": [0] * N,
                "Finished": [1] * (N - 1) + [0],
                "ResponseId": IDS["Kennung"],
                "Mail": [""] * N,
            }
            | items(RATED + 1, "Q4_{}")
            | {"Q5": [f"remark {k}" for k in range(N)], "Q6": 18 + TOTAL, "SC0": (RATED + 1).sum(1)}
        ),
        RATED,
    ),
    "Chinese headings": (
        table(
            {"姓名": names(N), "性别": COIN} | items(X, "第{}题") | {"总分": TOTAL, "及格": 1 * (TOTAL > 5)}
        ),
        X,
    ),
    "topics above the header": (text([["", *["Algebra"] * 5, *["Geometry"] * 5]]) + PLAIN, X),
    "question texts under the header": (table(IDS | items(X), [["", *(f"Is it {w}?" for w in WORDS)]]), X),
    "a row of dashes": (table(IDS | items(X), [["", *"-" * K]]), X),
    "a total and no header": (text(np.c_[X, TOTAL]), X),
    "a mean after each class": (
        text(
            [
                ["wer", *items(X)],
                *zip(names(20), *X[:20].T, strict=True),
                ["Average", *X[:20].mean(0)],
                *zip(names(N)[20:], *X[20:].T, strict=True),
            ]
        ),
        X,
    ),
    "labels on the right": (table(items(X) | IDS, [[*[1] * K, "Högsta"]]), X),
    "percentages as marks": (table(WHO | items(X * 100)), X),
    "students called Key and Sum": (
        table(
            {"Last": ["Key", *(name.split()[1] for name in names(N - 2)), "Sum"], "First": names(N)}
            | items(X)
        ),
        X,
    ),
    "a task and its points beside the items": (
        table({"Student": names(N), "Task": ["Quiz"] * N} | items(X) | {"Points": TOTAL}),
        X,
    ),
    "a total with no heading": (table(IDS | items(X) | {"": TOTAL}), X),
    "remarks with no heading": (table(IDS | items(X) | {"": np.where(COIN, "came late", "")}), X),
    "long with a total": (long("id item resp", X) + f"Total,,{X.sum()}", X),
    "long with a position": (long("user question position correct", np.argsort(RNG.random(X.shape)), X), X),
    "long in Finnish": (long("oppilas tehtävä pisteet", X), X),
    "long with options and times": (
        long("elev fråga svar tid rätt", OPTIONS + 1, RNG.gamma(9, size=X.shape), X),
        X,
    ),
    "long with letters": (long("student item given solution", LETTERS[OPTIONS], LETTERS[KEY]), X),
    "long with marks": (long("student question points worth", X * WORTH, WORTH), X),
    "long with a fact": (long("kuka mikä ikä arvo", 20 + COIN[:, None], RATED + 1), RATED),
    "Moodle's responses report": (responses_report(AGREE), X),
    "a responses report with numbers": (responses_report(np.array([12, 3, 7, 5])), X),
    "right answers in a block": (
        table(WHO | items(np.tile(LETTERS[KEY], (N, 1)), "Soll {}") | items(LETTERS[OPTIONS], "Ist {}")),
        X,
    ),
    "Canvas with a worth lost": (ANALYSIS.replace("?,1.0,", "?,,", 1), X),
    "Canvas with numbers as answers": (ANALYSIS, X),
    "a symptom that is named like a fact": (table(named(RATED, "sleep weight sex")), RATED),
    "ratings worded in reverse": (table(items(REVERSED + 1)), REVERSED),
    "ratings that are only noise": (table(items(NOISE + 1)), NOISE),
    "a scored sheet and its source": (workbook(Roh=KEYED, Notizen="Am,Freitag\nim,Saal", Punkte=PLAIN), X),
    "an old workbook": ((Path(__file__).parent / "files" / "old.xls").read_bytes(), X),
}


@pytest.mark.parametrize(("content", "expected"), RIGHT.values(), ids=RIGHT)
def test_structure_is_enough(content, expected):
    assert_array_equal(read(content).responses, expected)


def with_code(values, code, share=0.1):
    return np.where(np.random.default_rng(2).random(values.shape) < share, code, values)


MANY, WIDE = scores(300, categories=5), scores(100)
RATERS = [["id", "item", "resp", "rater"]] + [
    [person, item, (X if rater == "b" else 1 - X)[person, item], rater]
    for person, item in np.ndindex(X.shape)
    for rater in "ab"
]
ASKED = {
    "a fact first, in a class too small to be sure": (
        table(WHO | {"Redoublant": COIN} | items(X)),
        "Redoublant",
        X,
    ),
    "two options and no key": (
        table(WHO | items(np.where(KEY % 2, X, 1 - X) + 1)),
        "codes 1 to 2 go together as the options",
        np.where(KEY % 2, X, 1 - X),
    ),
    "sex beside named ratings from 1 to 3": (table(named(PARTS + 1) | {"kön": COIN + 1}), "kön", PARTS),
    "a fact last, or one more item": (table(WHO | items(X) | {"weiblich": COIN}), "weiblich", X),
    "one more item that is weak": (table(WHO | items(X) | {"Stichfrage": COIN}), "Stich", np.c_[X, COIN]),
    "one more item with part marks": (
        table(items(X[:14]) | {"Skizze": NOISE[:14, 0]}),
        "Skizze",
        np.c_[X, NOISE[:, 0]][:14],
    ),
    "a fact beside named items": (table(WHO | named(X) | {"interne": 1 - COIN}), "interne", X),
    "a row out of the roll's order": (table(ROLL | items(X), [["Vikt", *[1] * K]]), "Vikt", X),
    "options and no key": (table(WHO | items(OPTIONS + 1)), "options", OPTIONS),
    "a key under a student number": (
        table({"Nr": range(1000, 1000 + N)} | items(OPTIONS + 1), [["9999", *KEY + 1]]),
        "key",
        X,
    ),
    "one name twice": (table(IDS | items(X)).replace("F3", "F2"), "same name: F2, F2", X),
    "a heading left out": (table(IDS | items(X)).replace("F3", ""), "column 4 has no heading", X),
    "a row an item": (table({"Frage": [f"Q{k}" for k in range(N)]} | named(X)), "transposed", X),
    "a 2 among 0s and 1s": (
        table(items(with_code(WIDE, 2, 0.05))),
        "2 may mean",
        with_code(WIDE, np.nan, 0.05),
    ),
    "a bonus": (table(WHO | items(X[:, :-1]) | {"Bonus": X[:, -1]}), "Bonus", X),
    "a fact among the items": (
        table(WHO | items(X[:, :5]) | {"ELL": COIN} | items(X[:, 5:], "F1{}")),
        "ELL",
        X,
    ),
    "a fact named like the items": (table(WHO | {"F0": COIN} | items(RATED + 1)), "F0", RATED),
    "confidence beside answers": (table(WHO | items(X) | items(RATED + 1, "Sicher{}")), "Sicher1", X),
    "a student called Max": (
        table({"Nom": [f"Zo{'e' * k}" for k in range(N)]} | items(X), [["Max", *[1] * K]]),
        "row 2",
        X,
    ),
    "a key among first names": (
        table(
            {"Nom": [f"Zo{'e' * k}" for k in range(N)]} | items(LETTERS[OPTIONS]),
            [["Vastaus", *LETTERS[KEY]]],
        ),
        "key",
        X,
    ),
    "labels": (table(WHO | items(AGREE[RATED])), "nie, selten, manchmal, oft, immer", RATED),
    "two keys": (
        table(IDS | items(LETTERS[OPTIONS]), [["Key A", *LETTERS[KEY]], ["Key B", *LETTERS[KEY[::-1]]]]),
        "2 keys",
        X,
    ),
    "a gap in the key": (
        table(IDS | items(OPTIONS + 1), [["Key", "", *KEY[1:] + 1]]),
        "F1 has no key",
        X[:, 1:],
    ),
    "crosses": (table(WHO | items(np.where(X, "x", ""))), "x or a blank", X),
    "none as a label": (
        table(WHO | items(np.array(["None", "Mild", "Severe"])[PARTS])),
        "None, Mild, Severe",
        PARTS,
    ),
    "a penalty": (table(WHO | items(np.where(X, 1, -0.25))), "-0.25", X),
    "sex as the first question": (table({"F0": COIN + 1} | items(RATED + 1)), "F0", RATED),
    "half marks": (table(WHO | items(PARTS / 2)), "0.5", PARTS),
    "a scale around 0": (table(WHO | items(RATED - 2)), "-[12]", RATED),
    "ticks": (table(WHO | items(np.where(X, "1", ""))), "blank", X),
    "a few skips": (
        table(items(with_code(MANY[:60] + 1, 0, 0.04))),
        "zeros may be skipped",
        with_code(MANY[:60], np.nan, 0.04),
    ),
    "many skips": (table(items(with_code(MANY + 1, 0))), "zeros may be skipped", with_code(MANY, np.nan)),
    "do not know": (table(items(with_code(MANY + 1, 6))), "6 may mean no answer", with_code(MANY, np.nan)),
    "a broken formula": (
        workbook(A=table(IDS | items(with_code(X.astype(str), "#REF!", 0.01)))),
        "#REF!",
        with_code(X, np.nan, 0.01),
    ),
    "raters": (text(RATERS), "rater", X),
    "people or items first": (
        long("kuka mikä arvo", X, order=slice(None, None, -1)),
        "either could be the people",
        X,
    ),
    "two classes": (workbook(A=table(IDS | items(1 - X)), B=PLAIN), "sheets A, B", X),
}


@pytest.mark.parametrize(("content", "cause", "expected"), ASKED.values(), ids=ASKED)
def test_a_doubt_names_its_cause_and_one_of_its_answers_is_right(content, cause, expected):
    with pytest.raises(Unsettled, match=cause) as asked:
        read(content)
    readings = []
    for answer in asked.value.doubt.answers:
        try:
            readings.append(read(content, **answer.choices.made).responses)
        except InputError:
            continue
    assert any(np.array_equal(reading, expected, equal_nan=True) for reading in readings)


@pytest.mark.parametrize(
    ("content", "choices", "expected"),
    [
        (PLAIN, {"items": ["F2:F4", "f1*"]}, X[:, [1, 2, 3, 0, 9]][:, [3, 0, 1, 2, 4]]),
        (PLAIN, {"drop": "#2", "drop_rows": [2, 3]}, X[2:, 1:]),
        (PLAIN, {"codes": [1, 0]}, 1 - X),
        (PLAIN, {"header_row": 1, "id": "F1"}, X[:, 1:]),
        (table(IDS | {"Gruppe": COIN} | items(X)), {"where": "gruppe=1"}, X[COIN == 1]),
        (table(IDS | items(LETTERS[OPTIONS])), {"key": "".join(LETTERS[KEY]).upper()}, X),
        (table(IDS | items(OPTIONS + 1)), {"key": KEY + 1}, X),
        (table(IDS | items(OPTIONS + 1), [["Key", *KEY + 1]]), {"key_row": 0}, OPTIONS),
        (long("a b c d", X, RATED), {"id": "a", "item_column": "b", "response_column": "d"}, RATED),
        (long("id item resp", X), {"drop": "triste"}, X[:, 1:]),
    ],
)
def test_choices_overrule_the_proposal(content, choices, expected):
    assert_array_equal(read(content, **choices).responses, expected)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"drop": "F99"}, "no column F99"),
        ({"sheet": "Two"}, "not a workbook"),
        ({"key": "ab"}, "2 answers, but there are 10 items"),
        ({"where": "F1=7"}, "no row has 7 under F1"),
        ({"drop_rows": 99}, "row 99"),
        ({"drop": "F*"}, "no responses"),
    ],
)
def test_choices_that_do_not_fit_the_file_are_refused(choices, message):
    with pytest.raises(InputError, match=message):
        read(PLAIN, **choices)


FACTS = {
    "coin": lambda x, rng: rng.integers(0, 2, len(x)),
    "one or two": lambda x, rng: rng.integers(1, 3, len(x)),
    "count": lambda x, rng: rng.poisson(1.5, len(x)),
    "age": lambda x, rng: rng.integers(17, 30, len(x)),
    "number": lambda x, rng: 20260000 + rng.permutation(len(x)),
    "words": lambda x, rng: rng.choice(["A", "B", "C"], len(x)),
    "total": lambda x, rng: x.sum(axis=1),
    "part": lambda x, rng: x[:, :3].sum(axis=1),
    "mean": lambda x, rng: x.mean(axis=1).round(2),
    "pass": lambda x, rng: 1 * (x.sum(axis=1) > np.median(x.sum(axis=1))),
    "rank": lambda x, rng: 1 + (x.sum(axis=1)[:, None] < x.sum(axis=1)).sum(axis=1),
}
SUMMARIES = [np.mean, np.sum, np.max, np.min, np.median, np.std]
LABEL = st.text("bcdfghjklwzäñ", min_size=4, max_size=8)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.integers(0, 9999),
    st.sampled_from([(2, 0), (4, 0), (5, 1)]),
    st.sampled_from(["q{}", "Aufgabe {}", "{}. What?", "{}"]),
    st.dictionaries(LABEL, st.tuples(st.sampled_from(list(FACTS)), st.integers(0, 30)), max_size=4),
    st.dictionaries(LABEL, st.tuples(st.sampled_from(SUMMARIES), st.booleans()), max_size=3),
)
def test_facts_and_summary_rows_never_silently_change_the_result(seed, coding, heading, facts, summaries):
    rng = np.random.default_rng(seed)
    values = scores(rng.integers(20, 150), rng.integers(6, 25), coding[0], seed)
    codes = values + coding[1]
    columns = list(items(codes, heading).items())
    for name, (kind, place) in facts.items():
        columns.insert(place if place % 3 else 0, (name, FACTS[kind](codes, rng)))
    rows = [[], []]
    for label, (summary, is_below) in summaries.items():
        rows[is_below].append([label, *("" if name in facts else f"{summary(c):.3g}" for name, c in columns)])
    try:
        data = read(table({"wer": [f"s{k}" for k in range(len(codes))], **dict(columns)}, *rows))
    except Unsettled:
        return
    assert_array_equal(data.responses, values)


@pytest.mark.parametrize(
    ("empty", "numbers"), [(",,", [2, 3, 5, 6]), ("", [1, 2, 3, 4]), ("  ", [1, 2, 3, 4])]
)
@pytest.mark.parametrize("header", ["", "q1,q2,q3\n", "Spring quiz\n\nq1,q2,q3\n"])
def test_people_without_ids_keep_the_numbers_of_their_rows(header, empty, numbers):
    rows = [empty, "1,0,1", "0,1,1", empty, "0,0,1", "1,1,0"]
    assert read(header + "\n".join(rows)).ids.tolist() == numbers


def test_an_empty_row_of_a_workbook_keeps_its_number():
    assert read(workbook(A="q1,q2,q3\n1,0,1\n\n0,1,1\n0,0,1")).ids.tolist() == [1, 3, 4]


def test_a_key_takes_no_number_but_a_person_who_is_left_out_does():
    content = table(items(OPTIONS + 1), [KEY + 1])
    assert read(content, key_row=2, drop_rows=4).ids.tolist() == [1, *range(3, N + 1)]


def test_a_bank_made_from_an_export_finds_its_scores_again():
    bank = Bank(b=np.zeros(K), names=read(ANALYSIS).items)
    assert bank.names[0] == "880: triste?"
    assert_array_equal(read(ANALYSIS, bank).responses, X)


def test_a_bank_says_which_columns_are_items():
    data = read(table(WHO | items(X) | {"Age": COIN}), Bank(b=[0, 0], names=["age", "F2"]))
    assert_array_equal(data.responses, np.c_[COIN, X[:, 1]])


def test_a_sparse_log_says_how_many_items_each_could_be_given():
    rows = [[f"p{p}", f"i{(7 * p + k) % 300}", (p + k) % 2] for p in range(100) for k in range(30)]
    assert read(text([["id", "item", "resp"], *rows])).on_offer.endswith("30 of the 300.")
    assert not read(PLAIN).on_offer


def test_the_most_items_are_read_with_their_ids():
    def wide(count):
        return table({"id": range(3)} | items(np.indices((3, count)).sum(axis=0) % 2))

    assert read(wide(limits.MAX_ITEMS)).responses.shape == (3, 10_000)
    with pytest.raises(InputError, match="10,001 items, and the limit is 10,000"):
        read(wide(limits.MAX_ITEMS + 1))


@pytest.mark.parametrize("lowest", [0, 1])
def test_the_most_categories_are_read(lowest):
    def ratings(count):
        return table(items(lowest + np.indices((66, 4)).sum(axis=0) % count))

    assert read(ratings(21)).responses.max() == 20
    with pytest.raises(InputError, match="22 categories, and the limit is 21"):
        read(ratings(22))


def test_a_file_just_over_the_limit_is_said_to_be_over_it():
    with pytest.raises(InputError, match=r"100\.1 MB, and the limit is 100 MB"):
        limits.check_bytes(limits.MAX_BYTES + 1)
