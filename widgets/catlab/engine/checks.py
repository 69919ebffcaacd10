"""The one error that bad input raises, and the checks that several parts share."""

from collections.abc import Collection
from itertools import islice
from numbers import Integral, Real

FARTHEST = 1e6  # no parameter, mean or cut may be larger


class InputError(ValueError):
    """Something the user gave cannot be used. The message says what, and is fit to show as it is."""


class Question(InputError):
    """A file can be read in more than one way, and the user can say which."""


def listed(names: Collection[str], most: int = 5) -> str:
    """The first few names, for a message."""
    return ", ".join(islice(names, most)) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def check_between(name: str, value: float, low: float, high: float) -> None:
    """Refuse anything but a number strictly between `low` and `high`."""
    if not (isinstance(value, Real) and low < value < high):
        legal = f"above {low:g}" if high == float("inf") else f"between {low:g} and {high:g}"
        raise InputError(f"{name} must be a number {legal}, not {value}.")


def check_count(name: str, value: int, least: int = 1) -> None:
    if not (isinstance(value, Integral) and value >= least):
        raise InputError(f"{name} must be a whole number of at least {least}, not {value}.")


def check_choice(name: str, value: object, legal: Collection[str]) -> None:
    if not (isinstance(value, str) and value in legal):
        raise InputError(f"{name} must be one of {', '.join(legal)}, not {value!r}.")


def check_kind(name: str, value: object, *kinds: type, optional: bool = True) -> None:
    if not (isinstance(value, kinds) or (optional and value is None)):
        legal = [f"{kind.__name__}(...)" for kind in kinds] + ["None"] * optional
        raise InputError(f"{name} must be {' or '.join(legal)}, not {value!r}.")
