"""Writing the copy. A list of what was written tells our files from the user's the next time."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ..files import is_inside
from ..model import InputError, Location, Problem

RECORD = ".accelerate-diff-expanded"


def write_copy(files: Mapping[str, Path | bytes], folder: Path) -> None:
    """Writes nothing if any file would replace one that is not ours."""
    ours = _unedited(folder)
    contents = {
        name: new.read_bytes() if isinstance(new, Path) else new for name, new in files.items() if name != RECORD
    }
    in_the_way = [name for name, content in contents.items() if not _is_free(folder, name, content, ours)]
    if in_the_way:
        message = "This is not as `expand` left it, so it is not overwritten. Move it, or give another `-o` folder."
        raise InputError(*(Problem(Location(folder / name), "format", message) for name in in_the_way[:10]))
    for name in ours.difference(contents):
        (folder / name).unlink()
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not (folder / name).is_file() or (folder / name).read_bytes() != content:
            # A new file, since the old one may be a hard link to the input.
            (folder / name).unlink(missing_ok=True)
            (folder / name).write_bytes(content)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / RECORD).unlink(missing_ok=True)
    (folder / RECORD).write_bytes(os.fsencode("".join(f"{_digest(data)} {name}\n" for name, data in contents.items())))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _unedited(folder: Path) -> set[str]:
    names = set()
    with suppress(FileNotFoundError):
        for line in os.fsdecode((folder / RECORD).read_bytes()).split("\n"):
            digest, _, name = line.partition(" ")
            path = folder / name
            if is_inside(path, (folder.resolve(),)) and os.path.isfile(path) and _digest(path.read_bytes()) == digest:
                names.add(name)
    return names


def _is_free(folder: Path, name: str, content: bytes, ours: set[str]) -> bool:
    path = folder / name
    if not is_inside(path, (folder.resolve(),)):
        return False
    return name in ours or not os.path.lexists(path) or (path.is_file() and path.read_bytes() == content)
