"""One bounded cache for all results, so that a class computes each thing once."""

from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from functools import wraps
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from .jobs import Job, Work, current
from .weight import weight

CAPACITY = 384 * 2**20
ENTRY = 2**17  # charged for any result, which bounds their number too

F = TypeVar("F", bound=Callable[..., Any])

_lock = Lock()
_results: LRUCache[Any, Any] = LRUCache(CAPACITY, getsizeof=lambda value: ENTRY + weight(value))
_claims: dict[Any, Job] = {}


class Private:
    """An argument that is one visitor's. Whatever is computed from it is forgotten with it."""

    is_forgotten = False


def remembered(function: F) -> F:
    """Cache a function of small, hashable, positional arguments.

    None is not kept, so a function called for its effect runs again, though never twice at once.
    """

    @wraps(function)
    def recall(*arguments: Any) -> Any:
        work = current()
        key = (function, *arguments)
        seen = {} if work.seen is None else work.seen  # lasts for the scene, even if the cache is too small
        if key not in seen:
            seen[key] = _fetch(key, work, lambda: function(*arguments))
        return seen[key]

    return cast(F, recall)


def forget(private: Private) -> None:
    with _lock:
        private.is_forgotten = True
        for key in [key for key in _results if private in _private_parts(key)]:
            del _results[key]


def _private_parts(value: Any) -> Iterator[Private]:
    if isinstance(value, Private):
        yield value
    elif isinstance(value, tuple) or is_dataclass(value):
        for part in value if isinstance(value, tuple) else vars(value).values():
            yield from _private_parts(part)


def _fetch(key: Any, work: Work, compute: Callable[[], Any]) -> Any:
    while True:
        with _lock:
            if key in _results:
                return _results[key]
            other = _claims.get(key)
            if other is None:
                if isinstance(work, Job):  # other work is over too soon to be worth waiting for
                    _claims[key] = work
                break
        with work.turns.aside():
            while _claims.get(key) is other:
                work.wait_for(other)
    try:
        value = compute()
        with _lock:
            wanted = value is not None and not any(it.is_forgotten for it in _private_parts(key))
            if wanted and _results.getsizeof(value) <= CAPACITY:
                _results[key] = value
        return value
    finally:
        with _lock:
            if _claims.get(key) is work:
                del _claims[key]
