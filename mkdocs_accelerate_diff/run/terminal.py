"""A terminal for a run to print to, since most programs only use colour on one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import BinaryIO

MAX_RAW_BYTES = 8 << 20
COLUMNS, ROWS = 80, 24
ENVIRONMENT = {
    "TERM": "xterm-256color",
    "COLUMNS": str(COLUMNS),
    "LINES": str(ROWS),
    "PAGER": "cat",
    "GIT_PAGER": "cat",
    "PYTHONUNBUFFERED": "1",
    "PYTHONIOENCODING": "utf-8",
    # Only some versions of Python colour their own messages.
    "PYTHON_COLORS": "0",
    # The order of a set.
    "PYTHONHASHSEED": "0",
    # The date in an SVG: 1980, the earliest that a ZIP file can hold.
    "SOURCE_DATE_EPOCH": "315532800",
}
# By these, programs would print in one way on the author's machine and in another in CI.
NOT_INHERITED = frozenset(
    "NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE COLORTERM PY_COLORS TERM_PROGRAM TERMINAL_WIDTH "  # noqa: SIM905
    "TTY_COMPATIBLE TTY_INTERACTIVE CI GITHUB_ACTIONS".split()
)
_TIME_TO_DRAIN = 10


@contextmanager
def terminal(log: BinaryIO, is_full: Event) -> Iterator[int]:
    """A descriptor whose output is copied to `log`. Past the limit, `is_full` is set and the rest is dropped."""
    if sys.platform == "win32":
        ours, theirs = os.pipe()
    else:
        import termios

        ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (ROWS, COLUMNS))

    def copy() -> None:
        # Linux ends a terminal's output with an error.
        with suppress(OSError, ValueError), open(ours, "rb", buffering=0) as source:
            while data := source.read(1 << 16):
                if not is_full.is_set():
                    log.write(data)
                if log.tell() > MAX_RAW_BYTES:
                    is_full.set()

    copier = Thread(target=copy, daemon=True)
    copier.start()
    try:
        yield theirs
    finally:
        os.close(theirs)
        copier.join(_TIME_TO_DRAIN)
