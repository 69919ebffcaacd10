from typing import Any

from ...ui.settings import MAIN, TABS, Button, Changes, Choice, Slider, Switch, text, unless
from ...ui.words import percent
from ..sources import LessonSettings

BUDGET = 20
DIFFICULTY = r"-?[0-6](?:\.\d)?"


class BankSettings(LessonSettings):
    view: Any = Choice(
        "View", {"write": "Write items", "calibration": "Calibrate them", "wear": "Wear them out"}, TABS
    )

    placed: Any = text(rf"(?:{DIFFICULTY}(?:_{DIFFICULTY}){{0,{BUDGET - 1}}})?")
    where: Any = Slider("Next item’s difficulty", 0.0, (-4, 4), 0.1)
    slope: Any = Slider("New items’ slope", 1.3, (0.5, 4), 0.1)
    target: Any = Slider("Target uncertainty", 0.3, (0.2, 0.5), 0.01)
    best: Any = Switch("Show catlab’s best", MAIN)
    add: Any = Button("Write one", lambda it: it.adding(it.where), keys="w", is_main=True)
    add_five: Any = Button("Write five", lambda it: it.adding(it.where, 5))
    undo: Any = Button("Undo", lambda it: it.placing(it.difficulties[:-1]), keys="u")

    calibrators: Any = Slider("People calibrated on", 200, (50, 2000), 10)
    length: Any = Slider("Test length", 20, (5, 40))

    worn: Any = Slider("Items that wear out", 10, (0, 30))
    ceiling: Any = Slider(
        "Exposure ceiling", 1.0, (0.25, 1), 0.05, write=lambda share: "None" if share == 1 else percent(share)
    )
    change: Any = Choice("How", {"leak": "They leak", "drift": "They drift easier"})
    drift: Any = Slider("Easier by", 0.5, (0.1, 2), 0.1)
    retire: Any = Switch("Retire them", MAIN)

    @property
    def difficulties(self) -> tuple[float, ...]:
        """Of the items written so far, in order."""
        return tuple(float(each) for each in self.placed.split("_") if each)

    def placing(self, difficulties: tuple[float, ...]) -> Changes:
        return {"placed": "_".join(f"{each:zg}" for each in difficulties[:BUDGET])}

    def adding(self, difficulty: float, count: int = 1) -> Changes:
        return self.placing(self.difficulties + (round(min(max(difficulty, -6), 6), 1),) * count)

    def unused(self) -> set[str]:
        writing, wearing = self.view == "write", self.view == "wear"
        return unless(
            **dict.fromkeys(("where", "slope", "target", "best", "add", "add_five", "undo"), writing),
            **dict.fromkeys(("calibrators", "length"), self.view == "calibration"),
            **dict.fromkeys(("worn", "change", "ceiling", "retire"), wearing),
            drift=wearing and self.change == "drift",
        )
