"""Taking the machine out of what a run printed: its paths, and the frames of code that the reader does not see."""

import os
import re
import site
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from ..model import COLOUR, without_colour

# In an exception group, each line has a margin.
_FRAME = re.compile(r'(?P<margin>(?: +\| )?)  File "(?P<path>[^"]+)", line \d+(?P<function>, in .+)?')
_POINTERS = re.compile(r"[ |]*[~^]+")


def machine_paths() -> dict[Path, str]:
    """This machine's home and Python paths, each with the short text that replaces it."""
    paths = {Path.home(): "~"}
    # /usr holds much besides Python.
    paths |= {Path(top): "<env>" for top in (sys.base_prefix, sys.prefix) if top not in ("/usr", "/usr/local")}
    paths[Path(sysconfig.get_path("stdlib"))] = "<python>"
    imported_from = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    installed = [*site.getsitepackages(), site.getusersitepackages(), *filter(None, imported_from)]
    paths |= {Path(os.path.abspath(folder)): "<packages>" for folder in installed}
    return paths | {Path(sys.executable): "python"}


def shortened(lines: Iterable[str], paths: Mapping[Path, str]) -> list[str]:
    """Replaces each of the paths in the lines with its short text.

    One that becomes `.` is dropped from longer paths.
    """
    spelt = {str(form): short for path, short in paths.items() for form in (path.resolve(), path) if form.name}
    # A highlighter may change colour within a path.
    choices = "|".join(map(re.escape, sorted(spelt, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w.-])({choices})(?![\w-]|\.\w)([/\\](?=[\w.]))?")

    def short(found: re.Match[str]) -> str:
        return "" if found[2] and spelt[found[1]] == "." else spelt[found[1]] + (found[2] or "")

    return [_replaced(line, pattern, short) for line in lines]


def _replaced(line: str, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]) -> str:
    """Like `pattern.sub`, but blind to colour codes. Those within a match are kept, after its replacement."""
    matches = list(pattern.finditer(without_colour(line)))
    if not matches:
        return line
    cells = re.findall(rf"{COLOUR.pattern}|.", line, re.DOTALL)
    letters = [at for at, cell in enumerate(cells) if len(cell) == 1]
    for found in matches:
        for at in letters[found.start() : found.end()]:
            cells[at] = ""
        cells[letters[found.start()]] = replacement(found)
    return "".join(cells)


def own_frames_only(lines: Iterable[str], is_own: Callable[[str], bool]) -> Iterator[str]:
    """Drops the traceback frames of other code, and the `^^^` marks, which differ between versions of Python."""
    frame = None
    for line in lines:
        plain = without_colour(line)
        if found := _FRAME.fullmatch(plain):
            frame = found
        elif frame and not plain.startswith((f"{frame['margin']}    ", f"{frame['margin']}  [Previous line")):
            frame = None
        # A syntax error's place has no function, and is the error's own message.
        if not frame or not frame["function"] or (is_own(frame["path"]) and not _POINTERS.fullmatch(plain)):
            yield line
