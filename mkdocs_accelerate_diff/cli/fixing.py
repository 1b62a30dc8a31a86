"""`check --fix` and `check --diff`."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from ..mending.choosing import mends_for, sure_mends
from ..mending.edits import Editor, contents_after
from ..mending.writing import Rewrite
from ..model import Example, Problem
from .layout import repository_of
from .report import Report, in_order
from .scope import Scope
from .trial import Trial


class Mending(NamedTuple):
    problems: list[Problem]
    """Those that it mends."""
    rewrites: dict[Path, Rewrite]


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
            mends = sure_mends(mends, editor, Trial(scope, projects, edited, Path(scratch)).findings)
    contents = contents_after(editor, [edit for mend in mends for edit in mend.edits])
    rewrites = {path: Rewrite(file.data, new) for path, new in contents.items() if (file := editor.files[path])}
    return Mending([problem for mend in mends for problem in mend.problems], rewrites)
