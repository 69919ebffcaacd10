"""A bank table's numbers as item parameters, once every column has a role."""

import re
from dataclasses import dataclass, field

import numpy as np

from ..engine.bank import METRICS
from ..engine.checks import InputError, listed
from ..engine.grid import Array
from . import bank_words as said
from .bank_choices import BankQuestion
from .bank_columns import BankTable
from .bank_words import IGNORE, UNKNOWN, Role
from .limits import MAX_CODE
from .sheets import key

BINARY = ("rasch", "2pl", "3pl", "binary")
SLOPE_OF_ONE = ("rasch", "pcm")
OFFSETS = (
    "catlab does not have the rating scale model, or others with a location and offsets from it. Write each "
    "threshold whole in b1, b2, .... If they are whole already, the location is not to be used."
)


@dataclass
class Cells:
    """A table's columns by their roles. A complaint about an item names it and its row."""

    table: BankTable
    roles: list[Role]
    notes: list[str] = field(default_factory=list)

    def has(self, name: str) -> bool:
        return any(role.name == name for role in self.roles)

    def heading(self, role: Role) -> str:
        return self.table.label(self.roles.index(role))

    def texts(self, name: str) -> Array:
        if Role(name) not in self.roles:
            return np.full(len(self.table.lines), "", object)
        return self.table.columns[self.roles.index(Role(name))].text

    def numbers(self, name: str, number: int | None = None) -> Array:
        if (role := Role(name, number)) not in self.roles:
            return np.full(len(self.table.lines), np.nan)
        place = self.roles.index(role)
        values, texts = self.table.numbers[place], self.table.columns[place].text
        self.refuse(np.isinf(values), "has {} = {}, which is not a number.", self.heading(role), texts)
        return values

    def series(self, name: str) -> Array:
        """b1, b2, ..., with a plain b standing in for b1 where binary items are among others."""
        count = max((role.number or 1 for role in self.roles if role.name == name), default=1)
        if count > MAX_CODE + (name == "parameter"):
            raise InputError(f"it has {count} thresholds an item, and the limit is {MAX_CODE}.")
        table, plain = np.column_stack([self.numbers(name, k + 1) for k in range(count)]), self.numbers(name)
        if name == "b" and (both := abs(plain - table[:, 0]) > 0).any():
            which = f"{self.heading(Role('b'))} and {self.heading(Role('b', 1))}"
            raise BankQuestion(f"{self.where(int(both.argmax()))} has both {which}. {OFFSETS}")
        table[:, 0] = np.where(np.isnan(table).all(axis=1), plain, table[:, 0])
        return table

    def where(self, item: int) -> str:
        return f"item {self.texts('item')[item] or item + 1} (row {self.table.lines[item]})"

    def refuse(self, faulty: Array, complaint: str, *details: str | Array) -> None:
        if faulty.any():
            item = int(faulty.argmax())
            shown = (detail if isinstance(detail, str) else detail[item] for detail in details)
            raise InputError(f"{self.where(item)} {complaint.format(*shown)}")


