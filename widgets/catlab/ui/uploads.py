"""Visitors' files: held in memory only, and within one budget for everyone together."""

import io
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from copy import copy
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from ..data.limits import check_bytes
from ..data.sheets import naming
from ..engine.checks import InputError
from .jobs import POLL_EVERY, current, waiting, working
from .memo import Private
from .weight import weight

LARGE = 2**20  # bytes

T = TypeVar("T")

_lock, _reading_large_file = Lock(), Lock()
_held: "WeakKeyDictionary[object, int]" = WeakKeyDictionary()


class Upload(Private):
    """A file's bytes, or what stands for a file: a value given from Python, or read when the server began.

    It never changes and equals only itself, so it can be part of a cache's key.
    """

    def __init__(self, name: str, content: Any, budget: int = 0, tag: str = "") -> None:
        self.name, self.content, self._budget, self.tag = name, content, budget, tag
        self._readings: dict[Callable[..., Any], tuple[tuple[Hashable, ...], Any]] = {}

    @classmethod
    def of(cls, value: Any, name: str, budget: int) -> "Upload":
        """A value from Python. A table is written out, so that it is read and shown like any file."""
        if isinstance(value, PathLike):
            with naming(value) as name:
                check_bytes(Path(value).stat().st_size)
                value = Path(value).read_bytes()
        elif hasattr(value, "to_csv"):  # a DataFrame, whose index holds the ids
            value = value.to_csv(index_label=value.index.name or "id").encode()
        elif isinstance(value, np.ndarray | list):
            table = io.BytesIO()
            np.savetxt(table, np.asarray(value, float), "%g", ",")
            value = table.getvalue()
        return cls(name, value, budget)

    def read(self, reader: Callable[..., T], *layout: Hashable) -> T:
        """`reader(bytes, name, *layout)`, or the value that stands for the file.

        Each reader's last result stays with the file, because the cache could be too small for it.
        """
        if not isinstance(self.content, bytes):
            return self.content  # type: ignore[no-any-return]
        while (reading := self._readings.get(reader)) is None or reading[0] != layout:
            _read(self, reader, layout)
        if isinstance(reading[1], InputError):
            raise copy(reading[1])
        if (seen := current().seen) is not None:  # which is how a job's memory is judged
            seen[self, reader] = reading[1]
        return reading[1]  # type: ignore[no-any-return]


class Arrival:
    """A file that is arriving in pieces.

    The browser announces its `name`, its `size` and a `tag` of its own choosing. With a file that follows
    the visitor from an earlier page, it also returns the settings that were `kept` with it.
    """

    def __init__(self, announced: Mapping[str, Any], budget: int) -> None:
        self.name, self.tag = (str(announced.get(part, ""))[:100] for part in ("name", "tag"))
        self.size, self.kept = max(int(announced["size"]), 0), announced.get("kept")
        self._content, self._budget = bytearray(), budget
        with naming(self.name, self.name):
            check_bytes(self.size)
        _hold(self, self.size, budget)  # is there room?
        _hold(self, 0, budget)  # only what has arrived counts, so a stalled upload keeps nobody out

    @property
    def is_whole(self) -> bool:
        return len(self._content) == self.size

    def add(self, piece: bytes) -> None:
        if not piece:
            raise InputError(f"{self.name} could not be read to its end. Choose it again.")
        if len(self._content) + len(piece) > self.size:
            raise InputError(f"{self.name} changed while it was being sent. Choose it again.")
        _hold(self, len(self._content) + len(piece), self._budget)
        self._content += piece

    def upload(self) -> Upload:
        upload = Upload(self.name, bytes(self._content), self._budget, self.tag)
        _hold(self, 0, self._budget)
        _hold(upload, self.size, self._budget)
        return upload


def _read(upload: Upload, reader: Callable[..., Any], layout: tuple[Hashable, ...]) -> None:
    progress = working(f"Reading {upload.name}", slow=True)
    others = [result for other, (_, result) in upload._readings.items() if other is not reader]
    try:
        with _in_turn(progress) if len(upload.content) > LARGE else nullcontext():
            result = reader(upload.content, upload.name, *layout)
    except InputError as complaint:
        result = copy(complaint)  # without its traceback, which holds on to the whole table
    _hold(upload, len(upload.content) + weight([result, *others]), upload._budget)
    upload._readings[reader] = layout, result


@contextmanager
def _in_turn(progress: Callable[[float], object]) -> Iterator[None]:
    """Reading cannot be paused, and takes many times the file's size. So it is done aside, one at a time."""
    with waiting():
        while not _reading_large_file.acquire(timeout=POLL_EVERY):
            progress(0)
        try:
            yield
        finally:
            _reading_large_file.release()


def _hold(file: Upload | Arrival, size: int, budget: int) -> None:
    with _lock:
        if size and size + sum(held for other, held in _held.items() if other is not file) > budget:
            raise InputError(
                f"{file.name}: there is no room for it in the {budget // 2**20:,} MB that this server keeps "
                "for all visitors' files together. Try a smaller file, or try again later."
            )
        _held[file] = size
