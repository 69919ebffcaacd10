import re
from secrets import randbelow
from typing import Any

from ...engine.bank import MAX_CATEGORIES
from ...engine.design import Design
from ...studies import digit_span
from ...ui.settings import (
    ADDRESS_ONLY,
    MAIN,
    MAX_SEED,
    MORE,
    TABS,
    Button,
    Changes,
    Choice,
    Settings,
    Slider,
    Switch,
    text,
)
from ..sources import LESSON, LessonSettings
from ..titles import ESTIMATOR_TITLES, RULE_TITLES

LONGEST = 40
DIFFICULTIES, SLOPES = (-3, 3), (0.2, 2.5)
VIEWS = {
    "item": "One item",
    "test": "The test",
    "why": "Why this item?",
    "update": "The update",
    "history": "History",
    "choose": "You choose",
    "span": "Take a test",
}
FORWARD, BACKWARD = "ArrowRight PageDown", "ArrowLeft PageUp"  # a clicker sends one pair or the other
ANSWER = r"[01]|c\d\d"  # wrong or the lowest category; right or the highest; or a category by number

STEPPING = {"step", "back", "play", "next"}
BANK = LessonSettings.controls().keys() - Settings.controls().keys()


def _other_seed() -> int:
    return 1 + randbelow(MAX_SEED)


