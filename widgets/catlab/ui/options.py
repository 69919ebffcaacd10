"""What whoever hosts the pages has chosen, as one value."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

from .settings import UPLOAD, Choice, FileInput, Settings
from .uploads import Upload

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True, eq=False)
class Offered:
    """The instructor's files: for each kind of upload control, the files that could stand in, by name."""

    files: Mapping[str, Mapping[str, Upload]] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Options:
    """
    Attributes:
        lessons: a folder with edited copies of the page texts.
        data: a folder of banks and responses to offer to everyone, or what was read from one.
        class_host: this machine's address on the class's network, for links made on it.
        upload_budget: bytes of memory for all visitors' files together, in each process.
        takes_uploads: whether visitors may bring files of their own.
        rooms: the folder for live rooms, which all processes must share; by default, one of the user's own.
    """

    lessons: Path | None = None
    data: Path | Offered | None = None
    class_host: str = ""
    upload_budget: int = 2048 * 2**20
    takes_uploads: bool = True
    rooms: Path | None = None

    @classmethod
    def from_environment(cls) -> Self:
        """From the variables in docs/deploy.md, which is how options get through `panel serve`."""
        lessons, data, host, megabytes = (
            os.environ.get(f"CATLAB_{name}", "") for name in ("LESSONS", "DATA", "CLASS_HOST", "UPLOAD_MB")
        )
        rooms = os.environ.get("CATLAB_ROOMS") or os.environ.get("CATLAB_CACHE")
        return cls(
            lessons=Path(lessons) if lessons else None,
            data=Path(data) if data else None,
            class_host=host,
            upload_budget=int(megabytes) * 2**20 if megabytes else cls.upload_budget,
            rooms=Path(rooms) if rooms else None,
        )

    @property
    def offered(self) -> Offered:
        return _offered(self.data)

    def settings(self, kind: type[S]) -> type[S]:
        """A page's settings class as it is on this host. The same options give the same class."""
        return _adapted(kind, self.data, self.takes_uploads) if self.data or not self.takes_uploads else kind


@cache
def _offered(data: Path | Offered | None) -> Offered:
    if not isinstance(data, Path):
        return data or Offered()
    from ..data.folder import read_folder  # which loads all the readers

    folder = read_folder(data)
    kinds: dict[str, Mapping[str, Any]] = {"bank_file": folder.banks, "responses_file": folder.responses}
    files = {kind: {name: Upload(name, it) for name, it in read.items()} for kind, read in kinds.items()}
    return Offered(files, tuple(folder.warnings))


@cache
def _adapted(kind: Any, data: Path | Offered | None, takes_uploads: bool) -> Any:
    controls = kind.controls()
    file_inputs = {name: control for name, control in controls.items() if isinstance(control, FileInput)}
    members: dict[str, Any] = {}
    for name, file_input in file_inputs.items():
        choice = controls[file_input.choice]
        options = list(choice.options.items())
        own = list(choice.options).index(UPLOAD)
        offered = [(file, file) for file in _offered(data).files.get(name, ())]
        options[own : own + 1] = [*offered, options[own]] if takes_uploads else offered
        members[file_input.choice] = Choice(choice.label, dict(options), choice.precedence, choice.default)
    adapted: Any = type(kind.__name__, (kind,), members)
    # In the page's own order, which param does not keep for a parameter that is declared again.
    kept = {name: adapted.param[name] for name in controls if takes_uploads or name not in file_inputs}
    adapted.controls = classmethod(lambda _: kept)
    return adapted
