"""Item calibration: what is fitted, where it starts, and what to tell the user. `em` does the fitting."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.checks import InputError, check_choice, listed
from ..engine.grid import NODES, Array
from ..engine.models import logistic
from ..engine.running import Progress
from ..tabular import Columns
from .em import NORMAL, Answers, Fit, count_answers, first_guess, fixed_table, maximise
from .item_table import GUESSING, GUESSING_MEAN, INTERCEPTS, MAX_SLOPE, SLOPE, ItemTable, logit
from .report import Report
from .upkeep import joined

MODELS = {"rasch": "Rasch", "2pl": "2PL", "3pl": "3PL", "graded": "graded", "gpcm": "partial credit"}
FOR_RATINGS = ("graded", "gpcm")
MAX_CATEGORIES = 21
FEWEST_ITEMS, FEW_PEOPLE, FEW_ANCHORS = 3, 100, 5
NO_AREA = "unassigned"
NO_SCALE = (
    "The answers to the anchors cannot set the scale. Check that their names and keys match the responses', "
    "or use more anchors or more people."
)


@dataclass(frozen=True, eq=False, repr=False)
class Calibration(Report):
    """A fitted bank: on the anchors' scale or, without any, on the one where these people are N(0, 1).

    Attributes:
        model: the one that was asked for, or "mixed".
        columns: the column of the responses that each of the bank's items came from.
        left_out: why each of the other items could not be fitted, by name.
        notes: what a careful user should know, in plain sentences.
        mean, sd: the group's, on the bank's scale.
        anchors: the bank that was given to hold fixed.
    """

    bank: Bank
    model: str
    columns: Array
    left_out: dict[str, str]
    log_likelihood: float
    cycles: int
    converged: bool
    notes: tuple[str, ...]
    mean: float = 0.0
    sd: float = 1.0
    anchors: Bank | None = None

    def sentences(self) -> list[str]:
        name = MODELS.get(self.model, self.model)
        fitted = f"log-likelihood {self.log_likelihood:.2f} after {self.cycles} cycles"
        linked = (
            f"Anchors held fixed: {self.anchored.sum()} of {len(self.bank)} items. On their scale, these "
            f"people have a mean of {self.mean:z.3f} and an SD of {self.sd:.3f}."
        )
        return [f"{name[0].upper()}{name[1:]} model: {fitted}.", *[linked] * bool(self.anchors), *self.notes]

    def table(self) -> Columns:
        """A row an item."""
        return {**self.bank.columns(), **({"anchor": self.anchored} if self.anchors else {})}

    @property
    def anchored(self) -> Array:
        """Which of the bank's items were held fixed."""
        return np.isin(self.bank.names, self.anchors.names if self.anchors else ())

    @property
    def whole_bank(self) -> Bank:
        """`bank`, followed by the anchors that are not among the responses."""
        if not self.anchors or self.anchored.sum() == len(self.anchors):
            return self.bank
        others = self.anchors.subset(~np.isin(self.anchors.names, self.bank.names))
        content = others.content or (self.bank.content and [NO_AREA] * len(others))
        return joined(self.bank, Bank(others.a, others.b, others.c, content, others.names, others.model))


