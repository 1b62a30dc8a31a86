"""Reading the rest of some Python, around the statements that do not parse."""

import keyword
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model import Line, indent_of
from .masking import IN_STRING, bracket_balance, depth_of, mask, unmatched_brackets
from .python import Parsed, Unparsable, parse

# Text with more is hardly code, and each costs another attempt.
_MOST_GAPS = 6
_TARGETS = re.compile(r"^[\w ,()*]+?(?:: [^=]+)?(?<![=!<>])=(?!=)|\b(?:import|as|class) [\w, (]+|\bfor .*? in |def .*")
_HEADER = re.compile(r"\s*(?:async )?(def|class|if|elif|else|for|while|with|try|except|finally)\b")


class Gap(NamedTuple):
    """A statement that does not parse, and was left out."""

    lines: range
    fault: Unparsable
    code: str
    """Its masked text, on one line."""

    @property
    def names(self) -> list[str]:
        """The names that it seems to bind."""
        words = (word for found in _TARGETS.findall(self.code) for word in re.findall(r"[A-Za-z_]\w*", found, re.ASCII))
        return [word for word in dict.fromkeys(words) if not keyword.iskeyword(word) and word != "__debug__"]


def recover(lines: Sequence[Line], fault: Unparsable) -> tuple[Parsed | None, list[Gap]]:
    """Parses the lines with each broken statement left out, and returns the result, if any, and those gaps.

    In the tree, each gap is a statement that gives its names an unknown value.
    """
    masked = mask([line.text for line in lines])
    unclosed = dict(reversed(unmatched_brackets(masked)[1]))
    statements = list(_statements(masked, unclosed))
    rest, gaps = list(lines), list[Gap]()
    while statements:
        span, fault = _culprit(statements, unclosed, fault)
        is_hopeless = len(gaps) >= _MOST_GAPS or span.start > fault.at
        span = range(span.start, len(lines)) if is_hopeless else span
        gaps.append(Gap(span, fault, " ".join(masked[at].strip() for at in span)))
        statements = [other for other in statements if other.start not in span]
        for at in span:
            rest[at] = lines[at].with_text("")
        rest[span.start] = lines[span.start].with_text(_stand_in(gaps[-1], masked[span.start]))
        result = parse(rest, any_indent=True)
        if isinstance(result, Parsed):
            return result, gaps
        if is_hopeless:
            break
        fault = result
    return None, gaps or [Gap(range(len(lines)), fault, "")]


def _statements(masked: Sequence[str], unclosed: dict[int, str]) -> Iterator[range]:
    """The lines of each statement. One with a bracket that is never closed ends where the indentation falls back."""
    start = depth = 0
    is_unclosed = False
    for at, line in enumerate(masked):
        is_outdented = bool(line) and depth_of(line) <= depth_of(masked[start]) and line.lstrip()[0] not in ")]}\0"
        if is_unclosed and is_outdented:
            yield range(start, at)
            start, depth, is_unclosed = at, 0, False
        depth += bracket_balance(line)
        is_unclosed |= at in unclosed
        if (depth <= 0 and not line.endswith(("\\", IN_STRING))) or at == len(masked) - 1:
            yield range(start, at + 1)
            start, depth, is_unclosed = at + 1, 0, False


def _culprit(statements: list[range], unclosed: dict[int, str], fault: Unparsable) -> tuple[range, Unparsable]:
    """The statement to blame for the fault, and its error. Python may notice an open bracket only statements later."""
    holder = next((span for span in statements if span.stop > fault.at), statements[-1])
    for span in statements[: statements.index(holder)]:
        if opened := [at for at in span if at in unclosed]:
            return span, Unparsable(opened[0], f"'{unclosed[opened[0]]}' was never closed")
    return holder, fault


def _stand_in(gap: Gap, first: str) -> str:
    """A valid line that binds the gap's names. A header stays one, so that its body and other clauses still parse."""
    indent, header, names = indent_of(first), _HEADER.match(first), gap.names
    match header[1] if header else "", names:
        case "", _:
            return indent + " = ".join([*names, "_"])
        case "def", [name, *parameters]:
            return f"{indent}def {name}({', '.join(f'{parameter}=_' for parameter in parameters)}):"
        case "class", [name, *_]:
            return f"{indent}class {name}(_):"
        case "except", _:
            return f"{indent}except{'*' * first.lstrip().startswith('except*')} _ as {[*names, '_'][0]}:"
        case ("try" | "else" | "finally") as word, _:
            return f"{indent}{word}:"
    opening = "elif" if header and header[1] == "elif" else "if"
    return f"{indent}{opening} [{', '.join(f'{name} := _' for name in names)}]:"
