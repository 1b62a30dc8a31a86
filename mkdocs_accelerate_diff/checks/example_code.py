"""The checks of an example's code. In each verdict here, the advice is among the problems."""

from collections.abc import Iterable
from typing import NamedTuple

from ..caching import Memo
from ..model import Code, Example, Line, Location, Problem, Skipped
from ..syntax import python
from .api.comparison import Target
from .api.examples import Comparison, compare, compare_before, read_result
from .api.reading import Reading
from .imports import check_imports
from .names import check_names
from .program import Program, programs_of
from .syntax import check_syntax, has_parser
from .verdict import Verdict


class ReadExample(NamedTuple):
    programs: list[Program]
    readings: list[Reading | None]
    """One for each program in Python."""


def read_example(example: Example, prelude: tuple[Line, ...], memo: Memo, target: Target) -> ReadExample:
    programs = programs_of(example, prelude)
    return ReadExample(programs, [read_result(program, target, memo) for program in _in_python(programs)])


def check_example(
    example: Example, codes: frozenset[Code], prelude: tuple[Line, ...], memo: Memo, target: Target | None = None
) -> Verdict:
    if target:
        programs, readings = target.library.take(read_example, example, prelude, memo, target)
        found = compare(_in_python(programs), readings, target, memo)
    else:
        programs, found = programs_of(example, prelude) if codes & {"syntax", "name"} else [], Comparison()
    wanted = codes | {"deprecated"} if "api" in codes else codes
    problems = [problem for problem in found.problems if problem.code in wanted]
    faulty = {problem.location for problem in problems if problem.code == "api"}
    if example.setup and "syntax" in codes and (fault := memo(_fault_in, example.setup)):
        message = f"The setup does not parse: {fault.message}. Mend the line."
        problems.append(Problem(example.setup[fault.at].origin, "syntax", message))
    for program in programs:
        if "syntax" in codes:
            problems += check_syntax(program)
        if "name" in codes and program.diff.language == "python":
            problems += program.in_view(check_names(program, faulty, memo))
    if "name" in codes:
        problems += check_imports(example)
    is_unread = "syntax" in codes and any(diff.guessed and not has_parser(diff) for diff in example.diffs)
    reason = "syntax: a diff states no language and does not look like Python"
    skipped = (Skipped(Location(example.path), reason),) * is_unread
    return Verdict(tuple(problems), (), skipped, found.used * ("api" in codes), names=found.names)


def check_before(example: Example, prelude: tuple[Line, ...], memo: Memo, target: Target) -> Verdict:
    return Verdict(tuple(compare_before(_in_python(programs_of(example, prelude)), target, memo)))


def _fault_in(lines: tuple[Line, ...]) -> python.Unparsable | None:
    return fault if isinstance(fault := python.parse(lines), python.Unparsable) else None


def _in_python(programs: Iterable[Program]) -> list[Program]:
    return [program for program in programs if program.diff.language == "python"]
