"""Telling code from the other things that stand in a block: output, notation and placeholders."""

import ast
import builtins
import keyword
import re
from collections.abc import Sequence
from itertools import pairwise

from ..syntax.masking import mask
from ..syntax.recovery import Gap
from .units import Program, Unit

_TARGET = r"[A-Za-z_][\w.]*(?:\[[^\]]*\])?"
_ASSIGNMENT = rf"{_TARGET}(?:,\ ?{_TARGET})*(?::\ [^=]+)?\ [-+*/|]?="
_STARTS_AS_CODE = re.compile(
    rf"""\s*(?: (?:async\ )?(?:def\ \w+\(|for\ .*\ in\ |with\ [\w.]+[(\ :].*[():]) | class\ \w+(?:\(|:?$)
    | from\ [\w.]+\ import\b | import\ [\w.]+ | (?:if|elif|while)\ .*[:=(<>]
    | (?:else|try|finally):?$ | except\b | print\ " | @[\w.]+\(
    | (?:return|await|yield|raise|assert)\ [\w.\ ]*[(\[{{]
    | {_ASSIGNMENT}(?:\ |$) | {_TARGET}=$ | [A-Za-z_][\w.]*\( )""",
    re.VERBOSE,
)
# A literal block may hold a formula, which has no strings and no statements of these kinds.
_NO_FORMULA = re.compile(r"""^(?:[^"']*(?<![\w)])[bfr]?["']|(?:async|def|class|from|import|except|return|raise)\b)""")
# Elisions, placeholders, templates, notation, and what only a signature or a `repr` has.
_NOT_CODE = re.compile(
    r"""\.\.|…|[$`?\\]\S|[`?] | <[^<>=\ ][^<>]*> | \{[{%!*] | \betc\b | \w_\{ | \[, | \)\ *->(?!.*:$)
    | %\(\w+\)s | \ (?:=>|~)(?:\ |$) | \(\ \(\w+\):\  | ^\w+\(\{\ \w+:[ ]
    | ^(?:array|tensor|matrix)\( | ^[\w.]+\([^=]*\)\ *=\  | [^\0-\x7f“”‘’\xa0]""",
    re.VERBOSE,
)
_SIGNATURE = re.compile(r"\s*(?:class )?[\w.]+\((?:.*[(, ])?(?:\*{0,2}\w+: [\w\"]|[*/][,)])")
_DOTS = re.compile(r"\[(?:\.\.\.|…)\]|\.\.\.|…")
_REPR = re.compile(r"(?:\w+\.)*[A-Z]\w*\((?!\))")
_NOT_DATA = re.compile(r"\{[{%#]|<[^<>\n]+>|\.\.\.|…|^\s*(?:\$ |>>> |--8<--|\{!|\{\*)|\$[{(]", re.MULTILINE)
_NOT_JSON = re.compile(r"//|/\*|^\s*[^\s\"{}\[\]\d-]|^[}\]]\s*^[{\[]|[}\]]$\s*^[{\[]", re.MULTILINE)


def is_plain_code(gap: Gap, unit: Unit, program: Program) -> bool:
    """Whether a statement that does not parse was meant to."""
    code, first = gap.code, unit.lines[gap.lines.start].text
    if "never closed" in gap.fault.message and not code.endswith(("...", "…")):
        # Unless the statement trails off, what is left out cannot be what closes it.
        code = _DOTS.sub("_", code)
    is_left_to_the_reader = code.endswith("=") and ("#" in first or _goes_on_below(gap, unit))
    is_formula = unit.is_guessed and not _NO_FORMULA.search(code)
    if _NOT_CODE.search(code) or _SIGNATURE.match(code) or is_formula or is_left_to_the_reader:
        return False
    return bool(_STARTS_AS_CODE.match(code)) and not _is_printed(gap, unit, program)


def _goes_on_below(gap: Gap, unit: Unit) -> bool:
    """As printed matrices do, below `A =`."""
    below = next((line.text.strip() for line in unit.lines[gap.lines.stop :] if line.text.strip()), "")
    return below.startswith(("[", "<", "#", ".", *"0123456789"))