def calibrate(
    responses: ArrayLike,
    model: str | Sequence[str] = "2pl",
    *,
    names: Iterable[object] | None = None,
    content: Iterable[object] | None = None,
    anchors: Bank | None = None,
    among: Array | None = None,
    max_cycles: int = 200,
    progress: Progress | None = None,
) -> Calibration:
    """Fit a model to people x items responses, from 0 and NaN where missing.

    Args:
        model: "rasch", "2pl", "3pl", "graded" or "gpcm"; or one of the last four for each item.
        anchors: items to hold fixed, found by `names`. The others and the group are put on their scale.
        among: the rows to fit on; the bank still allows every answer that the other rows give.

    >>> import catlab
    >>> truth = catlab.Bank(a=1.5, b=np.linspace(-2, 2, 15))
    >>> fit = calibrate(catlab.simulate_responses(truth, catlab.simulate_people(4000)), "rasch")
    >>> round(float(fit.bank.a[0]), 1), fit.converged
    (1.5, True)
    """
    if np.ndim(responses) != 2:
        raise InputError("responses need a row a person and a column an item.")
    models = _model_of_each(model, np.shape(responses)[1])
    most = max(MAX_CATEGORIES, anchors.categories.max() if anchors else 0)
    labels = Bank(b=np.tile(np.arange(most - 1), (len(models), 1)), content=content, names=names)
    codes = labels.encode(responses)
    highest = codes.max(axis=0)
    is_anchor, fixed = _find_anchors(anchors, labels, codes)
    for item in np.flatnonzero((highest > 1) & ~is_anchor & ~np.isin(models, FOR_RATINGS)):
        raise InputError(
            f"The {MODELS[models[item]]} model is for right-or-wrong items, but item {labels.names[item]} "
            f"has {highest[item] + 1} categories. Use the graded model, or gpcm for partial credit."
        )

    codes = codes if among is None else codes[among]
    counts = count_answers(codes, max(highest.max() + 1, fixed.categories.max() if fixed else 2))
    varies = (counts > 0).sum(axis=1) > 1
    left_out = {
        labels.names[item]: "everyone gave the same answer" if counts[item].any() else "nobody answered it"
        for item in np.flatnonzero(~varies & ~is_anchor)
    }
    if varies.sum() < FEWEST_ITEMS:
        raise InputError(
            f"Calibration needs at least {FEWEST_ITEMS} items whose answers vary, but found {varies.sum()}."
        )
    if fixed and not varies[is_anchor].any():
        raise InputError(NO_SCALE)
    columns = np.flatnonzero(varies | is_anchor)
    counts, highest, models, is_anchor = (each[columns] for each in (counts, highest, models, is_anchor))

    # A graded item's empty category would have no width, so it is closed up while fitting.
    closed_up = ~is_anchor & (models != "gpcm")
    in_use = np.where(closed_up[:, None], counts > 0, np.arange(counts.shape[1]) <= highest[:, None])
    category = np.where(closed_up[:, None], in_use.cumsum(axis=1) - 1, np.arange(counts.shape[1]))
    answers, table = Answers(codes[:, columns], counts, category), _first_table(counts, in_use, models)
    if fixed:
        fit = _fit_beside(fixed, is_anchor, answers, table, max_cycles, progress)
    else:
        fit = replace(maximise(answers, Fit(table), max_cycles, progress), mean=0.0, sd=1.0)

    bank = _bank_from(fit, labels.subset(columns), models, counts, highest, fixed)
    name, slope = np.array(bank.names), fit.table.values[:, SLOPE]
    findings: dict[str, Any] = {
        "Left out, as the answers do not vary": list(left_out),
        "Negative slope (check the key, or whether the item is reversed)": name[~is_anchor & (slope < 0)],
        f"Slope held at {MAX_SLOPE / fit.sd:.3g} (too few people, or a duplicated item)": name[
            ~is_anchor & (abs(slope) > MAX_SLOPE - 0.1)
        ],
        "A category that nobody chose, given a very small chance": name[
            ~is_anchor & ((counts > 0).sum(axis=1) <= highest)
        ],
    }
    notes = list(_cautions(fit, len(codes), int(is_anchor.sum())))
    notes += [f"{finding}: {listed(items)}." for finding, items in findings.items() if len(items)]
    return Calibration(
        bank,
        model if isinstance(model, str) else "mixed",
        columns,
        left_out,
        fit.log_likelihood,
        fit.cycles,
        fit.converged,
        tuple(notes),
        fit.mean,
        fit.sd,
        anchors,
    )


def usual_model(responses: Array, names: Sequence[str] = (), anchors: Bank | None = None) -> str:
    """2PL for right-or-wrong items and graded for ratings, unless the anchors are 3PL or partial credit."""
    if anchors is None:
        return "graded" if (responses > 1).any() else "2pl"
    if (responses[:, ~np.isin(names, anchors.names)] > 1).any():
        return "gpcm" if "gpcm" in anchors.model else "graded"
    return "3pl" if anchors.c.any() else "2pl"


def _model_of_each(model: str | Sequence[str], items: int) -> Array:
    if isinstance(model, str):
        check_choice("model", model, MODELS)
        return np.full(items, model)
    for each in model:
        check_choice("Each item's model", each, [name for name in MODELS if name != "rasch"])
    if len(model) != items:
        raise InputError(f"There are {items} items, but {len(model)} models.")
    return np.array(model)


def _find_anchors(anchors: Bank | None, labels: Bank, codes: Array) -> tuple[Array, Bank | None]:
    """Which columns are anchors, and those anchors in the columns' order."""
    is_anchor = np.isin(labels.names, anchors.names if anchors else ())
    if anchors is None:
        return is_anchor, None
    if not is_anchor.any():
        raise InputError(
            f"Anchors are found by name, but theirs ({listed(anchors.names)}) are not among the items' "
            f"({listed(labels.names)})."
        )
    place = {name: index for index, name in enumerate(anchors.names)}
    fixed = anchors.subset([place[name] for name in labels.names if name in place])
    fixed.encode(codes[:, is_anchor].clip(0))  # refuses an answer that an anchor does not have
    return is_anchor, fixed


