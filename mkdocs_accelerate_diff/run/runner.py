"""`run`: the result must run."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from threading import Event

from ..checks.blame import Finding, blame
from ..config.commands import split_command
from ..files import is_inside
from ..model import Diff, Example, Line, Problem, Run, Skipped, as_unchanged, text_of
from .outcome import Failure, read_outcome
from .plan import Plan, plan_run
from .process import run_command


def run_example(example: Example, run: Run, stop: Event) -> Problem | Skipped | None:
    """None if it passed. Setting `stop` ends the run."""
    plan = plan_run(example, run)
    if isinstance(plan, str):
        return Skipped(run.location, f"run: {plan}")
    failure = _execute(example, plan, run, stop)
    if not failure:
        return None
    own = [diff.selected_from or diff for diff in example.diffs]
    known = {*plan.files.values(), *(piece for script in plan.scripts for piece in script)}
    frames = [(diff, line) for diff, line in failure.frames if diff in known]
    if not frames:
        return Problem(failure.frames[0][1].origin if failure.frames else run.location, "run", failure.message)
    diff, line = next((frame for frame in reversed(frames) if frame[0] in own), frames[-1])
    if diff is None or diff not in own:
        # It failed in a file that this step leaves alone.
        [line] = as_unchanged([line])
        diff = replace(own[0], lines=(*own[0].lines, line), based=True)

    def in_base() -> list[Finding]:
        earlier = _execute(example, _before(plan, own), run._replace(assertions=()), stop)
        same = earlier and earlier.message == failure.message
        return [Finding(line, failure.message) for _, line in earlier.frames] if earlier and same else []

    problems = blame(example, diff, "run", [Finding(line, failure.message)], in_base)
    return problems[0] if problems else Skipped(run.location, "run: it fails in a base that ignores `run`")


def _before(plan: Plan, own: list[Diff]) -> Plan:
    """The same run without the example's changes."""
    undone = {diff: replace(diff, lines=as_unchanged(diff.before) if diff.based else ()) for diff in own}
    files = {name: undone.get(diff, diff) for name, diff in plan.files.items()}
    return Plan(files, [[undone.get(piece, piece) for piece in script] for script in plan.scripts], plan.launched)


def _copy_store(example: Example, folder: Path) -> None:
    """A program may need the files that no diff shows, such as its images."""
    if store := example.step.store:
        store.copy_to(folder)
        since = takewhile(lambda step: step.store is store, (base.step for base in (example, *example.ancestors())))
        diffs = [change.diff for step in since for change in step.changes]
        gone = {diff.renamed_from or diff.name for diff in diffs if diff.action in ("delete", "rename")}
        for name in gone.difference(file.name for file in example.step.after):
            if is_inside(folder / name, (folder,)) and (folder / name).is_file():
                (folder / name).unlink()


def _execute(example: Example, plan: Plan, run: Run, stop: Event) -> Failure | None:
    with tempfile.TemporaryDirectory(prefix="accelerate-diff-", ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary).resolve()
        folder = scratch / "work"
        folder.mkdir()
        paths = {diff: folder / name for name, diff in plan.files.items() if is_inside(folder / name, (folder,))}
        for number, piece in enumerate(piece for script in plan.scripts for piece in script):
            paths.setdefault(piece, scratch / f"piece_{number}.py")
        written: dict[Path, tuple[Diff | None, Sequence[Line]]] = {
            scratch / "example_setup.py": (None, example.setup),
            scratch / "example_assertions.py": (None, run.assertions),
            **{path: (diff, diff.after) for diff, path in paths.items()},
        }
        try:
            launcher = split_command(run.launcher)
            orders = {
                "scripts": [[str(paths[piece]) for piece in script] for script in plan.scripts],
                "command": [*launcher, plan.launched] if plan.launched else [],
            }
            _copy_store(example, folder)
            (scratch / "orders.json").write_text(json.dumps(orders), encoding="utf-8")
            for path, (_, lines) in written.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text_of(lines), encoding="utf-8")
            script = shutil.copy(Path(__file__).with_name("script.py"), scratch / "run_example.py")
            command = [*(["python"] if plan.launched else launcher), str(script)]
            status = run_command(command, folder, dict(run.env), run.timeout, scratch / "log", stop)
        except (OSError, ValueError) as error:
            return Failure(f"`{run.launcher}` cannot be started: {error}. Install it, or give `run.skip`.")
        return read_outcome(scratch, status, written, run)
