"""Telling a Markdown host of problems and advice."""

import logging
import sys
from collections.abc import Iterable
from pathlib import Path

from ...checks.verdict import Verdict
from ...model import Problem
from ...project import Project
from ...reporting import BuildMessages, example_messages, page_messages

# Under this name, MkDocs and ProperDocs count our warnings in strict mode.
logger = logging.getLogger("mkdocs.plugins.accelerate_diff")


class BuildLog:
    """The log of one build, which leaves out repeated messages."""

    def __init__(self) -> None:
        self._said: set[Problem | str] = set()
        self.has_read_pages = False

    def warn(self, problems: Iterable[Problem]) -> None:
        self._say(logging.WARNING, problems)

    def inform(self, notes: Iterable[Problem | str]) -> None:
        self._say(logging.INFO, notes)

    def tell(self, notes: Iterable[str]) -> None:
        """Prints on standard error, for a host whose log hides everything below a warning."""
        for note in notes:
            if note not in self._said:
                self._said.add(note)
                print(note, file=sys.stderr)

    def report(self, verdict: Verdict) -> None:
        self.inform(verdict.advice)
        self.warn(verdict.problems)

    def report_project(self, project: Project) -> None:
        self._log(example_messages(project))

    def report_pages(self, project: Project, pages: Iterable[Path]) -> None:
        self.has_read_pages = True
        self._log(page_messages(project, pages))

    def _log(self, messages: BuildMessages) -> None:
        self.inform(messages.notes)
        self.warn(messages.warnings)

    def _say(self, level: int, entries: Iterable[Problem | str]) -> None:
        for entry in entries:
            if entry not in self._said:
                self._said.add(entry)
                logger.log(level, "%s", entry)
