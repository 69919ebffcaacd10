"""Where the lab's responses come from: the data set itself, its source line, and the code that reads it."""

from dataclasses import dataclass

from ...data import Dataset, prepare, read_responses
from ...data.builtin import DATASETS, simulated
from ...data.downloads import REAL_TABLES
from ...ui.inputs import Inputs
from ...ui.jobs import waiting, working
from ...ui.memo import remembered
from ...ui.uploads import Upload
from ..sources import BankSource, chosen_file
from .data_settings import AUTO, DATA_TITLES, NO_BANK, SIMULATED, DataSettings

SIMULATED_PEOPLE = 2000


@dataclass(frozen=True)
class Origin:
    data: str
    file: Upload | None
    bank: BankSource | None
    coded_from: int | None
    seed: int

    @classmethod
    def of(cls, it: DataSettings, inputs: Inputs) -> "Origin":
        coded_from = None if it.coded_from == AUTO else int(it.coded_from)
        bank = None if it.bank == NO_BANK else BankSource.of(it, inputs)
        file = chosen_file(inputs, "responses_file", it.data)
        return cls(it.data, file, bank, coded_from, it.seed if it.data == SIMULATED else 0)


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
    table = origin.file.read(read_responses) if origin.file else None
    working("Reading the responses", slow=True)
    if table:
        return prepare(table, bank, origin.coded_from)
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
    coding = "" if origin.coded_from is None else f", coded_from={origin.coded_from}"
    return f"data = prepare(read_responses({origin.file.name!r}), bank={bank}{coding})"


def source_line(origin: Origin) -> str:
    if origin.file:
        return f"From {origin.file.name}"
    if origin.data in DATASETS:
        title = DATA_TITLES[origin.data].removesuffix(" (simulated)").lower()
        return f"Simulated: {title if origin.data in ('class', 'next_year') else f'the {title} stand-in'}"
    if origin.data in REAL_TABLES:
        return f"Real: {REAL_TABLES[origin.data].credit.partition(', doi')[0]}, CC0"
    return f"Simulated people{origin.bank.on_bank if origin.bank else ''}"
