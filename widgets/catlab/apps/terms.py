"""The words that every page uses, each with the one sentence that it shows when tapped.

`ESTIMATE` goes into a sentence as it is; `ESTIMATE.label` labels a figure; `ESTIMATE("estimates")` is any
other form of the word.
"""

from typing import Self

from ..ui.words import term


class Term(str):
    word: str
    meaning: str

    def __new__(cls, word: str, meaning: str) -> Self:
        self = super().__new__(cls, term(word, meaning))
        self.word, self.meaning = word, meaning
        return self

    def __call__(self, form: str) -> str:
        return term(form, self.meaning)

    @property
    def label(self) -> str:
        return self(self.word[0].upper() + self.word[1:])


# People
THETA = Term(
    "θ", "Theta: a person’s level of whatever the test measures. 0 is average, and most lie within ±2."
)
TRUE_THETA = Term("true θ", "The level that a simulated person really has, which the test tries to find.")

# Items
ITEM = Term("item", "One question of a test.")
BANK = Term("bank", "All the items that a test can choose from.")
DIFFICULTY = Term("difficulty", "Where an item sits on the θ scale, written b. Harder items sit higher.")
THRESHOLDS = Term("thresholds", "Where on the θ scale each category of answer gives way to the next.")
SLOPE = Term(
    "slope", "How sharply an item tells people just above its difficulty from those below, written a."
)
GUESSING = Term("guessing", "The chance of a right answer for someone who knows nothing, written c.")
INFORMATION = Term(
    "information", "How much an answer tells you about someone at a given θ. It adds up over items."
)

# What is known
ESTIMATE = Term("estimate", "The test’s best guess at θ, from the answers so far.")
UNCERTAINTY = Term(
    "uncertainty", "How far the estimate is likely to be from the true θ: its standard error (SE)."
)
PRIOR = Term("prior", "What the test assumes before any answer: that this person is one of the population.")
POSTERIOR = Term("posterior", "What is known about θ after the answers: higher where θ is more likely to be.")
LIKELIHOOD = Term("likelihood", "The chance of these very answers at each θ, with no prior.")
MLE = Term("MLE", "Maximum-likelihood estimate: the θ at which these answers are likeliest, with no prior.")
INTERVAL = Term("95% interval", "The estimate, give or take about twice its uncertainty.")

# Many tests
RMSE = Term("RMSE", "Root mean squared error: how far estimates typically fall from the true θ.")
EXPOSURE = Term("exposure", "The share of people who are given an item.")
ERROR = Term("typical error", RMSE.meaning)
BIAS = Term("bias", "How far estimates fall above the true θ, on average. Below it, the bias is negative.")
POPULATION = Term(
    "population", "The people tested. N(0, 1) is a bell curve of θs with a mean of 0 and an SD of 1."
)

# Stopping
TARGET = Term("target", "The test stops once its uncertainty, the standard error (SE), is this small.")
CAP = Term("cap", "The most items that anyone is given, whether or not the stopping rule is met.")
CUT = Term("cut", "The pass mark on the θ scale. People at or above it should pass.")
FORCED = Term("forced", "Decided because the test had to end, before its rule was sure.")
FIXED_FORM = Term("fixed form", "The same items for everyone: those that tell most about an average person.")

# Sharing out the items
MAXIMUM_INFORMATION = Term(
    "maximum information", "Always giving the item that tells most about someone at the current estimate."
)
OVERLAP = Term("overlap", "The share of their items that two people’s tests have in common, on average.")
BLUEPRINT = Term("blueprint", "The share of a test that each content area should get.")
BALANCING = Term("balancing", "Taking each item from the content area that is furthest behind its share.")
