"""`syntax`: the resulting Python, YAML, JSON or TOML must parse."""

from ..model import Diff, Kind, Line, Problem, after_side, before_side
from ..syntax import python
from ..syntax.data import DATA_LANGUAGES, data_fault
from ..syntax.masking import mask, unmatched_brackets
from .blame import Finding, blame
from .program import Program


def has_parser(diff: Diff) -> bool:
    """Code that only looks like data may be a template or a log, so it is not held to a grammar."""
    return diff.language == "python" or (not diff.guessed and diff.language in DATA_LANGUAGES)


def check_syntax(program: Program) -> list[Problem]:
    example, diff = program.example, program.diff
    if not has_parser(diff):
        return []
    if diff.extent == "hunks":
        # A hunk may start inside a string, so only one whose old side makes sense can be judged.
        hunks = [hunk for hunk in diff.hunks() if not _findings(diff, before_side(hunk))]
        findings = [finding for hunk in hunks for finding in _findings(diff, after_side(hunk))]
    elif diff.language == "python":
        findings = _explained(diff, program.lines, program.parsed)
    else:
        findings = _findings(diff, diff.after) or _unbalanced_by_the_change(diff)
    return blame(example, diff, "syntax", findings, lambda: _findings(diff, diff.before))


def _findings(diff: Diff, lines: list[Line]) -> list[Finding]:
    if diff.language == "python":
        return _explained(diff, lines, python.parse(lines))
    return _explained(diff, lines, data_fault(diff.language, [line.text for line in lines], diff.extent != "whole"))


def _unbalanced_by_the_change(diff: Diff) -> list[Finding]:
    """A fragment may stop inside a bracket that was there before, but not inside one on a line that it adds."""
    after = diff.after
    masked = mask([line.text for line in after])
    for at, bracket in unmatched_brackets(masked)[1] if diff.language != "yaml" else ():
        if after[at].kind is Kind.ADDED and not masked[at].endswith((bracket, ",")):
            return _explained(diff, after, python.Unparsable(at, f"'{bracket}' was never closed"))
    return []


def _explained(diff: Diff, lines: list[Line], result: object) -> list[Finding]:
    if not isinstance(result, python.Unparsable):
        return []
    name = "Python" if diff.language == "python" else diff.language.upper()
    advice = "Mend the line" + ("." if diff.stated else ", or state the language if this is not Python.")
    return [Finding(lines[result.at], f"The resulting {name} does not parse: {result.message.rstrip('.?')}. {advice}")]
