"""`run`: the result must run. Only `check --run` gets here; a build never does."""

import json
import shlex
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..languages import python
from ..model import Diff, Example, Line, Problem, Run, Skipped, text_of
from ..read.assemble import patch_name
from .blame import Finding, blame
from .process import run_command


class _Failure(NamedTuple):
    message: str
    frames: Sequence[tuple[int, Line]] = ()
    """The steps and lines on the way to the error, outermost first."""


def run_example(example: Example, run: Run) -> Problem | Skipped | None:
    """None if it passed."""
    diffs = [diff.file or diff for diff in example.diffs]
    scripts = [diff for diff in diffs if diff.language == "python"]
    if reason := _why_not(example, run, scripts):
        return Skipped(example.path, f"run: {reason}")
    failure = _execute([example.setup, *(diff.after for diff in scripts), run.assertions], diffs, run)
    if not failure:
        return None
    ours = [(scripts[step - 1], line) for step, line in failure.frames if 0 < step <= len(scripts)]
    if not ours:
        return Problem(failure.frames[0][1].origin if failure.frames else run.location, "run", failure.message)
    diff, line = ours[-1]

    def in_base() -> list[Finding]:
        earlier = _execute([example.setup, diff.before], [], run)
        same = earlier and earlier.message == failure.message
        return [Finding(line, failure.message) for _, line in earlier.frames] if earlier and same else []

    problems = blame(example, diff, "run", [Finding(line, failure.message)], in_base)
    return problems[0] if problems else Skipped(example.path, "run: it fails in a base that ignores `run`")


def _why_not(example: Example, run: Run, scripts: list[Diff]) -> str:
    if run.skip or "run" in example.ignore:
        return run.skip or "`ignore` lists it"
    if not scripts:
        return "it has no Python"
    if any(diff.extent == "hunks" for diff in scripts):
        return "a patch holds only parts of its file"
    for diff in scripts:
        parsed = python.parse_result(diff)
        if isinstance(parsed, python.Unparsable):
            return "it does not parse"
        if [row.text for row in parsed.rows] != [line.text for line in diff.after]:
            return "it is a fragment that is not complete Python"
    return ""


def _execute(steps: list[Sequence[Line]], files: list[Diff], run: Run) -> _Failure | None:
    with tempfile.TemporaryDirectory(prefix="accelerate-diff-", ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary).resolve()
        folder = scratch / "work"
        folder.mkdir()
        script = shutil.copy(Path(__file__).with_name("run_script.py"), scratch / "run_example.py")
        paths = [scratch / f"step_{number}.py" for number in range(len(steps))]
        (scratch / "steps.json").write_text(json.dumps(list(map(str, paths))), encoding="utf-8")
        written = {folder / patch_name(diff): diff.after for diff in files if diff.title}
        command = [*shlex.split(run.launcher), str(script)]
        try:
            for path, lines in [*zip(paths, steps, strict=True), *written.items()]:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text_of(lines), encoding="utf-8")
            status = run_command(command, folder, dict(run.env), run.timeout, scratch / "log")
        except (OSError, ValueError) as error:
            return _Failure(f"`{run.launcher}` cannot be started: {error}. Install it, or give `run.skip`.")
        return _read_outcome(scratch, status, steps, run)


def _read_outcome(scratch: Path, status: int | None, steps: list[Sequence[Line]], run: Run) -> _Failure | None:
    how = "Running it" if run.launcher == "python" else f"Running it with {run.launcher.split()[0]}"
    output = " ".join((scratch / "log").read_bytes()[-300:].decode(errors="replace").split())
    if (scratch / "failures.jsonl").exists():
        failure = json.loads((scratch / "failures.jsonl").read_text(encoding="utf-8").partition("\n")[0])
        frames = [(step, steps[step][number - 1]) for step, number in failure["frames"] if number]
        error = " ".join(failure["error"].split())[:500]
        if error.startswith("SystemExit"):
            error += f", after printing: {output}"
        elif ":" not in error and frames:
            error += f" at `{frames[-1][1].text.strip()}`"
        return _Failure(f"{how} raised {error}", frames)
    if status is None:
        return _Failure(f"{how} took over {run.timeout:g} s. Make it smaller, or raise `run.timeout`.")
    if status or not (scratch / "finished").exists():
        return _Failure(f"{how} stopped early, with exit status {status}. {output}".strip())
    return None
