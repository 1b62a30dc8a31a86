"""The pictures that a run left, and whether two are the same to the eye."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from ..files import is_inside
from ..records.format import PICTURE_SUFFIXES, picture_digest

_BLUR = 4
_LEVELS_OF_NOISE = 24


def pictures_left(scratch: Path) -> Iterator[tuple[str, Path]]:
    """The name and path of each figure that the run showed, and then of each picture that the example's code saved."""
    for number, path in enumerate(sorted(scratch.glob("figures/*.png")), 1):
        yield f"Figure {number}", path
    listing, work = scratch / "not_drawn.jsonl", scratch / "work"
    not_drawn = [json.loads(line) for line in listing.read_text("utf-8").splitlines()] if listing.exists() else []
    for path in sorted(work.rglob("*")):
        if path.suffix.lower() in PICTURE_SUFFIXES and path.is_file() and is_inside(path, (work,)):
            status = path.stat()
            if [str(path), status.st_mtime_ns, status.st_size] not in not_drawn:
                yield path.relative_to(work).as_posix().encode(errors="replace").decode(), path


def look_alike(one: bytes, other: bytes, suffix: str) -> bool:
    """Whether two pictures look the same, though another machine may compress them or smooth edges differently."""
    if suffix == ".svg":
        one, other = (re.sub(rb"(?s)<metadata>.*?</metadata>", b"", content) for content in (one, other))
    if picture_digest(one, suffix) == picture_digest(other, suffix):
        return True
    return suffix != ".svg" and _have_like_pixels(one, other)


def _have_like_pixels(one: bytes, other: bytes) -> bool:
    # Late, since most runs draw nothing.
    from PIL import Image, ImageChops

    try:
        first, second = (Image.open(io.BytesIO(content)) for content in (one, other))
        if first.size != second.size or any(getattr(image, "is_animated", False) for image in (first, second)):
            return False
        blurred = [image.convert("RGBA").reduce(_BLUR) for image in (first, second)]
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
    return max(ImageChops.difference(*blurred).tobytes()) <= _LEVELS_OF_NOISE
