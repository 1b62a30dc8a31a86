"""Running a command so that nothing it starts outlives it."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from pathlib import Path
from threading import Event

import psutil

from .terminal import terminal

_MARK = "ACCELERATE_DIFF_SCRATCH"
_PAUSE = 0.2
_TIME_TO_END = 10


def run_command(
    command: list[str], scratch: Path, env: Mapping[str, str], timeout: float, stop: Event, on_terminal: bool
) -> int | None:
    """Runs the command and returns its exit status: None if time ran out, `stop` was set or the terminal was flooded.

    It runs in the scratch folder's `work`, reads its `input`, and prints to its `log`.
    """
    folder, is_full = scratch / "work", Event()
    with (
        (scratch / "input").open("rb") as typed,
        (scratch / "log").open("wb") as log,
        terminal(log, is_full) if on_terminal else nullcontext(log.fileno()) as output,
    ):
        process = subprocess.Popen(
            [sys.executable if command[0] == "python" else command[0], *command[1:]],
            cwd=folder,
            env={**env, _MARK: str(folder)},
            stdin=typed,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        return _wait(process, folder, timeout, (stop, is_full))


def _wait(process: subprocess.Popen[bytes], folder: Path, timeout: float, stops: tuple[Event, ...]) -> int | None:
    root, deadline = psutil.Process(process.pid), time.monotonic() + timeout
    seen = {root}
    try:
        while not any(stop.is_set() for stop in stops) and time.monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                return process.wait(_PAUSE)
            with suppress(psutil.Error):
                seen.update(root.children(recursive=True))
        return None
    finally:
        _kill({*seen, *(other for other in psutil.process_iter() if _belongs_to_run(other, process.pid, folder))})
        process.wait()


def _kill(processes: set[psutil.Process]) -> None:
    """Kills the processes and waits for them to end. `wait_procs` would also wait for a zombie that nobody reaps."""
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
    deadline = time.monotonic() + _TIME_TO_END
    for process in processes:
        with suppress(psutil.Error):
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                time.sleep(0.01)


def _belongs_to_run(process: psutil.Process, session: int, folder: Path) -> bool:
    """Whether the run started this process, going by its session, working folder or environment.

    An orphan leaves the process tree, but seldom changes all three.
    """
    with suppress(psutil.Error, OSError):
        if hasattr(os, "getsid") and os.getsid(process.pid) == session:
            return True
        # Windows has no terminals, so there the folder alone would also match a user's own shell.
        is_detached = hasattr(process, "terminal") and not process.terminal()
        is_in_folder = is_detached and Path(process.cwd()).is_relative_to(folder)
        return is_in_folder or process.environ().get(_MARK) == str(folder)
    return False
