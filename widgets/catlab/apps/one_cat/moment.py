"""Where a test stands on screen, which is all that its four views are given."""

from dataclasses import dataclass, replace

from ...ui.pictures import Handle, Picture
from ..steps import Steps
from .settings import OneCatSettings


@dataclass(frozen=True)
class Moment:
    """`step` is one ahead of `answered` while the item on show waits for an answer by hand."""

    settings: OneCatSettings
    steps: Steps
    step: int
    answered: int

    @property
    def is_waiting(self) -> bool:
        return self.step > self.answered

    def draggable(self, picture: Picture, upright: bool = False) -> Picture:
        """With a grip on the true θ, where that is a setting."""
        if self.settings.who != "simulated":
            return picture
        theta = self.settings.theta
        handle = Handle("True θ", y=theta, up="theta") if upright else Handle("True θ", theta, across="theta")
        return replace(picture, handles=[handle])

    @property
    def truth_code(self) -> str:
        return "" if self.steps.truth is None else f", truth={round(self.steps.truth, 2)}"
