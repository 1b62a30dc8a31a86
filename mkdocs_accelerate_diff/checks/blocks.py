"""The checks of a page's ordinary blocks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model import Code, Kind, Line, Location, PageCode, Problem, Skipped, Snippet
from .api.comparison import Target, deprecations_in, faults_in
from .api.reading import Reading as ApiReading
from .api.scripts import Context, context_after
from .block_names import misspelt_names
from .block_syntax import Reading, read_data, read_python
from .verdict import Verdict


class _Document(NamedTuple):
    blocks: list[tuple[Snippet, Reading]]
    compared: list[tuple[Snippet, ApiReading | None]]
    implied: set[str]


class ReadPage(NamedTuple):
    documents: list[_Document]

    @property
    def readings(self) -> list[ApiReading | None]:
        return [reading for document in self.documents for _, reading in document.compared]


def read_page(page: PageCode, prelude: tuple[Line, ...], module: str, target: Target | None) -> ReadPage:
    start = _first_context(page, prelude, module, target) if target else None
    documents = []
    for document in page.documents:
        blocks = [
            (snippet, (read_python if snippet.language == "python" else read_data)(snippet)) for snippet in document
        ]
        context = start.copy() if start else None
        compared = list(_hand_over(blocks, context, target)) if context and target else []
        documents.append(_Document(blocks, compared, context.implied if context else set()))
    return ReadPage(documents)


def check_blocks(
    page: PageCode, codes: frozenset[Code], prelude: tuple[Line, ...], module: str, target: Target | None = None
) -> Verdict:
    """`module` is the dotted name of the file that holds the docstrings. The advice is among the problems."""
    problems: list[Problem] = []
    skipped = []
    args = page, prelude, module, target
    read = target.library.take(read_page, *args) if target else read_page(*args)
    known = page.module_names | {name for line in prelude for name in _words(line.text)}
    for document, (blocks, compared, implied) in zip(page.documents, read.documents, strict=True):
        found = []
        for snippet, (_, rest, problem) in blocks:
            if not snippet.is_diff and rest and "syntax" not in snippet.ignore:
                found += [problem] if problem else []
                reason = f"a {snippet.language} block holds more than code"
                skipped += [] if problem else [Skipped(snippet.lines[0].origin, reason)]
        code = [(snippet, reading) for snippet, reading in blocks if snippet.language == "python"]
        found += (problem for snippet, reading in compared for problem in _disagreements(reading, snippet.lines))
        faulty = {problem.location for problem in found}
        slips = misspelt_names(code, known | implied, faulty) if "name" in codes else ()
        found += (Problem(line.origin, "name", message) for line, message in slips)
        problems += _without_excused(found, document)
    wanted = codes | {"deprecated"} if "api" in codes else codes
    return Verdict(tuple(problem for problem in problems if problem.code in wanted), skipped=tuple(skipped))


def _words(text: str) -> list[str]:
    return "".join(letter if letter.isalnum() or letter == "_" else " " for letter in text).split()


def _first_context(page: PageCode, prelude: tuple[Line, ...], module: str, target: Target) -> Context:
    context = context_after(target.library, target.packages, (prelude,), implies_exports=True)
    if module.partition(".")[0] in target.names:
        context.providers |= dict.fromkeys(page.module_names - {"*"}, module)
        context.traced |= page.module_names - {"*"}
    elif page.module and page.documents:
        context.add_lines([Line(Kind.SAME, text, Location(page.path)) for text in page.module.split("\n")])
    return context


def _hand_over(
    blocks: Sequence[tuple[Snippet, Reading]], context: Context, target: Target
) -> Iterator[tuple[Snippet, ApiReading | None]]:
    for snippet, (parsed, rest, _) in blocks:
        if snippet.language == "python":
            yield snippet, target.read(context.add(parsed)) if parsed else None
            context.forget(rest)


def _disagreements(reading: ApiReading | None, lines: Sequence[Line]) -> Iterator[Problem]:
    yield from (Problem(line.origin, "api", message) for line, message in faults_in(reading, lines))
    yield from (Problem(line.origin, "deprecated", message) for line, message in deprecations_in(reading, lines))


def _without_excused(problems: Sequence[Problem], document: Sequence[Snippet]) -> list[Problem]:
    owners = {line.origin: snippet for snippet in document for line in snippet.lines} if problems else {}
    return [
        p for p in problems if p.code not in owners[p.location].ignore and p.location not in owners[p.location].failing
    ]
