"""The text of a record. docs/output.md describes it, and every later release must read each version."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..model import Picture, Printed, RunOutput
from .stamp import digest

VERSION = 1
HEADING = "accelerate-diff record, version "
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_ESCAPES = {"␛": "␛␛", "\x1b[": "␛[", "\n": "␛n", "\r": "␛r"}
_UNESCAPES = {written: text for text, written in _ESCAPES.items()}
_SIDE = re.compile(r"(before|after), exit (\d+)")
_RUN = re.compile(r"run (\d+): (.*)")
_PICTURE = re.compile(r"picture (\w+) (\.\w+): (.*)")


class Record(NamedTuple):
    stamp: str
    runs: dict[int, RunOutput]
    """Each run's output, by its number among the recorded runs, from 1. `stdin` and `varies` are not stored."""
    versions: tuple[str, ...] = ()
    versions_before: tuple[str, ...] = ()


class Unreadable(Exception):
    """A record cannot be used. The text completes the sentence "The record ..."."""


def picture_path(record: Path, run: int, side: str, number: int, suffix: str) -> Path:
    return record.with_name(f"{record.stem}.{run}.{side}.{number}{suffix}")


def picture_digest(content: bytes, suffix: str) -> str:
    """A picture's digest. For SVG, it ignores line ends and trailing blanks, which git and its hooks may change."""
    is_text = suffix == ".svg"
    return digest(b"\n".join(line.rstrip() for line in content.rstrip().splitlines()) if is_text else content)


def sides_of(run: RunOutput) -> Iterator[tuple[str, Printed]]:
    if run.before:
        yield "before", run.before
    yield "after", run.after


def as_text(record: Record) -> str:
    lines = [f"{HEADING}{VERSION}", f"made from: {record.stamp}"]
    lines += (f"ran with: {_escaped(version)}" for version in record.versions)
    lines += (f"before ran with: {_escaped(version)}" for version in record.versions_before)
    for number, run in sorted(record.runs.items()):
        lines += ["", f"run {number}: {_escaped(run.command)}"]
        for side, printed in sides_of(run):
            lines.append(f"{side}, exit {printed.status}")
            lines += (f"| {_escaped(line)}" if line else "|" for line in printed.lines)
            lines += (f"picture {one.digest} {one.path.suffix}: {_escaped(one.name)}" for one in printed.pictures)
    return "\n".join([*lines, "", f"checksum: {_checksum(lines)}", ""])


def from_text(text: str, path: Path) -> Record:
    lines = text.rstrip().split("\n")
    if any(line.startswith(("<<<<<<<", ">>>>>>>")) for line in lines):
        raise Unreadable("holds merge markers")
    version = lines[0].removeprefix(HEADING)
    if lines[0].startswith(HEADING) and version.isdecimal() and int(version) > VERSION:
        raise Unreadable(f"is in version {version} of the format, which needs a later release of accelerate-diff")
    if lines[0] != f"{HEADING}{VERSION}" or lines[-1] != f"checksum: {_checksum(lines[:-1])}":
        raise Unreadable("was edited or cut short")
    try:
        return _parsed([line for line in lines[1:-1] if line], path)
    except (LookupError, ValueError):
        raise Unreadable("was edited") from None


def _checksum(lines: list[str]) -> str:
    return digest("\n".join(filter(None, lines)).encode())


def _parsed(lines: list[str], path: Path) -> Record:
    (_, head), *sections = _sections(lines, _RUN)
    fields = [line.partition(": ")[::2] for line in head]
    runs = {}
    for (number, command), body in sections:
        sides = {
            side: _printed(printed, int(status), path, int(number), side)
            for (side, status), printed in _sections(body, _SIDE)[1:]
        }
        runs[int(number)] = RunOutput(_unescaped(command), "", sides.get("before"), sides["after"])
    versions = (
        tuple(_unescaped(value) for key, value in fields if key == wanted) for wanted in ("ran with", "before ran with")
    )
    return Record(dict(fields)["made from"], runs, *versions)


def _sections(lines: list[str], heading: re.Pattern[str]) -> list[tuple[tuple[str, ...], list[str]]]:
    """Each heading's groups with the lines below it. The first section is what stands above any heading."""
    sections: list[tuple[tuple[str, ...], list[str]]] = [((), [])]
    for line in lines:
        if found := heading.fullmatch(line):
            sections.append((found.groups(), []))
        else:
            sections[-1][1].append(line)
    return sections


def _printed(lines: list[str], status: int, path: Path, run: int, side: str) -> Printed:
    listed = (found for line in lines if (found := _PICTURE.fullmatch(line)) and found[2] in PICTURE_SUFFIXES)
    pictures = tuple(
        Picture(_unescaped(found[3]), picture_path(path, run, side, number, found[2]), found[1])
        for number, found in enumerate(listed, 1)
    )
    return Printed(tuple(_unescaped(line[2:]) for line in lines if line.startswith("|")), status, pictures)


def _escaped(text: str) -> str:
    return re.sub(r"␛|\x1b\[|\n|\r", lambda found: _ESCAPES[found[0]], text)


def _unescaped(text: str) -> str:
    return re.sub(r"␛[␛\[nr]", lambda found: _UNESCAPES[found[0]], text) if "␛" in text else text
