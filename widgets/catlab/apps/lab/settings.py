"""The settings of steps 2 to 4."""

from typing import Any, Self

from ...data.downloads import REAL_TABLES
from ...data.limits import MAX_ITEMS
from ...engine.grid import Prior
from ...studies import posthoc
from ...studies.calibration import MODELS
from ...studies.comparison import CAP, CUT, LEVEL
from ...ui.settings import (
    ADDRESS_ONLY,
    MAIN,
    MORE,
    UPLOAD,
    Button,
    Changes,
    Choice,
    Entry,
    Slider,
    Switch,
    text,
    unless,
)
from ...ui.words import number, percent, plain
from ..sources import SCALE, read_scale
from ..titles import ESTIMATOR_TITLES, RULE_TITLES
from .data_settings import AUTO, NO_BANK, SIMULATED, DataSettings

MOST_TESTED, LONGEST, MOST_OWN = 5000, 100, 4
NO_SLOPE_SCREEN, NO_DIFFICULTY_SCREEN = -0.1, 10.5  # the far ends of the two sliders mean no limit
OWN, CEILING_STEP = "own", 0.05
OWN_IN_SIGHT = ("stop", "target", "shortest", "length")
OWN_UNDER_MORE = ("select", "estimator", "top", "strata", "ceiling", "balance")

