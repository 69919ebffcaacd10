"""Visitors' files: held in memory only, and within one budget for everyone together."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

from ..data.sheets import check_bytes, naming
from ..engine.checks import InputError
from .weight import weight

BUDGET = int(os.environ.get("CATLAB_UPLOAD_MB", 2048)) * 2**20
COPIES = 3  # of a table that may be alive while it is worked on

_lock = Lock()
_held: "WeakKeyDictionary[Upload, int]" = WeakKeyDictionary()


class Upload:
    """A file that arrives in pieces, and is read once, when a scene first needs it."""

    def __init__(self, name: str, size: int, read: Callable[[bytes, str], Any]) -> None:
        self.name, self.size, self._read = name[:100], size, read
        self._content: bytearray | None = bytearray()
        self._result: Any = None
        self._complaint = ""
        with naming(self.name, self.name):
            check_bytes(size)
            self._hold(size)  # is there room?
        self._hold(0)  # only what has arrived counts, so a stalled upload keeps nobody out

    @property
    def is_whole(self) -> bool:
        return self._content is None or len(self._content) == self.size

    @property
    def is_read(self) -> bool:
        return self._content is None

    def add(self, piece: bytes) -> None:
        if self._content is None or len(self._content) + len(piece) > self.size:
            raise InputError(f"{self.name} changed while it was being sent. Choose it again.")
        with naming(self.name, self.name):
            self._hold(len(self._content) + len(piece))
        self._content += piece

    def contents(self) -> Any:
        if self._content is not None:
            try:
                result = self._read(bytes(self._content), self.name)
                with naming(self.name, self.name):
                    self._hold(COPIES * weight(result))
                self._result = result
            except InputError as error:
                self._complaint = str(error)
                self._hold(0)
            self._content = None
        if self._complaint:
            raise InputError(self._complaint)
        return self._result

    def _hold(self, size: int) -> None:
        with _lock:
            if size and size + sum(held for other, held in _held.items() if other is not self) > BUDGET:
                raise InputError(
                    f"there is no room for it in the {BUDGET // 2**20:,} MB that this server keeps for all "
                    "visitors' files together. Try a smaller file, or try again later."
                )
            _held[self] = size


@dataclass
class Uploads:
    """One visitor's files by control name. A new file makes a new set, with a new key for its results."""

    files: dict[str, Upload] = field(default_factory=dict)
    owner: object = field(default_factory=object)
    wanted: bool = True


NO_UPLOADS = Uploads()
