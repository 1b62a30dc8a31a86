"""Running one side of an example for what it prints and draws."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from ..model import Example, InputError, Picture, Printed, Run, refusal, without_colour
from ..records.format import picture_digest
from ..records.reading import MAX_PICTURE_BYTES
from .outcome import RunFailure
from .pictures import pictures_left
from .plan import Plan, script_name
from .scratch import Bench, Execution, executed, package_folders
from .screen import final_lines
from .secrets import leaked_variable
from .terminal import MAX_RAW_BYTES
from .tidying import machine_paths, own_frames_only, shortened

MAX_LINES = 2000
MAX_LETTERS = 200_000
MAX_PICTURES = 20
_PRINT_LESS = "Print less, such as a summary or every hundredth step."


class Capture(NamedTuple):
    printed: Printed
    """The output. A new capture's pictures have no files yet, so only the suffix of their paths counts."""
    pictures: dict[str, bytes]
    """Each picture's content, by digest."""
    versions: tuple[str, ...] = ()


def capture(example: Example, plan: Plan, run: Run, bench: Bench) -> Capture | RunFailure:
    """Runs the plan on a terminal, and returns its tidied output or its failure.

    Raises InputError for output that must not be published: too much, or with a secret in it.
    """
    with executed(example, plan, run, bench, is_captured=True) as execution:
        scratch = execution.scratch
        raw = (scratch / "log").read_bytes() if (scratch / "log").exists() else b""
        if len(raw) > MAX_RAW_BYTES:
            raise _refused(example, plan, f"prints over {MAX_RAW_BYTES >> 20} MiB. {_PRINT_LESS}")
        lines = final_lines(raw.decode(errors="replace"))
        # A failure's message may quote the output.
        quoted = execution.failure.message if execution.failure else ""
        _refuse_secrets(example, plan, run, "\n".join([*map(without_colour, lines), quoted]))
        if execution.failure:
            return execution.failure
        if len(lines) > MAX_LINES:
            raise _refused(example, plan, f"prints more than the limit of {MAX_LINES:,} lines. {_PRINT_LESS}")
        if sum(len(without_colour(line)) for line in lines) > MAX_LETTERS:
            raise _refused(example, plan, f"prints more than the limit of {MAX_LETTERS:,} characters. {_PRINT_LESS}")
        pictures = _pictures(example, plan, run, scratch)
        versions = json.loads(path.read_bytes()) if (path := scratch / "versions.json").exists() else []
        tidy = _tidied(lines, example, plan, bench, execution)
    status = execution.status or 0
    # As a shell reports a signal.
    printed = Printed(tuple(tidy), 128 - status if status < 0 else status, tuple(pictures))
    return Capture(printed, {picture.digest: content for picture, content in pictures.items()}, tuple(versions))


def _refused(example: Example, plan: Plan, what_it_does: str) -> InputError:
    assert example.output
    return refusal(example.output.location, f"{plan.subject} {what_it_does}", "output")


def _refuse_secrets(example: Example, plan: Plan, run: Run, text: str) -> None:
    if name := leaked_variable(text, dict(run.env)):
        advice = "Do not print it, or give the variable a made-up value in `run.env`."
        raise _refused(example, plan, f"shows the value of {name}, which may be a secret. {advice}")


def _pictures(example: Example, plan: Plan, run: Run, scratch: Path) -> dict[Picture, bytes]:
    found = dict(pictures_left(scratch))
    if len(found) > MAX_PICTURES:
        raise _refused(example, plan, f"leaves {len(found)} pictures, over the limit of {MAX_PICTURES}. Draw fewer.")
    pictures = {}
    for name, path in found.items():
        _refuse_secrets(example, plan, run, name)
        if path.stat().st_size > MAX_PICTURE_BYTES:
            raise _refused(example, plan, f"draws {name} in over {MAX_PICTURE_BYTES >> 20} MiB. Make it smaller.")
        content, suffix = path.read_bytes(), path.suffix.lower()
        _refuse_secrets(example, plan, run, content.decode(errors="replace"))
        pictures[Picture(name, Path(f"new{suffix}"), picture_digest(content, suffix))] = content
    return pictures


def _tidied(lines: list[str], example: Example, plan: Plan, bench: Bench, execution: Execution) -> list[str]:
    scratch, work = execution.scratch, execution.scratch / "work"
    names = {piece: script_name(script) for script in plan.scripts for piece in script}
    pieces = {path: names[diff] for path, (diff, _) in execution.written.items() if diff and path.parent == scratch}
    paths = {bench.root: "<project>"} | machine_paths()
    paths |= dict.fromkeys(package_folders(example, plan, bench), "<packages>")
    paths |= {scratch: ".", work: ".", **pieces}

    def is_own(path: str) -> bool:
        # Compiled libraries name their sources by relative paths too.
        return Path(path) in pieces or ((work / path).is_relative_to(work) and os.path.isfile(work / path))

    return shortened(own_frames_only(lines, is_own), paths)
