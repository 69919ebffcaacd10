"""Bank files: catlab's own, and those of other programs. docs/formats.md has the layouts."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..engine.bank import METRICS, Bank
from ..engine.checks import InputError, Question, listed
from ..engine.grid import STANDARD, Array, Prior
from ..engine.running import check_scale
from . import bank_parameters as parameters
from .bank_choices import POLYTOMOUS, BankChoices, BankQuestion
from .bank_columns import BankTable, read_bank_table
from .bank_likelihood import likelier, matched
from .bank_parameters import Cells
from .bank_words import IGNORE, Role, certain_role, stem
from .dataset import Dataset
from .responses import Responses, prepare
from .sheets import Source

DISORDERED = "has thresholds out of order, which a partial credit item can have but a graded item cannot."


@dataclass(frozen=True)
class BankFile:
    """A bank, and how its file was read.

    Attributes:
        model: "graded" or "gpcm" if the file's thresholds could be read either way, and otherwise None.
        assumption: a sentence, if nothing but habit chose that model.
        readings: the bank under each model, while the responses may still choose.
    """

    bank: Bank
    notes: tuple[str, ...] = ()
    model: str | None = None
    assumption: str = ""
    readings: dict[str, Bank] = field(default_factory=dict, compare=False)

    def decided_by(self, data: Dataset, prior: Prior = STANDARD) -> tuple["BankFile", Dataset]:
        """Both under the model that the responses favour. `data` has been matched to this bank."""
        if not self.readings:
            return self, data
        model, why = likelier(self.readings, data, prior)
        if model is None:
            return replace(self, notes=(*self.notes, why), readings={}), data
        return BankFile(self.readings[model], (*self.notes, why), model), matched(self.readings[model], data)


def read_bank(
    source: Source,
    name: str | None = None,
    *,
    model: str | None = None,
    metric: str | None = None,
    columns: Mapping[Any, str] | None = None,
    scale: Iterable[float] | None = None,
    responses: Responses | Dataset | None = None,
) -> Bank:
    """Read a bank from a path, or from a file's bytes.

    Args:
        model: "graded" or "gpcm", for thresholds whose model the file does not name.
        metric: "normal" if the slopes go with D = 1.702, and the file does not say so.
        columns: roles by heading or by number from 1, such as {"Schwierigkeit": "b", 4: "ignore"}.
        scale: the mean and SD of the scale that the difficulties are on, such as (50, 10).
        responses: without `model`, their likelihood chooses it. With neither, a warning says what is assumed.
    """
    read = read_bank_file(source, name, BankChoices.of(model, metric, columns or {}, scale))
    if responses is not None and read.readings:
        data = (
            responses.with_bank(read.bank)
            if isinstance(responses, Dataset)
            else prepare(responses, read.bank)
        )
        read, _ = read.decided_by(data)
    if read.assumption:
        warnings.warn(f'{read.assumption} Give model="graded" or "gpcm", or responses=.', stacklevel=2)
    return read.bank


def read_bank_file(source: Source, name: str | None = None, choices: BankChoices | None = None) -> BankFile:
    return bank_in(read_bank_table(source, name), choices or BankChoices())


def bank_in(table: BankTable, choices: BankChoices, prior: Prior | None = None) -> BankFile:
    """Given the prior that it will be used with, a bank that lies far from it raises a question."""
    try:
        read = _read(Cells(table, table.roles(choices), list(table.notes)), choices)
        if prior:
            _check_reach(read.bank, prior)
    except BankQuestion as question:
        raise BankQuestion(f"{table.name}: {question.cause}", question.topic) from None
    except InputError as error:
        raise InputError(f"{table.name}: {error}") from None
    return read


def _read(cells: Cells, choices: BankChoices) -> BankFile:
    models = parameters.stated_models(cells)
    parameters.check_roles(cells)
    if unused := [cells.table.label(place) for place, role in enumerate(cells.roles) if role == IGNORE]:
        cells.notes.append(f"Columns not used: {listed(unused)}.")
    a, places, c = parameters.slopes_places_guessing(cells, models)
    kept = _item_rows(cells, a, places)
    names, content = _labels(cells, "item", kept), _labels(cells, "content", kept)
    if not choices.columns:
        _check_not_classical(cells, a[kept], places[kept])

    is_polytomous = kept & (np.isfinite(places).sum(axis=1) > 1)
    unnamed = is_polytomous & (models == "")
    slopes = a * _metric(cells, choices.metric)
    origin, unit = choices.scale or (0, 1)
    if choices.scale:
        cells.notes.append(f"Difficulties were put on the θ scale, as (b − {origin:g}) / {unit:g}.")
        slopes = slopes * (unit if cells.has("a") or cells.has("parameter") else 1)
    if cells.has("intercept"):
        cells.notes.append("Intercepts were turned into difficulties, as b = −d / a.")

    def thresholds(is_partial_credit: Array) -> Array:
        return parameters.thresholds_from(places, a, is_partial_credit) if cells.has("intercept") else places

    def under(model: str) -> Bank:
        is_partial_credit = np.isin(models, ("pcm", "gpcm")) | (unnamed & (model == "gpcm"))
        b = (thresholds(is_partial_credit) - origin) / unit
        kinds = np.where(is_partial_credit, "gpcm", "graded")
        return Bank(slopes[kept], b[kept], c[kept], content, names, model=kinds[kept].tolist())

    with np.errstate(invalid="ignore"):
        gaps = np.diff(a[:, None] * thresholds(np.zeros_like(kept)))
    disordered = kept & (gaps <= 0).any(axis=1)
    model, is_sure = (choices.model, True) if choices.model else parameters.implied_model(cells)
    must_be_graded = (models == "graded") | (unnamed & is_sure & (model == "graded"))
    if cells.has("intercept") and not choices.model and (disordered & unnamed).any():
        raise BankQuestion("the intercepts of graded items descend, and these do not. Are they steps (b)?")
    cells.refuse(disordered & must_be_graded, DISORDERED)
    if choices.model and (is_polytomous & ~unnamed).any():
        cells.notes.append("Where the file names an item's model, that one is used.")
    if not unnamed.any():
        return BankFile(under(model), tuple(cells.notes))
    if is_sure:
        return BankFile(under(model), (*cells.notes, f"Read as {POLYTOMOUS[model]}."), choices.model)
    if (disordered & unnamed).any():
        if unnamed.sum() > 2 and not (gaps[unnamed] > 0).any():
            raise BankQuestion("every item's thresholds descend. Are those columns intercepts?")
        first = cells.where(int((disordered & unnamed).argmax()))
        why = f"Partial credit is assumed, as {first} has thresholds out of order, which graded items cannot."
        return BankFile(under("gpcm"), tuple(cells.notes), "gpcm", why)
    readings = {name: under(name) for name in POLYTOMOUS}
    why = f"The file does not name its model, so its thresholds are assumed to be {POLYTOMOUS[model]}."
    return BankFile(readings[model], tuple(cells.notes), model, why, readings)


def _item_rows(cells: Cells, a: Array, places: Array) -> Array:
    """All but the items that are not calibrated yet."""
    names, first = cells.texts("item"), places[:, 0]
    kept = ~(np.isnan(a) & np.isnan(places).all(axis=1))
    if blank := [names[row] or f"row {cells.table.lines[row]}" for row in np.flatnonzero(~kept)]:
        cells.notes.append(f"Left out, as they have no parameters: {listed(blank)}.")
    if not kept.any():
        raise InputError("none of its items has parameters.")
    cells.refuse(kept & np.isnan(a), "has no slope. Fill it in, or clear the item's other parameters.")
    cells.refuse(kept & np.isnan(first), "has no difficulty, or no first threshold.")
    return kept


def _labels(cells: Cells, name: str, kept: Array) -> Iterable[object] | None:
    texts = cells.texts(name)
    if not (texts != "").any():
        return np.flatnonzero(kept) + 1 if name == "item" else None
    if (blank := kept & (texts == "")).any():
        raise InputError(f"row {cells.table.lines[blank.argmax()]} has no {name}.")
    if name == "item" and not certain_role(heading := cells.heading(Role(name))):
        cells.notes.append(f"Items are named by {heading}.")
    return texts[kept] if name == "item" else _one_spelling(cells, texts[kept].tolist())


def _one_spelling(cells: Cells, areas: list[str]) -> list[str]:
    """Areas that differ only in letter case are one, under its commonest spelling."""
    usual = {area.casefold(): area for area, _ in reversed(Counter(areas).most_common())}
    if others := sorted(set(areas) - set(usual.values())):
        cells.notes.append(f"Content areas that were joined to one spelled alike: {listed(others)}.")
    return [usual[area.casefold()] for area in areas]


def _metric(cells: Cells, chosen: str | None) -> Array | float:
    """What turns the file's slopes into logistic ones."""
    d = METRICS[chosen] if chosen else parameters.stated_d(cells)
    if d is None or np.max(d) == 1:
        return 1.0
    cells.notes.append(f"Slopes on the normal metric were multiplied by {np.max(d):g}.")
    return d


def _check_not_classical(cells: Cells, a: Array, places: Array) -> None:
    """A classical item analysis has the same two words over a share correct and a correlation."""
    is_worded = Role("b") in cells.roles and stem(cells.heading(Role("b"))).startswith("diff")
    if is_worded and len(a) >= 5 and (abs(a) <= 1).all() and (abs(places - 0.5) <= 0.5).all():
        raise BankQuestion(
            f"every {cells.heading(Role('b'))} is between 0 and 1, like a share of right answers, from "
            "which no bank can be made. Does that column really hold the IRT difficulty b?"
        )


def _check_reach(bank: Bank, prior: Prior) -> None:
    try:
        check_scale(bank, prior)
    except Question:
        low, high = np.nanmin(bank.thresholds), np.nanmax(bank.thresholds)
        raise BankQuestion(
            f"its difficulties run from {low:g} to {high:g}, so no item tells anything near "
            f"θ = {prior.mean:g}, where the prior is. What scale are they on?",
            "scale",
        ) from None
