"""The leader's settings are a copy of the room's. A student's hold only its code."""

from typing import Any

from ...ui.settings import TABS, TOOLS, Button, Choice, Settings, text
from ..one_cat.settings import BACKWARD, FORWARD
from .rounds import RULES

VIEWS = {"join": "Join", "vote": "Vote", "first": "Round 1", "second": "Round 2", "curve": "The curve"}
ROUNDS = {"first": 1, "second": 2}


class LiveSettings(Settings):
    room: Any = text("[^\n]{0,30}")
    view: Any = Choice("What the class is doing", VIEWS, TABS)
    question: Any = text(r"\w{1,20}-\d{1,3}|")
    rule: Any = Choice("Round 2’s rule", {name: rule.label for name, rule in RULES.items()})

    back: Any = Button("Back", lambda it: it.moving(-1), keys=BACKWARD)
    next: Any = Button("Next", lambda it: it.moving(1), keys=FORWARD, is_main=True)

    # These act on the room, so RoomVisit carries them out.
    reveal: Any = Button("Reveal", keys=FORWARD, is_main=True)
    begin: Any = Button("Begin", keys=FORWARD, is_main=True)
    rehearse: Any = Button("Rehearse", place=TOOLS)
    dismiss: Any = Button("Stop rehearsing", place=TOOLS)
    end: Any = Button("End the room", place=TOOLS)

    def moving(self, by: int) -> dict[str, str]:
        views = list(VIEWS)
        return {"view": views[min(max(views.index(self.view) + by, 0), len(views) - 1)]}

    @classmethod
    def all_but(cls, *shown: str) -> list[str]:
        return [name for name in cls.controls() if name not in (*shown, "present")]
