"""What a build reports: the problems and notes of its examples, and of its pages."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from .config.finding import listed_blocks
from .markup.pages import BLOCK_SUFFIXES, PAGE_SUFFIXES, distinct_files
from .model import Example, InputError, Problem, Skipped
from .project import GALLERY_NOTE, Project


class BuildMessages(NamedTuple):
    warnings: list[Problem]
    """These fail a strict build."""
    notes: list[Problem | str]
    """Advice and remarks, which fail nothing."""


def example_messages(project: Project) -> BuildMessages:
    """What a build says of the examples folder."""
    catalog, verdicts = project.catalog, project.verdicts
    notes = [GALLERY_NOTE] * project.is_bundled + catalog.notes
    if not catalog.paths:
        notes.append(f"The folder {project.folder.name} holds no examples yet.")
    skips = summarize_skips(skip for verdict in verdicts.values() for skip in verdict.skipped)
    if project.is_bundled:
        # The site's maintainer cannot mend the gallery. An example that fails loses its "checked" mark.
        if failing := [example.name for example in verdicts if _own_problems(project, example)]:
            notes.append(f"These bundled examples disagree with the installed packages: {', '.join(failing)}.")
        return BuildMessages(catalog.problems, [*notes, *skips])
    problems = [*catalog.problems, *(problem for example in verdicts for problem in _own_problems(project, example))]
    advice = once_each(entry for verdict in verdicts.values() for entry in verdict.advice)
    return BuildMessages(once_each(problems), [*notes, *skips, *advice])


def _own_problems(project: Project, example: Example) -> list[Problem]:
    """The example's problems, less those of the site's options, which `page_messages` gives once."""
    of_options = project.checks.option_problems(project.config_file)
    return [problem for problem in project.verdicts[example].problems if problem not in of_options]


def page_messages(project: Project, paths: Iterable[Path]) -> BuildMessages:
    """What a build says after the examples: of its options, the prelude, its pages' blocks and the baseline."""
    checks, options = project.checks, project.options
    pages = [path for path in paths if path.suffix.lower() in PAGE_SUFFIXES] if options.blocks is True else []
    try:
        pages = distinct_files(listed_blocks(options, project.config_file), BLOCK_SUFFIXES) or pages
    except InputError as error:
        return BuildMessages(list(error.problems), [])
    verdicts = [checks.prelude_verdict(), *checks.page_verdicts(list(map(project.page_code, pages)))]
    notes = checks.notes() + checks.commands.notes()
    notes += summarize_skips(skip for verdict in verdicts for skip in verdict.skipped)
    if checks.baseline:
        checked = {*pages, *(path for example in project.verdicts for path in project.catalog.sources[example.name])}
        notes += checks.baseline.notes(checked, checks.looked_for)
    advice = once_each(entry for verdict in verdicts for entry in verdict.advice)
    problems = [*checks.option_problems(project.config_file), *(p for verdict in verdicts for p in verdict.problems)]
    return BuildMessages(once_each(problems), [*notes, *advice])


def once_each(problems: Iterable[Problem]) -> list[Problem]:
    """In file order. A fault in a base is found through every example that builds on it."""
    in_order = sorted(problems, key=lambda problem: problem[:3])
    # Two examples may word one syntax error differently, while one line may have several faults of another kind.
    distinct = {problem[:2] if problem.code == "syntax" else problem: problem for problem in in_order}
    return list(distinct.values())


def summarize_skips(skipped: Iterable[Skipped]) -> list[str]:
    counts = Counter(skip.reason for skip in skipped)
    return [f"Skipped ({count}): {reason}" for reason, count in counts.items()]
