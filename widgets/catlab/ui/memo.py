"""One bounded cache for all results, so that a class computes each thing once."""

from collections.abc import Callable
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


def remembered(function: F) -> F:
    """Cache a function of small, hashable, positional arguments.

    Anything computed for a scene that uses an upload is kept under that visitor's own key. None is not
    kept, so a function called for its effect runs again, though never twice at once.
    """

    @wraps(function)
    def recall(*arguments: Any) -> Any:
        work = current()
        key = (work.owner, function, *arguments)
        seen = {} if work.seen is None else work.seen  # lasts for the scene, even if the cache is too small
        if key not in seen:
            seen[key] = _fetch(key, work, lambda: function(*arguments))
        return seen[key]

    return cast(F, recall)


def forget(owner: object) -> None:
    with _lock:
        for key in [key for key in _results if key[0] is owner]:
            del _results[key]


def _fetch(key: Any, work: Work, compute: Callable[[], Any]) -> Any:
    while True:
        with _lock:
            if key in _results:
                return _results[key]
            other = _claims.setdefault(key, work) if isinstance(work, Job) else _claims.get(key, work)
        if other is work:
            break
        work.wait_for(other)
    try:
        value = compute()
        with _lock:
            wanted = value is not None and (work.owner is None or work.uploads.wanted)
            if wanted and _results.getsizeof(value) <= CAPACITY:
                _results[key] = value
        return value
    finally:
        with _lock:
            if _claims.get(key) is work:
                del _claims[key]
