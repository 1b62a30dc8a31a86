"""A file of known problems, which fail nothing. An entry names its line by the text, so that the line can move."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from ..files import read_text, split_lines
from ..model import InputError, Location, Problem, refusal, short_path

_REWRITE = "Mend it, or delete it and run `accelerate-diff check` with --update-baseline."


class Entry(NamedTuple):
    path: str
    """From the baseline's folder."""
    code: str
    problem: str
    """The message's first sentence. The rest is a guess at the cure, which may change."""
    line: str


class Baseline:
    """Counts what it has excused, so make one for each build."""

    def __init__(self, path: Path, takes_all: bool = False) -> None:
        """With `takes_all`, every problem counts as known, and the file need not exist."""
        self.path = path
        self.takes_all = takes_all
        self._entries = Counter(_read(path) if os.path.lexists(path) or not takes_all else ())
        self._seen: dict[Entry, set[Problem]] = defaultdict(set)
        self._lines: dict[Path, list[str]] = {}

    def unknown(self, problems: Iterable[Problem]) -> list[Problem]:
        new = []
        for problem in problems:
            entry = self._entry(problem)
            seen = self._seen[entry]
            if problem in seen or len(seen) < self._entries[entry] or self.takes_all:
                seen.add(problem)
            else:
                new.append(problem)
        return new

    def _entry(self, problem: Problem) -> Entry:
        path, number = problem.location.path, problem.location.line
        if path not in self._lines:
            try:
                self._lines[path] = split_lines(read_text(path))
            except InputError:
                self._lines[path] = []
        line = "".join(self._lines[path][number - 1 : number]).strip()
        return Entry(short_path(path, self.path.parent), problem.code, problem.message.partition(". ")[0], line)

    def _gone(self, checked: Collection[Path], codes: Collection[str]) -> Counter[Entry]:
        """The entries that did not occur, though they would have been found. A file in git is not on disk."""
        gone: Counter[Entry] = Counter()
        for entry, count in self._entries.items():
            path = Path(os.path.normpath(self.path.parent / entry.path))
            is_deleted = not os.path.exists(path) and "git:" not in entry.path
            if is_deleted or (path in checked and entry.code in codes):
                gone[entry] = count - len(self._seen[entry])
        return +gone

    def notes(self, checked: Collection[Path], codes: Collection[str]) -> list[str]:
        """`codes` are those that were looked for in the `checked` files."""
        name = short_path(self.path)
        known = sum(map(len, self._seen.values()))
        return [
            *([f"Known problems in {name}, which fail nothing: {known}."] if known else []),
            *(
                f"{name} lists a problem that no longer occurs, and --update-baseline removes it: "
                f"{entry.path}: [{entry.code}] {entry.problem}."
                for entry in self._gone(checked, codes)
            ),
        ]

    def write(self, checked: Collection[Path], codes: Collection[str]) -> str:
        """What was not looked for stays. Gives a note on what was done."""
        found = Counter({entry: len(problems) for entry, problems in self._seen.items()})
        entries = (self._entries - self._gone(checked, codes)) | found
        rows = [json.dumps(entry._asdict(), ensure_ascii=False) for entry in sorted(entries.elements())]
        try:
            self.path.write_text("[\n" + ",\n".join(f"  {row}" for row in rows) + "\n]\n" if rows else "[]\n", "utf-8")
        except OSError as error:
            raise refusal(Location(self.path), f"The baseline cannot be written: {error.strerror}.") from None
        added, removed = (entries - self._entries).total(), (self._entries - entries).total()
        return f"Wrote {short_path(self.path)}: {len(rows)} known, {added} added, {removed} removed."


def _read(path: Path) -> list[Entry]:
    if not os.path.lexists(path):
        raise refusal(Location(path), "This baseline does not exist. `check` writes it when given --update-baseline.")
    try:
        # It may be larger than an example's file.
        text = path.read_text("utf-8-sig")
        return TypeAdapter(list[Entry]).validate_python(json.loads((text.strip() and text) or "[]"))
    except json.JSONDecodeError as error:
        raise refusal(Location(path, error.lineno), f"This baseline is not JSON: {error.msg}. {_REWRITE}") from None
    except (ValidationError, RecursionError):
        expected = "a list of entries with path, code, problem and line"
        raise refusal(Location(path), f"This is no baseline, which is {expected}. {_REWRITE}") from None
    except UnicodeDecodeError:
        raise refusal(Location(path), f"{path.name} is not UTF-8. Save it as UTF-8.") from None
    except OSError as error:
        raise refusal(Location(path), f"{path.name} cannot be read: {error.strerror}.") from None
