"""Reads a finished run's logs and marker files, to say whether and how it failed."""

import json
import re
import signal
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..model import Diff, Line, Run, without_colour

Written = Mapping[Path, tuple[Diff | None, Sequence[Line]]]
"""The diff and lines of each file that a run wrote. The setup and the assertions come from no diff."""

_TAIL = 1 << 16
_TRACEBACK = "Traceback (most recent call last):"
# Such as `W0102 03:04:05.678 ...`, in which torchrun reports what it does about a failed worker.
_LOG_RECORD = re.compile(r"[IWE]\d{4} \d\d:\d\d:\d\d")


class RunFailure(NamedTuple):
    message: str
    frames: Sequence[tuple[Diff | None, Line]] = ()
    """The lines on the way to the error, outermost first."""


def read_outcome(scratch: Path, status: int | None, written: Written, run: Run, may_fail: bool) -> RunFailure | None:
    how = "Running it" if run.launcher == "python" else f"Running it with {run.launcher.split()[0]}"
    output = "\n".join(_tail(scratch / name) for name in ("setup.log", "log", "assertions.log"))
    wanted = f"`run.exit` is {run.exit}" if run.exit and not may_fail else ""
    if (scratch / "failures.jsonl").exists():
        with (scratch / "failures.jsonl").open(encoding="utf-8") as failures:
            failure = json.loads(failures.readline())
        if "status" in failure:
            ending = _ended(failure["status"]) + (wanted and f", but {wanted}")
            message = f"{how} {ending}. {_last_words(output, 8)}".strip()
            return RunFailure(message, _frames(_places_named_in(output, written, scratch / "work"), written))
        frames = _frames(failure["frames"], written)
        error = " ".join(failure["error"].split())[:500]
        if "unstarted" in failure:
            return RunFailure(f"`{run.launcher}` cannot be started: {error}. Install it, or give `run.skip`.")
        if error.startswith("SystemExit"):
            error += f", after printing: {_last_words(output)}"
        elif ":" not in error and frames:
            error += f" at `{frames[-1][1].text.strip()}`"
        return RunFailure(f"{how} raised {error}{wanted and f' ({wanted})'}", frames)
    if status is None:
        return RunFailure(f"{how} took over {run.timeout:g} s. Make it smaller, or raise `run.timeout`.")
    is_finished = (scratch / "finished").exists()
    if may_fail and (scratch / "started").exists():
        return None
    if wanted and status == run.exit and (is_finished or not run.assertions) and (scratch / "started").exists():
        return None
    if wanted and status != run.exit:
        return RunFailure(f"{how} {_ended(status)}, but {wanted}. {_last_words(output)}".strip())
    if status or not is_finished:
        # The example's own exceptions are recorded, so a traceback here is the launcher's, which only says who died.
        if (scratch / "started").exists():
            output = output.rpartition(_TRACEBACK)[0] or output
        when = "after all its code had run" if is_finished else "before its end"
        return RunFailure(f"{how} {_ended(status)} {when}. {_last_words(output)}".strip())
    return None


def _tail(path: Path) -> str:
    if not path.exists():
        return ""
    with path.open("rb") as log:
        log.seek(max(log.seek(0, 2) - _TAIL, 0))
        return without_colour(log.read().decode(errors="replace"))


def _ended(status: int) -> str:
    return f"was ended by {signal.Signals(-status).name}" if -32 < status < 0 else f"exited with status {status}"


def _last_words(output: str, count: int = 3) -> str:
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    useful = [line for line in lines if not _LOG_RECORD.match(line)] or lines
    return " | ".join(textwrap.shorten(line[:1000], 200, placeholder=" …") for line in useful[-count:])


def _places_named_in(output: str, written: Written, folder: Path) -> list[tuple[str, int]]:
    """The first of our files that the output names with a line, as `name:12` or `name: line 12`: the likely cause."""
    places = [
        (found.start(), str(path), int(found[1]))
        for path in written
        if path.is_relative_to(folder)
        and (found := re.search(rf"{re.escape(str(path.relative_to(folder)))}:? ?(?:line )?(\d{{1,6}})\b", output))
    ]
    return [place[1:] for place in sorted(places)[:1]]


def _frames(places: Sequence[tuple[str, int]], written: Written) -> list[tuple[Diff | None, Line]]:
    """The written line at each place. Others are dropped, since code that an example compiles can claim any place."""
    found = [(written.get(Path(file), (None, ())), number) for file, number in places if number]
    return [(diff, lines[number - 1]) for (diff, lines), number in found if 0 < number <= len(lines)]
