"""The lines of Python behind each stage of the lab."""

from .origin import reading
from .results import Seating, fitted


def screening(seating: Seating) -> list[str]:
    """Lines that end with the screened `bank`, and the data's `columns` for it."""
    fitting, fit = seating.fitting, fitted(seating.fitting).calibration
    lines = [reading(fitting.origin), f"prior = {seating.prior}"]
    if fit:
        anchors = f", anchors={fitting.anchors.code}" if fitting.anchors else ""
        lines += [
            "fit = catlab.calibrate(",
            f'    data.responses, "{fit.model}", names=data.items, content=data.content{anchors}',
            ")",
            "whole, fitted = fit.bank, fit.columns",
        ]
    else:
        lines.append("whole, fitted = data.bank, np.arange(len(data.bank))")
    return [
        *lines,
        f'keep = np.array(diagnostics.screen(whole, {seating.min_slope}, {seating.max_b})) == ""',
        "bank, columns = whole.subset(keep), fitted[keep]",
    ]


def seating(it: Seating) -> list[str]:
    """Lines that go on to the tested people's `responses`, and the `folds` that they are tested with."""
    folds = f"crossfit.cross_fit(fit, data.responses, tested, seed={it.seed})"
    return [
        *screening(it),
        f"tested = posthoc.sample(posthoc.well_answered(data.responses), {it.tested}, seed={it.seed})",
        f"folds = {folds if fitted(it.fitting).calibration else 'crossfit.Folds.given(whole, tested.sum())'}",
        "responses = data.responses[tested][:, columns]",
        "able = ~np.isnan(responses).all(axis=1)",
        "folds, responses = folds.subset(keep, able), responses[able]",
    ]
