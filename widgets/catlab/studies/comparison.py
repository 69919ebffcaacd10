"""The comparison of models, estimators and selection rules in Seo & Choi (2018)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..engine.constraints import Balance
from ..engine.design import Design, RandomStart
from ..engine.grid import Array
from ..engine.running import Progress, portion, rescore, run, score
from ..engine.selection import RULES as RULE_NAMED
from ..engine.stopping import Interval
from .by_area import COSTLY_RULES, ByArea
from .calibration import MODELS, calibrate, usual_model
from .report import Report
from .summaries import Summary, summarize

BINARY_MODELS = ("rasch", "2pl", "3pl")
ESTIMATORS = ("ml", "map", "eap", "wle")
RULES = ("mfi", "mlwi", "mpwi", "mei", "mepv", "kl")
CUT, CAP, RANDOM_ITEMS = -1.96, 50, 5
LEVEL = 0.999  # as in the paper's code; its text says 0.95


@dataclass(frozen=True)
class Cell:
    """One model, rule and final estimator, against the full-bank EAP under that model."""

    model: str
    estimator: str
    rule: str
    summary: Summary


@dataclass(frozen=True, repr=False)
class Comparison(Report):
    cells: tuple[Cell, ...]
    notes: tuple[str, ...]

    most_rows = 1000

    def sentences(self) -> list[str]:
        return [*self.notes, "Against each model's full-bank EAP; bias is the CAT's estimate minus that."]

    def table(self) -> dict[str, list[object]]:
        """A column for each setting and figure, and a row a cell."""
        figures = ("correlation", "rmse", "bias", "length", "agreement", "base_rate", "forced")
        return {
            **{name: [getattr(cell, name) for cell in self.cells] for name in ("model", "estimator", "rule")},
            **{name: [getattr(cell.summary, name).value for cell in self.cells] for name in figures},
            "no_estimate": [cell.summary.no_estimate for cell in self.cells],
        }


def paper_design(cut: float = CUT, level: float = LEVEL, cap: int = CAP, balanced: bool = True) -> Design:
    """Five random items, then ML until the interval is clear of the cut, with catR's balancing."""
    return Design(
        max_items=cap,
        min_items=min(RANDOM_ITEMS, cap),
        start=RandomStart(RANDOM_ITEMS),
        estimator="ml",
        classify=Interval(cut, level),
        content=Balance(rule="catr") if balanced else None,
    )


def models_for(responses: Array) -> tuple[str, ...]:
    return ("graded",) if usual_model(responses) == "graded" else BINARY_MODELS


def compare(
    responses: ArrayLike,
    design: Design | None = None,
    *,
    models: Sequence[str] | None = None,
    rules: Sequence[str] = RULES,
    names: Iterable[object] | None = None,
    content: Iterable[object] | None = None,
    among: Array | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Comparison:
    """Calibrate each model on everyone, run each rule on `among` (or everyone), and score it four ways.

    The design is the paper's by default, balanced when `content` gives the items' areas.
    """
    responses = np.asarray(responses)
    design = design or paper_design(balanced=content is not None)
    models = models or models_for(responses)
    tested = responses if among is None else responses[among]
    cells: list[Cell] = []
    notes: list[str] = []
    parts = len(models) * (1 + len(rules))
    for first, model in zip(range(0, parts, 1 + len(rules)), models, strict=True):
        fit = calibrate(
            responses, model, names=names, content=content, progress=portion(progress, first, parts)
        )
        notes += [f"{MODELS[model]} model. {note}" for note in fit.notes]
        answers = tested[:, fit.columns]
        reference = score(fit.bank, answers, prior=design.prior).theta
        for part, rule in enumerate(rules, first + 1):
            report = portion(progress, part, parts)
            by_area = design.content and fit.bank.areas and rule in COSTLY_RULES
            select = ByArea(RULE_NAMED[rule], fit.bank) if by_area else rule
            result = run(fit.bank, replace(design, select=select), answers, seed=seed, progress=report)
            for name in ESTIMATORS:
                scored = (
                    result if name == (design.final_estimator or design.estimator) else rescore(result, name)
                )
                cells.append(Cell(model, name, rule, summarize(scored, reference)))
    return Comparison(tuple(cells), tuple(notes))
