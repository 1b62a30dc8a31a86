"""The verdicts on pages: their blocks, diff fences, commands and links to the API."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from ..model import (
    PageCode,
    Problem,
    Reference,
)
from .api.references import dead_links
from .api.server import TyError
from .conventions import agreed, survey, taken_for_granted
from .examples import ExampleChecks
from .jobs import Blocks, Job
from .modules import dotted_name
from .pipeline import Outcome
from .programs import API_CODES, page_programs
from .settings import line_with, not_installed
from .verdict import Verdict


class PageChecks:
    def __init__(self, examples: ExampleChecks, prelude_file: Path | None) -> None:
        """Pages are held to the same options as `examples`, which also checks their diff fences."""
        self.examples = examples
        self.prelude_file = prelude_file
        self.options, self.codes, self.sought = examples.options, examples.codes, examples.sought
        self.runner, self.memo = examples.runner, examples.memo

    def verdicts(self, pages: Sequence[PageCode]) -> list[Verdict]:
        blocks = dict(self._block_outcomes([page for page in pages if page.documents]))
        # With every block read, a diff fence is compared with the packages among the others, to see their names.
        alone = [fence for page in pages if not page.documents for fence in page.fences]
        among = [fence for page in pages if page.documents for fence in page.fences]
        found = [*self.examples.verdicts(alone, with_api=True), *self.examples.verdicts(among, with_api=False)]
        fences = dict(zip([*alone, *among], found, strict=True))
        links = self._dead_links(pages)
        verdicts = [self._page_verdict(p, blocks.get(p, Outcome()), [fences[f] for f in p.fences]) for p in pages]
        return [self._with_commands(page, verdict, links) for page, verdict in zip(pages, verdicts, strict=True)]

    def _block_outcomes(self, pages: Sequence[PageCode]) -> Iterator[tuple[PageCode, Outcome]]:
        read = cache(partial(page_programs, codes=self.sought))
        target = self.runner.target(self.options.api if self.codes & API_CODES and pages else ())
        surveys = self.memo.each([(survey, page) for page in pages], lambda keys: (survey(read(p)) for _, p in keys))
        conventions, granted = agreed(surveys), taken_for_granted(surveys)
        jobs = []
        for page, (_, free, *_) in zip(pages, surveys, strict=True):
            module = dotted_name(page.path) if page.module else ""
            own = frozenset((name, conventions[name]) for name in free & conventions.keys())
            subject = Blocks(page, self.sought, module if target.package(module) else "", own, free & granted)
            jobs.append(Job(subject, () if page.path == self.prelude_file else self.examples.prelude, target))
        return zip(pages, self.runner.outcomes(jobs, read), strict=True)

    def _page_verdict(self, page: PageCode, blocks: Outcome, fences: Sequence[Verdict]) -> Verdict:
        problems = (*page.problems, *(problem for fence in fences for problem in fence.problems), *blocks.problems)
        skipped = (*page.skipped, *(skip for fence in fences for skip in fence.skipped), *blocks.skipped)
        checked = page.count - blocks.partly_checked - sum(not fence.checked for fence in fences)
        lines = [line for document in page.documents for snippet in document for line in snippet.lines]
        missing = self.runner.missing(self.options.api) if "api" in self.codes else []
        gaps = tuple(not_installed(name, where) for name in missing if (where := line_with(name, lines)))
        return Verdict(problems, skipped=skipped + gaps, checked=0 if gaps or self.runner.failure else max(checked, 0))

    def _dead_links(self, pages: Sequence[PageCode]) -> dict[Reference, Problem]:
        references = [reference for page in pages for reference in page.references]
        if references and "api" in self.codes and not self.runner.failure:
            try:
                return dead_links(references, self.runner.target(self.options.api))
            except TyError as error:
                self.runner.fail(error, pages[0])
        return {}

    def _with_commands(self, page: PageCode, verdict: Verdict, links: dict[Reference, Problem]) -> Verdict:
        """Adds the page's commands and dead links. The memo keeps neither, as each depends on more than the page."""
        shell = self.examples.commands.page_verdict(page) if "command" in self.codes else Verdict()
        problems = (*verdict.problems, *shell.problems, *filter(None, map(links.get, page.references)))
        return verdict._replace(
            problems=problems, skipped=verdict.skipped + shell.skipped, checked=max(verdict.checked + shell.checked, 0)
        )
