"""What the studies of a bank's upkeep share: whom they test, and what follows from changing the bank."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..engine.bank import Bank
from ..engine.checks import InputError
from ..engine.constraints import SympsonHetter
from ..engine.design import Design
from ..engine.grid import Array, Prior
from ..engine.simulation import simulate_people


def people_at(theta: ArrayLike | None, seed: int, prior: Prior, people: int = 1000) -> Array:
    """The θs given or, without any, a sample from the prior."""
    if theta is None:
        return simulate_people(people, seed, prior.mean, prior.sd)
    values = np.atleast_1d(np.asarray(theta, float))
    if values.ndim != 1 or not len(values) or not np.isfinite(values).all():
        raise InputError("theta must be one finite number for each person.")
    return values


def for_changed_bank(design: Design, old: Bank, new: Bank) -> Design:
    """The blueprint stays, though the bank's shares change. An exposure ceiling is tuned again."""
    if design.content:
        shares = dict(zip(old.areas, design.content.targets(old).tolist(), strict=True))
        kept = {area: shares.get(area, 0) for area in new.areas}
        design = replace(design, content=replace(design.content, shares=kept))
    if isinstance(design.exposure, SympsonHetter):
        design = replace(design, exposure=replace(design.exposure, probabilities=None))
    return design


def joined(first: Bank, second: Bank) -> Bank:
    """One bank of both banks' items."""
    if bool(first.content) != bool(second.content):
        raise InputError("Either the bank and the new items both have content areas, or neither has.")
    return Bank(
        a=np.append(first.a, second.a),
        b=[*first.thresholds, *second.thresholds],
        c=np.append(first.c, second.c),
        content=first.content and second.content and first.content + second.content,
        names=first.names + second.names,
        model=first.model + second.model,
    )
