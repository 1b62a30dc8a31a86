"""What a run writes into its scratch folder, and which of it is started."""

import ast
import shlex
from contextlib import suppress
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from ..checks.modules import imported_by, is_module
from ..config.commands import split_command
from ..languages import language_named, suffix_for
from ..model import Diff, Example, Run, Store, Template, text_of
from ..records.sides import results, starts
from ..syntax import python
from ..syntax.data import DATA_LANGUAGES

IN_DOUBT = "its code is in doubt, as a diff is unclear"
_UNPARSABLE = "it does not parse"
_NOT_PROGRAMS = (*DATA_LANGUAGES, "text", "markdown", "ini", "html", "css")


class Plan(NamedTuple):
    files: dict[str, Diff]
    """The diffs whose results are written, by path."""
    scripts: list[list[Diff]]
    """Each Python script, as its pieces."""
    launched: str = ""
    """The file that is given to the launcher, for a plan with no Python scripts."""
    store: Store | None = None
    gone: frozenset[str] = frozenset()
    """The files of the store that are not to be there."""
    is_start: bool = False
    """Whether it runs the starting code, which may fail."""
    has_old_packages: bool = False

    @property
    def subject(self) -> str:
        return "The starting code" if self.is_start else "The result"


def plan_result(example: Example, run: Run) -> Plan | str:
    """The plan that runs the example's result, or the reason why it cannot run."""
    own, carried = results(example.step)
    if not all(diff.offers("after") for diff in (*example.diffs, *own, *carried)):
        return IN_DOUBT
    plan = Plan(_files([*carried, *own]), [], store=example.step.store, gone=_gone_from_store(example))
    if main := _file_for_launcher(own, carried, run):
        name = main.file.name or "example" + suffix_for(main.language)
        return _why_unrunnable([main]) or plan._replace(files=plan.files | {name: main}, launched=name)
    pieces = [diff for diff in own if diff.language == "python" and diff.lines]
    if not pieces and not any(is_module(diff) and diff.is_whole for diff in carried):
        return "it has no Python"
    modules = [diff for diff in carried if is_module(diff) and diff.is_whole and not _why_unrunnable([diff])]
    return _why_unrunnable(pieces) or plan._replace(scripts=_scripts(example, [*modules, *pieces]))


def plan_start(example: Example, result: Plan) -> Plan | None:
    """The plan that runs the same scripts as they were before the change. None if there were none, or none is known."""
    found = starts(example.step)
    if not found or not all(start.code.offers("after") for start in found):
        return None
    earlier = {start.result: start.code for start in found if text_of(start.code.after).strip()}
    base, store = example.base, example.store_before
    gone = _gone_from_store(base) if base and base.step.store is store else frozenset[str]()
    plan = Plan(_files([start.code for start in found]), [], "", store, gone, is_start=True, has_old_packages=True)
    if result.launched:
        main = earlier.get(result.files[result.launched])
        if not main or _why_unrunnable([main]):
            return None
        name = main.file.name or result.launched
        return plan._replace(files=plan.files | {name: main}, launched=name)
    scripts = [[earlier[piece] for piece in script if piece in earlier] for script in result.scripts]
    # A syntax error may be the lesson, but the half of a statement that a fragment shows is none.
    reasons = {_why_unrunnable([piece]) for script in scripts for piece in script}
    return plan._replace(scripts=list(filter(None, scripts))) if reasons and reasons <= {"", _UNPARSABLE} else None


def script_name(pieces: list[Diff]) -> str:
    return pieces[0].file.name or "example.py"


def command_line(plan: Plan, run: Run) -> str:
    """What a reader would type for the same run."""
    start = [*(f"{name}={shlex.quote(value)}" for name, value in run.env), run.launcher]
    if plan.launched:
        return " ".join([*start, shlex.join([plan.launched, *run.args])])
    targets = (_as_typed(script_name(script), plan) for script in plan.scripts)
    return " && ".join(" ".join([*start, shlex.join([*target, *run.args])]) for target in targets)


def _as_typed(name: str, plan: Plan) -> list[str]:
    path = PurePosixPath(name)
    is_in_package = len(path.parts) > 1 and str(path.with_name("__init__.py")) in plan.files
    return ["-m", ".".join(path.with_suffix("").parts).removesuffix(".__main__")] if is_in_package else [name]


def _files(diffs: list[Diff]) -> dict[str, Diff]:
    files: dict[str, Diff] = {}
    for diff in diffs:
        # A further piece of a script is run after it, and must not replace it.
        if diff.file.name and (diff.lines or diff.is_whole) and not (is_module(diff) and diff.file.name in files):
            files[diff.file.name] = diff
    return files


def _gone_from_store(last: Example | Template) -> frozenset[str]:
    """The files that diffs have deleted or renamed since the folder or revision was read."""
    steps = (one.step for one in (last, *(last.ancestors() if isinstance(last, Example) else ())))
    since = takewhile(lambda step: step.store is last.step.store, steps) if last.step.store else ()
    diffs = [change.diff for step in since for change in step.changes]
    gone = frozenset(diff.file.old_name for diff in diffs if diff.file.action in ("delete", "rename"))
    return gone.difference(file.name for file in last.step.after)


def _file_for_launcher(own: list[Diff], carried: list[Diff], run: Run) -> Diff | None:
    """The file to give to a launcher that is not Python's, or None to run the Python scripts."""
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


def _why_unrunnable(pieces: list[Diff]) -> str:
    """Why the pieces cannot be run. Empty if they can."""
    if any(diff.extent == "hunks" for diff in pieces):
        return "a patch holds only parts of its file"
    for diff in (diff for diff in pieces if diff.language == "python"):
        parsed = python.parse_result(diff)
        if isinstance(parsed, python.Unparsable):
            return _UNPARSABLE
        if [row.text for row in parsed.rows] != [line.text for line in diff.after]:
            return "it is a fragment that is not complete Python"
    return ""


def _scripts(example: Example, pieces: list[Diff]) -> list[list[Diff]]:
    """Groups the pieces into scripts, one for each file that no other imports. A nameless piece joins the one above."""
    modules = {file.name: file for file in example.step.after if is_module(file)}
    imported = {
        file.name
        for diff in (pieces if len(modules) > 1 else ())
        if is_module(diff)
        for file in imported_by(modules, diff.file.name, ast.parse(text_of(diff.after)))
        if file.name != diff.file.name
    }
    names = [diff.file.name for diff in pieces if is_module(diff)]
    # Where all import each other, one has to start.
    started = [name for name in names if name not in imported] or names[-1:]
    scripts: dict[str, list[Diff]] = {}
    current = started[0] if started else ""
    for diff in pieces:
        current = diff.file.name if diff.file.name in started else current
        if diff.file.name in started or not is_module(diff):
            scripts.setdefault(current, []).append(diff)
    return list(scripts.values())
