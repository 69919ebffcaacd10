"""The lines of Python behind each stage of the lab."""

from ...data.builtin import DATASETS
from .results import SIMULATED_PEOPLE, Origin, Screening, fitted
from .settings import SIMULATED


def reading(origin: Origin) -> str:
    bank = origin.bank.code if origin.bank else None
    if origin.data == SIMULATED:
        return f'data = builtin.simulated({bank}, {SIMULATED_PEOPLE}, seed={origin.seed}, note="Simulated")'
    if origin.file is None:
        data = (
            f"builtin.{DATASETS[origin.data].__name__}()"
            if origin.data in DATASETS
            else f'downloads.REAL_TABLES["{origin.data}"].load()'
        )
        return f"data = {data}" + (f".with_bank({bank})" if bank else "")
    coding = "" if origin.coded_from is None else f", coded_from={origin.coded_from}"
    return f"data = prepare(read_responses({origin.file.name!r}), bank={bank}{coding})"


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
