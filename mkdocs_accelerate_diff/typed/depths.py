"""One side of a typed diff with no base: its open blocks, and moving lines into and out of them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from ..model import Kind, Line, indent_of, is_elision
from ..syntax import openers
from ..syntax.masking import bracket_balance, depth_of
from ..syntax.outline import Outline

_PYTHON_WRAPPER = re.compile(r"(?:async )?(?:with|try|if|for|while)\b")
_PYTHON_GUARD = re.compile(r"(?:async )?with\b|try\b")
_YAML_PROPERTIES = re.compile(r"(?<=:)(?: +[&!]\S*)+$")
_ASIDE = re.compile(r"\s*(?:$|#(?![\w\[])|//|/\*|\*(?:/| |$))")


class Depths:
    """One side's lines, by their index in the diff, and the blocks that are open at the current line.

    In the methods, `other` is the opposite side, `at` is the current line, and `run` is where the changed lines just
    above it start.
    """

    def __init__(self, lines: Sequence[Line], own: Kind, language: str) -> None:
        other = Kind.ADDED if own is Kind.REMOVED else Kind.REMOVED
        self.lines = lines
        self.texts = {
            at: line.old_text if own is Kind.REMOVED else line.text
            for at, line in enumerate(lines)
            if line.kind is not other
        }
        self.rows = {at: row for row, at in enumerate(self.texts)}
        """Each line's index in the outline, which lacks the other side's."""
        self.moved_texts = list(self.texts.values())
        self.outline = outline = Outline(self.moved_texts, language)
        placed = (at for at, text in self.texts.items() if not _is_flush_elision(text))
        self.code = {at: code for at in placed if (code := outline.code(self.rows[at]))}
        self.is_yaml, self.is_python = language == "yaml", language == "python"
        if self.is_yaml:
            self.code = {at: _YAML_PROPERTIES.sub("", code) for at, code in self.code.items()}
        # The end of a docstring that starts out of sight shows the depth of its block.
        above = takewhile(lambda at: at not in self.code, self.texts) if self.is_python else ()
        self.code |= {at: '""' for at in above if self.texts[at].strip() in ('"""', "'''")}
        self.levels: list[int] = []

    @property
    def last(self) -> int:
        """The index of the last line of code that was followed, or -1 if there is none since the last gap."""
        return self.levels[-1] if self.levels else -1

    def follow(self, at: int) -> None:
        """Advances to line `at`, and closes the blocks that it ends."""
        if at in self.code:
            while self.levels and self.depth(self.last) >= self.depth(at):
                self.levels.pop()
            self.levels.append(at)
        elif _is_flush_elision(self.texts.get(at, "")):
            self.levels.clear()

    def depth(self, at: int) -> int:
        return self.outline.nesting(self.rows[at])

    def column(self, at: int) -> int:
        return depth_of(self.texts[at])

    def opens(self, at: int) -> bool:
        return self.outline.opens(self.rows[at])

    def holds_one_statement(self, at: int) -> bool:
        return self.outline.holds_one_statement(self.rows[at])

    def is_a_branch(self, at: int) -> bool:
        """Whether it may divide a block in two, as `else:` and `} catch {` do."""
        code = self.code[at]
        return openers.rejoins(code) and code[0] not in ")]" and not (self.is_yaml or self.holds_one_statement(at))

    def is_done(self, at: int) -> bool:
        return self.code[at].endswith(";")

    def is_item(self, at: int) -> bool:
        return self.outline.is_item(self.rows[at])

    def end_of_block(self, at: int, depth: int) -> int:
        end = self.outline.end_of_block(self.rows[at] + 1, depth)
        return list(self.rows)[end - 1] + 1

    def ends_a_long_header(self, code: str) -> bool:
        """Whether it is a header's last line, at any depth. One that starts with a bracket is level with the first."""
        if code.startswith((")", "]", "}")):
            return False
        if self.is_python:
            return code.endswith(":") and not openers.starts_a_python_header(code)
        return code.endswith(") {") and code.count(")") > code.count("(")

    def may_head(self, at: int) -> bool:
        """Whether the line opens a block, or leaves a bracket open and so may start a header of several lines."""
        return self.opens(at) or (bracket_balance(self.code[at]) > 0 and not self.is_yaml)

    def is_wrapping(self, at: int) -> bool:
        """Whether the line is the first under a YAML key, or in a Python block of a kind that is put around code."""
        header = self.code[self.last]
        is_inside = self.depth(self.last) < self.depth(at)
        is_wrapper = self.is_yaml or (self.is_python and bool(_PYTHON_WRAPPER.match(header)))
        return is_inside and header.endswith(":") and is_wrapper

    def may_split(self, other: "Depths") -> bool:
        """Whether this side's new block may take over the last lines of a block of the other side.

        A `with` or `try` may do so only from a block of the same kind.
        """
        guard = _PYTHON_GUARD.match(self.code[self.last]) if self.is_python else None
        beside = (other.code[level] for level in other.levels if other.depth(level) == self.depth(self.last))
        return not guard or any(code.startswith(guard[0]) for code in beside)

    def takes_the_body_of(self, other: "Depths", at: int) -> bool:
        """Whether the line is under a new key, which stands level with the bare one that the other side ends with."""
        is_level = bool(other.levels) and other.opens(other.last) and other.depth(other.last) == self.depth(self.last)
        return is_level and self.is_wrapping(at)

    def lacks_a_body(self, at: int, run: int) -> bool:
        """Whether a changed line since `run` opens a block, and the next stands level with it."""
        return self.last >= run and self.opens(self.last) and self.column(at) == self.column(self.last)

    def may_have_held(self, at: int, other: "Depths") -> bool:
        """Whether the bare YAML key above may have had line `at` as its content.

        It did not if a blank line follows it, or if the other side gives it a value.
        """
        is_given_a_value = other.last in other.code and other.code[other.last].startswith(self.code[self.last])
        return not is_given_a_value and all(self.texts.get(between, "-").strip() for between in range(self.last, at))

    def may_stay(self, other: "Depths", at: int, run: int) -> bool:
        """Whether line `at` can keep its typed depth on this side.

        It needs a sibling at that depth, and must not be inside a brace that only the other side has opened since
        `run`.
        """
        ours, theirs = (sum(bracket_balance(side.code.get(n, "")) for n in range(run, at)) for side in (self, other))
        is_braced = other.code[other.last].endswith("{")
        # Lines that end one block and start another leave the depth as it was.
        is_split = is_braced and theirs == ours and self.last < 0
        return is_split or (self.has_room_for(at) and not (is_braced and theirs > ours >= 0))

    def has_room_for(self, at: int) -> bool:
        """Whether the line has a sibling above it, or may have one out of sight."""
        full = {
            body for header, body in pairwise(self.levels) if self.holds_one_statement(header) and self.is_done(body)
        }
        depths = [
            self.depth(level) + by for level in self.levels if level not in full for by in (0, self.is_item(level))
        ]
        return bool(depths) and (self.depth(at) in depths or self.depth(at) < min(depths))

    def leave(self, other: "Depths", at: int, run: int) -> bool:
        """Moves the lines from `at` out of the blocks that only the other side has opened. Returns whether it did."""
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
        elif self.levels and (openers.is_unfinished(above) or openers.opens(above, self.outline.language)):
            wrappers = [level for level in wrappers if other.depth(level) > depth]
        else:
            wrappers = [level for level in wrappers if other.depth(level) <= depth][-1:] or wrappers
        if not wrappers or other.is_a_branch(wrappers[0]):
            return False
        return self.move_out_of(other, wrappers[0], at)

    def move_out_of(self, other: "Depths", header: int, at: int) -> bool:
        """Puts the rest of the other side's block, from `at` on, where its `header` stands."""
        moved = other.depth(at) - self.depth(at)
        end = other.end_of_block(at, other.depth(header) + 1)
        self.move(at, end, indent_of(other.texts[header])[max(moved, 0) :])
        return True

    def enter(self, at: int, unit: str) -> bool:
        """Puts the lines from `at` back in the removed block above them. False if nothing tells where it ended."""
        last = self.end_of_block(at, self.depth(at))
        level = [n for n in range(at + 1, last) if n in self.code and self.depth(n) == self.depth(at)]
        # Comments after the block's last line head what follows.
        while last - 1 not in self.code and self.texts.get(last - 1, "").strip()[:1] in "#":
            last -= 1
        closers = [n for n in level if openers.rejoins(self.code[n])]
        end = next((n for n in closers if self.lines[n].kind is Kind.REMOVED), last if level == closers else None)
        if end is not None:
            self.move(at, end, indent_of(self.texts[at]) + unit, changed_too=False)
        return end is not None

    def level(self) -> str:
        """The indentation that one block adds. Empty if neither the lines nor their language tell."""
        if self.is_python and (under_headers := list(self.rises_under_headers())):
            return min(under_headers, key=len)
        indents = sorted({indent_of(self.texts[n]) for n in self.code}, key=len)
        rises = (deeper[len(indent) :] for indent, deeper in pairwise(indents) if len(deeper) > len(indent))
        usual = "\t" if indents[-1].startswith("\t") else "    " * self.is_python
        # A line that continues another may stand at any depth, so only whole levels tell.
        levels = (rise[:4] for rise in rises if "\t" in rise or len(rise) == 2 or len(rise) % 4 == 0)
        least = min(levels, key=len, default=usual)
        return "\t" if least.startswith("\t") else least

    def rises_under_headers(self) -> Iterator[str]:
        for above, at in pairwise(sorted(self.code)):
            is_header = self.opens(above) and openers.starts_a_python_header(self.code[above])
            if is_header and self.depth(at) > self.depth(above):
                yield indent_of(self.texts[at])[len(indent_of(self.texts[above])) :]

    def move(self, start: int, end: int, indent: str, changed_too: bool = True) -> None:
        typed = indent_of(self.texts[start])
        # The comments that head a line move with it.
        while start and self.lines[start - 1].kind is Kind.SAME and _ASIDE.match(self.texts[start - 1]):
            start -= 1
        for at in range(start, end):
            text, kind = self.texts.get(at, ""), self.lines[at].kind
            is_moved = kind is Kind.SAME or (changed_too and kind is not Kind.REINDENTED and self.is_in_line(at))
            if text.strip() and text.startswith(typed) and is_moved:
                self.texts[at] = self.moved_texts[self.rows[at]] = indent + text[len(typed) :]

    def is_in_line(self, at: int) -> bool:
        """Whether a changed line is typed at the same depth as a nearby line of another kind, and so moves with it.

        In a moved block, a changed line may be typed at either side's depth.
        """
        line = self.lines[at]
        beside = [other for other in self.lines[max(at - 3, 0) : at + 4] if other.kind is not line.kind]
        return any(depth_of(other.text) == depth_of(line.text) for other in beside if other.text.strip())


def _is_flush_elision(text: str) -> bool:
    """Whether the line is an elision in the first column, after which the open blocks are unknown."""
    return is_elision(text) and not indent_of(text)
