"""Both sides of a typed diff that wraps or unwraps unchanged lines, which it can show at only one depth."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..model import Kind, Line, Problem, indent_of, is_elision
from ..syntax.masking import IN_STRING, bracket_balance, depth_of, unmatched_brackets
from ..syntax.outline import outline
from .scoring.code import WORDED_HEADER
from .scoring.nesting import PROSE

CONTINUES_A_BLOCK = re.compile(
    r"\s*(?:(?:else|elif|except|finally|case)\b(?!\s*[=.,])|\}|(?:fi|done|end|ensure)$|rescue\b(?![(.]))"
)
_PYTHON_KEYWORD = re.compile(r"(?:async|with|try|if|for|while|def|class|match|case|else|elif|except|finally)\b")
_PYTHON_HEADER = re.compile(rf"{_PYTHON_KEYWORD.pattern}|.*[)\]]")
_PYTHON_WRAPPER = re.compile(r"(?:async )?(?:with|try|if|for|while)\b")
_PYTHON_GUARD = re.compile(r"(?:async )?with\b|try\b")
_BRACELESS = re.compile(r"(?:\} *)?(?:else|do|(?:else +)?(?:if|for|foreach|while)(?: await)? *\((.*)\))")
_GOES_ON = (":", "\\", "=", "|", ">", "(", "[", "{")
MAY_OPEN = re.compile(rf"[:{{(\[>]\s*(?:#|/[/*]|$)|: +[&!]\S*$|{WORDED_HEADER.pattern}")
_YAML_PROPERTIES = re.compile(r"(?<=:)(?: +[&!]\S*)+$")
_ASIDE = re.compile(r"\s*(?:$|#(?![\w\[])|//|/\*|\*(?:/| |$))")
_MAX_WRAPS = 20
_SETTLE = "Show the lines that move with - and +, or give the example a `base`."
_MAY_HAVE_LEFT = f"This line was read as newly indented, but it may have ended the block above. {_SETTLE}"
_MAY_HAVE_JOINED = f"This line was read as joining the block above, but it may have moved left. {_SETTLE}"
_MAY_HAVE_STOOD_APART = f"This line was read as part of the key above before, but that may have been empty. {_SETTLE}"
_NO_LEVEL_SHOWN = (
    "No line shows the width of a level, so this one was put two spaces deeper in Before. "
    "Show an indented line, or give the example a `base`."
)


class Sides(NamedTuple):
    lines: Sequence[Line]
    advice: tuple[Problem, ...] = ()
    has_before: bool = True
    wraps: int = 0
    """How many blocks had to be moved."""


def both_sides(lines: Sequence[Line], language: str) -> Sides:
    """Unchanged lines in a block that only one side has become re-indented lines."""
    if language in PROSE or not any(MAY_OPEN.search(line.text) for line in lines if line.kind is not Kind.SAME):
        return Sides(lines)
    old, new = _Side(lines, Kind.REMOVED, language), _Side(lines, Kind.ADDED, language)
    advice, has_before, wraps, run = [], True, 0, 0
    for at, line in enumerate(lines):
        if line.kind is Kind.SAME and at in old.code and at in new.code:
            if wraps == _MAX_WRAPS or new.code[at][0] in ")]}.":
                pass
            elif old.last < run <= new.last and new.is_wrapping(at) and old.has_room_for(at):
                is_doubtful = new.may_split(old)
                wraps += old.leave(new, at, run)
                advice += [Problem(line.origin, "unclear", _MAY_HAVE_LEFT)] * is_doubtful
            elif old.is_yaml and old.lacks_a_body(at, run) and not (new.last >= run and new.opens(new.last)):
                has_before &= not old.may_have_held(at, new)
            elif (new.last >= run and not old.may_stay(new, at, run) and old.leave(new, at, run)) or (
                new.last < run <= old.last and not new.has_room_for(at) and new.leave(old, at, run)
            ):
                wraps += 1
            elif old.is_yaml and new.last < run <= old.last and old.is_wrapping(at):
                advice.append(Problem(line.origin, "unclear", _MAY_HAVE_JOINED))
            elif old.is_yaml and old.last < run <= new.last and new.takes_the_body_of(old, at):
                advice.append(Problem(line.origin, "unclear", _MAY_HAVE_STOOD_APART))
            elif old.lacks_a_body(at, run) and not (new.last >= run and new.opens(new.last)):
                level = old.level()
                is_entered = old.enter(at, level or "  ")
                advice += [Problem(line.origin, "unclear", _NO_LEVEL_SHOWN)] * (is_entered and not level)
                has_before &= is_entered
                wraps += 1
            run = at + 1
        old.follow(at)
        new.follow(at)
    moved = (
        [_with_texts(line, old.texts.get(at), new.texts.get(at)) for at, line in enumerate(lines)] if wraps else lines
    )
    return Sides(moved, tuple(advice), has_before and wraps < _MAX_WRAPS, wraps)


def _with_texts(line: Line, old: str | None, new: str | None) -> Line:
    if old is None or new is None or old == new:
        return line._replace(text=old or new or "")
    return line._replace(kind=Kind.REINDENTED, text=new, was=old)


class _Side:
    """The lines of one side, by their places in the diff, and the blocks that are open at the line in hand."""

    def __init__(self, lines: Sequence[Line], own: Kind, language: str) -> None:
        other = Kind.ADDED if own is Kind.REMOVED else Kind.REMOVED
        self.lines = lines
        self.texts = {
            at: line.old_text if own is Kind.REMOVED else line.text
            for at, line in enumerate(lines)
            if line.kind is not other
        }
        masked = zip(self.texts, outline(list(self.texts.values()), language), strict=True)
        self.code = {at: line.strip() for at, line in masked if line and line[0] != IN_STRING and not _is_cut(line)}
        self.is_yaml, self.is_python = language == "yaml", language == "python"
        if self.is_yaml:
            self.code = {at: _YAML_PROPERTIES.sub("", code) for at, code in self.code.items()}
        # The end of a docstring that starts out of sight shows the depth of its block.
        above = takewhile(lambda at: at not in self.code, self.texts) if self.is_python else ()
        self.code |= {at: '""' for at in above if self.texts[at].strip() in ('"""', "'''")}
        self.levels: list[int] = []

    @property
    def last(self) -> int:
        return self.levels[-1] if self.levels else -1

    def follow(self, at: int) -> None:
        if at in self.code:
            while self.levels and self.depth(self.last) >= self.depth(at):
                self.levels.pop()
            self.levels.append(at)
        elif _is_cut(self.texts.get(at, "")):
            self.levels.clear()

    def depth(self, at: int) -> int:
        # A YAML list may stand level with the key that holds it.
        return depth_of(self.texts[at]) + self.is_item(at)

    def column(self, at: int) -> int:
        return depth_of(self.texts[at])

    def is_item(self, at: int) -> bool:
        return self.is_yaml and self.code[at].startswith("- ")

    def opens(self, at: int) -> bool:
        code = self.code[at]
        if code.endswith(":"):
            return self.is_yaml or (self.is_python and bool(_PYTHON_HEADER.match(code)))
        return code.endswith(("(", "[", "{")) or self.is_braceless(code)

    def is_braceless(self, code: str) -> bool:
        """Whether it heads a block with no sign, as `if (ready)` does in C, and `then` in a shell."""
        if self.is_python or self.is_yaml:
            return False
        found = _BRACELESS.fullmatch(code)
        return not unmatched_brackets([found[1] or ""])[0] if found else bool(WORDED_HEADER.search(code))

    def ends_a_long_header(self, code: str) -> bool:
        if self.is_python:
            return code.endswith(":") and not _PYTHON_KEYWORD.match(code)
        return code.endswith(") {") and code.count(")") > code.count("(") and code[0] not in ")]}"

    def may_head(self, at: int) -> bool:
        """A header's condition may go on below it."""
        return self.opens(at) or (bracket_balance(self.code[at]) > 0 and not self.is_yaml)

    def is_wrapping(self, at: int) -> bool:
        """Whether the line is the first under a YAML key, or in a Python block of a kind that is put around code."""
        header = self.code[self.last]
        is_inside = self.depth(self.last) < self.depth(at)
        is_wrapper = self.is_yaml or (self.is_python and bool(_PYTHON_WRAPPER.match(header)))
        return is_inside and header.endswith(":") and is_wrapper

    def may_split(self, other: "_Side") -> bool:
        """Whether its new block may take the end of the other side's. A `with` or `try` splits only its like."""
        guard = _PYTHON_GUARD.match(self.code[self.last]) if self.is_python else None
        beside = (other.code[level] for level in other.levels if other.depth(level) == self.depth(self.last))
        return not guard or any(code.startswith(guard[0]) for code in beside)

    def takes_the_body_of(self, other: "_Side", at: int) -> bool:
        """Whether the line is under a new key, which stands level with the bare one that the other side ends with."""
        is_level = bool(other.levels) and other.opens(other.last) and other.depth(other.last) == self.depth(self.last)
        return is_level and self.is_wrapping(at)

    def lacks_a_body(self, at: int, run: int) -> bool:
        """Whether a changed line since `run` opens a block, and the next stands level with it."""
        return self.last >= run and self.opens(self.last) and self.column(at) == self.column(self.last)

    def may_have_held(self, at: int, other: "_Side") -> bool:
        """A YAML key held nothing if a blank line follows it, or if the other side gives it a value."""
        is_given_a_value = other.last in other.code and other.code[other.last].startswith(self.code[self.last])
        return not is_given_a_value and all(self.texts.get(between, "-").strip() for between in range(self.last, at))

    def may_stay(self, other: "_Side", at: int, run: int) -> bool:
        """Not if only the other side has opened a brace around the line since `run`."""
        ours, theirs = (sum(bracket_balance(side.code.get(n, "")) for n in range(run, at)) for side in (self, other))
        is_braced = other.code[other.last].endswith("{")
        # Lines that end one block and start another leave the depth as it was.
        is_split = is_braced and theirs == ours and self.last < 0
        return is_split or (self.has_room_for(at) and not (is_braced and theirs > ours >= 0))

    def has_room_for(self, at: int) -> bool:
        """Whether the line has a sibling above it, or may have one out of sight."""
        depths = [self.depth(level) + by for level in self.levels for by in (0, self.is_item(level))]
        return bool(depths) and (self.depth(at) in depths or self.depth(at) < min(depths))

    def leave(self, other: "_Side", at: int, run: int) -> bool:
        """Takes the lines from `at` out of the blocks that only the other side has opened since `run`, if it has."""
        around = [level for level in other.levels if level >= run and other.depth(level) < other.depth(at)]
        moved = other.depth(at) - self.depth(at)
        # A block whose opening line is only rewritten is on both sides.
        rewritten = [self.depth(level) + moved for level in self.levels[:-1] if level >= run and self.may_head(level)]
        wrappers = [level for level in around if other.opens(level) and other.depth(level) not in rewritten]
        above, depth = (self.code[self.last], self.depth(self.last) + moved) if self.levels else ("", -1)
        if self.last >= run and [other.code[level] for level in wrappers] == [above]:
            return False
        # The key of a YAML item stands after its dash.
        depth += bool(self.levels) and self.is_item(self.last) and above.endswith(":")
        if self.last < run and self.ends_a_long_header(above):
            # What follows a header is in its block, however deep the header's last line stands.
            pass
        elif above.endswith(_GOES_ON) or bracket_balance(above) > 0 or self.is_braceless(above):
            wrappers = [level for level in wrappers if other.depth(level) > depth]
        else:
            wrappers = [level for level in wrappers if other.depth(level) <= depth][-1:] or wrappers
        if not wrappers or (CONTINUES_A_BLOCK.match(other.code[wrappers[0]]) and not self.is_yaml):
            return False
        end = other.end_of_block(at, other.depth(wrappers[0]) + 1)
        self.move(at, end, indent_of(other.texts[wrappers[0]])[max(moved, 0) :])
        return True

    def enter(self, at: int, unit: str) -> bool:
        """Puts the lines from `at` back in the removed block above them. False if nothing tells where it ended."""
        last = self.end_of_block(at, self.depth(at))
        level = [n for n in range(at + 1, last) if n in self.code and self.depth(n) == self.depth(at)]
        # Comments after the block's last line head what follows.
        while last - 1 not in self.code and self.texts.get(last - 1, "").strip()[:1] in "#":
            last -= 1
        closers = [n for n in level if self.code[n][0] in ")]" or CONTINUES_A_BLOCK.match(self.code[n])]
        end = next((n for n in closers if self.lines[n].kind is Kind.REMOVED), last if level == closers else None)
        if end is not None:
            self.move(at, end, indent_of(self.texts[at]) + unit, changed_too=False)
        return end is not None

    def level(self) -> str:
        """The indentation that a block adds. Empty if neither the lines nor their language tell."""
        if self.is_python and (under_headers := list(self.rises_under_headers())):
            return min(under_headers, key=len)
        indents = sorted({indent_of(self.texts[n]) for n in self.code}, key=len)
        rises = (deeper[len(indent) :][:4] for indent, deeper in pairwise(indents) if len(deeper) > len(indent))
        usual = "\t" if indents[-1].startswith("\t") else "    " * self.is_python
        # Lines that continue another may stand at any depth.
        least = min((rise for rise in rises if rise not in (" ", "   ")), key=len, default=usual)
        return "\t" if least.startswith("\t") else least

    def rises_under_headers(self) -> Iterator[str]:
        for above, at in pairwise(sorted(self.code)):
            if self.opens(above) and _PYTHON_KEYWORD.match(self.code[above]) and self.depth(at) > self.depth(above):
                yield indent_of(self.texts[at])[len(indent_of(self.texts[above])) :]

    def end_of_block(self, at: int, depth: int) -> int:
        for end in range(at + 1, len(self.lines)):
            text = self.texts.get(end, "")
            if (end in self.code and self.depth(end) < depth) or (is_elision(text) and depth_of(text) < depth):
                return end
        return len(self.lines)

    def move(self, start: int, end: int, indent: str, changed_too: bool = True) -> None:
        typed = indent_of(self.texts[start])
        # The comments that head a line move with it.
        while start and self.lines[start - 1].kind is Kind.SAME and _ASIDE.match(self.texts[start - 1]):
            start -= 1
        for at in range(start, end):
            text, kind = self.texts.get(at, ""), self.lines[at].kind
            is_moved = kind is Kind.SAME or (changed_too and kind is not Kind.REINDENTED and self.is_in_line(at))
            if text.strip() and text.startswith(typed) and is_moved:
                self.texts[at] = indent + text[len(typed) :]

    def is_in_line(self, at: int) -> bool:
        """A changed line in a moved block may be typed at either depth. One at its own is left of its neighbours."""
        line = self.lines[at]
        beside = [other for other in self.lines[max(at - 3, 0) : at + 4] if other.kind is not line.kind]
        return any(depth_of(other.text) == depth_of(line.text) for other in beside if other.text.strip())


def _is_cut(text: str) -> bool:
    """Dots in the first column say nothing of the block that they are in."""
    return is_elision(text) and not indent_of(text)
