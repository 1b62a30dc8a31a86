"""`name`: a name that nothing defines. A false alarm costs more than a miss."""

import ast
import builtins
import keyword
import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from pyflakes.checker import Checker
from pyflakes.messages import UndefinedName

from ..fragments import python
from ..fragments.masking import mask
from ..model import Diff, Kind, Line, Problem, text_of
from ..suggest import closest, hint
from .blame import Finding, blame
from .program import Program
from .slips import Vocabulary

_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
# The start of an assignment or a call, after which a line only uses names.
_USES_ONLY = re.compile(r"\s*(?:(?P<targets>\w+(?:, *\w+)*) *=(?!=)|[\w.]+(?:\(| [-+*/]= ))(?!.*(?::=|;))")
_DEFINITION = re.compile(r"(?:def|async def|class) (\w+)|([A-Z]\w*) *[:=]")
_MOST_HINTS = 100
_KNOWN = frozenset([*dir(builtins), *keyword.kwlist, "_"])


def check_names(program: Program) -> list[Problem]:
    example, diff, after = program.example, program.diff, program.lines
    used = _names(after)
    elsewhere = _defined_elsewhere(program)
    may_be_complete = diff.based or diff.extent == "whole"
    # pyflakes is the slow part, and most fragments have nothing for it to confirm.
    suspects = set(used) if may_be_complete else _suspects(diff, used) | (used.keys() & elsewhere)
    parsed = program.parsed if suspects else None
    if not isinstance(parsed, python.Parsed):
        return []
    suspects -= {*example.given}
    undefined = {name: lines for name, lines in _undefined(parsed).items() if name in suspects}
    if not undefined:
        return []

    old = python.parse(diff.before, any_indent=True)
    given = set(_undefined(old) if isinstance(old, python.Parsed) else _names(diff.before))
    # Typed lines may be an excerpt of the reader's file, as its own free names would show.
    stands_alone = diff.extent == "presumed" and not given
    is_complete = diff.extent == "whole" or (diff.based and (stands_alone or program.shown is example.diffs[0]))
    for lines in program.earlier:
        earlier = python.parse(lines)
        if not isinstance(earlier, python.Parsed) or "*" in (bound := _bound(ast.walk(earlier.tree))):
            return []
        given |= bound | set(_undefined(earlier))
    was_bound = _bound(ast.walk(old.tree)) if isinstance(old, python.Parsed) else set()
    was_global = python.global_names(old.tree) if isinstance(old, python.Parsed) else set()
    established = _bound(ast.walk(parsed.tree)) | given | was_bound | {name for name in used if used[name] > 1}

    vocabulary = Vocabulary(established)
    unused = unused_imports(parsed)
    findings = []
    for name, uses in undefined.items():
        if name in given:
            continue
        line = after[uses[0]]
        if name in was_global or (name in was_bound and line.kind is not Kind.ADDED):
            findings.append(
                Finding(line, f"'{name}' is still used, but the diff removes its definition. Keep or rename it.")
            )
        elif name in elsewhere and diff.is_whole:
            findings.append(Finding(line, f"'{name}' is defined in {elsewhere[name]}, another module. Import it."))
        elif is_complete:
            # Finding the closest match for thousands of names would take minutes.
            known = established - {name} if len(findings) < _MOST_HINTS else set()
            advice = hint(name, known, "Define or import it, or list it under `given`.", cutoff=75)
            meant = closest(name, unused, cutoff=85) if known else None
            findings.append(_undefined_at(name, line, advice, meant, unused, after))
        elif used[name] == 1 and (meant := vocabulary.slip_for(name)) and not _is_in_other_files(name, program):
            findings.append(_undefined_at(name, line, f"Did you mean '{meant}'?", meant, unused, after))
    return blame(example, diff, "name", findings, list)


def unused_imports(parsed: python.Parsed) -> dict[str, int]:
    """The names that an import spells out and nothing reads, each with the index of its line."""
    nodes = list(ast.walk(parsed.tree))
    read = {node.id for node in nodes if isinstance(node, ast.Name)}
    imported = (node for node in nodes if isinstance(node, ast.alias) and not node.asname and node.name != "*")
    lines = {alias.name.partition(".")[0]: parsed.source_of(alias.lineno) for alias in imported}
    return {name: at for name, at in lines.items() if name not in read}


def misspelt_import(name: str, imported: str, line: Line) -> Finding:
    return Finding(line, f"This imports '{imported}', but the code uses '{name}'. Spell them alike.")


def _undefined_at(
    name: str, use: Line, advice: str, meant: str | None, unused: dict[str, int], lines: Sequence[Line]
) -> Finding:
    """If the import is what is misspelt, the uses are not at fault."""
    if meant in unused and meant not in sys.stdlib_module_names and (name in sys.stdlib_module_names):
        return misspelt_import(name, str(meant), lines[unused[str(meant)]])
    return Finding(use, f"Nothing defines '{name}'. {advice}")


def _defined_elsewhere(program: Program) -> dict[str, str]:
    """The functions, classes and constants of the other files. A variable such as `model` may be the reader's too."""
    defined = {}
    for file in program.others:
        for line in file.lines:
            if found := _DEFINITION.match(line.text):
                defined[found[1] or found[2]] = file.name
    return defined


def _is_in_other_files(name: str, program: Program) -> bool:
    return any(name in _names(file.lines) for file in program.others)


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
    once = [name for name in used.keys() - old_words if used[name] == 1]
    return suspects.union(filter(Vocabulary(old_words.union(used)).slip_for, once)) if once else suspects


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


def _bound(nodes: Iterable[ast.AST]) -> set[str]:
    return {name for node in nodes if (name := python.name_bound_by(node))}
