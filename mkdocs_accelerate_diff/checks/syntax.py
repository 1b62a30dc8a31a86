"""`syntax`: Python, YAML, JSON and TOML must parse. What was never meant to is skipped."""

import re
from collections.abc import Iterator, Sequence

from ..model import Diff, Kind, Line, Problem, Skipped, Span, after_side, before_side
from ..syntax import python
from ..syntax.blocks import CompletedLine, with_blocks
from ..syntax.data import DATA_LANGUAGES, data_fault
from ..syntax.masking import mask, unmatched_brackets
from ..syntax.recovery import Gap
from .context import Context
from .prose import has_other_text, is_plain_code
from .units import Unit, whole

# Only these are worth asking ty about. `except Error, error:` is far more often Python 2 than Python 3.14.
_MAY_BE_NEWER = re.compile(
    r"""^type \w|^lazy |\b(?:def|class) \w+\[|\b[rR]?[fFtT][rR]?["']|^except\*? .*, *[\w.]*[A-Z]\w*:|[\[{(]\*.* for """
)


def check(unit: Unit, context: Context) -> Iterator[Problem | Skipped]:
    diff = unit.diff
    # Code that only looks like data may be a template or a log, so it is not held to a grammar.
    if unit.language != "python" and diff and diff.language_from == "guess":
        yield Skipped(diff.location, "syntax: a diff states no language and does not look like Python")
    elif diff and diff.extent == "hunks":
        yield from _in_hunks(unit, diff, context)
    elif unit.language == "python":
        yield from _in_python(unit, context)
    elif unit.language in DATA_LANGUAGES:
        yield from _in_data(unit, context)


def _in_python(unit: Unit, context: Context) -> Iterator[Problem | Skipped]:
    skips = []
    causes = set()
    for index, gap in enumerate(unit.gaps):
        line = unit.lines[gap.lines.start]
        # Leaving one statement out may be all that is wrong with a later one.
        is_at_fault = not index or isinstance(python.parse([unit.lines[at] for at in gap.lines]), python.Unparsable)
        if version := _version_needed(unit, gap, context):
            skips.append(Skipped(line.origin, f"syntax: a statement needs Python {version} or later to be checked"))
        elif (unit.is_code and not index) or (is_at_fault and is_plain_code(gap, unit, context.program)):
            # One habit, such as Python 2's `print`, is reported once in a block.
            yield from [_problem(unit, gap.fault, context)] * (gap.fault.message not in causes)
            causes.add(gap.fault.message)
        elif not unit.is_code and is_at_fault:
            skips.append(Skipped(line.origin, "a python block holds more than code"))
    yield from skips[:1]


def _version_needed(unit: Unit, gap: Gap, context: Context) -> str:
    """Empty unless the statement is right in a newer Python than this one."""
    if not _MAY_BE_NEWER.search(gap.code):
        return ""
    rows = with_blocks([CompletedLine(unit.lines[at].text, at) for at in gap.lines], any_indent=True)
    return context.target.version_needed("".join(f"{row.text}\n" for row in rows))


def _in_data(unit: Unit, context: Context) -> Iterator[Problem | Skipped]:
    texts = [line.text for line in unit.lines]
    fault = data_fault(unit.language, texts, fragment=not unit.diff or unit.diff.extent != "whole")
    if fault and not unit.is_code and has_other_text(unit.language, texts):
        yield Skipped(unit.lines[fault.at].origin, f"a {unit.language} block holds more than code")
    elif fault := fault or (_left_open(unit) if unit.diff else None):
        yield _problem(unit, fault, context)


def _left_open(unit: Unit) -> python.Unparsable | None:
    """A fragment may stop inside a bracket that was there before, but not inside one on a line that it adds."""
    masked = mask([line.text for line in unit.lines])
    for at, bracket in unmatched_brackets(masked)[1] if unit.language != "yaml" else ():
        if unit.lines[at].kind is Kind.ADDED and not masked[at].endswith((bracket, ",")):
            return python.Unparsable(at, f"'{bracket}' was never closed")
    return None


def _in_hunks(unit: Unit, diff: Diff, context: Context) -> Iterator[Problem | Skipped]:
    """A hunk may start inside a string, so only one whose old side makes sense can be judged."""
    for hunk in diff.hunks() if unit.language in ("python", *DATA_LANGUAGES) else ():
        lines = after_side(hunk)
        if not _fault_in(unit.language, lines):
            continue
        if _fault_in(unit.language, before_side(hunk)):
            yield Skipped(hunk[0].origin, "syntax: a hunk does not parse without the rest of its file")
        elif unit.language == "python":
            yield from _in_python(Unit("python", lines), context)
        else:
            yield from _in_data(Unit(unit.language, lines), context)


def _fault_in(language: str, lines: Sequence[Line]) -> bool:
    if language == "python":
        return isinstance(python.parse(lines), python.Unparsable)
    return bool(data_fault(language, [line.text for line in lines], fragment=True))


def _problem(unit: Unit, fault: python.Unparsable, context: Context) -> Problem:
    name = "Python" if unit.language == "python" else unit.language.upper()
    program, line = context.program, unit.lines[fault.at]
    subject = f"This {name}" if program.is_page else f"The resulting {name}" if program.example else "The setup"
    if program.is_page:
        advice = "Mend the line, or put an `accelerate-diff: ignore syntax` comment above the block."
    elif unit.diff and not unit.diff.states_language:
        advice = "Mend the line, or state the language if this is not Python."
    else:
        advice = "Mend the line."
    message = f"{subject} does not parse: {fault.message.rstrip('.?')}. {advice}"
    return Problem(
        line.origin, "syntax", message, _span(line, fault.rest if isinstance(fault, python.Misparse) else "")
    )


def _span(line: Line, rest: str) -> Span:
    """The token at which the parser stopped, or else the whole line."""
    token = re.match(r"\w+|\S", rest)
    start = len(line.text) - len(rest)
    return Span(line.text, start, start + token.end()) if token and line.text.endswith(rest) else whole(line)
