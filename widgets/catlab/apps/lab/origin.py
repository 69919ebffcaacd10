"""Where the lab's responses come from: the data set itself, its source line, and the code that reads it."""

from dataclasses import dataclass

from ...data import Choices, Dataset, apply_layout, read_responses
from ...data.builtin import DATASETS, simulated
from ...data.downloads import REAL_TABLES
from ...engine.checks import Question
from ...ui.inputs import Inputs
from ...ui.jobs import waiting, working
from ...ui.memo import remembered
from ...ui.uploads import Upload
from ..sources import BankSource, chosen_file
from .data_settings import DATA_TITLES, NO_BANK, SIMULATED, DataSettings
from .proposal import proposal

SIMULATED_PEOPLE = 2000


@dataclass(frozen=True)
class Origin:
    data: str
    file: Upload | None
    bank: BankSource | None
    choices: Choices
    seed: int

    @classmethod
    def of(cls, it: DataSettings, inputs: Inputs) -> "Origin":
        bank = None if it.bank == NO_BANK else BankSource.of(it, inputs)
        file = chosen_file(inputs, "responses_file", it.data)
        return cls(
            it.data, file, bank, it.choices if file else Choices(), it.seed if it.data == SIMULATED else 0
        )


@remembered
def download(name: str) -> None:
    if REAL_TABLES[name].path.exists():  # another visitor has just fetched it
        return
    progress = working("Downloading", slow=True)
    with waiting():
        REAL_TABLES[name].fetch(progress)


@remembered
def dataset(origin: Origin) -> Dataset:
    bank = origin.bank.read().bank if origin.bank else None
    if origin.file:
        layout, file = proposal(origin.file, origin.choices, origin.bank), origin.file.read(read_responses)
        if layout.doubts:
            raise Question(f"{file.name}: {layout.doubts[0].text} Settle it in step 1.")
        working("Reading the responses", slow=file.cells > 20_000)
        return apply_layout(file, layout, bank)
    working("Reading the responses", slow=True)
    if bank and origin.data == SIMULATED:
        return simulated(
            bank, SIMULATED_PEOPLE, origin.seed, "Simulated from N(0, 1), so the true θs are known."
        )
    data = DATASETS[origin.data]() if origin.data in DATASETS else REAL_TABLES[origin.data].load()
    return data.with_bank(bank) if bank else data


def reading(origin: Origin) -> str:
    bank = origin.bank.code if origin.bank else None
    if origin.data == SIMULATED:
        return f'data = builtin.simulated({bank}, {SIMULATED_PEOPLE}, seed={origin.seed}, note="Simulated")'
    if origin.file is None:
        data = (
            f"builtin.{DATASETS[origin.data].__name__}()"
            if origin.data in DATASETS
            else f'downloads.REAL_TABLES["{origin.data}"].load()'
        )
        return f"data = {data}" + (f".with_bank({bank})" if bank else "")
    arguments = [f"read_responses({origin.file.name!r})", f"bank={bank}", origin.choices.as_keywords()]
    return f"data = prepare({', '.join(filter(None, arguments))})"


def source_line(origin: Origin) -> str:
    if origin.file:
        return f"From {origin.file.name}"
    if origin.data in DATASETS:
        title = DATA_TITLES[origin.data].removesuffix(" (simulated)").lower()
        return f"Simulated: {title if origin.data in ('class', 'next_year') else f'the {title} stand-in'}"
    if origin.data in REAL_TABLES:
        return f"Real: {REAL_TABLES[origin.data].credit.partition(', doi')[0]}, CC0"
    return f"Simulated people{origin.bank.on_bank if origin.bank else ''}"
