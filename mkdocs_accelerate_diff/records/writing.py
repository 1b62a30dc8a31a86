"""Saving and removing records. No other file in their folder is touched."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ..files import is_inside
from ..model import Location, refusal
from .format import HEADING, PICTURE_SUFFIXES, Record, as_text, picture_digest, picture_path, sides_of
from .reading import SUFFIX, record_path
from .stamp import FOLDER


def write_record(examples_folder: Path, name: str, record: Record, pictures: Mapping[str, bytes]) -> bool:
    """Saves a record and its pictures, which are keyed by digest. Returns whether any file changed."""
    path = record_path(examples_folder, name)
    if not is_inside(path.parent, (examples_folder.resolve(),)):
        message = f"A link leads {FOLDER} out of the examples folder. Remove the link, and record again."
        raise refusal(Location(path.parent), message, "output")
    files = {
        picture_path(path, number, side, at, picture.path.suffix): pictures[picture.digest]
        for number, run in record.runs.items()
        for side, printed in sides_of(run)
        for at, picture in enumerate(printed.pictures, 1)
    }
    files[path] = as_text(record).encode()
    changed = {file: content for file, content in files.items() if not _holds(file, content)}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _replace_all(changed)
        unused = [picture for picture in _pictures_of(path) if picture not in files]
        for picture in unused:
            picture.unlink()
    except OSError as error:
        raise refusal(Location(path), f"The record cannot be written: {error.strerror}.", "output") from None
    return bool(changed or unused)


def _holds(path: Path, content: bytes) -> bool:
    """Whether the file already has this content. Line ends do not count, so that a checkout keeps its own."""
    if path.is_symlink() or not os.path.isfile(path):
        return False
    if path.suffix == SUFFIX:
        return path.read_bytes().replace(b"\r\n", b"\n") == content
    return picture_digest(path.read_bytes(), path.suffix) == picture_digest(content, path.suffix)


def _replace_all(files: Mapping[Path, bytes]) -> None:
    """Writes all the files aside and then renames them, so that a full disk or a signal leaves the old ones whole."""
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}") for path in files}
    try:
        for path, draft in drafts.items():
            draft.write_bytes(files[path])
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _pictures_of(record: Path) -> list[Path]:
    own = re.compile(rf"{re.escape(record.stem)}\.\d+\.(?:before|after)\.\d+")
    return [path for path in record.parent.iterdir() if path.suffix in PICTURE_SUFFIXES and own.fullmatch(path.stem)]


def recorded_names(examples_folder: Path) -> Iterator[str]:
    """The names of the examples that have a record, sound or damaged."""
    top = examples_folder / FOLDER
    if not is_inside(top, (examples_folder.resolve(),)):
        return
    for folder, _, names in sorted(os.walk(top)):
        for path in sorted(Path(folder, name) for name in names if name.endswith(SUFFIX)):
            if path.is_file() and re.match(rb"(?:<{7}.*\n)?" + HEADING.encode(), path.read_bytes()):
                yield path.relative_to(top).as_posix().removesuffix(SUFFIX)


def remove_record(examples_folder: Path, name: str) -> None:
    path = record_path(examples_folder, name)
    try:
        for file in (*_pictures_of(path), path):
            file.unlink()
    except OSError as error:
        raise refusal(Location(path), f"The record cannot be removed: {error.strerror}.", "output") from None
    with suppress(OSError):
        for folder in path.relative_to(examples_folder).parents[:-1]:
            (examples_folder / folder).rmdir()
