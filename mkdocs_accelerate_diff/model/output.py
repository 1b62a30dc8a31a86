"""What an example prints and draws, as it was recorded."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from .problems import Location

COLOUR = re.compile(r"\x1b\[[0-9;:]*m")
"""The only kind of terminal escape that recorded text holds."""
# With no `repr` around it, a number counts only if it is aligned, and lies where Linux keeps objects.
_ADDRESS = r"(?<= at )0x[0-9a-fA-F]{6,16}\b|\b0x[0-9a-fA-F]{9,16}(?=>)|\b0x[5-7](?!0{11})[0-9a-f]{10}[08]\b"
_VARYING = "\0"


class Picture(NamedTuple):
    name: str
    """The path that the run saved it under, or `Figure 1` for one that it showed."""
    path: Path
    """The recorded file."""
    digest: str
    """Equal for two pictures that are the same."""


class Printed(NamedTuple):
    """What one side of a run printed and drew."""

    lines: tuple[str, ...]
    """The printed lines. Each ends any colour that it starts."""
    status: int = 0
    pictures: tuple[Picture, ...] = ()


class RunOutput(NamedTuple):
    command: str
    """The command line as the reader would type it, with no prompt."""
    stdin: str
    """What was typed. As in a terminal, each line that a Python script read is also among the printed lines."""
    before: Printed | None
    """The starting code's output. None with `output: after`, or where there is no starting program."""
    after: Printed
    varies: tuple[str, ...] = ()
    number: int = 1
    """Its number among the example's recorded runs, from 1."""


class Output(NamedTuple):
    location: Location
    """The place of the `output` key."""
    shows_before: bool = True
    runs: tuple[RunOutput, ...] = ()
    versions: tuple[str, ...] = ()
    """The `api` packages that the result ran against, each such as `typer 0.15.1`."""
    versions_before: tuple[str, ...] = ()
    """The packages that the starting code ran against, if they differ."""
    fault: Literal["", "missing", "stale", "damaged"] = ""
    """Why the record cannot be shown. With a fault, there are no runs."""
    damage: str = ""
    """What is wrong with a damaged record."""


def without_colour(line: str) -> str:
    return COLOUR.sub("", line)


def steady(line: str, varies: Sequence[str]) -> str:
    """The line with what matches `varies`, and any memory address, masked, so that two runs can be compared."""
    masked = plain = without_colour(line)
    for pattern in (*varies, _ADDRESS):
        masked = re.sub(pattern, _VARYING, masked)
    return line if masked == plain else masked
