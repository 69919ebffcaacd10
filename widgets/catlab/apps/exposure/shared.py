"""What several views of the methods have in common."""

from typing import Any

from ..columns import summary_columns
from .results import Outcome, Setup, code
from .settings import ExposureSettings

BASELINE = "Maximum information"
STYLES = {
    "randomesque": ("circle", "solid"),
    "stratified": ("square", "dashed"),
    "sympson_hetter": ("triangle", "dotted"),
}


def method_code(settings: ExposureSettings, setup: Setup) -> str:
    figures = (
        "overlap {seen.overlap:.0%}, "
        if settings.view == "price"
        else "most seen {seen.most_seen:.0%}, unused {seen.unused}, "
    )
    return code(setup, settings.design(settings.method), figures)


def method_columns(outcomes: dict[str, Outcome]) -> dict[str, Any]:
    return {
        "method": list(outcomes),
        **{
            name: [getattr(it.seen, name) for it in outcomes.values()]
            for name in ("most_seen", "unused", "overlap")
        },
        "seen_by_over_half": [it.over_half for it in outcomes.values()],
        **summary_columns([it.summary for it in outcomes.values()], "rmse"),
    }