class OneCatSettings(LessonSettings):
    view: Any = Choice("View", VIEWS, TABS, default="test")
    who: Any = Choice(
        "Who answers",
        {"simulated": "A simulated person", "you": "You", "mystery": "A mystery person"},
    )
    theta: Any = Slider("True θ", 1.5, (-3, 3), 0.1)
    step: Any = Slider("Step", 1, (1, LONGEST))
    likelihood: Any = Switch("Show the likelihood", MAIN)
    answers: Any = text(f"(?:{ANSWER}){{0,{LONGEST}}}")

    back: Any = Button("Back", lambda it: {"step": max(it.step - 1, 1)}, keys=BACKWARD)
    play: Any = Button("Play")  # the browser keeps the time, and presses Next
    next: Any = Button("Next", lambda it: {"step": min(it.step + 1, LONGEST)}, keys=FORWARD, is_main=True)
    wrong: Any = Button("Wrong", lambda it: it.answering("0"), keys=BACKWARD)
    right: Any = Button("Right", lambda it: it.answering("1"), keys=FORWARD)
    undo: Any = Button("Undo", lambda it: it.undoing(), keys="Backspace b .")
    another: Any = Button("Another mystery", lambda _: {"seed": _other_seed()})

    # One item
    b: Any = Slider("Difficulty", 0.0, DIFFICULTIES, 0.1)
    a: Any = Slider("Slope", 1.5, SLOPES, 0.1)
    second: Any = Switch("Second item", ADDRESS_ONLY)
    add_item: Any = Button("Add a second item", lambda _: {"second": True})
    remove_item: Any = Button("Remove the second item", lambda _: {"second": False})
    b2: Any = Slider("Second difficulty", 1.5, DIFFICULTIES, 0.1)
    a2: Any = Slider("Second slope", 2.2, SLOPES, 0.1)
    at: Any = Slider("The person’s θ", -1.0, (-3, 3), 0.1)

    # You choose
    target: Any = Slider("Target uncertainty", 0.45, (0.3, 0.7), 0.01)
    hint: Any = Switch("Show information", MAIN)
    picks: Any = text(rf"(?:[1-9]\d{{0,3}}\.){{0,{LONGEST}}}")  # places in the bank, from 1
    start_again: Any = Button("Start again", lambda _: {"picks": ""})

    # Take a real test. The address counts the strings shown, so that a reload cannot show one again.
    form: Any = Slider("Form", 0, (0, digit_span.FORMS - 1), place=ADDRESS_ONLY)
    shown: Any = Slider("Strings shown", 0, (0, digit_span.LENGTH), place=ADDRESS_ONLY)
    typed: Any = text(rf"(?:[0-9]{{0,{digit_span.MOST_TYPED}}}\.){{0,{digit_span.LENGTH}}}")
    show_digits: Any = Button("Show the digits", lambda it: it.showing(), ADDRESS_ONLY)
    give_digits: Any = Button("Answer", lambda it: it.typing(it.pressed_value), ADDRESS_ONLY)
    take_again: Any = Button(
        "Take it again", lambda it: {"typed": "", "shown": 0, "form": (it.form + 1) % digit_span.FORMS}
    )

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

    @property
    def answered(self) -> list[str]:
        return re.findall(ANSWER, self.answers)[: self.length]

    @property
    def categories(self) -> tuple[int, ...]:
        """The answers, with “right” as a category beyond any item's."""
        return tuple(MAX_CATEGORIES if it == "1" else int(it.lstrip("c")) for it in self.answered)

    @property
    def picked(self) -> list[int]:
        return list(dict.fromkeys(int(place) - 1 for place in self.picks.split(".")[:-1]))

    @property
    def strings_typed(self) -> list[str]:
        return self.typed.split(".")[:-1]

    def answering(self, answer: str) -> Changes:
        return {"answers": "".join([*self.answered, answer][: self.length])}

    def picking(self, items: list[int]) -> Changes:
        return {"picks": "".join(f"{item + 1}." for item in items)}

    def undoing(self) -> Changes:
        if self.view == "choose":
            return self.picking(self.picked[:-1])
        return {"answers": "".join(self.answered[:-1])}

    def showing(self) -> Changes:
        return {"shown": min(len(self.strings_typed) + 1, digit_span.LENGTH)}

    def typing(self, typed: object) -> Changes:
        """Only a string that has been shown takes an answer, so pressing Enter twice costs nothing."""
        if self.shown <= len(self.strings_typed):
            return {}
        is_last = len(self.strings_typed) + 1 == digit_span.LENGTH
        result = {"step": digit_span.LENGTH} if is_last else {}
        return {"typed": f"{self.typed}{digit_span.read_digits(typed)}.", **result}

    def changed(self, changes: Changes) -> "OneCatSettings":
        implied: dict[str, Any] = {}
        who = changes.get("who", self.who)
        if who == "mystery" and (who != self.who or changes.get("seed", self.seed) != self.seed):
            implied["step"] = 1  # the last step would give a new mystery away at once
            # A link from part-way through a mystery keeps its person, even with no seed.
            if not changes.get("seed") and changes.get("step", 1) == 1:
                changes = {**changes, "seed": _other_seed()}
        elif who != self.who == "mystery":
            implied["seed"] = 0
        if changes.get("bank", self.bank) != self.bank:
            implied["picks"] = ""
        return super().changed(implied | dict(changes))

    def limits(self) -> dict[str, float]:
        return {"step": max(self.length, digit_span.LENGTH) if self.view == "span" else self.length}

    def unused(self) -> set[str]:
        in_sight = {name for name, it in self.controls().items() if it.precedence > TABS}
        return in_sight - self._used()

    def _used(self) -> set[str]:
        bank = {*BANK, "guessing"} if self.bank == LESSON else BANK
        if self.view == "item":
            return {
                "b",
                "a",
                "at",
                "guessing",
                *(("b2", "a2", "remove_item") if self.second else ("add_item",)),
            }
        if self.view == "choose":
            return {"theta", "target", "hint", "undo", "start_again", "new_sample", *bank}
        if self.view == "span":
            is_over = len(self.strings_typed) == digit_span.LENGTH
            return {*STEPPING, "take_again"} if is_over else set()
        answering = {
            "simulated": {"theta", "new_sample", *STEPPING},
            "mystery": {"another", *STEPPING},
            "you": {"right", "wrong", "undo"},
        }[self.who]
        likelihood = {"likelihood"} if self.view == "update" else set()
        return {"who", "select", "estimator", "length", *answering, *likelihood, *bank}
