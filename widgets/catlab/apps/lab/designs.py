"""The designs of step 3: those that suit the bank, and up to four of the visitor's own."""

from dataclasses import replace
from typing import NamedTuple

from ...engine.bank import Bank
from ...engine.constraints import Balance, Randomesque, Strata, SympsonHetter
from ...engine.design import Design
from ...engine.grid import Population
from ...engine.stopping import SPRT, Interval
from ...studies import posthoc
from ...ui.address import read_address, write_address
from ...ui.scene import Action, Menu
from ...ui.settings import Changes
from ...ui.words import count, percent, plain
from .results import Seating, sitting, tuned
from .settings import LONGEST, MOST_OWN, OWN, OWN_IN_SIGHT, OWN_UNDER_MORE, LabSettings

OWN_SETTINGS = (*OWN_IN_SIGHT, *OWN_UNDER_MORE)


class Offer(NamedTuple):
    """A design on the page. `changes` choose it."""

    title: str
    design: Design
    changes: Changes
    chosen: bool
    caution: str = ""

    @property
    def action(self) -> Action:
        return Action(self.title, self.changes, self.chosen)

    @property
    def is_own(self) -> bool:
        return self.changes["design"] == OWN


def offers(it: LabSettings, seating: Seating, cut: float) -> list[Offer]:
    """An address may ask for a preset that does not suit the bank, and gets it."""
    people = sitting(seating)
    size = len(people.bank)
    presets, names = posthoc.designs(cut), posthoc.suited_to(people.bank, people.on_offer)
    names += [name for name in ("sprt",) if it.has_own_cut or it.show == "decisions"]
    found = [
        Offer(
            title(presets[name], size),
            replace(presets[name], prior=it.prior),
            {"design": name},
            name == it.design,
        )
        for name in dict.fromkeys([*names, it.design])
        if name != OWN
    ]
    own = _own_settings(it)
    for slot, each in enumerate(own):
        design, caution = tuned(seating, _own_design(each, cut, people.bank, it)), ""
        if (ceiling := getattr(design.exposure, "ceiling", 1)) > each.ceiling:
            caution = (
                f"Tests this long cannot keep to a ceiling of {percent(each.ceiling)} on this bank, so "
                + (f"it is raised to {percent(ceiling)}." if ceiling < 1 else "they have none.")
            )
        name = f"Yours{f' {slot + 1}' * (len(own) > 1)}: {title(design, size).removeprefix('Target ')}"
        found.append(Offer(name, design, _editing(own, slot), it.design == OWN and slot == it.slot, caution))
    return found


def menu(it: LabSettings, found: list[Offer]) -> Menu:
    own, options = _own_settings(it), [offer.action for offer in found]
    if len(own) < MOST_OWN:
        options.append(Action("Add another of yours", _editing([*own, it], len(own))))
    if len(own) > 1 and it.design == OWN:
        options.append(
            Action("Remove this one of yours", _editing([*own[: it.slot], *own[it.slot + 1 :]], 0))
        )
    return Menu("Design", options)


def title(design: Design, bank_size: int) -> str:
    """Everything that sets it apart, so that two designs never share a title."""
    most, select = design.max_items, design.select
    if design.fixed_length:
        most = min(most or bank_size, bank_size)
        usual = {
            None: f"{most} by information",
            "random": f"{most} at random",
            "fixed_form": f"Fixed form of {most}",
        }
        parts, select = [usual.get(select, count(most, "item"))], None if select in usual else select  # type: ignore[arg-type]
    else:
        kind = "SPRT" if isinstance(design.classify, SPRT) else "interval"
        parts = [f"Target SE {plain(design.target_se)}" if design.target_se else f"Pass/fail ({kind})"]
        if design.min_items > 1 or most != LONGEST:
            parts.append(f"{design.min_items} to {most}" if design.min_items > 1 else f"up to {most}")
    if isinstance(select, str) and select != "at_cut":
        parts.append({"random": "at random", "fixed_form": "fixed order"}.get(select, select.upper()))
    if isinstance(design.exposure, Randomesque):
        parts.append(f"top {design.exposure.top}")
    elif design.exposure:
        parts.append(f"ceiling {percent(design.exposure.ceiling)}")
    parts += [design.estimator.upper()] * (design.estimator != "eap")
    parts += [f"{design.strata.count} strata"] if design.strata else []
    return ", ".join(parts + ["balanced"] * bool(design.content))


def _own_settings(it: LabSettings) -> list[LabSettings]:
    kept = [read_address(type(it), query)[0] for query in filter(None, it.kept.split("|"))]
    return [*kept[: it.slot], it, *kept[it.slot :]]


def _editing(own: list[LabSettings], slot: int) -> Changes:
    """What brings one of these designs to the controls, and keeps the others."""
    controls = LabSettings.controls()
    kept = [
        write_address(it, [n for n in OWN_SETTINGS if n == "stop" or getattr(it, n) != controls[n].default])
        for it in (*own[:slot], *own[slot + 1 :])
    ]
    values = {name: getattr(own[slot], name) for name in OWN_SETTINGS}
    return {**values, "design": OWN, "slot": slot, "kept": "|".join(kept)}


def _own_design(it: LabSettings, cut: float, bank: Bank, page: LabSettings) -> Design:
    strata = min(it.strata, it.length)
    among_top = Randomesque(it.top) if it.top > 1 and it.select != "random" else None
    people = Population(page.prior_mean, page.prior_sd)
    return Design(
        max_items=it.length,
        min_items=1 if it.stop == "fixed" else it.shortest,
        target_se=it.target if it.stop == "se" else None,
        classify=SPRT(cut) if it.stop == "sprt" else Interval(cut) if it.stop == "interval" else None,
        select=None if it.select == "mfi" and strata == 1 else it.select,
        estimator=it.estimator,
        prior=page.prior,
        strata=Strata(strata) if strata > 1 else None,
        exposure=SympsonHetter(it.ceiling, population=people) if it.ceiling < 1 else among_top,
        content=Balance() if it.balance and bank.content else None,
    )
