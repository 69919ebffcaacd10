"""The banks that any page can use: built in, the instructor's, or the visitor's own."""

from dataclasses import dataclass
from typing import Any, Self

from ..data.banks import BankFile, read_bank_file
from ..data.builtin import BANKS
from ..engine.bank import Bank
from ..engine.checks import InputError
from ..ui.inputs import Inputs
from ..ui.settings import MORE, UPLOAD, Choice, FileInput, Settings
from ..ui.uploads import Upload

LESSON = "lesson"
MAX_ITEMS = 2000  # on the lesson's pages, which plot every item and answer as a slider moves

BANK_TITLES = {
    "exam": "Medical exam (simulated)",
    "depression": "Depression (simulated)",
    "licensing": "Licensing exam (simulated)",
    UPLOAD: "Your own file",
}

WHERE_TO_UPLOAD = {
    "bank_file": "“Upload a bank” is under More, or in step 1 of the lab.",
    "responses_file": "“Upload responses” is in step 1.",
}


def chosen_file(inputs: Inputs, control: str, option: str) -> Upload | None:
    """The visitor's or the instructor's file that an option stands for. A built-in option has none."""
    if option != UPLOAD:
        return inputs.offered.files.get(control, {}).get(option)
    if control not in inputs.uploads:
        raise InputError(f"No file is here yet. {WHERE_TO_UPLOAD[control]}")
    return inputs.uploads[control]


@dataclass(frozen=True)
class BankSource:
    """Which bank, and how it is read: all that a `@remembered` function needs to know of it."""

    option: str
    file: Upload | None = None

    @classmethod
    def of(cls, settings: Any, inputs: Inputs) -> Self:
        return cls(settings.bank, chosen_file(inputs, "bank_file", settings.bank))

    @property
    def is_the_lessons(self) -> bool:
        """If so, the page makes the bank itself: each has its own."""
        return self.option == LESSON

    def read(self) -> BankFile:
        if self.file is None:
            return BankFile(BANKS[self.option](), ("The item parameters are simulated.",))
        read: BankFile | Bank = self.file.read(read_bank_file)
        return BankFile(read) if isinstance(read, Bank) else read

    def for_lesson(self) -> Bank:
        bank = self.read().bank
        if len(bank) > MAX_ITEMS:
            raise InputError(
                f"This page takes up to {MAX_ITEMS:,} items, not {len(bank):,}. The lab takes more."
            )
        return bank

    @property
    def code(self) -> str:
        if self.file is None:
            return f"builtin.{self.option}_bank()"
        return "my_bank" if isinstance(self.file.content, Bank) else f"read_bank({self.file.name!r})"

    @property
    def on_bank(self) -> str:
        """The end of a source line, which names any bank but the lesson's."""
        if self.file:
            return f", on {self.file.name}"
        return "" if self.is_the_lessons else f", on the {self.option} stand-in’s items"

    @property
    def notes(self) -> tuple[str, ...]:
        """How a file was read."""
        return self.read().notes if self.file else ()


class LessonSettings(Settings):
    """For the three pages that open on one of the lesson's banks."""

    bank: Any = Choice("Item bank", {LESSON: "The lesson’s (simulated)", **BANK_TITLES}, MORE)
    bank_file: Any = FileInput(
        "Upload a bank", "bank", lambda it, inputs: BankSource.of(it, inputs).for_lesson(), place=MORE
    )
