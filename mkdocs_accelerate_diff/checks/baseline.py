"""A file of known problems, which fail nothing. An entry names its line by the text, so that the line can move."""

import hashlib
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from ..markup.places import SavedLines
from ..model import Location, Problem, refusal, short_path

_QUOTED = re.compile(r"'([^' ]+)'")
_REWRITE = "Mend it, or delete it and run `accelerate-diff check` with --update-baseline."


class KnownProblem(NamedTuple):
    path: str
    """From the baseline's folder."""
    code: str
    problem: str
    """The message's first sentence. The rest is a guess at the cure, which may change."""
    line: str
    block: str = ""
    """For a syntax error, a digest of its block: another Python may see the same error on another line."""

    def stands_for(self, found: "KnownProblem") -> bool:
        """Wording differs between releases and between Pythons, so only the names that it quotes are compared."""
        if self.code == "syntax":
            return self.line == found.line or (bool(self.block) and self.block == found.block)
        names, found_names = (set(_QUOTED.findall(entry.problem)) for entry in (self, found))
        is_same_fault = names <= found_names if names else not found_names
        return self.line == found.line and is_same_fault


class Baseline:
    """Counts what it has excused, so make one for each build."""

    def __init__(self, path: Path, takes_all: bool = False) -> None:
        """With `takes_all`, every problem counts as known, and the file need not exist."""
        self.path = path
        self.takes_all = takes_all
        self._entries = Counter(_read(path) if os.path.lexists(path) or not takes_all else ())
        self._by_file: dict[tuple[str, str], list[KnownProblem]] = defaultdict(list)
        for entry in self._entries:
            self._by_file[entry.path, entry.code].append(entry)
        self._used: Counter[KnownProblem] = Counter()
        self._excused: dict[tuple[Location, str, str], KnownProblem] = {}
        """Each problem's entry, as it would be written now."""
        self._saved = SavedLines()

    def unknown(self, problems: Iterable[Problem]) -> list[Problem]:
        return [problem for problem in problems if not self._excuses(problem)]

    def _excuses(self, problem: Problem) -> bool:
        if problem[:3] in self._excused:
            return True
        found = self._entry(problem)
        unused = (entry for entry in self._by_file[found.path, found.code] if self._used[entry] < self._entries[entry])
        matches = [entry for entry in unused if entry.stands_for(found) or self._is_across_a_comma(entry, problem)]
        if matches:
            entry = max(matches, key=lambda entry: (entry.block == found.block, entry.problem == found.problem))
            self._used[entry] += 1
            # An update under another Python changes no entry whose block is as it was.
            found = entry if entry.block and entry.block == found.block else found
        if matches or self.takes_all:
            self._excused[problem[:3]] = found
        return problem[:3] in self._excused

    def _is_across_a_comma(self, entry: KnownProblem, problem: Problem) -> bool:
        """For an entry with no `block`. Python 3.13 reports JSON's trailing comma at the comma, older ones below."""
        if entry.block or entry.code != "syntax" or "JSON" not in entry.problem:
            return False
        above, own, below = (self._saved.line_at(problem.location.below(by)).strip() for by in (-1, 0, 1))
        pairs = [(above, own)] * (entry.line == above) + [(own, below)] * (entry.line == below)
        return any(upper.endswith(",") and lower.startswith(("}", "]")) for upper, lower in pairs)

    def _entry(self, problem: Problem) -> KnownProblem:
        location, sentence = problem.location, problem.message.partition(". ")[0]
        block = "\n".join(self._saved.block_at(location)) if problem.code == "syntax" else ""
        digest = block and hashlib.sha256(block.encode(errors="replace")).hexdigest()[:12]
        line = self._saved.line_at(location).strip()
        return KnownProblem(short_path(location.path, self.path.parent), problem.code, sentence, line, digest)

    def _gone(self, checked: Collection[Path], codes: Collection[str]) -> Counter[KnownProblem]:
        """The entries that did not occur, though they would have been found. A file in git is not on disk."""
        gone: Counter[KnownProblem] = Counter()
        for entry, count in self._entries.items():
            path = Path(os.path.normpath(self.path.parent / entry.path))
            is_deleted = not os.path.exists(path) and "git:" not in entry.path
            if is_deleted or (path in checked and entry.code in codes):
                gone[entry] = count - self._used[entry]
        return +gone

    def notes(self, checked: Collection[Path], codes: Collection[str]) -> list[str]:
        """`codes` are those that were looked for in the `checked` files."""
        name = short_path(self.path)
        known = len(self._excused)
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
        gone = self._gone(checked, codes)
        entries = self._entries - gone - self._used + Counter(self._excused.values())
        rows = [_as_json(entry) for entry in sorted(entries.elements())]
        try:
            text = "[\n" + ",\n".join(f"  {row}" for row in rows) + "\n]\n" if rows else "[]\n"
            self.path.write_bytes(text.encode(errors="backslashreplace"))
        except OSError as error:
            raise refusal(Location(self.path), f"The baseline cannot be written: {error.strerror}.") from None
        added, removed = len(self._excused) - self._used.total(), gone.total()
        return f"Wrote {short_path(self.path)}: {len(rows)} known, {added} added, {removed} removed."


def _as_json(entry: KnownProblem) -> str:
    fields = {key: value for key, value in entry._asdict().items() if value or key != "block"}
    return json.dumps(fields, ensure_ascii=False)


def _read(path: Path) -> list[KnownProblem]:
    if not os.path.lexists(path):
        raise refusal(Location(path), "This baseline does not exist. `check` writes it when given --update-baseline.")
    try:
        # It may be larger than an example's file.
        text = path.read_text("utf-8-sig")
        return TypeAdapter(list[KnownProblem]).validate_python(json.loads((text.strip() and text) or "[]"))
    except json.JSONDecodeError as error:
        raise refusal(Location(path, error.lineno), f"This baseline is not JSON: {error.msg}. {_REWRITE}") from None
    except (ValidationError, RecursionError):
        expected = "a list of entries with path, code, problem and line"
        raise refusal(Location(path), f"This is no baseline, which is {expected}. {_REWRITE}") from None
    except UnicodeDecodeError:
        raise refusal(Location(path), f"{path.name} is not UTF-8. Save it as UTF-8.") from None
    except OSError as error:
        raise refusal(Location(path), f"{path.name} cannot be read: {error.strerror}.") from None