def check_roles(cells: Cells) -> None:
    """Refuse a model that we lack, and ask about any column that might change the curves."""
    table, roles = cells.table, cells.roles
    unknown = [place for place, role in enumerate(roles) if role == UNKNOWN]
    for place in unknown:
        word = said.stem(table.headings[place])
        model = said.described({**said.LACKED_COLUMNS, r"ak\d+": "the nominal response model"}, word)
        if place == table.rated_score:
            raise BankQuestion(
                f"its {table.label(place)} is above its count of answers, so these are measures of ratings, "
                "as in the rating scale model, which catlab does not have. Write each threshold whole in b1, "
                f"b2, .... If the items are right or wrong after all, {table.label(place)} is not to be used."
            )
        if model:
            fault = f"the column {table.label(place)} belongs to {model}, which catlab does not have."
            is_sure = re.fullmatch(said.UNMISTAKABLE, word)
            raise InputError(fault) if is_sure else BankQuestion(f"{fault} Does it hold something else?")
    if Role("b", 0) in roles:
        raise BankQuestion(
            "thresholds are numbered from b1. Is b0 the first of them? Then call each of them b."
        )
    if cells.has("b") and any(role.name == "intercept" and role.number for role in roles):
        raise BankQuestion(f"it has both b and d1, d2, .... {OFFSETS}")
    for place, role in enumerate(roles):
        if role not in (IGNORE, UNKNOWN) and roles.index(role) < place:
            both = f"{cells.heading(role)} and {table.label(place)}"
            raise BankQuestion(f"the columns {both} mean the same. Which of them is not to be used?")
    kinds = [name for name in said.SERIES if cells.has(name)]
    if not kinds:
        numeric = listed([table.label(place) for place in range(len(roles)) if table.is_numeric(place)], 8)
        raise BankQuestion(f"no column is known to hold the difficulties. Which of these does: {numeric}?")
    if len(kinds) > 1:
        both = " and ".join(cells.heading(next(r for r in roles if r.name == name)) for name in kinds[:2])
        raise BankQuestion(f"the columns {both} both place the items. Which of them is not to be used?")
    if unknown:
        which = listed([table.label(place) for place in unknown], 8)
        lacking = "" if cells.has("a") or cells.has("parameter") else "there is no column a, and "
        raise BankQuestion(f"{lacking}what stands under {which} could change the items' curves. What is it?")
    if cells.has("parameter") and not cells.has("model"):
        raise BankQuestion("what its parameters mean depends on each item's model. Which column holds that?")


def stated_models(cells: Cells) -> Array:
    """Each item's model as the file names it, or "" where it does not."""
    texts = cells.texts("model")
    codes = said.MODEL_CODES if "par1" in map(key, cells.table.headings) else {}
    known = {text: codes.get(text) or said.model_named(text) for text in set(texts)}
    models = np.array([known[text] for text in texts], object)
    if (lacked := np.array([model is None for model in models])).any():
        text = texts[lacked.argmax()]
        name = f" ({said.lacked_model(text)})" if said.lacked_model(text) else ""
        ours = "It has Rasch, 2PL, 3PL, graded, PCM and GPCM."
        cells.refuse(lacked, "has the model {}{}, which catlab does not have. {}", text, name, ours)
    first_intercept = cells.numbers("intercept", 0)  # only partial credit has one, in mirt
    cells.refuse(
        abs(first_intercept) > 0, "has a d0 other than 0, as in the nominal model, which catlab lacks."
    )
    return np.where((models == "") & (first_intercept == 0), "gpcm", models)


def implied_model(cells: Cells) -> tuple[str, bool]:
    """The model that the thresholds' headings suggest, and whether they leave no doubt."""
    if Role("b", 1) not in cells.roles:
        return "graded", cells.has("intercept")
    word = said.stem(cells.heading(Role("b", 1))).rstrip("0123456789")
    suggested = (model for pattern, model in said.THRESHOLDS_OF.items() if re.fullmatch(pattern, word))
    return next(suggested, ("graded", False))


