"""What there is to check, as values. Equal jobs have equal outcomes, so a memo can keep those."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import NamedTuple

from ..caching import Memo
from ..model import Example, File, Line, PageCode, ProblemCode
from .api.target import Target
from .naming.files import check_imports
from .pipeline import Outcome, contexts_of, judge
from .programs import example_programs, file_program, old_programs, setup_program, surroundings
from .units import Convention, Program

# Examples or pages whose scripts ty holds at once.
_BATCH = 200


class ExampleAfter(NamedTuple):
    example: Example
    codes: frozenset[ProblemCode]


class ExampleBefore(NamedTuple):
    """An example's starting code."""

    example: Example


class Untouched(NamedTuple):
    """A file that a step leaves alone, which is read for its names."""

    file: File
    imported: tuple[File, ...]


class Blocks(NamedTuple):
    page: PageCode
    codes: frozenset[ProblemCode]
    module: str
    conventions: frozenset[tuple[str, Convention]]
    granted: frozenset[str]


class Job(NamedTuple):
    subject: ExampleAfter | ExampleBefore | Untouched | Blocks
    prelude: tuple[Line, ...]
    target: Target


PageReader = Callable[[PageCode], Sequence[Program]]


def outcomes_of(jobs: Sequence[Job], read_page: PageReader, memo: Memo) -> list[Outcome]:
    """The jobs share a library. `read_page` spares parsing a page again."""
    library = jobs[0].target.library
    outcomes: list[Outcome] = []
    for batch in (jobs[start : start + _BATCH] for start in range(0, len(jobs), _BATCH)):
        with library.session() if library else nullcontext():
            programs = (_programs(job, read_page, memo) for job in batch)
            contexts = contexts_of(programs, (job.target for job in batch), memo)
            outcomes += (_with_imports(job, judge(own)) for job, own in zip(batch, contexts, strict=True))
    return outcomes


def _programs(job: Job, read_page: PageReader, memo: Memo) -> Sequence[Program]:
    match job.subject:
        case ExampleAfter(example, codes):
            setup = [memo(setup_program, example.setup)] if example.setup and "syntax" in codes else []
            return [*setup, *example_programs(example, codes, job.prelude, memo, needs_trees=bool(job.target.packages))]
        case ExampleBefore(example):
            return old_programs(example, job.prelude, memo)
        case Untouched(file, imported):
            return [file_program(file, imported)]
        case Blocks(page, _, module, conventions, granted):
            given, agreed = surroundings(page, module, job.prelude, memo), dict(conventions)
            return [
                replace(one, given=given, module=module, conventions=agreed, granted=granted) for one in read_page(page)
            ]


def _with_imports(job: Job, outcome: Outcome) -> Outcome:
    """A step may break a file that it leaves alone, which is no unit of it."""
    if isinstance(job.subject, ExampleAfter) and "name" in job.subject.codes:
        return outcome._replace(problems=(*outcome.problems, *check_imports(job.subject.example)))
    return outcome
