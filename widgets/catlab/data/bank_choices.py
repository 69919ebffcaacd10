"""What a user can say about a bank file, and the questions that ask for it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf

from ..engine.bank import METRICS
from ..engine.checks import Question, check_between, check_choice
from .bank_words import ROLES

POLYTOMOUS = {"graded": "graded", "gpcm": "partial credit"}
HOW_TO_SAY = {
    "columns": f"Say so with --bank-column HEADING=ROLE, or columns= in Python. "
    f"The roles are {', '.join(ROLES)}.",
    "metric": "Say which with --metric logistic or --metric normal, or metric= in Python.",
    "scale": "Give the scale's mean and SD with --bank-scale MEAN SD, or scale= in Python. "
    "To stay on that scale, give --prior-mean and --prior-sd instead.",
}


@dataclass(frozen=True)
class BankChoices:
    """Whatever is left unsaid is read from the file.

    Attributes:
        model: "graded" or "gpcm", for items with several thresholds whose model the file does not name.
        metric: "logistic" or "normal".
        columns: pairs of a column (its heading, or its number from 1) and one of ROLES.
        scale: the values on the file's scale of θ = 0 and of one unit of θ, such as (50, 10).
    """

    model: str | None = None
    metric: str | None = None
    columns: tuple[tuple[str | int, str], ...] = ()
    scale: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        if self.model is not None:
            check_choice("The bank's model", self.model, POLYTOMOUS)
        if self.metric is not None:
            check_choice("The metric", self.metric, METRICS)
        for column, role in self.columns:
            check_choice(f"The role of the column {column}", role, ROLES)
        if self.scale is not None:
            check_between("The mean of the bank's scale", self.scale[0], -1e6, 1e6)
            check_between("The SD of the bank's scale", self.scale[1], 0, inf)

    @classmethod
    def of(
        cls,
        model: str | None = None,
        metric: str | None = None,
        columns: Mapping[str | int, str] | Iterable[tuple[str | int, str]] = (),
        scale: Iterable[float] | None = None,
    ) -> "BankChoices":
        """From lists and dictionaries, which cannot be hashed."""
        if scale is not None:
            mean, sd = scale
            scale = (mean, sd)
        return cls(model, metric, tuple(dict(columns).items()), scale)


class BankQuestion(Question):
    """`topic` is the field of BankChoices that settles it. A page shows `cause` beside its own control."""

    def __init__(self, cause: str, topic: str = "columns") -> None:
        super().__init__(f"{cause} {HOW_TO_SAY[topic]}")
        self.cause, self.topic = cause, topic
