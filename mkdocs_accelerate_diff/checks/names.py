"""`name`: a name that nothing defines. A false alarm costs more than a miss."""

import ast
import builtins
import keyword
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from pyflakes.checker import Checker
from pyflakes.messages import UndefinedName

from ..caching import Memo
from ..model import Diff, Kind, Line, Location, Problem, text_of
from ..suggest import closest
from ..syntax import python
from ..syntax.masking import mask
from .blame import Finding, blame
from .program import Program
from .slips import Vocabulary, misspelling

_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
# The start of an assignment or a call, after which a line only uses names.
_USES_ONLY = re.compile(r"\s*(?:(?P<targets>\w+(?:, *\w+)*) *=(?!=)|[\w.]+(?:\(| [-+*/]= ))(?!.*(?::=|;))")
_DEFINITION = re.compile(r"(?:def|async def|class) (\w+)|([A-Z]\w*) *[:=]")
_MOST_HINTS = 100
_KNOWN = frozenset([*dir(builtins), *keyword.kwlist, "_"])


def check_names(program: Program, faulty: Collection[Location], memo: Memo) -> list[Problem]:
    """`faulty` are the lines that already have a problem."""
    example, diff, after = program.example, program.diff, program.lines
    if diff.extent == "whole" and _frees_no_name(diff, memo):
        return []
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
    given = given.union(*(memo(_given_by, tuple(lines)) for lines in program.earlier))
    if "*" in given or given.issuperset(undefined):
        return []
    was_bound = _bound(old.nodes) if isinstance(old, python.Parsed) else set()
    was_global = python.global_names(old.tree) if isinstance(old, python.Parsed) else set()
    established = _bound(parsed.nodes) | given | was_bound | {name for name in used if used[name] > 1}

    vocabulary = Vocabulary(established)
    unused = _unused_imports(parsed, after, used)
    in_other_files = {name for file in program.others for name in _names(file.lines)} if not is_complete else set()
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
            if meant := len(findings) < _MOST_HINTS and closest(name, established - {name}, cutoff=75):
                findings += misspelling(name, line, used[name], meant, unused.get(meant), faulty)
            else:
                findings.append(
                    Finding(line, f"Nothing defines '{name}'. Define or import it, or list it under `given`.")
                )
        elif used[name] == 1 and (meant := vocabulary.slip_for(name)) and name not in in_other_files:
            findings += misspelling(name, line, 1, meant, unused.get(meant), faulty)
    return blame(example, diff, "name", findings, list)


def _frees_no_name(diff: Diff, memo: Memo) -> bool:
    """A short cut for whole files. In a series, one step's result is the next one's start, and is read once."""
    new = memo(_free_in, text_of(diff.after))
    return new is not None and (not new or new <= (memo(_free_in, text_of(diff.before)) or frozenset()))


def _free_in(source: str) -> frozenset[str] | None:
    tree = python.tree_of(source)
    return frozenset(_undefined_in(tree)) if tree else None


def _unused_imports(parsed: python.Parsed, lines: Sequence[Line], used: Counter[str]) -> dict[str, Line]:
    imports = (node for node in parsed.nodes if isinstance(node, ast.alias) and not node.asname)
    return {alias.name: lines[parsed.source_of(alias.lineno)] for alias in imports if used[alias.name] == 1}


def _given_by(lines: tuple[Line, ...]) -> set[str]:
    """What code that ran earlier defines or takes as given. `*` stands for anything."""
    parsed = python.parse(lines)
    return _bound(parsed.nodes).union(_undefined(parsed)) if isinstance(parsed, python.Parsed) else {"*"}


def _defined_elsewhere(program: Program) -> dict[str, str]:
    """The functions, classes and constants of the other files. A variable such as `model` may be the reader's too."""
    defined = {}
    for file in program.others:
        for line in file.lines:
            if found := _DEFINITION.match(line.text):
                defined[found[1] or found[2]] = file.name
    return defined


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
    return {name: list(map(parsed.source_of, linenos)) for name, linenos in _undefined_in(parsed.tree).items()}


def _undefined_in(tree: ast.Module) -> dict[str, list[int]]:
    try:
        messages = Checker(tree, builtins=["_"]).messages
    except (RecursionError, AssertionError):  # The second is for a `__future__` import inside a function.
        return {}
    uses: dict[str, list[int]] = {}
    for message in sorted(messages, key=lambda message: message.lineno):
        if isinstance(message, UndefinedName):
            uses.setdefault(message.message_args[0], []).append(message.lineno)
    return uses


def _bound(nodes: Iterable[ast.AST]) -> set[str]:
    return {name for node in nodes if (name := python.name_bound_by(node))}
