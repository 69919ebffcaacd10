"""The settings of step 1: which responses and bank, and how they are read."""

from typing import Any, Self

from ...data import Choices
from ...data.builtin import DATASETS
from ...data.downloads import REAL_TABLES
from ...ui.inputs import Inputs
from ...ui.settings import (
    TABS,
    UPLOAD,
    Button,
    Changes,
    Choice,
    FileInput,
    unless,
)
from ..sources import BANK_READING, BANK_TITLES, BankReading, BankSource
from .proposal import proposal
from .reading_settings import AUTO as AUTO
from .reading_settings import BY_KEY, IN_ORDER, READING, ResponseReading

SIMULATED, NO_BANK = "simulated", "none"

DATA_TITLES = {
    **{name: BANK_TITLES[name] for name in ("exam", "depression", "licensing")},
    "class": "The lesson’s class (simulated)",
    "next_year": "Next year’s exam (simulated)",
    "cmsce": "Medical exam (real, CMSCE)",
    "promis": "Depression (real, PROMIS)",
    "kmle": "Licensing exam (real, KMLE)",
    UPLOAD: "Your own file",
    SIMULATED: "Simulated people, on a bank",
}


def _check_responses(settings: Any, inputs: Inputs) -> None:
    proposal(inputs.uploads["responses_file"], Choices(), None)


def _check_bank(settings: Any, inputs: Inputs) -> None:
    BankSource.of(settings, inputs).read()


def _use_bank(settings: Any) -> Changes:
    """Built-in responses are to other items, so a bank on its own gets simulated people."""
    return {"data": SIMULATED} if settings.data in DATASETS else {}


class _Sources(BankReading):
    view: Any = Choice(
        "Step",
        {"data": "1 Data", "bank": "2 Bank", "cat": "3 Post-hoc CAT", "compare": "4 Compare"},
        TABS,
        "cat",
    )
    data: Any = Choice("Responses", DATA_TITLES)
    responses_file: Any = FileInput("Upload responses", "data", _check_responses, READING)
    bank: Any = Choice("Item parameters", {NO_BANK: "Not given", **BANK_TITLES})
    bank_file: Any = FileInput("Upload a bank", "bank", _check_bank, BANK_READING, change=_use_bank)
    fetch: Any = Button("Download the table")


class DataSettings(ResponseReading, _Sources):
    """The last base's controls come first."""

    @property
    def needs_download(self) -> bool:
        return self.data in REAL_TABLES and not REAL_TABLES[self.data].path.exists()

    def changed(self, changes: Changes) -> Self:
        """Other responses are to other items, so the last ones' bank would be in the way."""
        follows: dict[str, Any] = {}
        if changes.get("data", self.data) == SIMULATED and changes.get("bank", self.bank) == NO_BANK:
            # Simulated people need items: they go when their bank does, and choosing them brings one.
            instead = {"data": "exam"} if self.data == SIMULATED else {"bank": "exam"}
            changes = {**changes, **instead}
        if (data := changes.get("data", self.data)) != self.data:
            follows = dict(self.as_proposed)
            if data != SIMULATED and (data in (*DATASETS, *REAL_TABLES) or self.bank in DATASETS):
                follows["bank"] = NO_BANK
        return super().changed({**follows, **changes})

    def unused(self) -> set[str]:
        data = self.view == "data"
        file = data and self.data not in (*DATASETS, *REAL_TABLES, SIMULATED)
        return unless(
            responses_file=data,
            key=file and self.coded_from in (AUTO, BY_KEY),
            codes=file and (self.coded_from == IN_ORDER or (self.coded_from == AUTO and self.codes)),
            **dict.fromkeys(("coded_from", "missing", "wrong"), file),
            fetch=self.needs_download,
            **dict.fromkeys(("bank", "bank_file"), data),
        )
