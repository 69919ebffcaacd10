from itertools import groupby

import numpy as np
import pytest
from numpy.testing import assert_allclose

import catlab
from catlab.engine.grid import WEIGHTS
from catlab.engine.selection import RULES
from tests.support import catr_bank, catr_rows

each_model = pytest.mark.parametrize("model", ["rasch", "2pl", "3pl", "graded"])


def answers_by_id(model):
    return {
        row["id"]: [int(row[name]) for name in catr_bank(model).names]
        for row in catr_rows(f"responses_{model}")
    }


def given(bank, row):
    items = [bank.names.index(name) for name in row["items"].split()]
    return np.array(items), np.array(row["responses"].split(), int)


@pytest.mark.parametrize(
    ("estimator", "column"), [("eap", "eap"), ("map", "map"), ("ml", "ml"), ("wle", "wl")]
)
@each_model
def test_scores(model, estimator, column):
    bank = catr_bank(model)
    rows = [row for row in catr_rows("scores", model) if row[column]]
    responses = np.full((len(rows), len(bank)), np.nan)
    for person, row in zip(responses, rows, strict=True):
        items, answers = given(bank, row)
        person[items] = answers
    estimate = catlab.score(bank, responses, estimator)
    tolerance = 1e-8 if estimator == "eap" else 1e-4
    assert_allclose(estimate.theta, [float(row[column]) for row in rows], atol=tolerance, rtol=0)
    assert_allclose(estimate.se, [float(row[f"{column}_se"]) for row in rows], rtol=tolerance)
    assert estimate.exists.tolist() == [row.get(f"{column}_flag") != "infinite" for row in rows]


@pytest.mark.parametrize("rule", ["mfi", "mlwi", "mpwi", "mei", "mepv", "kl", "klp"])
@each_model
def test_criterion_values(model, rule):
    bank = catr_bank(model)
    name = "MEPV_PRED" if rule == "mepv" else rule.upper()
    rows = [row for row in catr_rows("criteria", model) if row["criterion"] == name]
    assert rows
    for row in rows:
        items, answers = given(bank, row)
        tests = catlab.Tests(bank, items[None], answers[None])
        tests.theta = tests.posterior @ catlab.NODES
        # catR leaves its weights unnormalised.
        likelihood = np.exp(tests.log_likelihood[0]) * WEIGHTS
        area, evidence = likelihood.sum(), likelihood @ np.exp(catlab.Prior().log_density(catlab.NODES))
        scale = {"mlwi": area, "kl": area, "mpwi": evidence, "klp": evidence, "mepv": -1}.get(rule, 1)
        values = np.delete(RULES[rule](tests)[0], items) * scale
        assert_allclose(values, np.array(row["values"].split(), float), rtol=1e-7)


@each_model
def test_whole_tests(model):
    bank = catr_bank(model)
    people = answers_by_id(model)
    stops = {"se035": {"target_se": 0.35}, "classify": {"classify": catlab.Interval(-0.5)}}
    rows = [row for row in catr_rows("tests", model) if not row["design"].startswith("mepv")]
    assert len(rows) > 100
    for name, group in groupby(rows, lambda row: row["design"]):
        expected = list(group)
        rule, estimator, *stop, length = name.split("_")
        design = catlab.Design(
            max_items=int(length[3:]),
            select=rule,
            estimator=estimator,
            start="most_informative",
            **(stops[stop[0]] if stop else {}),
        )
        result = catlab.run(bank, design, [people[row["id"]] for row in expected])
        assert [" ".join(result.item_names(i)) for i in range(len(result))] == [r["items"] for r in expected]
        tolerance = 1e-8 if estimator == "eap" else 1e-4
        assert_allclose(result.theta, [float(row["theta"]) for row in expected], atol=tolerance, rtol=0)
        assert_allclose(result.se, [float(row["se"]) for row in expected], rtol=tolerance)


def test_other_priors_and_partial_credit():
    rows = catr_rows("tests_prior_gpcm")
    assert len(rows) > 100
    for row in rows:
        prior = catlab.Prior(float(row["prior_mean"]), float(row["prior_sd"]))
        design = catlab.Design(max_items=10, estimator=row["estimator"], prior=prior)
        result = catlab.run(catr_bank(row["model"]), design, answers_by_id(row["model"])[row["id"]])
        assert " ".join(result.item_names(0)) == row["items"]
        assert_allclose([result.theta[0], result.se[0]], [float(row["theta"]), float(row["se"])], atol=1e-3)
