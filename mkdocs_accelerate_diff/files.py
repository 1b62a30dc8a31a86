"""Reading a user's file, within the limits and within the project."""

import codecs
import io
import os
import posixpath
import re
import stat
from pathlib import Path
from typing import NamedTuple

from .model import Kind, Line, Location, Saved, refusal

MAX_BYTES = 1 << 20
MAX_LINES = 20_000
LFS_POINTER = re.compile(rb"version https://git-lfs\S+\r?\n(?:ext-.*\n)*oid sha256:(\w+)\r?\nsize \d+\s*\Z")
OUTSIDE = "leads outside the project. Move the file into the project or the examples folder."


class Source(NamedTuple):
    """A file's text, with its line ends as LF and no BOM."""

    location: Location
    text: str
    saved: Saved
    ends: tuple[str, ...] = ()
    """Each line's own end. Empty if all are LF."""

    def lines(self) -> list[Line]:
        return self.with_ends(code_lines(self.text, self.location))

    def with_ends(self, lines: list[Line]) -> list[Line]:
        """Gives lines that were taken from this file the line ends that they have in it."""
        ends = self.ends
        return [line._replace(end=ends[min(line.origin.line, len(ends)) - 1]) for line in lines] if ends else lines


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    return source_of(read_bytes(path, limit), path).text


def read_source(path: Path) -> Source:
    return source_of(read_bytes(path), path)


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise refusal(Location(path), f"{path.name} is not an ordinary file. Put a text file in its place.")
        if status.st_size > limit:
            raise refusal(Location(path), f"The file is over {limit >> 20} MiB. Show a smaller part of it.", "limit")
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError as error:
        raise refusal(Location(path), f"{path.name} cannot be read: {error.strerror}.") from None


def source_of(data: bytes, path: Path, executable: bool = False) -> Source:
    if LFS_POINTER.match(data):
        message = f"{path.name} is a Git LFS pointer, not the file. Name a checked-out copy, after `git lfs pull`."
        raise refusal(Location(path), message)
    # Git ends a patch's own lines with LF. Any CR there belongs to the file that it changes.
    is_from_git = path.suffix.lower() in (".patch", ".diff") and re.search(rb"(?m)^@@ [^\r\n]*\n", data)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", newline="" if is_from_git else None).read()
    except UnicodeDecodeError as error:
        where = Location(path, error.object.count(b"\n", 0, error.start) + 1)
        raise refusal(where, f"{path.name} is not UTF-8. Save it as UTF-8.") from None
    if "\0" in text:
        raise refusal(Location(path), f"{path.name} holds NUL bytes, so it is not UTF-8 text. Save it as UTF-8.")
    crlf = data.count(b"\r\n") * 2 > data.count(b"\n")
    saved = Saved(text.endswith("\n") or not text, data.startswith(codecs.BOM_UTF8), crlf, executable)
    ends = re.findall(rb"\r\n?|\n", data) if b"\r" in data and not is_from_git else []
    return Source(Location(path), text, saved, tuple(end.decode() for end in ends))


def split_lines(text: str) -> list[str]:
    """Splits at line feeds only. `str.splitlines` would also break at form feeds and U+2028, which code may hold."""
    return text.removesuffix("\n").split("\n") if text else []


def code_lines(text: str, start: Location) -> list[Line]:
    texts = split_lines(text)
    limit_lines(len(texts), start)
    path, first, cell = start
    return [Line(Kind.SAME, line, Location(path, number, cell)) for number, line in enumerate(texts, first)]


def limit_lines(count: int, location: Location) -> None:
    if count > MAX_LINES:
        raise refusal(location, f"{count:,} lines are over the limit of {MAX_LINES:,}. Show a smaller part.", "limit")


def is_inside(path: Path, folders: tuple[Path, ...]) -> bool:
    """Whether `path`, once its symlinks are followed, is in one of the resolved `folders`."""
    try:
        resolved = path.resolve()
    except (OSError, RuntimeError, ValueError):
        return False
    return any(resolved.is_relative_to(folder) for folder in folders)


def neighbours(path: Path, written: str) -> list[str]:
    """The files in a missing file's folder, each with that folder spelt as in `written`."""
    names = os.listdir(path.parent) if os.path.isdir(path.parent) else []
    return [posixpath.join(posixpath.dirname(written), name) for name in names]
