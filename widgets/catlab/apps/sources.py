"""The banks that any page can use: built in, the instructor's, or the visitor's own."""

import os
from pathlib import Path
from typing import Any

from ..data.banks import BankFile, read_bank_file
from ..data.builtin import BANKS
from ..data.folder import Folder, read_folder
from ..engine.bank import Bank
from ..engine.checks import InputError
from ..ui.jobs import current, working
from ..ui.settings import MORE, UPLOAD, Choice, FileInput, Settings

OFFERED = read_folder(Path(os.environ["CATLAB_DATA"])) if os.environ.get("CATLAB_DATA") else Folder()
LESSON = "lesson"
MAX_ITEMS = 2000  # on the lesson's pages, which plot every item and answer as a slider moves

BANK_TITLES = {
    "exam": "Medical exam (simulated)",
    "depression": "Depression (simulated)",
    "licensing": "Licensing exam (simulated)",
    **{name: name for name in OFFERED.banks},
    UPLOAD: "Your own file",
}

WHERE_TO_UPLOAD = {
    "bank_file": "“Upload a bank” is under More, or in step 1 of the lab.",
    "responses_file": "“Upload responses” is in step 1.",
}


class LessonSettings(Settings):
    """For the three pages that open on one of the lesson's banks."""

    bank: Any = Choice("Item bank", {LESSON: "The lesson’s (simulated)", **BANK_TITLES}, MORE)
    bank_file: Any = FileInput("Upload a bank", read_bank_file, lambda _: {"bank": UPLOAD}, MORE)


def uploaded(control: str) -> Any:
    """What the visitor's file holds."""
    upload = current().uploads.files.get(control)
    if upload is None:
        raise InputError(f"No file is here yet. {WHERE_TO_UPLOAD[control]}")
    if not upload.is_read:
        working(f"Reading {upload.name}", slow=True)
    return upload.contents()


def file_name(option: str, control: str) -> str:
    return current().uploads.files[control].name if option == UPLOAD else option


def bank_file(option: str) -> BankFile:
    if option in BANKS:
        return BankFile(BANKS[option](), ("The item parameters are simulated.",))
    return uploaded("bank_file") if option == UPLOAD else OFFERED.banks[option]


def bank_for_lesson(option: str) -> Bank:
    bank = bank_file(option).bank
    if len(bank) > MAX_ITEMS:
        raise InputError(f"This page takes up to {MAX_ITEMS:,} items, not {len(bank):,}. The lab takes more.")
    return bank


def bank_code(option: str) -> str:
    return f"builtin.{option}_bank()" if option in BANKS else f"read_bank({file_name(option, 'bank_file')!r})"


def on_bank(option: str) -> str:
    """The end of a source line, which names any bank but the lesson's."""
    if option == LESSON:
        return ""
    return (
        f", on the {option} stand-in’s items" if option in BANKS else f", on {file_name(option, 'bank_file')}"
    )


def bank_notes(option: str) -> tuple[str, ...]:
    """How a file was read."""
    return () if option == LESSON or option in BANKS else bank_file(option).notes
