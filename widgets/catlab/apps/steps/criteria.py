"""What each selection rule looks for in an item, as the pages name and plot it."""

from typing import NamedTuple

from ...ui.words import number, to_text
from .. import terms
from ..terms import Term


class Criterion(NamedTuple):
    """Information keeps its size from step to step. One that shrinks has `tops` for its axis."""

    term: Term
    tops: tuple[float, ...] = ()

    @property
    def heading(self) -> str:
        return to_text(self.term.label)

    @property
    def decimals(self) -> int:
        return 3 if self.tops else 2

    def text(self, value: float) -> str:
        return number(value, self.decimals)


_AVERAGED = "The item’s information, averaged over every θ by how high the {} is there."
_DIVERGENCE = "How differently people at the estimate and at other θs answer it, averaged over the {}."
CRITERIA = {
    "mfi": Criterion(terms.INFORMATION),
    "mlwi": Criterion(Term("weighted information", _AVERAGED.format("likelihood"))),
    "mpwi": Criterion(Term("weighted information", _AVERAGED.format("posterior"))),
    "mei": Criterion(
        Term("expected information", "The information at the estimate that each answer leads to, averaged.")
    ),
    "mepv": Criterion(
        Term("drop in variance", "How much the answer is expected to take off the squared uncertainty."),
        (0.025, 0.1, 0.4),
    ),
    "kl": Criterion(Term("KL divergence", _DIVERGENCE.format("likelihood")), (0.12, 0.5, 2, 8)),
    "klp": Criterion(Term("KL divergence", _DIVERGENCE.format("posterior")), (0.12, 0.3, 0.8)),
}
# What MEPV is named for. A plot shows its drop, so that there too the highest dot is the one chosen.
EXPECTED_VARIANCE = CRITERIA["mepv"]._replace(
    term=Term(
        "expected variance", "The squared uncertainty that the answer is expected to leave. Less is better."
    )
)
