"""Writing a site into a folder, where only files that an earlier build wrote are replaced or removed."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..data.downloads import save_whole
from ..engine.checks import InputError
from .runtime import Files

MANIFEST = "built-by-catlab.json"


def built_before(folder: Path) -> set[str]:
    """The files that catlab wrote here. A folder that is someone else's is refused."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    try:
        names = json.loads((folder / MANIFEST).read_bytes())["catlab wrote"]
        return {name for name in names if folder.resolve() in (folder / name).resolve().parents}
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"{folder} exists, and catlab build did not make it. Name a new or empty folder."
        ) from None


def write_site(folder: Path, files: Files) -> None:
    """The site works at every moment, and a build that is cut short can be run again."""
    earlier = built_before(folder)
    for name in files.keys() - earlier:
        if (folder / name).exists():
            raise InputError(f"{folder / name} is not catlab's, and is in the way. Nothing was changed.")
    folder.mkdir(parents=True, exist_ok=True)
    _list(folder, earlier | files.keys())
    for name, content in files.items():
        path = folder / name
        if not (path.is_file() and path.read_bytes() == content):  # its date tells caches that it is the same
            save_whole(path, content)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # at the first folder that is not empty
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    _list(folder, files)


def _list(folder: Path, names: Iterable[str]) -> None:
    save_whole(folder / MANIFEST, json.dumps({"catlab wrote": sorted(names)}, indent=1).encode())