QUESTIONS = {
    "rules": "Which design?",
    "length": "How long a test?",
    "bands": "Where is the bank thin?",
    "write": "Where do we need items?",
    "decisions": "Are the decisions right?",
    "person": "How did one test go?",
}
YARDSTICKS = {"se": "Uncertainty", "reliability": "Reliability", "agreement": "Same decision"}
ITEM_COLUMNS = ("item", "content", "slope", "difficulty", "infit", "outfit", "out")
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
    anchors: Any = Switch("Anchor new items on the bank", MAIN)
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
    sort: Any = Choice("Sort the items by", {name: name for name in ITEM_COLUMNS}, ADDRESS_ONLY)
    descending: Any = Switch("Largest first", ADDRESS_ONLY)
    item: Any = Slider("Item", 0, (0, MAX_ITEMS), place=ADDRESS_ONLY)  # its place in the file, from 1

    show: Any = Choice("Question", QUESTIONS)
    design: Any = Choice("Design", {it: it for it in [*posthoc.designs(0), OWN]}, ADDRESS_ONLY, "target")
    person: Any = Slider("Person", 1, (1, MOST_TESTED))
    step: Any = Slider("Step", LONGEST, (1, LONGEST))
    back: Any = Button("Back", lambda it: {"step": max(it.step - 1, 1)}, keys="ArrowLeft PageUp")
    next: Any = Button("Next", lambda it: {"step": min(it.step + 1, LONGEST)}, keys="ArrowRight PageDown")
    yardstick: Any = Choice("Judge by", YARDSTICKS, ADDRESS_ONLY)
    goal_se: Any = Slider("Goal: uncertainty", 0.3, (0.1, 0.7), 0.01)
    goal_reliability: Any = Slider("Goal: reliability", 0.9, (0.5, 0.99), 0.01)
    goal_agreement: Any = Slider("Goal: same decision", 0.95, (0.7, 1), 0.01, write=percent)
    new_items: Any = Slider("Items to write", 20, (5, 100), 5)

    # The design of your own that is being edited. Any others wait in `kept`, and it stands at `slot`.
    stop: Any = Choice(
        "Yours stops at",
        {
            "fixed": "A fixed length",
            "se": "A target SE",
            "interval": "Pass/fail by interval",
            "sprt": "Pass/fail by SPRT",
        },
    )
    target: Any = Slider("Target SE", 0.4, (0.1, 0.6), 0.01)
    shortest: Any = Slider("Fewest items", 1, (1, LONGEST))
    length: Any = Slider("Most items", 10, (1, LONGEST))
    select: Any = Choice(
        "Yours chooses items by", {**RULE_TITLES, "random": "Chance", "fixed_form": "A fixed form"}, MORE
    )
    estimator: Any = Choice("Yours estimates θ by", ESTIMATOR_TITLES, MORE)
    top: Any = Slider("Yours picks among the top", 1, (1, 10), place=MORE)
    strata: Any = Slider(
        "Your strata of slopes", 1, (1, 5), place=MORE, write=lambda k: "none" if k == 1 else str(k)
    )
    ceiling: Any = Slider(
        "Your exposure ceiling",
        1.0,
        (0.2, 1),
        CEILING_STEP,
        MORE,
        write=lambda r: "none" if r == 1 else percent(r),
    )
    balance: Any = Switch("Yours balances content")
    kept: Any = text(rf"|[\w=&.]{{1,200}}(\|[\w=&.]{{1,200}}){{0,{MOST_OWN - 2}}}")
    slot: Any = Slider("Your design", 0, (0, MOST_OWN - 1), place=ADDRESS_ONLY)

    cut_by: Any = Choice("Give the cut as", {"percentile": "A percentile", "theta": "A value of θ"}, MORE)
    percentile: Any = Slider("The cut’s percentile", 10, (1, 99), place=MORE)
    cut: Any = Slider("Cut", 0.0, (-3, 3), 0.1, MORE)
    reference: Any = Choice("Judge against", {"full": "The full-bank score", "true": "The true θ"}, MORE)
    prior_mean: Any = Slider("Prior mean", 0.0, (-4, 4), 0.05, MORE)
    prior_sd: Any = Slider("Prior SD", 1.0, (0.25, 4), 0.05, MORE)
    scale: Any = Entry("Report scores with mean and SD", SCALE, "such as 50 10", MORE)
    tested: Any = Slider(
        "Most people to test", 0, (0, MOST_TESTED), 100, MORE, write=lambda n: f"{n:,}" if n else "as suits"
    )

    measure: Any = Choice("Figure", MEASURES)
    level: Any = Choice("Interval", {LEVEL: "99.9%, as the paper’s code", 0.95: "95%, as its text"})
    pass_mark: Any = Slider("Cut", CUT, (-3, 3), 0.04, MORE)
    cap: Any = Slider("Most items (cap)", CAP, (10, LONGEST), 5, MORE)
    paper: Any = Button("Set up the paper’s study", _papers_study)

    @property
    def prior(self) -> Prior:
        return Prior(self.prior_mean, self.prior_sd)

    @property
    def reporting_scale(self) -> list[float]:
        return read_scale(self.scale) or [0, 1]

    @property
    def is_editing(self) -> bool:
        """Are the controls of your own design in sight? Others then make room for them."""
        return self.view == "cat" and self.design == OWN

    @property
    def can_anchor(self) -> bool:
        return self.bank != NO_BANK and self.data != SIMULATED

    @property
    def has_own_cut(self) -> bool:
        return self.cut_by == "theta" or self.percentile != self.param.percentile.default

    def changed(self, changes: Changes) -> Self:
        """What was chosen for some items is not kept for others."""
        anew = any(
            name in changes and (changes[name] == UPLOAD or changes[name] != getattr(self, name))
            for name in ("data", "bank")
        )
        return super().changed({"model": AUTO, "item": 0, **changes} if anew else changes)

    def limits(self) -> dict[str, float]:
        return {"shortest": self.length, "slot": len(self.kept.split("|")) if self.kept else 0}

    def unused(self) -> set[str]:
        bank, cat, compare = (self.view == view for view in ("bank", "cat", "compare"))
        show = self.show if cat else ""
        own = cat and (self.design == OWN or show in ("rules", "length"))
        editing = self.is_editing
        classifies = self.design == "sprt" or (self.design == OWN and self.stop in ("interval", "sprt"))
        cuts = cat and (classifies or show not in ("write", "person"))
        goals = {f"goal_{name}": show == "length" and self.yardstick == name for name in YARDSTICKS}
        return super().unused() | unless(
            data=not editing,  # it is step 1's, and your design needs the room
            anchors=bank and self.can_anchor,
            new_sample=cat or compare or self.data == SIMULATED,
            new_items=show == "write",
            cut_by=cuts,
            percentile=cuts and self.cut_by == "percentile",
            cut=cuts and self.cut_by == "theta",
            stop=editing,
            target=editing and self.stop == "se",
            shortest=editing and self.stop != "fixed",
            length=editing,
            top=own and self.select != "random" and self.ceiling == 1,
            **{name: is_used and not editing for name, is_used in goals.items()},
            **{name: own for name in OWN_UNDER_MORE if name != "top"},
            **dict.fromkeys(("model", "min_slope", "max_b"), bank),
            **dict.fromkeys(("prior_mean", "prior_sd"), bank or cat),
            **dict.fromkeys(("show", "reference", "scale", "tested"), cat),
            person=show == "person",
            step=show == "person" and not (editing and self.stop != "fixed"),  # the plot has its grip
            **dict.fromkeys(("back", "next"), show == "person" and not editing),
            **dict.fromkeys(("measure", "level", "pass_mark", "cap", "paper"), compare),
        )
