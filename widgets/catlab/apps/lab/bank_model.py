"""Graded or partial credit, where the lab has responses to go by."""

from ...data.banks import BankFile
from ...engine.checks import InputError
from ...ui.inputs import Inputs
from ...ui.memo import remembered
from .data_settings import SIMULATED, DataSettings
from .origin import Origin, dataset


def bank_by_responses(settings: DataSettings, inputs: Inputs) -> BankFile | None:
    if settings.data == SIMULATED:  # they would only echo the assumption
        return None
    try:
        return _decided(Origin.of(settings, inputs))
    except InputError:  # the page itself tells what is wrong with the responses
        return None


@remembered
def _decided(origin: Origin) -> BankFile | None:
    return origin.bank.read().decided_by(dataset(origin))[0] if origin.bank else None
