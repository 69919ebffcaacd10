"""The layout that the reader proposes for a visitor's file."""

from ...data import Choices, Layout, propose, read_responses
from ...ui.jobs import working
from ...ui.memo import remembered
from ...ui.uploads import Upload
from ..sources import BankSource


@remembered
def proposal(file: Upload, choices: Choices, bank: BankSource | None) -> Layout:
    responses = file.read(read_responses)
    working("Reading the responses", slow=responses.cells > 20_000)
    return propose(responses, bank.read().bank if bank else None, **choices.made)
