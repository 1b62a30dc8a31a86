"""Running a command so that nothing it starts outlives it."""

import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil

_MARK = "ACCELERATE_DIFF_SCRATCH"


def run_command(command: list[str], folder: Path, env: Mapping[str, str], timeout: float, log: Path) -> int | None:
    """The exit status; None if the time ran out."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = {**os.environ, "PATH": path, **env, _MARK: str(folder)}
    if "PYTHONPATH" in os.environ and "PYTHONPATH" not in env:
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, os.environ["PYTHONPATH"].split(os.pathsep)))
    command = [sys.executable if command[0] == "python" else command[0], *command[1:]]
    with log.open("wb") as output:
        process = psutil.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    try:
        return process.wait(timeout)
    except psutil.TimeoutExpired:
        return None
    finally:
        _end_all(process, str(folder))


def _end_all(process: psutil.Process, mark: str) -> None:
    # Launchers put workers in sessions of their own, and orphans leave the tree, but both keep the environment.
    doomed = [other for other in psutil.process_iter(["environ"]) if (other.info["environ"] or {}).get(_MARK) == mark]
    with suppress(psutil.Error):
        doomed += [*process.children(recursive=True), process]
    for other in doomed:
        with suppress(psutil.Error):
            other.kill()
    process.wait()
