from typing import Any

from ...engine.constraints import Randomesque, Strata, SympsonHetter
from ...engine.design import Design, RandomStart
from ...studies.lesson import EXPOSURE_LENGTH
from ...ui.settings import MORE, TABS, Choice, Slider, Switch, unless
from ...ui.words import percent
from ..sources import LessonSettings

METHODS = {"randomesque": "Randomesque", "stratified": "a-stratification", "sympson_hetter": "Sympson–Hetter"}
SETTING_OF = {"randomesque": "top", "stratified": "strata", "sympson_hetter": "ceiling"}
PLAIN = Design(max_items=EXPOSURE_LENGTH)


def setting_text(method: str, value: float) -> str:
    return {"top": f"top {value}", "strata": f"{value} strata", "ceiling": f"ceiling {value:.0%}"}[
        SETTING_OF[method]
    ]


class ExposureSettings(LessonSettings):
    view: Any = Choice(
        "View",
        {"items": "Who sees what", "methods": "Four methods", "price": "The price", "content": "Content"},
        TABS,
    )
    method: Any = Choice("Exposure control", METHODS)
    top: Any = Slider("Pick among the top", 5, (1, 10))
    strata: Any = Slider("Strata of slopes", 4, (2, 10))
    ceiling: Any = Slider("Exposure ceiling", 0.3, (0.25, 1), 0.05, write=percent)
    start: Any = Slider("Random first items", 0, (0, 5))
    clustering: Any = Slider("Steep items in Algebra", 0.8, (0.25, 1), 0.05, write=percent)

    people: Any = Choice("People", {500: "500", 5000: "5,000"}, MORE)
    steepest_first: Any = Switch("Steepest stratum first")

    def title(self, method: str) -> str:
        return f"{METHODS[method]}, {setting_text(method, getattr(self, SETTING_OF[method]))}"

    def design(self, method: str, setting: float | None = None) -> Design:
        """The method at this setting, or at its slider's."""
        value: Any = getattr(self, SETTING_OF[method]) if setting is None else setting
        return Design(
            max_items=EXPOSURE_LENGTH,
            start=RandomStart(self.start) if self.start else "rule",
            strata=Strata(value, self.steepest_first) if method == "stratified" else None,
            exposure=None
            if method == "stratified"
            else (Randomesque if method == "randomesque" else SympsonHetter)(value),
        )

    def unused(self) -> set[str]:
        def shows(method: str) -> bool:
            return self.view == "methods" or (self.view != "content" and self.method == method)

        return unless(
            method=self.view in ("items", "price"),
            start=self.view != "content",
            clustering=self.view == "content",
            people=self.view != "price",
            steepest_first=shows("stratified") or self.view == "price",
            **{setting: shows(method) for method, setting in SETTING_OF.items()},
        )
