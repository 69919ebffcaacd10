"""An item bank: parameters, their checks, and the tables on the grid that follow from them."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .checks import InputError
from .curves import MISSING, AnswerCurves, ItemCurves
from .grid import NODES, Array, frozen

MAX_CATEGORIES = 100
MAX_PARAMETER = 1e6


class Bank:
    """Calibrated items on the logistic metric (D = 1). A bank never changes, and is hashable.

    Args:
        a: slopes; one number serves for all items (Rasch).
        b: difficulties or, for graded items, a row of thresholds an item. Rows may be shorter than
            others or end in NaN; a row with one threshold is a binary item.
        c: lower asymptotes in [0, 1), for binary items only.
        content: each item's content area.
        names: unique names; "1", "2", ... by default.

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
    ) -> None:
        self.thresholds = _threshold_rows(b)
        size = len(self.thresholds)
        self.a = _per_item("a", a, size)
        self.c = _per_item("c", 0.0 if c is None else c, size)
        self.names = _labels("names", range(1, size + 1) if names is None else names, size)
        self.content = None if content is None else _labels("content", content, size)
        self.categories = frozen(1 + np.isfinite(self.thresholds).sum(axis=1))
        self._check()
        self.is_binary = bool(self.categories.max() == 2)
        self.b = self.thresholds[:, 0] if self.is_binary else self.thresholds
        self.location = frozen(np.nanmean(self.thresholds, axis=1))
        intercepts = np.nan_to_num(-self.a * self.thresholds.T, nan=-np.inf)
        self.curves = ItemCurves(self.a, frozen(np.ascontiguousarray(intercepts)), self.c)

    def __len__(self) -> int:
        return len(self.a)

    def __repr__(self) -> str:
        return f"<Bank of {len(self)} {'binary' if self.is_binary else 'graded'} items>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bank) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def subset(self, items: ArrayLike) -> "Bank":
        """A bank of the items with these indices, or where this mask is true."""
        index = np.arange(len(self))[np.asarray(items)]
        content = self.content and [self.content[i] for i in index]
        return Bank(self.a[index], self.b[index], self.c[index], content, [self.names[i] for i in index])

    def probabilities(self, theta: ArrayLike) -> Array:
        """The chance of each answer, shaped (*theta, items, categories)."""
        return np.stack(self.curves.chances(np.asarray(theta, float)[..., None]), axis=-1)

    def information(self, theta: ArrayLike) -> Array:
        """Each item's Fisher information, shaped (*theta, items); a^2 P (1 - P) under the 2PL."""
        return self.curves.information(np.asarray(theta, float)[..., None])

    def encode(self, responses: ArrayLike) -> Array:
        """Check a people x items matrix (NaN where missing), and return it as small integer codes."""
        values = np.atleast_2d(_numbers("responses", responses, copy=False))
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
    def areas(self) -> tuple[str, ...]:
        """The content areas, in alphabetical order."""
        return tuple(sorted(set(self.content or ())))

    @cached_property
    def area_of(self) -> Array:
        """Each item's index in `areas`."""
        return frozen(np.unique(self.content or (), return_inverse=True)[1])

    @cached_property
    def answer_curves(self) -> AnswerCurves:
        return AnswerCurves.of(self.curves)

    @cached_property
    def log_chance_table(self) -> Array:
        """Shaped (items, answers, nodes) like the other tables, with zeros for a MISSING answer."""
        return frozen(self.answer_curves[..., None].log_chance(NODES))

    @cached_property
    def chance_table(self) -> Array:
        return frozen(np.exp(self.log_chance_table.clip(-700)))

    @cached_property
    def score_table(self) -> Array:
        return frozen(self.answer_curves[..., None].score(NODES))

    @cached_property
    def information_table(self) -> Array:
        return self._whatever_the_answer(self.information(NODES))

    @cached_property
    def skew_table(self) -> Array:
        return self._whatever_the_answer(self.curves.information_and_skew(NODES[:, None])[1])

    @cached_property
    def at_least_table(self) -> Array:
        """P(answer >= k), shaped (boundaries, nodes, items)."""
        return frozen(np.array(self.curves.at_least(NODES[:, None])))

    def _whatever_the_answer(self, nodes_by_items: Array) -> Array:
        table = np.repeat(nodes_by_items.T[:, None], self.categories.max() + 1, axis=1)
        table[:, MISSING] = 0
        return frozen(table)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        return self.a.tobytes(), self.thresholds.tobytes(), self.c.tobytes(), self.content, self.names

    @np.errstate(invalid="ignore", over="ignore")
    def _check(self) -> None:
        a, b, c = self.a, self.thresholds, self.c
        unused = np.arange(b.shape[1]) >= np.maximum(self.categories - 1, 1)[:, None]
        bad_b = np.where(unused, ~np.isnan(b), ~(abs(b) <= MAX_PARAMETER)).any(axis=1)
        disordered = (np.diff(a[:, None] * b) <= 0).any(axis=1)
        faults = [
            (~(abs(a) <= MAX_PARAMETER), "a", a, "a slope must be a number, at most a million in size"),
            (bad_b, "b", b, "b must be numbers, at most a million in size, with any unused ones last"),
            (~((c >= 0) & (c < 1)), "c", c, "c must be at least 0 and below 1"),
            ((c > 0) & (self.categories > 2), "c", c, "only binary items can be guessed"),
            (
                disordered,
                "b",
                b,
                "thresholds must ascend (descend if a < 0) for probabilities to be positive",
            ),
        ]
        for bad, name, values, rule in faults:
            if bad.any():
                item = int(bad.argmax())
                shown = ", ".join(f"{value:g}" for value in np.atleast_1d(values[item]))
                raise InputError(f"Item {self.names[item]} has {name} = {shown}, but {rule}.")
        name, count = Counter(self.names).most_common(1)[0]
        if count > 1:
            raise InputError(f"{count} items are named {name}; each needs a name of its own.")


def _numbers(name: str, values: ArrayLike, copy: bool = True) -> Array:
    try:
        array = np.asarray(values)
        return array.astype(float) if copy or array.dtype.kind not in "iuf" else array
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be numbers: {error}") from None


def _threshold_rows(b: ArrayLike) -> Array:
    if isinstance(b, list | tuple) and any(np.ndim(row) for row in b):
        rows = [np.ravel(_numbers("b", row)) for row in b]
        b = [np.append(row, [np.nan] * (max(map(len, rows)) - len(row))) for row in rows]
    table = _numbers("b", b)
    if not table.size or table.ndim > 2:
        raise InputError("A bank needs b: a difficulty, or a row of thresholds, for each of its items.")
    table = table.reshape(len(np.atleast_1d(table)), -1)
    width = 1 + np.flatnonzero(~np.isnan(table).all(axis=0)).max(initial=0)
    if width >= MAX_CATEGORIES:
        raise InputError(f"An item can have at most {MAX_CATEGORIES} categories, not {width + 1}.")
    return frozen(table[:, :width].copy())


def _per_item(name: str, values: ArrayLike, size: int) -> Array:
    array = _numbers(name, values)
    if array.shape not in ((), (size,)):
        raise InputError(f"b has {size} items, but {name} has the shape {array.shape}.")
    return frozen(np.broadcast_to(array, size).copy())


def _labels(name: str, values: Iterable[object], size: int) -> tuple[str, ...]:
    labels = tuple(map(str, values))
    if len(labels) != size:
        raise InputError(f"b has {size} items, but {name} has {len(labels)}.")
    return labels