def _first_table(counts: Array, in_use: Array, models: Array) -> ItemTable:
    """Slopes of 1, and intercepts that give about the shares of answers that were seen."""
    seen = np.where(in_use, np.maximum(counts, 0.5), 0)
    seen = np.take_along_axis(seen, np.argsort(~in_use, axis=1, kind="stable"), axis=1)
    at_least = seen[:, :0:-1].cumsum(axis=1)[:, ::-1] / np.maximum(seen.sum(axis=1, keepdims=True), 1)
    guessing = np.where(models == "3pl", GUESSING_MEAN, -np.inf)
    values = np.column_stack([np.ones(len(counts)), 1.2 * logit(at_least), guessing])
    free = np.isfinite(values)
    free[:, SLOPE] = models != "rasch"  # the one Rasch slope moves with the scale
    return ItemTable(values, free, models == "gpcm")


def _fit_beside(
    anchors: Bank,
    is_anchor: Array,
    answers: Answers,
    table: ItemTable,
    max_cycles: int,
    progress: Progress | None,
) -> Fit:
    mean, sd = first_guess(anchors)
    known = fixed_table(anchors, table.values.shape[1] - 1).rescaled(mean, sd)
    rasch = not table.free[:, SLOPE].any() and np.ptp(anchors.a) == 0
    # New items start nearly flat, so that the anchors say which way the scale runs.
    table.values[table.free[:, SLOPE], SLOPE] = 0.05
    if rasch:
        table.values[:, SLOPE] = known.values[0, SLOPE]
    table.values[is_anchor], table.free[is_anchor], table.partial[is_anchor] = (
        known.values,
        False,
        known.partial,
    )
    fit = maximise(answers, Fit(table, mean, sd), max_cycles, progress, bool(rasch))
    if not 0.02 < fit.sd / sd < 100:
        raise InputError(NO_SCALE)
    return fit


def _bank_from(
    fit: Fit, labels: Bank, models: Array, counts: Array, highest: Array, fixed: Bank | None
) -> Bank:
    mean, sd = fit.mean, fit.sd
    anchor_named = {name: index for index, name in enumerate(fixed.names if fixed else ())}
    items: list[tuple[Any, ...]] = []
    for item, (name, row) in enumerate(zip(labels.names, fit.table.values, strict=True)):
        area = labels.content[item] if labels.content else NO_AREA
        if fixed and (k := anchor_named.get(name)) is not None:
            area = fixed.content[k] if fixed.content else area
            items.append((fixed.a[k], fixed.thresholds[k], fixed.c[k], fixed.model[k], area))
            continue
        slope = row[SLOPE] if abs(row[SLOPE]) > 1e-3 else 1e-3  # b is -intercept / a
        intercepts = row[INTERCEPTS][np.isfinite(row[INTERCEPTS])]
        if len(intercepts) < highest[item]:
            intercepts = _with_empty_categories(slope, intercepts, counts[item, : highest[item] + 1])
        model = models[item] if len(intercepts) > 1 or models[item] == "3pl" else "2pl"
        items.append((slope / sd, mean - sd * intercepts / slope, logistic(row[GUESSING]), str(model), area))
    a, b, c, model, areas = map(list, zip(*items, strict=True))
    has_areas = labels.content or (fixed and fixed.content)
    return Bank(a, b, c, areas if has_areas else None, labels.names, model)


def _with_empty_categories(slope: float, fitted: Array, counts: Array) -> Array:
    """Intercepts for all of an item's categories, so that the bank keeps the coding of the responses."""
    # An empty category at either end gets about half a person; one in the middle, a sliver.
    trials = np.linspace(-60, 60, 241)
    share_above = logistic(slope * NODES + trials[:, None]) @ NORMAL
    far = float(np.interp(-np.log(2 * counts.sum()), np.log(share_above), trials))
    edges = np.array([max(-far, fitted[0] + 1), *fitted, min(far, fitted[-1] - 1)])
    intercepts = edges[np.cumsum(counts > 0)[:-1]]
    return intercepts - 1e-3 * np.cumsum(np.diff(intercepts, prepend=np.inf) == 0)


def _cautions(fit: Fit, people: int, anchors: int) -> Iterator[str]:
    if not fit.converged:
        yield f"The fit did not converge in {fit.cycles} cycles. Try a simpler model, or more people."
    if people < FEW_PEOPLE:
        yield f"Only {people} people were fitted, so the parameters are rough, and look better than they are."
    if 0 < anchors < FEW_ANCHORS:
        yield f"The scale rests on only {anchors} of the anchors, so all the new items may be off together."
