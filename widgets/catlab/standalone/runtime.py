"""Python and NumPy for the browser, as their makers publish them, checked against pinned hashes."""

import io
import tarfile
import zipfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path

from ..data.downloads import cache_folder, cause_of, download, save_whole
from ..engine.checks import InputError
from ..engine.running import Progress

Files = dict[str, bytes]
ShowProgress = Callable[[str], AbstractContextManager[Progress | None]]

PYODIDE_VERSION, PYTHON_VERSION, NUMPY_VERSION = "314.0.8", "3.14", "2.6.0"


@dataclass(frozen=True)
class Archive:
    url: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    def fetch(self, show_progress: ShowProgress) -> bytes:
        """The cached copy, which is downloaded if it is missing or damaged."""
        path = cache_folder() / self.name
        try:
            if path.is_file() and sha256(content := path.read_bytes()).hexdigest() == self.sha256:
                return content
            with show_progress(self.name) as progress:
                content = _checked(download(self.url, self.size, progress), self.sha256, "what arrived")
            save_whole(path, content)
        except (OSError, HTTPException, InputError) as error:
            raise InputError(
                f"{self.name} could not be downloaded: {cause_of(error)} You can save {self.url} from a "
                "browser, and give its folder as --runtime."
            ) from None
        return content


PYODIDE = Archive(
    f"https://registry.npmjs.org/pyodide/-/pyodide-{PYODIDE_VERSION}.tgz",
    6_487_361,
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
NUMPY = Archive(
    "https://files.pythonhosted.org/packages/cp314/n/numpy/"
    f"numpy-{NUMPY_VERSION}-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    5_494_273,
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
# What is used of Pyodide's package. These are pinned too, as `npm install` leaves it unpacked.
PYODIDE_FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
UNPACKED_IN = ("", "package", "pyodide", "node_modules/pyodide")


@dataclass(frozen=True)
class Runtime:
    pyodide: Files
    numpy: Files


def fetch_runtime(show_progress: ShowProgress) -> Runtime:
    return Runtime(_untar(PYODIDE.fetch(show_progress)), unzip(NUMPY.fetch(show_progress)))


def read_runtime(folder: Path) -> Runtime:
    unpacked = [folder / it for it in UNPACKED_IN if (folder / it / "pyodide.mjs").is_file()]
    if unpacked and not (folder / PYODIDE.name).is_file():
        pyodide = {name: _read(unpacked[0] / name, pin, PYODIDE) for name, pin in PYODIDE_FILES.items()}
    else:
        pyodide = _untar(_read(folder / PYODIDE.name, PYODIDE.sha256, PYODIDE))
    return Runtime(pyodide, unzip(_read(folder / NUMPY.name, NUMPY.sha256, NUMPY)))


def unzip(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {it.filename: archive.read(it) for it in archive.infolist() if not it.is_dir()}


def _untar(content: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        members = {it.name.removeprefix("package/"): archive.extractfile(it) for it in archive}
        return {name: it.read() for name, it in members.items() if it and name in PYODIDE_FILES}


def _read(path: Path, pin: str, source: Archive) -> bytes:
    try:
        return _checked(path.read_bytes(), pin, str(path))
    except (FileNotFoundError, InputError) as error:
        problem = error if isinstance(error, InputError) else f"{path} is missing."
        raise InputError(f"{problem} Get it from {source.url}") from None


def _checked(content: bytes, pin: str, what: str) -> bytes:
    if sha256(content).hexdigest() != pin:
        raise InputError(f"{what} is not the file that catlab was tested with: its SHA-256 hash differs.")
    return content
