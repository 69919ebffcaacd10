"""An item bank: its parameters, checked, and the response model that they belong to."""

import sys
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..tabular import Columns, Tabular
from .checks import FARTHEST, InputError, check_choice
from .grid import Array, Prior, frozen
from .models import MODELS, Binary, Mixed, ResponseModel
from .tables import MISSING, Tables

MAX_CATEGORIES = 100
METRICS = {"logistic": 1.0, "normal": 1.702}


class Bank(Tabular):
    """Calibrated items. A bank never changes, and is hashable.

    Args:
        a: slopes; one number serves for all items (Rasch).
        b: difficulties, or a row of thresholds or steps an item. Rows may be short, or end in NaN.
        c: lower asymptotes in [0, 1), for binary items only.
        content: each item's content area.
        names: unique names; "1", "2", ... by default.
        model: "graded" or "gpcm" (partial credit), for all items or for each. An item with one b is
            binary under either, and `bank.model` calls it "2pl" or "3pl".
        metric: "normal" if the slopes were fitted with D = 1.702. `bank.a` is always logistic (D = 1).

    >>> bank = Bank(a=[1.0, 2.0], b=[0.0, 1.0])
    >>> bank.information(0.0).round(2).tolist()
    [0.25, 0.42]
    """

    def __init__(
        self,
        a: ArrayLike = 1.0,
        b: ArrayLike = (),
        c: ArrayLike | None = None,
        content: Iterable[object] | None = None,
        names: Iterable[object] | None = None,
        model: str | Iterable[str] = "graded",
        metric: str = "logistic",
    ) -> None:
        check_choice("metric", metric, METRICS)
        self.thresholds = _threshold_rows(b)
        size = len(self.thresholds)
        self.a = frozen(_per_item("a", a, size) * METRICS[metric])
        self.c = _per_item("c", 0.0 if c is None else c, size)
        self.names = _labels("names", range(1, size + 1) if names is None else names, size)
        self.content = None if content is None else _labels("content", content, size)
        self.categories = frozen(1 + np.isfinite(self.thresholds).sum(axis=1))
        models = [model] * size if isinstance(model, str | None) else model
        given = np.char.lower(_labels("model", models, size))
        self._check(given)
        binary = np.where(self.c > 0, "3pl", "2pl")
        self.model: tuple[str, ...] = tuple(np.where(self.categories > 2, given, binary).tolist())
        self.is_binary = bool(self.categories.max() == 2)
        self.b = self.thresholds[:, 0] if self.is_binary else self.thresholds
        self.location = frozen(np.nanmean(self.thresholds, axis=1))
        self.items = frozen(np.arange(size))
        self.areas = tuple(sorted(set(self.content or ())))
        self.area_of = frozen(np.searchsorted(self.areas, self.content or ()))
        parameters = self.a.tobytes(), self.thresholds.tobytes(), self.c.tobytes()
        self._identity = parameters, self.model, self.content, self.names
        self._tables: dict[Prior, Tables] = {}

    def __setattr__(self, name: str, value: object = None) -> None:
        if "_tables" in vars(self):
            raise AttributeError(f"A bank never changes. For another {name}, make a new Bank.")
        vars(self)[name] = value

    __delattr__ = __setattr__

    def __len__(self) -> int:
        return len(self.a)

    def __repr__(self) -> str:
        return f"<Bank of {len(self)} items: {', '.join(sorted(set(self.model)))}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bank) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def columns(self) -> Columns:
        steps = {"b" if self.is_binary else f"b{k}": b for k, b in enumerate(self.thresholds.T, 1)}
        content = {"content": self.content} if self.content else {}
        return {"item": self.names, "model": self.model, "a": self.a, **steps, "c": self.c, **content}

    def subset(self, items: ArrayLike) -> "Bank":
        """A bank of the items with these indices, or where this mask is true."""
        index = self.items[np.asarray(items)]
        names, model = np.take(self.names, index), np.take(self.model, index)
        content = self.content and np.take(self.content, index)
        return Bank(self.a[index], self.b[index], self.c[index], content, names, model)

    def probabilities(self, theta: ArrayLike) -> Array:
        """The probability of each answer, shaped (*theta, items, categories)."""
        by_answer = self.formulas.probabilities(np.asarray(theta, float)[..., None], self.items)
        return np.moveaxis(by_answer, 0, -1)

    def information(self, theta: ArrayLike) -> Array:
        """Each item's Fisher information, shaped (*theta, items); a^2 P (1 - P) under the 2PL."""
        return self.formulas.information(np.asarray(theta, float)[..., None], self.items)

    def encode(self, responses: ArrayLike) -> Array:
        """Check a people x items matrix (NaN, NA or masked where missing), and return small integer codes."""
        values = np.atleast_2d(numbers("responses", responses))
        if values.ndim != 2 or values.shape[1] != len(self) or not len(values):
            raise InputError(
                f"responses need a row a person and a column for each of the bank's {len(self)} items, "
                f"but their shape is {values.shape}."
            )
        missing = np.isnan(values)
        with np.errstate(invalid="ignore"):
            codes = values.astype(np.int8)
        legal = (codes == values) & (codes >= 0) & (codes < self.categories.astype(np.int8)) | missing
        if not legal.all():
            row, item = divmod(int(legal.argmin()), len(self))
            raise InputError(
                f"Item {self.names[item]} has the response {values[row, item]:g} in row {row + 1}, "
                f"but its categories are 0 to {self.categories[item] - 1}."
            )
        codes[missing] = MISSING
        return codes

    @cached_property
    def formulas(self) -> ResponseModel:
        # Without guessing, a binary item is the two-category case of any model.
        kinds = [MODELS[name] for name in self.model]
        needed = {MODELS[name] for name in set(self.model) - {"2pl"}} or {Binary}
        parameters = self.a, self.thresholds, self.c
        return needed.pop()(*parameters) if len(needed) == 1 else Mixed(*parameters, kinds)

    def tables(self, prior: Prior) -> Tables:
        """The curves on this prior's grid. Only the latest prior's are kept."""
        tables = self._tables.get(prior) or Tables(self.formulas, prior)
        vars(self)["_tables"] = {prior: tables}
        return tables

    @np.errstate(invalid="ignore", over="ignore")
    def _check(self, model: Array) -> None:
        a, b, c = self.a, self.thresholds, self.c
        unused = np.arange(b.shape[1]) >= np.maximum(self.categories - 1, 1)[:, None]
        bad_b = np.where(unused, ~np.isnan(b), ~(abs(b) <= FARTHEST)).any(axis=1)
        disordered = (np.diff(a[:, None] * b) <= 0).any(axis=1) & (model == "graded")
        binary = np.isin(model, ["rasch", "1pl", "2pl", "3pl"]) & (self.categories <= 2)
        unknown = ~(binary | np.isin(model, list(MODELS)[2:]))
        faults = [
            (~(abs(a) <= FARTHEST), "a", a, "a slope must be a number, at most a million in size"),
            (bad_b, "b", b, "b must be numbers, at most a million in size, with any unused ones last"),
            (~((c >= 0) & (c < 1)), "c", c, "c must be at least 0 and below 1"),
            ((c > 0) & (self.categories > 2), "c", c, "only binary items can be guessed"),
            (unknown, "model", model, "the models are graded, gpcm and, with one b, rasch, 2pl and 3pl"),
            (disordered, "b", b, 'thresholds must ascend (descend if a < 0), unlike steps in model "gpcm"'),
        ]
        for bad, name, values, rule in faults:
            if bad.any():
                item = int(bad.argmax())
                shown = ", ".join(x if name == "model" else f"{x:g}" for x in np.atleast_1d(values[item]))
                raise InputError(f"Item {self.names[item]} has {name} = {shown}, but {rule}.")
        name, count = Counter(self.names).most_common(1)[0]
        if count > 1:
            raise InputError(f"{count} items are named {name}; each needs a name of its own.")


