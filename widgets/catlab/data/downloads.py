"""The three real tables, fetched from fixed addresses on request and kept in a cache folder."""

import os
import tempfile
from dataclasses import dataclass, replace
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from ..engine.checks import InputError
from ..engine.running import Progress
from .builtin import LICENSING_AREAS
from .dataset import Dataset
from .limits import check_bytes
from .responses import prepare, read_responses
from .sheets import Source

PATIENCE = 30  # seconds
WAREHOUSE = "https://redivis.com/api/v1/tables/datapages.item_response_warehouse"


@dataclass(frozen=True)
class RealTable:
    name: str
    title: str
    url: str
    shape: tuple[int, int]
    rough_bytes: int  # for the progress bar, when the server does not say
    credit: str
    content: tuple[str, ...] | None = None

    @property
    def path(self) -> Path:
        return cache_folder() / f"{self.name}.csv"

    def load(self) -> Dataset:
        """The cached copy."""
        if not self.path.exists():
            raise InputError(f"{self.title} is not downloaded yet. Run: catlab fetch {self.name}")
        return self._checked(self.path)

    def fetch(self, progress: Progress | None = None) -> None:
        """Download the table, and cache it only once it is whole and has the right shape."""
        try:
            content = download(self.url, self.rough_bytes, progress)
            self._checked(content)
            save_whole(self.path, content)
        except (OSError, HTTPException, InputError) as error:
            raise InputError(
                f"{self.title} could not be downloaded: {cause_of(error)} Use its simulated stand-in, or "
                f"save {self.url} from a browser and upload that file."
            ) from None

    def _checked(self, source: Source) -> Dataset:
        data = prepare(read_responses(source, f"{self.name}.csv"))
        if data.responses.shape != self.shape:
            found, expected = (
                "{:,} people × {:,} items".format(*s) for s in (data.responses.shape, self.shape)
            )
            raise InputError(f"{self.name}.csv has {found}, but should have {expected}.")
        return replace(data, content=self.content, notes=(self.credit, *data.notes))


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("CATLAB_CACHE") or user_cache_path("catlab"))


def download(url: str, rough_bytes: int, progress: Progress | None) -> bytes:
    content = bytearray()
    with urlopen(Request(url, headers={"User-Agent": "catlab"}), timeout=PATIENCE) as reply:
        size = reply.length
        while piece := reply.read(2**17):
            content += piece
            check_bytes(len(content))
            if progress:
                progress(min(len(content) / (size or rough_bytes), 1))
    if size and len(content) < size:
        raise IncompleteRead(b"")
    return bytes(content)


def save_whole(path: Path, content: bytes) -> None:
    """Nobody sees the file half written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder) / path.name
        partial.write_bytes(content)
        partial.replace(path)


def cause_of(error: Exception) -> str:
    if isinstance(error, HTTPError):
        return f"the server answered {error.code}" + (", asking for a login." if error.code == 401 else ".")
    import ssl  # not in a browser's Python, where nothing is downloaded

    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return (
            f"its server's certificate was not accepted ({cause.verify_message}). Check this computer's "
            "clock, and sign in if the network asks you to. On a Mac, run Install Certificates.command in "
            "Python's folder; behind a proxy that inspects traffic, set SSL_CERT_FILE to its certificate."
        )
    if isinstance(cause, TimeoutError):
        return f"its server did not answer within {PATIENCE} seconds."
    if isinstance(cause, ssl.SSLError):
        return f"no secure connection could be made ({cause.reason})."
    if isinstance(cause, IncompleteRead | ConnectionResetError):
        return "the download was cut off."
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename} cannot be written; set CATLAB_CACHE to a folder that can."
    return str(error) if isinstance(error, InputError) else "its server cannot be reached. Are you offline?"


REAL_TABLES = {
    table.name: table
    for table in (
        RealTable(
            "cmsce",
            "The medical exam (CMSCE 2020-1)",
            f"{WAREHOUSE}_4:v8_0.choi_2026_cmsce_2020_1/rows?format=csv",
            (5388, 304),
            25_000_000,
            "Choi, Jung, Choi, Kim & Seo (2026), doi:10.7910/DVN/TQZQ6L, CC0, from the Item Response "
            "Warehouse.",
        ),
        RealTable(
            "promis",
            "The depression bank (PROMIS wave 1)",
            f"{WAREHOUSE}:v60_0.promis1wave1_depression/rows?format=csv",
            (14_909, 56),
            5_000_000,
            "Cella and others (2010), doi:10.7910/DVN/0NGAKG, CC0, from the Item Response Warehouse.",
        ),
        RealTable(
            "kmle",
            "The licensing exam (KMLE 2017)",
            "https://dataverse.harvard.edu/api/access/datafile/3157422?format=original",
            (3259, 360),
            2_400_000,
            "Seo & Choi (2018), doi:10.7910/DVN/PETWZF, CC0.",
            LICENSING_AREAS,
        ),
    )
}
