"""The Python behind a view: the same tests, then its figures and its plots."""

from collections.abc import Mapping, Sequence

from ...engine.design import Design
from ..code import script
from .results import Setup

MASKS = {"low": "theta <= -1", "middle": "(theta > -1) & (theta <= 1)", "high": "theta > 1"}
PRINTED = {
    "most_seen": "most seen {seen.most_seen:.0%}",
    "over_half": "seen by over half {(seen.rates > 0.5).sum()}",
    "unused": "never used {seen.unused}",
    "overlap": "overlap {seen.overlap:.0%}",
    "error": "error {rmse:.2f}",
}


def code(setup: Setup, among: str, designs: Mapping[str, Design], lines: Sequence[str], plots: str) -> str:
    """`lines` and `plots` may use `results`, `theta` and `among`."""
    bank = "lesson.bank(100)" if setup.bank.is_the_lessons else setup.bank.code
    if setup.is_the_lessons:
        people = ["theta = lesson.exposure_sample().theta"]
        luck = ", picks=sample.picks" * setup.has_the_lessons_picks(next(iter(designs.values())))
        testing = [
            "    sample = lesson.exposure_sample(stratified=bool(design.strata))",
            f"    results[name] = catlab.run(bank, design, sample.responses(bank){luck})",
        ]
    else:
        drawn = f"seed={setup.seed}, mean={setup.population.mean}, sd={setup.population.sd}"
        people = [
            f"theta = catlab.simulate_people({setup.people}, {drawn})",
            f"responses = catlab.simulate_responses(bank, theta, seed={setup.seed})",
        ]
        testing = [f"    results[name] = catlab.run(bank, design, responses, seed={setup.seed})"]
    return script(
        f"bank = {bank if setup.clustering is None else f'lesson.with_content({bank}, {setup.clustering})'}",
        *people,
        f"among = {MASKS.get(among, 'None  # everyone')}",
        "designs = {",
        *(f"    {name!r}: {design}," for name, design in designs.items()),
        "}",
        "",
        "results = {}",
        "for name, design in designs.items():",
        *testing,
        "",
        *lines,
        f"plot.show({plots})",
    )


def printing(*facts: str, names: Sequence[str] = ()) -> list[str]:
    """Lines that print these facts of the designs with these names, or of all."""
    return [
        f"for name in {list(names) or 'designs'}:",
        "    seen = catlab.exposure(results[name], among)",
        "    rmse = catlab.summarize(results[name], theta, among=among).rmse.value",
        f'    print(f"{{name}}: {", ".join(PRINTED[fact] for fact in facts)}")',
    ]
