"""The lines of Python behind each stage of the lab."""

from .origin import reading
from .results import Screening, fitted


def seating(screening: Screening) -> list[str]:
    """Lines that end with the screened `bank` and the tested people's `responses`."""
    split, calibration = screening.split, fitted(screening.split).calibration
    share, limits = 0.5 if calibration else 1, f"{screening.min_slope}, {screening.max_b}"
    lines = [
        reading(split.origin),
        f"tested = posthoc.hold_out(data.responses, {split.tested}, share={share}, seed={split.seed})",
        "bank, responses = data.bank, data.responses[tested]",
    ]
    if calibration:
        lines[-1:] = [
            f'model = "{calibration.model}"',
            "fit = catlab.calibrate(data.responses, model, content=data.content, among=~tested)",
            "bank, responses = fit.bank, data.responses[tested][:, fit.columns]",
        ]
    return [
        *lines,
        f"keep = [not reason for reason in diagnostics.screen(bank, {limits})]",
        "bank, responses = bank.subset(keep), responses[:, keep]",
    ]
