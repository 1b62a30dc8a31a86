"""`check --fix` and `check --diff`."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click

from ..mending.choosing import mends_for, sure_mends
from ..mending.edits import Editor, contents_after
from ..mending.writing import Rewrite, as_patch, replace_files
from ..model import Example, InputError, Problem
from .checking import check_scope
from .layout import repository_of
from .report import Report, in_order
from .scope import Scope
from .selection import Workspace
from .trial import MendChecker


class Mending(NamedTuple):
    """The rewrites that one round of mending makes, and the problems that they mend."""

    problems: list[Problem]
    rewrites: dict[Path, Rewrite]


def check_and_fix(scope: Scope, read_again: Callable[[Workspace], Scope]) -> tuple[Scope, Report]:
    """Mends and checks again until nothing more can be mended, and returns the last scope and report.

    A mend that clashed with another is made in the next round.
    """
    report, mended = check_scope(scope), []
    while (mending := plan_mending(scope, report)).problems:
        try:
            replace_files(mending.rewrites)
        except InputError as error:
            report.problems += error.problems
            break
        mended += mending.problems
        scope = read_again(scope.workspace.again())
        report = check_scope(scope)
    report.mended = mended
    return scope, report


def check_and_print_patch(scope: Scope) -> Report:
    report = check_scope(scope)
    click.echo(b"".join(as_patch(plan_mending(scope, report).rewrites)), nl=False)
    return report


def plan_mending(scope: Scope, report: Report) -> Mending:
    fixable = [problem for problem in in_order([*report.problems, *report.advice]) if problem.fix]
    if not fixable:
        return Mending([], {})
    site = scope.workspace.site()
    # The site's examples may be made from a file, though they are not among those that are checked.
    projects = [project for project in dict.fromkeys([*scope.names, site]) if not project.is_bundled]
    examples: dict[Example, set[Path]] = {
        example: project.catalog.sources[name]
        for project in projects
        for name, example in project.catalog.examples.items()
    }
    examples |= {fence: set() for path in scope.pages for fence in scope.page_code(path).fences}
    editor = Editor(examples, repository_of(site.root))
    mends = mends_for(fixable, editor)
    if mends:
        edited = {edit.location.path.resolve() for mend in mends for edit in mend.edits}
        with tempfile.TemporaryDirectory(prefix="accelerate-diff-", ignore_cleanup_errors=True) as scratch:
            mends = sure_mends(mends, editor, MendChecker(scope, projects, edited, Path(scratch)).findings)
    contents = contents_after(editor, [edit for mend in mends for edit in mend.edits])
    rewrites = {path: Rewrite(file.data, new) for path, new in contents.items() if (file := editor.files[path])}
    return Mending([problem for mend in mends for problem in mend.problems], rewrites)
