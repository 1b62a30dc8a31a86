"""The names in a diff's result. What its starting code leaves undefined is taken as given."""

import ast
import builtins
import keyword
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse, groupby

from ...caching import Memo
from ...model import Diff, Kind, Line, Problem, text_of
from ...syntax import python
from ...syntax.masking import mask
from ..context import Context
from ..slips import neighbours, slip_for, suggestion
from ..units import Program, Spot, Unit
from .mending import misspelling, misspelt_imports, standard_import, with_import

_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
# The start of an assignment or a call, after which a line only uses names.
_USES_ONLY = re.compile(r"\s*(?:(?P<targets>\w+(?:, *\w+)*) *=(?!=)|[\w.]+(?:\(| [-+*/]= ))(?!.*(?::=|;))")
_MODULE_IMPORTED_FROM = re.compile(r"^from [\w.]+(?= import )", re.MULTILINE)
_DEFINITION = re.compile(r"(?:def|async def|class) (\w+)|([A-Z]\w*) *[:=]")
_MOST_HINTS = 100
# Up to this many names, comparing with each is faster than trying every edit.
_FEW = 500
_KNOWN = frozenset([*dir(builtins), *keyword.kwlist, "_"])


def check(unit: Unit, context: Context) -> Iterator[Problem]:
    program, diff = context.program, unit.diff
    if not diff or not program.example or unit.language != "python":
        return
    if diff.extent == "whole" and _frees_no_name(diff, context.memo):
        return
    used = _names(unit.lines)
    elsewhere = _defined_elsewhere(program)
    may_be_complete = diff.reading.based or diff.extent == "whole"
    # pyflakes is the slow part, and most fragments have nothing for it to confirm.
    if may_be_complete:
        suspects = set(used)
    else:
        suspects = _maybe_removed(diff, used) | _maybe_misspelt(diff, used) | (used.keys() & elsewhere)
    if not suspects or not unit.parsed:
        return
    suspects -= {*program.example.given, *unit.unread_words}
    undefined = {name: spot for name, spot in _undefined_in(unit.parsed.tree).items() if name in suspects}
    if undefined:
        yield from _judged(undefined, unit, diff, used, context)


def _judged(
    undefined: dict[str, Spot], unit: Unit, diff: Diff, used: Counter[str], context: Context
) -> Iterator[Problem]:
    program = context.program
    assert program.example
    old = python.parse(diff.before, any_indent=True)
    given = set(_undefined_in(old.tree) if isinstance(old, python.Parsed) else _names(diff.before))
    # Typed lines may be an excerpt of the reader's file, as its own free names would show.
    stands_alone = diff.extent == "presumed" and not given
    is_first = diff in (program.example.diffs[0], program.example.diffs[0].selected_from)
    is_complete = diff.extent == "whole" or (diff.reading.based and (stands_alone or is_first))
    given = given.union(*(context.memo(_given_by, tuple(earlier.lines)) for earlier in program.given))
    if "*" in given or given.issuperset(undefined):
        return
    was_bound = set(old.bindings) if isinstance(old, python.Parsed) else set()
    was_global = python.global_names(old.tree) if isinstance(old, python.Parsed) else set()
    established = program.bound | given | was_bound | {name for name in used if used[name] > 1}
    elsewhere = _defined_elsewhere(program)
    in_other_files = {name for file in program.others for name in _names(file.lines)} if not is_complete else set()
    for name, problem in misspelt_imports(unit, context):
        if name in undefined and name not in given | was_bound:
            given.add(name)
            yield from [problem] if problem else []
    for count, (name, spot) in enumerate(entry for entry in undefined.items() if entry[0] not in given):
        if name in was_global or (name in was_bound and unit.line_at(spot.lineno).kind is not Kind.ADDED):
            message = f"'{name}' is still used, but the diff removes its definition. Keep or rename it."
            yield unit.problem(spot, "name", message)
        elif name in elsewhere and diff.is_whole:
            yield unit.problem(spot, "name", f"'{name}' is defined in {elsewhere[name]}, another module. Import it.")
        elif is_complete:
            # Finding the closest match for thousands of names would take minutes.
            yield _nothing_defines(name, unit, spot, established if count < _MOST_HINTS else set(), context)
        elif used[name] == 1 and name not in in_other_files and (meant := _slip_for(name, established)):
            yield misspelling(unit, spot, name, meant, established, context)


