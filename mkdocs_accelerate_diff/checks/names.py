"""`name`: a name that nothing defines. A false alarm costs more than a miss."""

import ast
import builtins
import keyword
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from pyflakes.checker import Checker
from pyflakes.messages import UndefinedName
from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from ..languages import python
from ..languages.masking import mask
from ..model import Diff, Example, Kind, Line, Problem, text_of
from ..suggest import hint
from .blame import Finding, blame

_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
# The start of an assignment or a call, after which a line only uses names.
_USES_ONLY = re.compile(r"\s*(?:(?P<targets>\w+(?:, *\w+)*) *=(?!=)|[\w.]+(?:\(| [-+*/]= ))(?!.*(?::=|;))")
_KNOWN = frozenset([*dir(builtins), *keyword.kwlist, "_"])


def check_names(example: Example, diff: Diff, context: Sequence[Sequence[Line]]) -> list[Problem]:
    """`context` is the code that runs earlier: the setup, and the example's earlier diffs."""
    after = diff.after
    used = _names(after)
    is_complete = diff.based or diff.extent == "whole"
    # pyflakes is the slow part, and most fragments have nothing for it to confirm.
    suspects = set(used) if is_complete else _suspects(diff, used)
    parsed = python.parse_result(diff) if suspects else None
    if not isinstance(parsed, python.Parsed):
        return []
    undefined = {name: lines for name, lines in _undefined(parsed).items() if name in suspects - {*example.given}}
    if not undefined:
        return []

    old = python.parse(diff.before, any_indent=True)
    given = set(_undefined(old) if isinstance(old, python.Parsed) else _names(diff.before))
    for lines in context:
        earlier = python.parse(lines)
        if not isinstance(earlier, python.Parsed) or "*" in (bound := _bound(ast.walk(earlier.tree))):
            return []
        given |= bound | set(_undefined(earlier))
    was_bound = _bound(ast.walk(old.tree)) if isinstance(old, python.Parsed) else set()
    was_global = _bound(_outside_functions(old.tree)) if isinstance(old, python.Parsed) else set()
    established = _bound(ast.walk(parsed.tree)) | given | was_bound | {name for name in used if used[name] > 1}

    findings = []
    for name, uses in undefined.items():
        if name in given:
            continue
        line = after[uses[0]]
        if name in was_global or (name in was_bound and line.kind is not Kind.ADDED):
            findings.append(
                Finding(line, f"'{name}' is still used, but the diff removes its definition. Keep or rename it.")
            )
        elif is_complete:
            advice = hint(name, established - {name}, "Define or import it, or list it under `given`.", cutoff=75)
            findings.append(Finding(line, f"Nothing defines '{name}'. {advice}"))
        elif used[name] == 1 and (meant := _near_miss(name, established)):
            findings.append(Finding(line, f"Nothing defines '{name}'. Did you mean '{meant}'?"))
    return blame(example, diff, "name", findings, list)


def _names(lines: Sequence[Line]) -> Counter[str]:
    code = "\n".join(mask([line.text for line in lines]))
    # Names inside f-strings are masked with the string.
    fields = re.findall(r"\{([^{}\n]*)\}", text_of(lines))
    names = Counter(_NAME.findall(code))
    names.update(set(_NAME.findall(" ".join(fields))) - names.keys())
    for name in names.keys() & _KNOWN:
        del names[name]
    return names


def _suspects(diff: Diff, used: Counter[str]) -> set[str]:
    """The names whose definition the diff may remove, and the new ones that may be misspelt."""
    suspects: set[str] = set()
    for _, group in groupby(diff.lines, lambda line: line.kind in (Kind.ADDED, Kind.REMOVED)):
        lost: set[str] = set()
        for line in group:
            if line.kind is Kind.REMOVED:
                statement = _USES_ONLY.match(line.text)
                lost.update(_NAME.findall(statement["targets"] or "" if statement else line.text))
            elif line.kind is Kind.ADDED and (new := _USES_ONLY.match(line.text)) and new["targets"]:
                lost -= set(_NAME.findall(new["targets"])) - set(_NAME.findall(line.text[new.end() :]))
        suspects |= lost & used.keys()
    old_words = set(_NAME.findall("\n".join(line.text for line in diff.lines if line.kind is not Kind.ADDED)))
    known = old_words.union(used)
    return suspects | {name for name in used.keys() - old_words if used[name] == 1 and _near_miss(name, known)}


def _near_miss(name: str, others: Iterable[str]) -> str | None:
    close = process.extract(name, sorted(others), scorer=OSA.distance, processor=str.lower, score_cutoff=1, limit=None)
    return next((other for other, _, _ in close if other != name and _is_slip(name, other)), None)


def _is_slip(name: str, meant: str) -> bool:
    """Whether a difference of one edit is a slip of the fingers, unlike `x_train` beside `y_train` or a plural."""
    if name[0].isupper() != meant[0].isupper():
        return False
    if name.lower() == meant.lower():
        # `Runner` and `RUNNER` are two things, but `ORJsonResponse` is a mistyped `ORJSONResponse`.
        return not (name.isupper() or meant.isupper())
    pairs = list(zip(name.lower().split("_"), meant.lower().split("_"), strict=False))
    if name.count("_") != meant.count("_") or re.sub(r"\d", "", name).lower() == re.sub(r"\d", "", meant).lower():
        return False
    typed, word = next(pair for pair in pairs if pair[0] != pair[1])
    if min(len(typed), len(word)) < 4:
        return False
    if sorted(typed) == sorted(word) or re.sub(r"(.)\1", r"\1", typed) == re.sub(r"(.)\1", r"\1", word):
        return not typed.endswith("ss")
    at = Prefix.similarity(typed, word)
    is_inside = 0 < at < max(len(typed), len(word)) - 1
    return is_inside and (len(typed) != len(word) or len(word) >= 6)


def _undefined(parsed: python.Parsed) -> dict[str, list[int]]:
    """Each undefined name, with the indexes of the lines that use it."""
    try:
        messages = Checker(parsed.tree, builtins=["_"]).messages
    except RecursionError:
        return {}
    uses: dict[str, list[int]] = {}
    for message in sorted(messages, key=lambda message: message.lineno):
        if isinstance(message, UndefinedName):
            uses.setdefault(message.message_args[0], []).append(parsed.source_of(message.lineno))
    return uses


def _outside_functions(tree: ast.AST) -> Iterable[ast.AST]:
    nodes = [tree]
    for node in nodes:
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda | ast.comprehension):
            nodes += ast.iter_child_nodes(node)
    return nodes


def _bound(nodes: Iterable[ast.AST]) -> set[str]:
    return {name for node in nodes if (name := python.name_bound_by(node))}
