"""`syntax` for ordinary blocks. Many that do not parse were never meant to, so only faults in plain code count."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..model import Line, Problem, Snippet
from ..syntax import python
from ..syntax.data import data_fault
from ..syntax.masking import IN_STRING, bracket_balance, mask

_TARGET = r"[A-Za-z_][\w.]*(?:\[[^\]]*\])?"
_STARTS_AS_CODE = re.compile(
    rf"""\s*(?: (?:async\ )?(?:def\ \w+\(|for\ .*\ in\ |with\ [\w.]+[(\ :].*[():]) | class\ \w+(?:\(|:?$)
    | from\ [\w.]+\ import\b | import\ [\w.]+ | (?:if|elif|while)\ .*[:=(<>]
    | (?:else|try|finally):?$ | except\b | print\ " | @[\w.]+\(
    | (?:return|await|yield|raise|assert)\ [\w.\ ]*[(\[{{]
    | {_TARGET}(?:,\ ?{_TARGET})*(?::\ [^=]+)?\ [-+*/|]?=\  | [A-Za-z_][\w.]*\( )""",
    re.VERBOSE,
)
# A literal block may hold a formula, which has no strings and no statements of these kinds.
_NO_FORMULA = re.compile(r"""^(?:[^"']*(?<![\w)])[bfr]?["']|(?:async|def|class|from|import|except|return|raise)\b)""")
# Elisions, placeholders, templates, notation, what only a signature or a `repr` has, and Python 3.14's t-strings.
_NOT_CODE = re.compile(
    r"""\.\.|…|[$`?\\]\S|[`?] | <[^<>=\ ][^<>]*> | \{[{%!*] | \betc\b | \w_\{ | \[, | \)\ *->(?!.*:$)
    | %\(\w+\)s | \ (?:=>|~)(?:\ |$)
    | \br?tr?["'] | ^(?:array|tensor|matrix)\( | ^[\w.]+\([^=]*\)\ *=\  | [^\0-\x7f“”‘’\xa0]""",
    re.VERBOSE,
)
_SIGNATURE = re.compile(r"\s*(?:class )?[\w.]+\((?:.*[(, ])?(?:\*{0,2}\w+: [\w\"]|[*/][,)])")
_NOT_DATA = re.compile(r"\{[{%#]|<[^<>\n]+>|\.\.\.|…|^\s*(?:\$ |>>> |--8<--|\{!|\{\*)|\$[{(]", re.MULTILINE)
_NOT_JSON = re.compile(r"//|/\*|^\s*[^\s\"{}\[\]\d-]|^[}\]]\s*^[{\[]|[}\]]$\s*^[{\[]", re.MULTILINE)


class Reading(NamedTuple):
    parsed: python.Parsed | None
    """The block, or as much of its start as parses."""
    rest: Sequence[Line] = ()
    problem: Problem | None = None


def read_python(snippet: Snippet) -> Reading:
    lines = snippet.lines
    fault = python.parse(lines)
    if isinstance(fault, python.Parsed):
        return Reading(fault)
    masked = mask([line.text for line in lines])
    start, end = _statement_around(masked, fault.at)
    problem = None
    if snippet.is_whole or _is_plain_code(masked[start:end], snippet.is_guessed):
        problem = _problem("Python", lines[fault.at], fault.message)
    head = python.parse(lines[:start], any_indent=True)
    return Reading(head, lines[start:], problem) if isinstance(head, python.Parsed) else Reading(None, lines, problem)


def _statement_around(masked: Sequence[str], at: int) -> tuple[int, int]:
    start = depth = 0
    for index, line in enumerate(masked):
        depth += bracket_balance(line)
        if depth <= 0 and not line.endswith(("\\", IN_STRING)):
            if index >= at:
                return start, index + 1
            start, depth = index + 1, 0
    return start, len(masked)


def _is_plain_code(statement: Sequence[str], is_guessed: bool) -> bool:
    text = " ".join(line.strip() for line in statement)
    if _NOT_CODE.search(text) or _SIGNATURE.match(text) or (is_guessed and not _NO_FORMULA.search(text)):
        return False
    return bool(_STARTS_AS_CODE.match(text))


def read_data(snippet: Snippet) -> Reading:
    texts = [line.text for line in snippet.lines]
    fault = data_fault(snippet.language, texts, fragment=True)
    if not fault:
        return Reading(None)
    has_other_text = bool(_NOT_DATA.search("\n".join(mask(texts))))
    if snippet.language == "json":
        has_other_text = has_other_text or bool(_NOT_JSON.search("\n".join(mask(texts)))) or "#" in "".join(texts)
    problem = None if has_other_text else _problem(snippet.language.upper(), snippet.lines[fault.at], fault.message)
    return Reading(None, snippet.lines, problem)


def _problem(language: str, line: Line, cause: str) -> Problem:
    advice = "Mend the line, or put an `accelerate-diff: ignore syntax` comment above the block."
    return Problem(line.origin, "syntax", f"This {language} does not parse: {cause.rstrip('.?')}. {advice}")