def _is_printed(gap: Gap, unit: Unit, program: Program) -> bool:
    above = _statement_above(gap.lines.start, unit, program)
    if _is_session(unit):
        return False
    if _REPR.match(gap.code):
        return _shows_a_value(above)
    if not (is_print(above) and isinstance(above, ast.Expr)):
        return False
    texts = (node.value for node in ast.walk(above) if isinstance(node, ast.Constant) and isinstance(node.value, str))
    if any(len(text.strip()) > 2 and unit.lines[gap.lines.start].text.startswith(text.rstrip()) for text in texts):
        return True
    first = re.split(r"\W", gap.code)[0]
    is_known = keyword.iskeyword(first) or first in vars(builtins) or first in program.reads or first in program.bound
    return not is_known and not re.match(r"\w+\.", gap.code)


def _statement_above(at: int, unit: Unit, program: Program) -> ast.stmt | None:
    """The last one that starts above that line of the unit, or else in the block before it."""
    if parsed := unit.parsed:
        unread = {gap.lines.start for gap in unit.gaps}
        starts = ((node, parsed.source_of(node.lineno)) for node in parsed.nodes if isinstance(node, ast.stmt))
        if above := [node for node, start in starts if start < at and start not in unread]:
            return max(above, key=lambda node: (node.lineno, node.col_offset))
    index = program.units.index(unit) if program.is_page else 0
    before = program.units[index - 1].parsed if index else None
    statements = [node for node in before.nodes if isinstance(node, ast.stmt)] if before else []
    return max(statements, key=lambda node: (node.lineno, node.col_offset), default=None)


def is_print(statement: ast.stmt | None) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Name("print" | "pprint" | "display" | "repr") | ast.Attribute(attr="pprint"))):
            return True
    return False


def _shows_a_value(statement: ast.stmt | None) -> bool:
    is_bare = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Name | ast.Attribute | ast.Subscript)
    return is_bare or is_print(statement)


def is_repr(lineno: int, unit: Unit, program: Program) -> bool:
    """Whether a line of the tree may be an object as Python prints it, such as `Job(id=3)`, and not a call."""
    assert unit.parsed
    body = unit.parsed.tree.body
    held = [node for node in body if node.lineno <= lineno <= (node.end_lineno or 0)]
    if unit.is_code or _is_session(unit) or not held or not _looks_printed(held[0]):
        return False
    first = body.index(held[0])
    while first and _looks_printed(body[first - 1]):
        first -= 1
    above = _statement_above(unit.parsed.source_of(body[first].lineno), unit, program)
    if first or not all(map(_looks_printed, body)):
        return bool(first) and _shows_a_value(above)
    # A block of nothing else is output if the one before it shows something, or if nothing imports its classes.
    called = (node.func.id for node in unit.parsed.every(ast.Call) if isinstance(node.func, ast.Name))
    return isinstance(above, ast.Expr) or any(name not in program.bound | program.module_names for name in called)


def _is_session(unit: Unit) -> bool:
    """Its output has been taken out from between its lines, so what is left was typed."""
    return any(below.origin.line - above.origin.line > 1 for above, below in pairwise(unit.lines))


def _looks_printed(statement: ast.stmt) -> bool:
    """Whether it is only values and the objects made of them."""
    if not isinstance(statement, ast.Expr) or is_print(statement):
        return False
    outer = statement.value
    calls = [node for node in ast.walk(outer) if isinstance(node, ast.Call)]
    called = {inner for call in calls for inner in ast.walk(call.func)}
    names = (node.id for node in ast.walk(outer) if isinstance(node, ast.Name) and node not in called)
    if isinstance(outer, ast.Call) and not (_REPR.match(ast.unparse(outer)) and not _holds_a_call(outer.func)):
        return False
    is_object = isinstance(outer, ast.Call | ast.List | ast.Tuple | ast.Dict | ast.Set | ast.Constant)
    return is_object and all(name in ("nan", "inf") or name[0].isupper() or name[-1].isdigit() for name in names)


def _holds_a_call(node: ast.AST) -> bool:
    return any(isinstance(inner, ast.Call) for inner in ast.walk(node))


def has_other_text(language: str, texts: Sequence[str]) -> bool:
    """Whether a block of data holds a template's tags, a placeholder, a command or a comment that JSON lacks."""
    masked = "\n".join(mask(texts))
    is_loose_json = language == "json" and (bool(_NOT_JSON.search(masked)) or "#" in "".join(texts))
    return is_loose_json or bool(_NOT_DATA.search(masked))
