"""The lab's own terms, and the small pieces of sentences that several of its views share."""

from ...studies.summaries import Summary
from ...ui.words import percent
from ..terms import Term

FULL_SCORE = Term("full-bank score", "A person’s estimate from every item they answered: the best there is.")
RMSE = Term(
    "RMSE", "Root mean squared error: how far estimates typically fall from what they are judged against."
)
CORRELATION = Term(
    "correlation", "1 if the short test puts people in just the order, and spacing, of the reference."
)
RELIABILITY = Term(
    "reliability", "The share of the spread in scores that is real, and not error. 0.9 is high."
)
SAME_DECISION = Term(
    "same decision", "The share of people on the same side of the cut as their reference score."
)
REACH = Term("reach", "A test reaches an SE (standard error) of 0.3 once its uncertainty is that small.")
SPRT = Term("SPRT", "Sequential probability ratio test: it stops once one side of the cut is far likelier.")
OVERLAP = Term("overlap", "The share of their items that two people in this band have in common.")
RATIO = Term("ratio", "How much likelier these answers are from just above the cut than from just below it.")
SCREEN = Term("screen", "The limits on slope and difficulty that an item must meet to stay in the bank.")
FIT = Term(
    "fit",
    "Infit and outfit are near 1 where the model fits. Higher is too erratic, and lower too predictable; "
    "a short test pushes both down.",
)
ANCHORS = Term(
    "anchors", "Items whose parameters are known and held fixed, which puts new items on their scale."
)


def without_a_test(summary: Summary) -> tuple[str, float]:
    """The better of passing and failing everyone, and how often that decision would be right."""
    share = summary.base_rate.value
    return ("passing everyone", share) if share >= 0.5 else ("failing everyone", 1 - share)


def baseline(summary: Summary) -> str:
    way, share = without_a_test(summary)
    return f"{way} scores {percent(share)}"
