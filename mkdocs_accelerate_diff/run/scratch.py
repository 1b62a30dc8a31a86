"""One execution of a plan, in a scratch folder of its own."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import NamedTuple

from ..config.commands import split_command
from ..diff.saving import exact_text
from ..files import is_inside
from ..model import Diff, Example, Line, Run, text_of
from ..records.format import PICTURE_SUFFIXES
from . import terminal
from .outcome import RunFailure, Written, read_outcome
from .plan import Plan, script_name
from .process import run_command


class Bench(NamedTuple):
    """What the runs of one project have in common."""

    root: Path
    api: tuple[str, ...]
    api_path: tuple[Path, ...]
    stop: Event
    """Setting it ends the runs."""


class Execution(NamedTuple):
    scratch: Path
    status: int | None
    failure: RunFailure | None
    written: Written


@contextmanager
def executed(example: Example, plan: Plan, run: Run, bench: Bench, is_captured: bool = False) -> Iterator[Execution]:
    """Runs the plan in a scratch folder that lasts as long as the context. A captured run prints to a terminal."""
    with tempfile.TemporaryDirectory(prefix="accelerate-diff-", ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary).resolve()
        paths = _paths(plan, scratch)
        written: dict[Path, tuple[Diff | None, Sequence[Line]]] = {
            scratch / "example_setup.py": (None, example.setup),
            scratch / "example_assertions.py": (None, () if plan.is_start else run.assertions),
            **{path: (diff, diff.after) for diff, path in paths.items()},
        }
        status = None
        try:
            launcher = split_command(run.launcher)
            orders = {
                "scripts": [[str(paths[piece]) for piece in script] for script in plan.scripts],
                "names": [script_name(script) for script in plan.scripts],
                "command": [*launcher, plan.launched, *run.args] if plan.launched else [],
                "args": run.args,
                "exit": None if plan.is_start else run.exit,
                "is_captured": is_captured,
                "pictures": PICTURE_SUFFIXES,
                "api": [*bench.api, *example.api],
            }
            _write_files(scratch, plan, written)
            (scratch / "orders.json").write_text(json.dumps(orders), encoding="utf-8")
            (scratch / "input").write_bytes(run.stdin.encode())
            script = shutil.copy(Path(__file__).with_name("script.py"), scratch / "run_example.py")
            command = [*(["python"] if plan.launched else launcher), str(script)]
            env = _environment(scratch, run, package_folders(example, plan, bench), is_captured)
            status = run_command(command, scratch, env, run.timeout, bench.stop, is_captured)
        except (OSError, ValueError) as error:
            failure: RunFailure | None = RunFailure(
                f"`{run.launcher}` cannot be started: {error}. Install it, or give `run.skip`."
            )
        else:
            failure = read_outcome(scratch, status, written, run, plan.is_start)
        yield Execution(scratch, status, failure, written)


def package_folders(example: Example, plan: Plan, bench: Bench) -> tuple[Path, ...]:
    old = example.api_path_before if plan.has_old_packages else None
    return (old, *bench.api_path) if old else bench.api_path


def _paths(plan: Plan, scratch: Path) -> dict[Diff, Path]:
    work = scratch / "work"
    paths = {diff: work / name for name, diff in plan.files.items() if is_inside(work / name, (work,))}
    for number, piece in enumerate(piece for script in plan.scripts for piece in script):
        paths.setdefault(piece, scratch / f"piece_{number}.py")
    return paths


def _write_files(scratch: Path, plan: Plan, written: Written) -> None:
    work = scratch / "work"
    work.mkdir()
    if plan.store:
        # A program may need the files that no diff shows, such as its images.
        plan.store.copy_to(work)
    for path in (work / name for name in plan.gone):
        if is_inside(path, (work,)) and path.is_file():
            path.unlink()
    for path, (diff, lines) in written.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((exact_text(diff, "after") if diff else text_of(lines)).encode())
        path.chmod(0o755 if diff and diff.file.saved.executable else 0o644)


def _environment(scratch: Path, run: Run, packages: Sequence[Path], is_captured: bool) -> dict[str, str]:
    # It would turn off the assertions of the example, and of all that it imports.
    dropped = {"PYTHONOPTIMIZE", *(terminal.NOT_INHERITED if is_captured else ())}
    env = {name: value for name, value in os.environ.items() if name not in dropped}
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), env.get("PATH", "")])
    if "PYTHONPATH" in env:
        env["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, env["PYTHONPATH"].split(os.pathsep)))
    if packages:
        # Those folders are the user's.
        env["PYTHONDONTWRITEBYTECODE"] = "1"
    if is_captured:
        env |= terminal.ENVIRONMENT | _for_matplotlib(scratch)
        packages = [*packages, scratch]
    env |= run.env
    if packages:
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [*map(str, packages), env.get("PYTHONPATH")]))
    return env


def _for_matplotlib(scratch: Path) -> dict[str, str]:
    shutil.copy(Path(__file__).with_name("shown_figures.py"), scratch)
    # Without a salt, the ids in an SVG are random.
    (scratch / "matplotlibrc").write_text("svg.hashsalt: accelerate-diff\n", encoding="utf-8")
    return {"MPLBACKEND": "module://shown_figures", "MATPLOTLIBRC": str(scratch / "matplotlibrc")}
