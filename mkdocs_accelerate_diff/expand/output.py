"""Writing the copy. A list of what was written tells our files from the user's the next time."""

import hashlib
import os
import re
from collections.abc import Container, Mapping
from pathlib import Path
from typing import NamedTuple

from ..files import is_inside
from ..model import InputError, Location, Problem

RECORD = ".accelerate-diff-expanded"
_VERSION = "version 2"
_DOUBT = "?"
# The anchor that an expanded example starts with.
_OUR_MARK = re.compile(rb'<(?:a|details) id="adiff-')


class Leftovers(NamedTuple):
    """The files of an earlier copy that this one lacks."""

    removed: list[str]
    kept: list[str]
    """Those that were not removed, since they may be the user's."""


def write_copy(files: Mapping[str, Path | bytes], folder: Path) -> Leftovers:
    """Writes the files into the folder, and removes those that an earlier copy wrote and this one lacks.

    Raises InputError, and writes nothing, if a file that is not ours would be replaced. One that already has the right
    content stays the user's.
    """
    listed = _unedited(folder)
    contents = {
        name: new.read_bytes() if isinstance(new, Path) else new for name, new in files.items() if name != RECORD
    }
    in_the_way = [name for name, content in contents.items() if not _is_free(folder, name, content, listed)]
    if in_the_way:
        message = "This is not as `expand` left it, so it is not overwritten. Move it, or give another `-o` folder."
        raise InputError(*(Problem(Location(folder / name), "format", message) for name in in_the_way[:10]))
    stale = sorted(listed.keys() - contents.keys())
    leftovers = Leftovers([name for name in stale if listed[name]], [name for name in stale if not listed[name]])
    for name in leftovers.removed:
        (folder / name).unlink()
    record = [_VERSION]
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if not (folder / name).is_file() or (folder / name).read_bytes() != content:
            # A new file, since the old one may be a hard link to the input.
            (folder / name).unlink(missing_ok=True)
            (folder / name).write_bytes(content)
            listed[name] = True
        if name in listed:
            record.append(f"{'' if listed[name] else _DOUBT}{_digest(content)} {name}")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / RECORD).unlink(missing_ok=True)
    (folder / RECORD).write_bytes(os.fsencode("\n".join([*record, ""])))
    return leftovers


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _unedited(folder: Path) -> dict[str, bool]:
    """The listed files that have not changed, each with whether `expand` is sure to have written it.

    A record with no version also lists files that were there before. Of those, only an expanded page is surely ours.
    """
    try:
        lines = re.split(r"\r?\n", (folder / RECORD).read_bytes().decode("utf-8-sig", "surrogateescape"))
    except FileNotFoundError:
        return {}
    names = {}
    for digest, _, name in (line.partition(" ") for line in lines):
        path = folder / name
        if not is_inside(path, (folder.resolve(),)) or not os.path.isfile(path) or path.is_symlink():
            continue
        if _digest(content := path.read_bytes()) == digest.removeprefix(_DOUBT):
            names[name] = not digest.startswith(_DOUBT) if _VERSION in lines[:1] else bool(_OUR_MARK.search(content))
    return names


def _is_free(folder: Path, name: str, content: bytes, listed: Container[str]) -> bool:
    path = folder / name
    if not is_inside(path, (folder.resolve(),)):
        return False
    return name in listed or not os.path.lexists(path) or (path.is_file() and path.read_bytes() == content)
