"""An example's record, from its files."""

import os
from pathlib import Path

from ..files import is_inside, read_bytes, read_text
from ..model import Example, InputError, Output, Picture
from .format import Record, Unreadable, from_text, picture_digest, sides_of
from .stamp import FOLDER

SUFFIX = ".txt"
MAX_PICTURE_BYTES = 2 << 20
_MAX_RECORD_BYTES = 64 << 20


def record_path(examples_folder: Path, name: str) -> Path:
    return examples_folder / FOLDER / f"{name}{SUFFIX}"


def read_record(examples_folder: Path, name: str) -> Record | None:
    """An example's record, or None if it has none. Raises Unreadable if it or a picture is not as it was written."""
    path, roots = record_path(examples_folder, name), (examples_folder.resolve(),)
    if not os.path.lexists(path):
        return None
    if not is_inside(path, roots):
        raise Unreadable("is a link that leads out of the examples folder")
    try:
        record = from_text(read_text(path, _MAX_RECORD_BYTES), path)
    except InputError:
        raise Unreadable("cannot be read as text") from None
    for picture in pictures_in(record):
        if not (is_inside(picture.path, roots) and _is_intact(picture)):
            raise Unreadable(f"lacks its picture {picture.path.name}, or that was changed")
    return record


def pictures_in(record: Record) -> list[Picture]:
    return [picture for run in record.runs.values() for _, printed in sides_of(run) for picture in printed.pictures]


def _is_intact(picture: Picture) -> bool:
    try:
        # Other line ends may have made it larger.
        content = read_bytes(picture.path, 2 * MAX_PICTURE_BYTES)
    except InputError:
        return False
    return picture_digest(content, picture.path.suffix) == picture.digest


def filled(wanted: Output, example: Example, examples_folder: Path, stamp: str) -> Output:
    """`wanted` with the record's runs filled in, or with its `fault` set if the record is missing, stale or damaged."""
    try:
        record = read_record(examples_folder, example.name)
    except Unreadable as error:
        return wanted._replace(fault="damaged", damage=str(error))
    if record and record.stamp != stamp:
        return wanted._replace(fault="stale")
    runs = example.recorded_runs
    if not record or any(number not in record.runs and not example.skip(run) for number, run in runs.items()):
        return wanted._replace(fault="missing")
    outputs = tuple(
        record.runs[number]._replace(stdin=run.stdin, varies=run.varies, number=number)
        for number, run in runs.items()
        if number in record.runs
    )
    return wanted._replace(runs=outputs, versions=record.versions, versions_before=record.versions_before)
