"""The banks that any page can use: built in, the instructor's, or the visitor's own."""

import re
from dataclasses import asdict, dataclass, field
from typing import Any, Self, cast

from ..data.bank_choices import POLYTOMOUS, BankChoices
from ..data.bank_columns import BankTable, read_bank_table
from ..data.bank_words import ROLES
from ..data.banks import BankFile, bank_in
from ..data.builtin import BANKS
from ..engine.bank import METRICS, Bank
from ..engine.checks import InputError
from ..engine.grid import STANDARD
from ..ui.inputs import Inputs
from ..ui.memo import remembered
from ..ui.settings import ADDRESS_ONLY, MORE, UPLOAD, Choice, Entry, FileInput, Settings, Switch, text
from ..ui.uploads import Upload

LESSON, AS_FOUND = "lesson", "auto"
BANK_READING = ("bank_model", "bank_metric", "bank_columns", "bank_scale", "bank_check")
MAX_ITEMS = 2000  # on the lesson's pages, which plot every item and answer as a slider moves
NUMBER = r"-?\d{1,5}(?:[.,]\d{1,6})?"
SCALE = rf"| *{NUMBER}[,;]? +(?=[\d.,]*[1-9]){NUMBER} *"  # the SD is above 0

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
    choices: BankChoices = field(default_factory=BankChoices)

    @classmethod
    def of(cls, settings: Any, inputs: Inputs) -> Self:
        file = chosen_file(inputs, "bank_file", settings.bank)
        return cls(settings.bank, file, settings.bank_choices) if file else cls(settings.bank)

    @property
    def table(self) -> BankTable | None:
        """The file's cells, unless the bank is built in or was given from Python."""
        content = self.file and self.file.read(read_bank_table)
        return content if isinstance(content, BankTable) else None

    @property
    def is_the_lessons(self) -> bool:
        """If so, the page makes the bank itself: each has its own."""
        return self.option == LESSON

    def read(self) -> BankFile:
        if self.file is None:
            return BankFile(BANKS[self.option](), ("The item parameters are simulated.",))
        return _read(self)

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
        if self.table is None:
            return "my_bank"
        said = asdict(self.choices) | {"model": self.read().model, "columns": dict(self.choices.columns)}
        arguments = "".join(f", {name}={value!r}" for name, value in said.items() if value)
        return f"read_bank({self.file.name!r}{arguments})"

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


@remembered
def _read(source: BankSource) -> BankFile:
    if table := source.table:
        return bank_in(table, source.choices, STANDARD)
    return BankFile(cast(Upload, source.file).content)


class BankReading(Settings):
    """How a bank file is read. apps/own_bank.py shows these when they matter."""

    bank: Any
    bank_model: Any = Choice("Model", {it: it for it in (AS_FOUND, *POLYTOMOUS)}, ADDRESS_ONLY)
    bank_metric: Any = Choice("Metric", {it: it for it in (AS_FOUND, *METRICS)}, ADDRESS_ONLY)
    bank_columns: Any = text(rf"([1-9]\d{{0,2}}({'|'.join(ROLES)})){{0,200}}")  # such as 2a3b
    bank_check: Any = Switch("Check how the bank was read")
    bank_scale: Any = Entry("Mean and SD of the bank’s scale", SCALE, "such as 50 10", MORE)

    @property
    def bank_choices(self) -> BankChoices:
        model, metric = (None if it == AS_FOUND else it for it in (self.bank_model, self.bank_metric))
        if self.bank != UPLOAD:  # the rest was said of the visitor's own file
            return BankChoices(model)
        columns = ((int(place), role) for place, role in re.findall(r"(\d+)(\D+)", self.bank_columns))
        return BankChoices.of(model, metric, columns, read_scale(self.bank_scale) or None)


def read_scale(text: str) -> list[float]:
    """The mean and SD in a text that matches SCALE, or nothing if it is empty."""
    return [float(number.replace(",", ".")) for number in re.findall(NUMBER, text)]


class _LessonBank(Settings):
    bank: Any = Choice("Item bank", {LESSON: "The lesson’s (simulated)", **BANK_TITLES}, MORE)
    bank_file: Any = FileInput(
        "Upload a bank",
        "bank",
        lambda it, inputs: BankSource.of(it, inputs).for_lesson(),
        BANK_READING,
        place=MORE,
    )


class LessonSettings(BankReading, _LessonBank):
    """For the pages that open on one of the lesson's banks. The last base's controls come first."""
