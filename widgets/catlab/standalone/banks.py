"""Which of an instructor's files may be published."""

import re

from ..data.bank_columns import BankTable
from ..data.proposal.words import PERSON
from ..data.sheets import key
from ..ui.options import Offered

ALSO_OF_ITEMS = ("id", "subject", "case")
ONLY_OF_PEOPLE = re.compile(
    r".*(first|last|sur|family|given)name|fullname|.*email.*|mail(address)?|theta|ability|gender|sex"
)


def publishable(offered: Offered) -> Offered:
    """A table of people's scores can read as a bank, which matters once it is public."""
    files = offered.files.get("bank_file", {})
    signs = {name: _sign_of_people(it.content) for name, it in files.items()}
    doubts = [
        f"{name} is left out: “{sign}” suggests that it is about people. If it is a bank, remove that word."
        for name, sign in signs.items()
        if sign
    ]
    banks = {name: it for name, it in files.items() if not signs[name]}
    return Offered({**offered.files, "bank_file": banks}, (*offered.warnings, *doubts))


def _sign_of_people(table: BankTable) -> str:
    title = re.findall(r"\w+", table.remarks)[:1]  # only by this does Winsteps tell its people from its items
    for word in (*table.headings, *title):
        if ONLY_OF_PEOPLE.fullmatch(key(word)) or (
            PERSON.fullmatch(key(word)) and key(word) not in ALSO_OF_ITEMS
        ):
            return word
    return ""
