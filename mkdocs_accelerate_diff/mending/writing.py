"""Putting mended files in place, or showing them as a patch."""

import difflib
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from ..model import Location, refusal, short_path


class Rewrite(NamedTuple):
    old: bytes
    new: bytes


def is_writable(path: Path) -> bool:
    """Whether both the file and its folder are writable. Replacing a file would get round its own permissions."""
    return bool(path.stat().st_mode & stat.S_IWUSR) and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def replace_files(rewrites: Mapping[Path, Rewrite]) -> None:
    """Replaces each file atomically, and none until all are ready, since one mend may span several.

    The paths must be real ones, not links. Raises InputError if a file has changed or cannot be written.
    """
    with ExitStack() as cleanup:
        try:
            ready = {}
            for path, (_, new) in rewrites.items():
                folder = tempfile.TemporaryDirectory(prefix=".accelerate-diff-", dir=path.parent)
                ready[path] = _written_like(path, Path(cleanup.enter_context(folder), path.name), new)
            for path, (old, _) in rewrites.items():
                if path.read_bytes() != old:
                    raise refusal(
                        Location(path), "This file changed during the check, so no file was mended. Try again."
                    )
            for path, twin in ready.items():
                os.replace(twin, path)
        except OSError as error:
            raise refusal(Location(path), f"This file cannot be mended: {error.strerror}.") from None


def _written_like(original: Path, twin: Path, data: bytes) -> Path:
    with twin.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if hasattr(os, "chown"):
        # Only root may give a file away, and only root would otherwise take one over.
        with suppress(PermissionError):
            os.chown(twin, original.stat().st_uid, original.stat().st_gid)
    shutil.copymode(original, twin)
    return twin


def as_patch(rewrites: Mapping[Path, Rewrite]) -> Iterator[bytes]:
    """The rewrites as a unified diff. It has no `diff --git` lines, which make `git apply` skip it in a subfolder."""
    for path, sides in sorted(rewrites.items()):
        name = os.fsencode(short_path(path, Path.cwd().resolve()))
        name += b"\t" * (b" " in name)
        old, new = (re.findall(rb"[^\n]*\n|[^\n]+", side) for side in sides)
        for line in difflib.diff_bytes(difflib.unified_diff, old, new, b"a/" + name, b"b/" + name):
            yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
