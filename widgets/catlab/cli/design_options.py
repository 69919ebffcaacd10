"""A test design as command-line options."""

import argparse
from dataclasses import replace
from typing import Any

from ..engine.checks import InputError, check_between
from ..engine.constraints import BALANCING_RULES, Balance, Randomesque, Strata, SympsonHetter
from ..engine.design import SELECTIONS, STARTS, Design, RandomStart
from ..engine.grid import Population, Prior
from ..engine.scoring import ESTIMATORS
from ..engine.selection import InformationAt, TargetP
from ..engine.stopping import SPRT, Interval

# An option, and the choice without which it would do nothing.
NEEDS = {
    "level": ("classify", "interval"),
    "delta": ("classify", "sprt"),
    "false_pass": ("classify", "sprt"),
    "false_fail": ("classify", "sprt"),
    "form_theta": ("select", "fixed_form"),
    "target_p": ("select", "target_p"),
    "random_items": ("start", "random"),
}


def add_design_options(parser: argparse.ArgumentParser) -> None:
    choose = parser.add_argument_group("choosing and scoring").add_argument
    choose("--select", type=str.lower, choices=SELECTIONS, help="default: mfi, or nearest_b with --strata")
    choose("--form-theta", type=float, metavar="X", help="where a fixed form is most informative (0)")
    choose(
        "--target-p", type=float, metavar="P", help="the chance of a right answer that target_p seeks (0.6)"
    )
    choose("--start", type=str.lower, choices=(*STARTS, "random"), default="rule", help="default: rule")
    choose("--random-items", type=int, metavar="K", help="how many items a random start gives (1)")
    choose("--estimator", type=str.lower, choices=ESTIMATORS, default="eap", help="default: eap")
    choose("--final-estimator", type=str.lower, choices=ESTIMATORS, help="for the reported score")

    group = parser.add_argument_group("the prior, and the population that is simulated")
    group.add_argument("--prior-mean", type=float, default=0.0, metavar="M", help="default: 0")
    group.add_argument("--prior-sd", type=float, default=1.0, metavar="S", help="default: 1")
    group.add_argument("--population-mean", type=float, metavar="M", help="default: the prior's")
    group.add_argument("--population-sd", type=float, metavar="S", help="default: the prior's")

    stop = parser.add_argument_group("stopping").add_argument
    stop(
        "--max-items",
        type=int,
        metavar="N",
        help="the length (20), or the cap of a test that can stop sooner (none)",
    )
    stop("--min-items", type=int, default=1, metavar="N", help="the shortest test (1)")
    stop("--target-se", type=float, metavar="X", help="stop at this standard error")
    stop("--cut", type=float, metavar="X", help="the pass mark on the theta scale")
    stop("--classify", type=str.lower, choices=("interval", "sprt"), help="stop when sure of pass or fail")
    stop("--level", type=float, metavar="P", help="the interval's confidence (0.95)")
    stop("--delta", type=float, metavar="X", help="half the SPRT's indifference region (0.2)")
    stop("--false-pass", type=float, metavar="P", help="the SPRT's rate of false passes (0.05)")
    stop("--false-fail", type=float, metavar="P", help="the SPRT's rate of false fails (0.05)")

    group = parser.add_argument_group("exposure and content")
    exposure = group.add_mutually_exclusive_group().add_argument
    exposure("--top", type=int, metavar="K", help="randomesque: one of the K best items")
    exposure("--ceiling", type=float, metavar="P", help="Sympson-Hetter: the highest exposure rate")
    group.add_argument("--strata", type=int, metavar="K", help="a-stratification in K stages")
    group.add_argument(
        "--balance", nargs="*", metavar="AREA=SHARE", help="content balancing (the bank's shares)"
    )
    group.add_argument("--balance-rule", choices=BALANCING_RULES, help="catr first serves areas not yet seen")


def population_from(options: argparse.Namespace) -> Population:
    mean, sd = options.population_mean, options.population_sd
    return Population(options.prior_mean if mean is None else mean, options.prior_sd if sd is None else sd)


def design_from(options: argparse.Namespace) -> Design:
    prior = Prior(options.prior_mean, options.prior_sd)
    for name, (other, value) in NEEDS.items():
        if getattr(options, name) is not None and getattr(options, other) != value:
            raise InputError(f"--{name.replace('_', '-')} needs --{other} {value}.")
    if options.cut is not None:
        check_between("--cut", options.cut, *prior.nodes[[0, -1]])
    elif options.classify:
        raise InputError("--classify needs --cut.")

    def given(*names: str) -> dict[str, Any]:
        return {name: getattr(options, name) for name in names if getattr(options, name) is not None}

    parts = given("max_items", "min_items", "target_se", "select", "start", "estimator", "final_estimator")
    if options.classify:
        rule = SPRT if options.classify == "sprt" else Interval
        parts["classify"] = rule(**given("cut", "level", "delta", "false_pass", "false_fail"))
    if options.start == "random":
        parts["start"] = RandomStart(*given("random_items").values())
    if options.balance is not None:
        parts["content"] = Balance(dict(map(_share, options.balance)))
    for name, part, kind in [
        ("form_theta", "select", InformationAt),
        ("target_p", "select", TargetP),
        ("top", "exposure", Randomesque),
        ("strata", "strata", Strata),
    ]:
        if given(name):
            parts[part] = kind(getattr(options, name))
    population = population_from(options) if given("population_mean", "population_sd") else None
    if options.ceiling is not None:
        parts["exposure"] = SympsonHetter(options.ceiling, population=population)
    elif population and options.people is None:
        raise InputError(
            "The population is simulated, so it needs --people or --ceiling. Did you mean the prior?"
        )
    if options.select == "at_cut" and options.cut is not None:
        parts["select"] = "at_cut" if options.classify else InformationAt(options.cut)
    if options.balance_rule:
        parts["content"] = replace(parts.get("content", Balance()), rule=options.balance_rule)
    return Design(prior=prior, **parts)


def _share(text: str) -> tuple[str, float]:
    area, _, share = text.rpartition("=")
    try:
        return area, float(share)
    except ValueError:
        raise InputError(f"--balance takes AREA=SHARE, such as Algebra=0.4, not {text}.") from None
