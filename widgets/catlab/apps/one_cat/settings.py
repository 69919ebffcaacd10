from typing import Any

from ...engine.design import Design
from ...ui.settings import MORE, TABS, Button, Changes, Choice, Slider, text, unless
from ..sources import LESSON, LessonSettings
from ..titles import ESTIMATOR_TITLES, RULE_TITLES

LONGEST = 40


def _answer(answer: str) -> Any:
    return lambda it: {"answers": (it.answers + answer)[: it.length]}


class OneCatSettings(LessonSettings):
    view: Any = Choice("View", {"test": "The test", "history": "Its history", "why": "Why this item?"}, TABS)
    who: Any = Choice(
        "Who answers",
        {"simulated": "A simulated person", "you": "You", "mystery": "A mystery person"},
    )
    theta: Any = Slider("True θ", 1.5, (-3, 3), 0.1)
    step: Any = Slider("Step", 1, (1, LONGEST))
    answers: Any = text(f"[01]{{0,{LONGEST}}}")

    back: Any = Button("Back", lambda it: {"step": max(it.step - 1, 1)}, keys="ArrowLeft PageUp")
    play: Any = Button("Play")  # the browser keeps the time, and presses Next
    next: Any = Button("Next", lambda it: {"step": min(it.step + 1, it.length)}, keys="ArrowRight PageDown")
    right: Any = Button("Right", _answer("1"))
    wrong: Any = Button("Wrong", _answer("0"))
    undo: Any = Button("Undo", lambda it: {"answers": it.answers[: it.length][:-1]}, keys="ArrowLeft PageUp")

    select: Any = Choice("Choose items by", RULE_TITLES, MORE)
    estimator: Any = Choice("Estimate θ by", ESTIMATOR_TITLES, MORE)
    length: Any = Slider("Test length", 15, (5, LONGEST), place=MORE)
    guessing: Any = Slider("Guessing c (3PL)", 0.0, (0, 0.35), 0.05, MORE)

    @property
    def design(self) -> Design:
        return Design(
            max_items=self.length,
            select=None if self.select == "mfi" else self.select,
            estimator=self.estimator,
        )

    def changed(self, changes: Changes) -> "OneCatSettings":
        # A new mystery begins at step 1, or the last step would give it away at once.
        is_new_mystery = changes.get("who", self.who) == "mystery" and changes.keys() & {"who", "seed"}
        return super().changed({"step": 1, **changes} if is_new_mystery else changes)

    def limits(self) -> dict[str, float]:
        return {"step": self.length}

    def unused(self) -> set[str]:
        by_hand = self.who == "you"
        return unless(
            theta=self.who == "simulated",
            guessing=self.bank == LESSON,
            **dict.fromkeys(("step", "back", "play", "next", "new_sample"), not by_hand),
            **dict.fromkeys(("right", "wrong", "undo"), by_hand),
        )
