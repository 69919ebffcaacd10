"""What programs and people call a bank's columns and its models."""

import re
from typing import NamedTuple

from .sheets import key

ROLES = {
    "item": "Item name",
    "a": "Slope (a)",
    "b": "Difficulty, threshold or step (b)",
    "c": "Guessing (c)",
    "intercept": "Intercept (d)",
    "upper": "Upper asymptote",
    "model": "Model",
    "parameter": "Parameter, in its model’s order",
    "categories": "Number of categories",
    "metric": "Metric (D)",
    "content": "Content area",
    "ignore": "Not used",
}
SERIES = ("b", "intercept", "parameter")  # an item can have several of these


class Role(NamedTuple):
    """What a column holds: one of ROLES, or "unknown". `number` is its place in a series, as in b2."""

    name: str
    number: int | None = None


IGNORE, UNKNOWN = Role("ignore"), Role("unknown")

# These mean the same in any table.
CERTAIN = {
    "item": "items?|id|name|label|question",
    "a": "a1?|alphaj|slope|discrimination|dscrmn",
    "b": "b|difficulty|dffclt",
    "c": "c|g|guess|guessing|gussng",
    "intercept": "d|intercept",
    "upper": "u|upper",
    "model": "model",
    "content": "content|group|area|contentarea|domain|topic",
}
# These do only over the right kind of cells, and where no other column has the role.
LIKELY = {
    "a": "alpha|disc|discr|discrim|aslope|slopea|adiscrimination|discriminationa",
    "b": "diff|measure|logits?|location|threshold|delta|xsi|bdifficulty|difficultyb",
    "c": r"\w*(guess|chance)\w*|lower|(lower)?asymptote",
    "upper": "upperasymptote",
    "model": r"\w*model\w*",
    "categories": "n?cats?|n?categories|(num|numberof)categories",
    "content": "category|strand|subject|skill|subscale|subtest",
}
NUMBERED = {
    "b": "b|cb|betaj|deltaj?|thresholds?|thresh|thr|steps?|difficulty|boundary|extrmt|catgr|tau|taucat",
    "intercept": "d|intercept",
    "parameter": "par|param|parameter",
}
# The model that thresholds so named belong to, and whether the program that writes them leaves no doubt.
THRESHOLDS_OF = {
    "cb|betaj|extrmt": ("graded", True),
    "deltaj|catgr": ("gpcm", True),
    "delta|steps?|tau|taucat": ("gpcm", False),
}
LACKED_COLUMNS = {
    "lambdaj": "the rating scale model",
    "bj": "the modified graded model",
    r"a[2-9]|(alpha|slope)[2-9]": "a nominal or multidimensional model, with several slopes an item",
    r"s|logs|asym|asymmetry": "the five-parameter (asymmetric) logistic model",
}
UNMISTAKABLE = r"lambdaj|bj|ak\d+"  # of those, the headings that only catR and mirt write
# Figures about an item that leave its curve as it is.
STATISTIC = re.compile(
    r"^[pnrzt]$|\b([abcdg]?s ?e[abcdg]?|sd|ci|df|x 2|g 2|r ?i[tr]|dif|rt|mean|correct|seconds|pct)\b"
    r"|\b(st(an)?d\w* ?)?err|\b(in|out|mis)?fit|mn?sq|zstd|modlse|bis(erial)?\b"
    r"|\b(chi|rms|p ?val|prop|percent|facility|correl|ptm|time|expos|info|displ)"
)
COUNT = re.compile(r"\b(n|no|nr|num|number|count|order|entry|index|position|version|form|max|key|level)\b")
FILLERS = {"item", "items", "irt", "par", "param", "parameter", "est", "estimate", "value", "logits"}
NORMAL_METRIC = re.compile(r"normal[ -](metric|ogive)|probit|\(normal\)|\bD ?= ?(1[.,]7\d*)", re.IGNORECASE)

MODELS = {
    "rasch": "rasch|1pl?m?",
    "2pl": "2pl?m?",
    "3pl": "3pl?m?",
    "binary": "binary|dich|dichotomous|drm",
    "graded": "gr|grm|graded|gradedresponse|samejima",
    "pcm": "pc|pcm|partialcredit|masters",
    "gpcm": "gpc|gpcm|gpcmirt|2ppc|generali[sz]edpartialcredit",
    "": "|na|poly|polytomous",
}
LACKED_MODELS = {
    "nr|nrm|nominal|nominalresponse": "the nominal response model",
    "g?rsm?(irt)?|ratingscale": "the rating scale model",
    "mgrm": "the modified graded model",
    "4plm?|3plu": "the four-parameter logistic model",
    "5plm?": "the five-parameter logistic model",
    "ggum|ideal": "an unfolding model",
}
MODEL_CODES = dict(
    zip("123456", ("rasch", "2pl", "3pl", "pcm", "gpcm", "graded"), strict=True)
)  # TestDesign's


def words(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold()
    return re.findall(r"[^\W\d_]+|\d+", spaced)


def is_statistic(heading: str) -> bool:
    return bool(STATISTIC.search(" ".join(words(heading))))


def is_count(heading: str) -> bool:
    return bool(COUNT.search(" ".join(words(heading))))


def stem(heading: str) -> str:
    """The word that matters: "a" of "IRT a-parameter (slope)"."""
    if re.search(r"\((s\.?e\.?|sd|std.*)\)", heading, re.IGNORECASE):
        return "se"
    parts = words(re.sub(r"\(.*\)", "", heading))
    kept = "".join(word for word in parts if word not in FILLERS)
    return kept if kept.strip("0123456789") else "".join(parts)


def looked_up(table: dict[str, str], text: str) -> str | None:
    """The name whose pattern the text matches."""
    return next((name for name, pattern in table.items() if re.fullmatch(pattern, text)), None)


def described(table: dict[str, str], text: str) -> str | None:
    """What stands beside the pattern that the text matches."""
    return next((what for pattern, what in table.items() if re.fullmatch(pattern, text)), None)


def certain_role(heading: str) -> Role | None:
    word = stem(heading)
    if name := looked_up(CERTAIN, word):
        return Role(name)
    if (numbered := re.fullmatch(r"(\D+)(\d\d?)", word)) and (name := looked_up(NUMBERED, numbered[1])):
        return Role(name, int(numbered[2]))
    return None


def _model_key(text: str) -> str:
    return key(text).removeprefix("item").removesuffix("model")


def model_named(text: str) -> str | None:
    """One of MODELS, or None for any other."""
    return looked_up(MODELS, _model_key(text))


def lacked_model(text: str) -> str | None:
    return described(LACKED_MODELS, _model_key(text))


def is_model(text: str) -> bool:
    return bool(model_named(text) or lacked_model(text))