def _nothing_defines(name: str, unit: Unit, spot: Spot, established: set[str], context: Context) -> Problem:
    if statement := established and standard_import(name, unit, context):
        return with_import(unit.problem(spot, "name", f"Nothing defines '{name}'. Add `{statement}`."), statement, unit)
    if meant := suggestion(name, established):
        return misspelling(unit, spot, name, meant, established, context)
    return unit.problem(spot, "name", f"Nothing defines '{name}'. Define or import it, or list it under `given`.")


def _slip_for(name: str, names: set[str]) -> str | None:
    return slip_for(name, neighbours(name, names) if len(names) > _FEW else names)


def _frees_no_name(diff: Diff, memo: Memo) -> bool:
    """A short cut for whole files. In a series, one step's result is the next one's start, and is read once."""
    new = memo(_free_in, text_of(diff.after))
    return new is not None and (not new or new <= (memo(_free_in, text_of(diff.before)) or frozenset()))


def _free_in(source: str) -> frozenset[str] | None:
    tree = python.tree_of(source)
    return frozenset(_undefined_in(tree)) if tree else None


def _given_by(lines: tuple[Line, ...]) -> set[str]:
    """What code that ran earlier defines or takes as given. `*` stands for anything."""
    parsed = python.parse(lines)
    return {*parsed.bindings, *_undefined_in(parsed.tree)} if isinstance(parsed, python.Parsed) else {"*"}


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
    names = _NAME.findall(code)
    return Counter(filterfalse(_KNOWN.__contains__, [*names, *set(_NAME.findall(" ".join(fields))).difference(names)]))


def _maybe_removed(diff: Diff, used: Counter[str]) -> set[str]:
    """The names in use whose definition the diff may remove."""
    suspects: set[str] = set()
    for _, group in groupby(diff.lines, lambda line: line.kind in (Kind.ADDED, Kind.REMOVED)):
        lost: set[str] = set()
        for line in group:
            if line.kind is Kind.REMOVED:
                statement = _USES_ONLY.match(line.text)
                lost.update(_NAME.findall(statement["targets"] or "" if statement else line.text))
            elif lost and line.kind is Kind.ADDED and (new := _USES_ONLY.match(line.text)) and new["targets"]:
                lost -= set(_NAME.findall(new["targets"])) - set(_NAME.findall(line.text[new.end() :]))
        suspects |= lost & used.keys()
    return suspects


def _maybe_misspelt(diff: Diff, used: Counter[str]) -> set[str]:
    """The new names that may be misspelt, of which the sign is a name that stands only once."""
    added = [line.text for line in diff.lines if line.kind is Kind.ADDED]
    if all(used[name] != 1 for name in _NAME.findall(_MODULE_IMPORTED_FROM.sub("", "\n".join(added)))):
        return set()
    old_words = set(_NAME.findall("\n".join(line.text for line in diff.lines if line.kind is not Kind.ADDED)))
    once = [name for name in used.keys() - old_words if used[name] == 1]
    words = old_words.union(used)
    imports = (text for text in added if "import " in text)
    has_idle_import = any(name in once for text in imports for name in _NAME.findall(text.partition("import ")[2]))
    return used.keys() - old_words if has_idle_import else {name for name in once if _slip_for(name, words)}


def _undefined_in(tree: ast.Module) -> dict[str, Spot]:
    """Each undefined name, with its first use."""
    # Late, since most fragments never need it.
    from pyflakes.checker import Checker
    from pyflakes.messages import UndefinedName

    try:
        messages = Checker(tree, builtins=["_"]).messages
    except (RecursionError, AssertionError):  # The second is for a `__future__` import inside a function.
        return {}
    uses: dict[str, Spot] = {}
    for message in sorted(messages, key=lambda message: (message.lineno, message.col)):
        if isinstance(message, UndefinedName):
            [name] = message.message_args
            uses.setdefault(name, Spot(message.lineno, message.col, message.col + len(name.encode())))
    return uses
