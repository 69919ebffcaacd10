"""Which of a bank's items is which of a file's."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from ..engine.bank import Bank
from ..engine.checks import InputError, listed


def match(names: Sequence[str], bank: Bank, are_named: bool = True) -> tuple[dict[int, int], list[str]]:
    """By name, or by position where one side has no names.

    Returns the bank's item for each place in `names` that has one, in the bank's order, and what to tell
    the user.
    """
    found = _by_name(names, bank)
    unnamed = _only_numbered(names) or _only_numbered(bank.names)
    if unnamed and 0 < len(found) < len(bank) == len(names):
        raise InputError(
            f"only {len(found):,} of the bank's {len(bank):,} item numbers are in it, so its items could be "
            "matched by number or by position. Give the items the same names in both."
        )
    if unnamed and (len(found) < len(bank) or (not are_named and _only_numbered(bank.names))):
        if len(names) != len(bank):
            raise InputError(
                f"it has {len(names):,} items and the bank has {len(bank):,}, and one of them has no item "
                "names to match by. Name the items in both, or give both the same items in the same order."
            )
        return {item: item for item in range(len(bank))}, [
            "Items were matched by position, as one side has no names."
        ]
    if not found:
        raise InputError(f"none of its items ({listed(names, 3)}) is in the bank ({listed(bank.names, 3)}).")
    notes = ["Items were matched by name."]
    if absent := [name for item, name in enumerate(bank.names) if item not in found]:
        notes.append(f"Left out of the bank, as they have no responses: {listed(absent)}.")
    used = set(found.values())
    if unused := [name for place, name in enumerate(names) if place not in used]:
        notes.append(f"Items that are not in the bank: {listed(unused)}.")
    return {found[item]: item for item in sorted(found)}, notes


def in_bank(headings: Sequence[str], bank: Bank) -> list[int]:
    """The places of the headings that the bank has, if it has names of its own."""
    return [] if _only_numbered(bank.names) else list(_by_name(headings, bank).values())


def part_of(bank: Bank, items: Sequence[int], names: Sequence[str]) -> Bank:
    """These of the bank's items. A bank that has no names takes the file's."""
    if _only_numbered(bank.names) and not _by_name(names, bank) and not _only_numbered(names):
        return Bank(bank.a, bank.b, bank.c, bank.content, names, bank.model)
    return bank.subset(list(items))


def _by_name(names: Sequence[str], bank: Bank) -> dict[int, int]:
    found: dict[int, int] = {}
    for spelling in (str, _loosely):
        taken = set(found.values())
        places = {spelling(name): place for place, name in enumerate(names) if place not in taken}
        for item, name in enumerate(bank.names):
            if item not in found and spelling(name) in places:
                found[item] = places.pop(spelling(name))
    return found


def _loosely(name: str) -> str:
    """Equal for names that differ only by case, by how accents are stored, or by what R's make.names does."""
    return re.sub(r"^x(?=\d)", "", re.sub(r"\W", ".", normalize("NFKC", name).casefold()))


def _only_numbered(names: Sequence[str]) -> bool:
    """Are these just 1, 2, 3 or V1, V2, V3, which R writes when there are no names?"""
    return all(name.removeprefix("V") == str(place) for place, name in enumerate(names, 1))
