"""What a run writes into its scratch folder, and which of it is started."""

import ast
from contextlib import suppress
from typing import NamedTuple

from ..checks.modules import imported_by, is_module
from ..config.commands import split_command
from ..diff.net import histories
from ..languages import language_named, suffix_for
from ..model import Diff, Example, Run, text_of
from ..syntax import python
from ..syntax.data import DATA_LANGUAGES

_NOT_PROGRAMS = (*DATA_LANGUAGES, "text", "markdown", "ini", "html", "css")


class Plan(NamedTuple):
    files: dict[str, Diff]
    """The diffs whose results are written, by path."""
    scripts: list[list[Diff]]
    """Each Python script, as its pieces."""
    launched: str = ""
    """Or else the file that the launcher is given."""


def plan_run(example: Example, run: Run) -> Plan | str:
    """The plan, or why the example cannot run."""
    if run.skip or "run" in example.ignore:
        return run.skip or "`ignore` lists it"
    results = [history[-1].after for history in histories(example.step.changes)]
    own = [_whole(file.made_by) for file in results if file]
    carried = [_whole(file.made_by) for file in example.step.after if file not in results]
    files: dict[str, Diff] = {}
    for diff in (*carried, *own):
        # A further piece of a script is run after it, and must not replace it.
        if diff.name and (diff.lines or diff.is_whole) and not (is_module(diff) and diff.name in files):
            files[diff.name] = diff
    if main := _in_another_language(own, carried, run):
        name = main.name or "example" + suffix_for(main.language)
        return _why_not([main]) or Plan(files | {name: main}, [], name)
    pieces = [diff for diff in own if diff.language == "python" and diff.lines]
    if not pieces and not any(is_module(diff) and diff.is_whole for diff in carried):
        return "it has no Python"
    modules = [diff for diff in carried if is_module(diff) and diff.is_whole and not _why_not([diff])]
    return _why_not(pieces) or Plan(files, _scripts(example, [*modules, *pieces]))


def _whole(diff: Diff) -> Diff:
    return diff.selected_from or diff


def _in_another_language(own: list[Diff], carried: list[Diff], run: Run) -> Diff | None:
    if not run.in_any_language:
        return None
    with suppress(ValueError):
        # A launcher that is named after a language, such as `sh`, wants that file even beside Python.
        [word] = split_command(run.launcher)
        language = "javascript" if word == "node" else language_named(word)
        if language != "python" and (match := [diff for diff in (*own, *carried) if diff.language == language]):
            return match[0]
    programs = [diff for diff in own if diff.language not in _NOT_PROGRAMS and diff.lines]
    programs = programs or [diff for diff in carried if diff.language not in _NOT_PROGRAMS and diff.lines] or own
    return next(iter(programs), None) if all(diff.language != "python" for diff in programs) else None


def _why_not(pieces: list[Diff]) -> str:
    if any(diff.extent == "hunks" for diff in pieces):
        return "a patch holds only parts of its file"
    for diff in (diff for diff in pieces if diff.language == "python"):
        parsed = python.parse_result(diff)
        if isinstance(parsed, python.Unparsable):
            return "it does not parse"
        if [row.text for row in parsed.rows] != [line.text for line in diff.after]:
            return "it is a fragment that is not complete Python"
    return ""


def _scripts(example: Example, pieces: list[Diff]) -> list[list[Diff]]:
    """Each file that no other imports. A piece with no file name continues the script above it."""
    modules = {file.name: file for file in example.step.after if is_module(file)}
    imported = {
        file.name
        for diff in (pieces if len(modules) > 1 else ())
        if is_module(diff)
        for file in imported_by(modules, diff.name, ast.parse(text_of(diff.after)))
        if file.name != diff.name
    }
    names = [diff.name for diff in pieces if is_module(diff)]
    # Where all import each other, one has to start.
    started = [name for name in names if name not in imported] or names[-1:]
    scripts: dict[str, list[Diff]] = {}
    current = started[0] if started else ""
    for diff in pieces:
        current = diff.name if diff.name in started else current
        if diff.name in started or not is_module(diff):
            scripts.setdefault(current, []).append(diff)
    return list(scripts.values())