def slopes_places_guessing(cells: Cells, models: Array) -> tuple[Array, Array, Array]:
    """`places` are the thresholds or the intercepts, a row an item."""
    if cells.has("parameter"):
        a, places, c = _by_position(cells, models)
    else:
        a, c = cells.numbers("a"), cells.numbers("c")
        places = cells.series("b" if cells.has("b") else "intercept")
    count, written = np.isfinite(places).sum(axis=1), cells.texts("model")
    upper, categories = cells.numbers("upper"), cells.numbers("categories")
    cells.refuse(
        abs(upper - 1) > 1e-9,
        "has an upper asymptote of {:g}, as in the four-parameter logistic model, but catlab's is always 1.",
        upper,
    )
    cells.refuse(np.isin(models, BINARY) & (count > 1), "is {}, but has {} thresholds.", written, count)
    cells.refuse(np.isin(models, ("rasch", "2pl")) & (c > 0), "is {}, but has c = {:g}.", written, c)
    cells.refuse((models == "3pl") & np.isnan(c) & (count > 0), "is {}, but has no c.", written)
    is_several = np.isin(models, ("graded", "pcm", "gpcm"))
    cells.refuse(
        is_several & (abs(c) > 0), "is {}, but has c = {:g}. Put its steps in b1, b2, ....", written, c
    )
    mismatched = (abs(categories - 1 - count) > 0) & (count > 0)
    cells.refuse(mismatched, "has {:g} categories, but {} thresholds.", categories, count)
    if not (cells.has("a") or cells.has("parameter")):
        cells.refuse(np.isin(models, ("2pl", "3pl")), "is {}, but there is no column a.", written)
        cells.notes.append("There is no column of slopes, so every slope is 1.")
        a = np.where(count > 0, 1.0, np.nan)
    a = np.where(np.isin(models, SLOPE_OF_ONE) & np.isnan(a) & (count > 0), 1.0, a)
    return a, places, np.nan_to_num(c, nan=0.0)


def _by_position(cells: Cells, models: Array) -> tuple[Array, Array, Array]:
    """A slope unless the model fixes it, then the thresholds or steps, then a binary item's c."""
    values = np.pad(cells.series("parameter"), ((0, 0), (0, 2)), constant_values=np.nan)
    count = np.isfinite(values).sum(axis=1)
    cells.refuse((models == "") & (count > 0), "has no model to say what its parameters are.")
    # A file that counts the categories, as irtQ's do, may give a fixed slope all the same.
    no_slope = np.isin(models, SLOPE_OF_ONE) & ~(count >= cells.numbers("categories"))
    values[no_slope] = np.roll(values[no_slope], 1, axis=1)
    is_binary = np.isin(models, BINARY)
    a, places, c = values[:, 0], values[:, 1:], np.where(is_binary, values[:, 2], np.nan)
    spare = (abs(values[:, 3:]) > 0).any(axis=1) | (no_slope & (abs(c) > 0))
    cells.refuse(is_binary & spare, "is {}, but has {} parameters.", cells.texts("model"), count)
    places[is_binary, 1:] = np.nan
    return a, places, c


def thresholds_from(intercepts: Array, a: Array, is_partial_credit: Array) -> Array:
    """mirt's partial credit intercepts are running sums of -a b; all others are -a b itself."""
    own = np.where(is_partial_credit[:, None], np.diff(intercepts, axis=1, prepend=0), intercepts)
    with np.errstate(divide="ignore", invalid="ignore"):
        return -own / a[:, None]


def stated_d(cells: Cells) -> Array | float | None:
    """The scaling constant D, if a column, a heading or a remark gives it."""
    if cells.has("metric"):
        if cells.table.is_numeric(cells.roles.index(Role("metric"))):
            d = cells.numbers("metric")
        else:
            named = {**METRICS, "logit": METRICS["logistic"], "probit": METRICS["normal"]}
            d = np.array([named.get(key(text), np.nan) for text in cells.texts("metric")])
        odd = ~((d == 1) | (abs(d - 1.7) < 0.05))
        cells.refuse(odd, "has the metric “{}”, which is neither D = 1 nor D = 1.7.", cells.texts("metric"))
        return d
    if not (found := said.NORMAL_METRIC.search(cells.table.remarks)):
        return None
    if re.search(
        r"logistic metric|convert|multipl|\b(not?|without|from)\b", cells.table.remarks, re.IGNORECASE
    ):
        raise BankQuestion(f"it mentions “{found[0]}”. Are its slopes on the normal metric?", "metric")
    return float(found[2].replace(",", ".")) if found[2] else METRICS["normal"]
