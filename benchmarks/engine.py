"""The engine beside its peers, every method and model, and growth with the number of people.

Name parts to run only those. `ten_million` takes some minutes, and runs only when named.
"""

import resource
import subprocess
import sys
from dataclasses import replace
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np

import catlab

from .timing import cpu_seconds, heading, row

rng = np.random.default_rng()  # new inputs on every run


def make_bank(model, items):
    a = 1.0 if model == "Rasch" else rng.lognormal(0.2, 0.3, items)
    b = rng.normal(0, 1, items)
    if model in ("graded", "gpcm"):
        b = b[:, None] + rng.uniform(0.4, 1, (items, 4)).cumsum(axis=1) - 1.75
    c = rng.uniform(0.1, 0.25, items) if model == "3PL" else None
    return catlab.Bank(a, b, c, rng.integers(0, 8, items), model="gpcm" if model == "gpcm" else "graded")


def ours(bank, theta, length):
    bank = catlab.Bank(bank.a, bank.b)  # a new bank, so that its tables are timed too
    return catlab.run(bank, catlab.Design(max_items=length), catlab.simulate_responses(bank, theta))


def mirt(bank, theta, length):
    from mirt.cat import CATEngine
    from mirt.models import TwoParameterLogistic

    model = TwoParameterLogistic(len(bank)).set_parameters(discrimination=bank.a, difficulty=bank.b)
    model._is_fitted = True
    engine = CATEngine(model, "MFI", "SE", "EAP", se_threshold=1e-9, max_items=length, n_quadpts=121)
    return engine.run_batch_simulation(theta)


def catsim(bank, theta, length):
    from catsim.estimation import NumericalSearchEstimator
    from catsim.initialization import FixedPointInitializer
    from catsim.selection import MaxInfoSelector
    from catsim.simulation import Simulator
    from catsim.stopping import MinErrorStopper

    items = np.column_stack([bank.a, bank.b, bank.c, np.ones(len(bank))])
    stopper = MinErrorStopper(1e-9, max_items=length)
    Simulator(items, theta).simulate(
        FixedPointInitializer(0), MaxInfoSelector(), NumericalSearchEstimator(), stopper
    )


def growth():
    heading("people x 30 of 360", "CPU s", "peak memory, MB")
    bank = make_bank("2PL", 360)
    for people in (10_000, 100_000):
        seconds = cpu_seconds(partial(ours, bank, rng.normal(size=people), 30), 2)
        row(f"{people:,}", seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)


def peers():
    heading("people x length of bank", "catlab, s", "mirt, s", "times faster", "catsim, s", "times faster")
    for people, length, items, repeats in ((500, 20, 100, 15), (10_000, 30, 360, 3)):
        bank, theta = make_bank("2PL", items), rng.normal(size=people)
        # In turns, so that a slow spell of the machine falls on both.
        turns = [
            [cpu_seconds(partial(f, bank, theta, length), 1) for f in (ours, mirt)] for _ in range(repeats)
        ]
        own, rust = np.min(turns, axis=0)
        # catsim tests one person at a time, so a hundred of them give its rate.
        python = cpu_seconds(partial(catsim, bank, theta[:100], length), 2) * people / 100
        row(f"{people:,} x {length} of {items}", own, rust, rust / own, python, round(python / own))


def methods():
    plain = catlab.Design(max_items=30)
    rules = ["mlwi", "mpwi", "mei", "mepv", "kl", "klp", "random", "target_p", "fixed_form"]
    changes = {
        **{name: {"select": name} for name in rules},
        **{name: {"estimator": name} for name in ("map", "ml", "wle")},
        "mei with wle": {"select": "mei", "estimator": "wle"},
        "at_cut, SPRT": {"select": "at_cut", "classify": catlab.SPRT(0)},
        "interval": {"classify": catlab.Interval(0)},
        "randomesque": {"exposure": catlab.Randomesque(5)},
        "a-stratified": {"strata": catlab.Strata(4)},
        "Sympson-Hetter, once tuned": {"exposure": catlab.SympsonHetter(0.2)},
        "content balancing": {"content": catlab.Balance()},
        "150 items": {"max_items": 150},
    }
    banks = {model: make_bank(model, 360) for model in ("Rasch", "2PL", "3PL", "graded", "gpcm")}
    responses = {bank: catlab.simulate_responses(bank, rng.normal(size=1000)) for bank in banks.values()}

    def seconds(bank, **change):
        return cpu_seconds(partial(catlab.run, bank, replace(plain, **change), responses[bank]))

    heading("1,000 x 30 of 360, CPU s", *banks, "gpcm / graded")
    for name, change in {"mfi with eap": {}, **changes}.items():
        times = [
            seconds(bank, **change) if bank.is_binary or name != "target_p" else "" for bank in banks.values()
        ]
        row(name, *times, times[-1] and times[-1] / times[-2])
    for name in ("eap", "ml", "wle"):
        times = [cpu_seconds(partial(catlab.score, bank, responses[bank], name)) for bank in banks.values()]
        row(f"`score` on all 360, {name}", *times, times[-1] / times[-2])


def tuning():
    heading("Tuning Sympson-Hetter", "CPU s")
    for items, ceiling in ((100, 0.25), (304, 0.2)):
        design = catlab.Design(exposure=catlab.SympsonHetter(ceiling))
        row(f"20 of {items}", cpu_seconds(partial(catlab.tune_exposure, make_bank("2PL", items), design)))


def ten_million():
    heading("catlab run --out", "CPU s", "peak memory, MB")
    with TemporaryDirectory() as folder:
        options = ["--bank", "depression", "--people", "10000000", "--out", f"{folder}/tests.csv"]
        subprocess.run([sys.executable, "-m", "catlab", "run", *options], check=True, capture_output=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    row("10,000,000 people", round(used.ru_utime + used.ru_stime), used.ru_maxrss // 1024)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (growth, peers, tuning, methods, ten_million)}
    for name in sys.argv[1:] or list(parts)[:-1]:
        parts[name]()