def numbers(name: str, values: Any) -> Array:
    """An array with NaN for whatever is masked, or is pandas' NA."""
    try:
        array = np.ma.asarray(values.to_numpy() if hasattr(values, "to_numpy") else values)
        if array.dtype == object and "pandas" in sys.modules:
            array = np.ma.masked_where(sys.modules["pandas"].isna(array), array)
        if array.mask.any() or array.dtype.kind not in "iuf":
            return np.where(array.mask, np.nan, array.filled(0).astype(float))
        return np.asarray(array)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be numbers: {error}") from None


def _threshold_rows(b: ArrayLike) -> Array:
    if isinstance(b, list | tuple) and any(np.ndim(row) for row in b):
        rows = [np.ravel(numbers("b", row)) for row in b]
        b = [np.append(row, [np.nan] * (max(map(len, rows)) - len(row))) for row in rows]
    table = numbers("b", b)
    if not table.size or table.ndim > 2:
        raise InputError("A bank needs b: a difficulty, or a row of thresholds, for each of its items.")
    table = table.reshape(len(np.atleast_1d(table)), -1)
    width = 1 + np.flatnonzero(~np.isnan(table).all(axis=0)).max(initial=0)
    if width >= MAX_CATEGORIES:
        raise InputError(f"An item can have at most {MAX_CATEGORIES} categories, not {width + 1}.")
    return frozen(table[:, :width].astype(float))


def _per_item(name: str, values: ArrayLike, size: int) -> Array:
    array = numbers(name, values)
    if array.shape not in ((), (size,)):
        raise InputError(f"b has {size} items, but {name} has the shape {array.shape}.")
    return frozen(np.broadcast_to(array, size).astype(float))


def _labels(name: str, values: Iterable[object], size: int) -> tuple[str, ...]:
    labels = tuple(map(str, values))
    if len(labels) != size:
        raise InputError(f"b has {size} items, but {name} has {len(labels)}.")
    return labels
