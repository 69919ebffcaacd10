from typing import Any

from ...engine.design import Design
from ...engine.stopping import SPRT, Interval
from ...ui.address import read_address, write_address
from ...ui.settings import ADDRESS_ONLY, MORE, TABS, TOOLS, Button, Choice, Slider, text, unless
from ...ui.words import percent
from ..population import PopulationSettings
from ..sources import LESSON

PINNABLE = (
    "rule",
    "length",
    "target",
    "cut",
    "at",
    "cap",
    "delta",
    "errors",
    "level",
    "bank_mean",
    "bank_sd",
)


def _pin(settings: Any) -> dict[str, str]:
    return {"pin": write_address(settings, [name for name in PINNABLE if name not in settings.unused()])}


class StoppingSettings(PopulationSettings):
    view: Any = Choice(
        "View",
        {"length": "Length and error", "reported": "Is the SE honest?", "limits": "The bank’s limits"},
        TABS,
    )
    rule: Any = Choice(
        "Stop at",
        {
            "fixed": "A fixed length",
            "se": "A target error (SE)",
            "interval": "Pass/fail by interval",
            "sprt": "Pass/fail by ratio (SPRT)",
        },
    )
    length: Any = Slider("Test length", 20, (5, 60))
    target: Any = Slider("Target SE", 0.3, (0.2, 0.5), 0.01)
    cut: Any = Slider("Cut", 0.0, (-2, 2), 0.1)
    at: Any = Choice("Choose items", {"cut": "At the cut", "estimate": "At the estimate"})
    bank_mean: Any = Slider("Mean difficulty", 0.0, (-2, 2), 0.1)
    bank_sd: Any = Slider("Difficulty SD", 1.0, (0.3, 2), 0.1)

    people: Any = Choice("People at each θ", {25: "25", 100: "100", 1000: "1,000"}, MORE)
    form: Any = Slider("Fixed form to compare", 0, (0, 60), 5, MORE, lambda n: f"{n} items" if n else "none")
    cap: Any = Slider("Most items (cap)", 60, (10, 150), 5, MORE)
    level: Any = Choice(
        "Interval", {level: f"{100 * level:g}%" for level in (0.8, 0.9, 0.95, 0.99, 0.999)}, MORE, 0.95
    )
    delta: Any = Slider("Indifference δ", 0.2, (0.1, 0.5), 0.05, MORE)
    errors: Any = Slider("Errors allowed", 0.05, (0.01, 0.2), 0.01, MORE, percent)

    sample: Any = Choice("The lesson’s sample", {"lesson": "", "narrow": ""}, ADDRESS_ONLY)
    pin: Any = text(r"[\w=&.-]{0,200}")
    pin_it: Any = Button("Pin this design", _pin, TOOLS)
    unpin: Any = Button("Unpin", lambda _: {"pin": ""}, TOOLS)

    @property
    def classifies(self) -> bool:
        return self.rule in ("interval", "sprt")

    @property
    def design(self) -> Design:
        if self.rule == "fixed":
            return Design(max_items=self.length)
        if self.rule == "se":
            return Design(max_items=self.cap, target_se=self.target)
        sprt = SPRT(self.cut, self.delta, self.errors, self.errors)
        return Design(
            max_items=self.cap,
            classify=sprt if self.rule == "sprt" else Interval(self.cut, self.level),
            select="at_cut" if self.at == "cut" else None,
        )

    @property
    def pinned(self) -> "StoppingSettings | None":
        """The pinned design and bank shape, with the bank and the people that are chosen now."""
        if not self.pin:
            return None
        earlier = read_address(type(self), self.pin)[0]
        return self.changed({"pin": "", **{name: getattr(earlier, name) for name in PINNABLE}})

    def faults(self) -> dict[str, str]:
        names = {part.partition("=")[0] for part in self.pin.split("&") if part}
        is_sound = names <= set(PINNABLE) and not (self.pin and read_address(type(self), self.pin)[1])
        return {} if is_sound else {"pin": "as Share wrote it"}

    def unused(self) -> set[str]:
        return unless(
            length=self.rule == "fixed",
            target=self.rule == "se",
            cap=self.rule != "fixed",
            level=self.rule == "interval",
            unpin=self.pin,
            pin_it=not self.pin,
            **dict.fromkeys(("cut", "at"), self.classifies),
            **dict.fromkeys(("delta", "errors"), self.rule == "sprt"),
            **dict.fromkeys(("bank_mean", "bank_sd"), self.bank == LESSON),
        )
