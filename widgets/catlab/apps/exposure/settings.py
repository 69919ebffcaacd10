from typing import Any

from ...studies.lesson import EXPOSURE_LENGTH, EXPOSURE_PEOPLE
from ...ui.settings import MORE, TABS, Choice, Slider, Switch, unless
from ...ui.words import percent
from ..population import PopulationSettings

METHODS = {"randomesque": "Randomesque", "stratified": "a-stratification", "sympson_hetter": "Sympson–Hetter"}
SETTING_OF = {"randomesque": "top", "stratified": "strata", "sympson_hetter": "ceiling"}
AMONG = {"all": "Everyone", "low": "θ below −1", "middle": "θ from −1 to 1", "high": "θ above 1"}


class ExposureSettings(PopulationSettings):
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
    among: Any = Choice("Look at", AMONG)

    length: Any = Slider("Test length", EXPOSURE_LENGTH, (5, 60), place=MORE)
    people: Any = Choice("People", {EXPOSURE_PEOPLE: "500", 5000: "5,000"}, MORE)
    steepest_first: Any = Switch("Steepest stratum first")

    def limits(self) -> dict[str, float]:
        return {"strata": min(self.length, self.param.strata.bounds[1])}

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
