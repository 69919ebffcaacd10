from typing import Any, Self

from ...data.downloads import REAL_TABLES
from ...engine.constraints import Balance, Randomesque, Strata, SympsonHetter
from ...engine.design import Design
from ...engine.stopping import SPRT, Interval
from ...studies.calibration import MODELS
from ...studies.comparison import CAP, CUT, LEVEL
from ...ui.settings import (
    MORE,
    UPLOAD,
    Button,
    Changes,
    Choice,
    Slider,
    Switch,
    unless,
)
from ...ui.words import number, percent, plain
from ..titles import ESTIMATOR_TITLES, RULE_TITLES
from .data_settings import AUTO, NO_BANK, SIMULATED, DataSettings

MOST_TESTED, LONGEST = 5000, 100
NO_SLOPE_SCREEN, NO_DIFFICULTY_SCREEN = -0.1, 10.5  # the far ends of the two sliders mean no limit

DESIGN_TITLES = {
    "random20": "20 at random",
    "info20": "20 by information",
    "info40": "40 by information",
    "target": "Target SE 0.3",
    "target_top5": "Target SE 0.3, top 5",
    "form": "Fixed form of 20",
    "sprt": "Pass/fail (SPRT)",
    "own": "Your own",
}
MEASURES = {
    "correlation": "Correlation",
    "rmse": "RMSE",
    "bias": "Bias",
    "length": "Mean length",
    "agreement": "Decision agreement",
}


def _papers_study(settings: Any) -> Changes:
    data = "kmle" if REAL_TABLES["kmle"].path.exists() else "licensing"
    return {"data": data, "bank": NO_BANK, "pass_mark": CUT, "level": LEVEL, "cap": CAP}


class LabSettings(DataSettings):
    model: Any = Choice(
        "Model",
        {AUTO: "As suits the data", **{name: title[0].upper() + title[1:] for name, title in MODELS.items()}},
    )
    min_slope: Any = Slider(
        "Least slope", 0.3, (NO_SLOPE_SCREEN, 1.5), 0.05, write=lambda a: "any" if a < 0 else number(a)
    )
    max_b: Any = Slider(
        "Difficulty within",
        NO_DIFFICULTY_SCREEN,
        (1, NO_DIFFICULTY_SCREEN),
        0.5,
        write=lambda b: "any" if b > 10 else f"±{plain(b)}",
    )
    tested: Any = Slider("Most people to test", 600, (100, MOST_TESTED), 100, MORE)

    show: Any = Choice(
        "Show",
        {
            "rules": "The rules side by side",
            "bands": "Where the bank is thin",
            "person": "One person’s test",
        },
    )
    design: Any = Choice("Rule in the plots", DESIGN_TITLES, default="target")
    person: Any = Slider("Person", 1, (1, MOST_TESTED))
    step: Any = Slider("Step", LONGEST, (1, LONGEST))
    back: Any = Button("Back", lambda it: {"step": max(it.step - 1, 1)}, keys="ArrowLeft PageUp")
    next: Any = Button("Next", lambda it: {"step": min(it.step + 1, LONGEST)}, keys="ArrowRight PageDown")
    reference: Any = Choice("Judge against", {"full": "The full-bank score", "true": "The true θ"}, MORE)
    cut_by: Any = Choice(
        "Give the pass mark as", {"percentile": "A percentile", "theta": "A value of θ"}, MORE
    )
    percentile: Any = Slider("Percentile", 10, (1, 99), place=MORE)
    cut: Any = Slider("Cut", 0.0, (-3, 3), 0.1, MORE)

    stop: Any = Choice(
        "Your own rule stops at",
        {
            "fixed": "A fixed length",
            "se": "A target SE",
            "interval": "Pass/fail by interval",
            "sprt": "Pass/fail by SPRT",
        },
        MORE,
    )
    length: Any = Slider("Most items", 10, (1, LONGEST), place=MORE)
    target: Any = Slider("Target SE", 0.4, (0.1, 0.6), 0.01, MORE)
    select: Any = Choice(
        "It chooses items by", {**RULE_TITLES, "random": "Chance", "fixed_form": "A fixed form"}, MORE
    )
    estimator: Any = Choice("It estimates θ by", ESTIMATOR_TITLES, MORE)
    top: Any = Slider("It picks among the top", 1, (1, 10), place=MORE)
    strata: Any = Slider(
        "Its strata of slopes", 1, (1, 5), place=MORE, write=lambda k: "none" if k == 1 else str(k)
    )
    ceiling: Any = Slider(
        "Its exposure ceiling", 1.0, (0.2, 1), 0.05, MORE, write=lambda r: "none" if r == 1 else percent(r)
    )
    balance: Any = Switch("It balances content")

    measure: Any = Choice("Figure", MEASURES)
    level: Any = Choice("Interval", {LEVEL: "99.9%, as the paper’s code", 0.95: "95%, as its text"})
    pass_mark: Any = Slider("Cut", CUT, (-3, 3), 0.04, MORE)
    cap: Any = Slider("Most items (cap)", CAP, (10, LONGEST), 5, MORE)
    paper: Any = Button("Set up the paper’s study", _papers_study)

    def own_design(self, cut: float, has_content: bool) -> Design:
        strata = min(self.strata, self.length)
        among_top = Randomesque(self.top) if self.top > 1 and self.select != "random" else None
        return Design(
            max_items=self.length,
            target_se=self.target if self.stop == "se" else None,
            classify=SPRT(cut) if self.stop == "sprt" else Interval(cut) if self.stop == "interval" else None,
            select=None if self.select == "mfi" and strata == 1 else self.select,
            estimator=self.estimator,
            strata=Strata(strata) if strata > 1 else None,
            exposure=SympsonHetter(self.ceiling) if self.ceiling < 1 else among_top,
            content=Balance() if self.balance and has_content else None,
        )

    def changed(self, changes: Changes) -> Self:
        """A model that was chosen for some data is not kept for others, or for a bank that has its own."""
        anew = any(
            name in changes and (changes[name] == UPLOAD or changes[name] != getattr(self, name))
            for name in ("data", "bank")
        )
        return super().changed({"model": AUTO, **changes} if anew else changes)

    def unused(self) -> set[str]:
        data, bank, cat, compare = (self.view == view for view in ("data", "bank", "cat", "compare"))
        own = cat and (self.design == "own" or self.show == "rules")
        return super().unused() | unless(
            tested=bank or cat,
            new_sample=not data or self.data == SIMULATED,
            percentile=cat and self.cut_by == "percentile",
            cut=cat and self.cut_by == "theta",
            target=own and self.stop == "se",
            top=own and self.select != "random" and self.ceiling == 1,
            **dict.fromkeys(("model", "min_slope", "max_b"), bank),
            **dict.fromkeys(("show", "design", "reference", "cut_by"), cat),
            **dict.fromkeys(("person", "step", "back", "next"), cat and self.show == "person"),
            **dict.fromkeys(("stop", "length", "select", "estimator", "strata", "ceiling", "balance"), own),
            **dict.fromkeys(("measure", "level", "pass_mark", "cap", "paper"), compare),
        )
