"""Where the blocks of some code start and end."""

import re
from collections.abc import Sequence
from functools import cached_property

from ..model import is_elision
from . import openers
from .masking import IN_STRING, bracket_balance, depth_of, unmatched_brackets
from .skeleton import skeleton

_REST_OF_A_HEADER = re.compile(r"[)\]{>]|where\b|\}.*\{$")
_FIRST_LINE = re.compile(r"#!(?!\[)|#.*coding[:=]|# syntax=|<\?(?:php|xml)|(?i:<!doctype )|@charset ")
# Masked, a docstring and JavaScript's `"use strict"` look alike.
_PREAMBLE = re.compile(
    rf'{IN_STRING}|[ru]?"{IN_STRING}*"?;?$|from __future__ |package [\w.]+;?$|#!\[|declare\(|%YAML |---$'
)
_TABLE = re.compile(r"\s*\[\[?[\w\"'][^,]*\]\s*(?:[#;].*)?$")
_STAGE = re.compile(r"(?i:FROM (?:--\S+ )*\S+(?: +AS \S+)?\s*)$")
_LONGEST_HEADER = 10
_FLAT = ("docker", "toml", "ini", "bash", "text", "properties")
"""Languages in which few lines are indented."""
_OTHER_COMMENT_SIGNS = {"sql": "--", "lua": "--", "haskell": "--", "matlab": "%", "tex": "%", "ini": ";"}
"""Those that masking does not know."""
_SECTIONS = {"toml": _TABLE, "ini": _TABLE, "docker": _STAGE}


class Outline:
    """The blocks of a file or a fragment. Lines are named by their index, and an end is the index below the last."""

    def __init__(self, texts: Sequence[str], language: str, is_whole: bool = False) -> None:
        self.texts, self.language, self.is_whole = texts, language, is_whole

    @cached_property
    def masked(self) -> list[str]:
        return skeleton(self.texts, self.language, self.is_whole)

    def code(self, at: int) -> str:
        """The line without its indentation and comment. Empty for a blank line, a comment or the inside of a string."""
        return "" if self.in_string(at) else self.masked[at].strip()

    def in_string(self, at: int) -> bool:
        return self.masked[at].startswith(IN_STRING)

    def is_comment(self, at: int) -> bool:
        """Whether the line holds a comment and nothing else."""
        text = self.texts[at].strip()
        if not text or self.in_string(at) or self.language in openers.PROSE:
            return False
        # Outside Python, masking takes `#` for a comment only before a space, and so misses a rule of them.
        return not self.code(at) or text.startswith(_OTHER_COMMENT_SIGNS.get(self.language, "##"))

    def comment_block(self, at: int) -> range:
        """The unbroken run of comment lines that holds this one."""
        start, end = at, at + 1
        while start and self.is_comment(start - 1):
            start -= 1
        while end < len(self.texts) and self.is_comment(end):
            end += 1
        return range(start, end)

    def depth(self, at: int) -> int:
        return depth_of(self.texts[at])

    def is_item(self, at: int) -> bool:
        return self.language == "yaml" and self.code(at).startswith("- ")

    def nesting(self, at: int) -> int:
        """The depth, but one more for a YAML item, which may stand level with the key that holds it."""
        return self.depth(at) + self.is_item(at)

    def next_code(self, start: int) -> int | None:
        return next((at for at in range(start, len(self.texts)) if self.code(at)), None)

    def opens(self, at: int) -> bool:
        """Whether the line heads a block. In a language that has no sign for that, a deeper line below it tells."""
        code = self.code(at)
        if openers.opens(code, self.language) or self.holds_one_statement(at):
            return True
        below = self.next_code(at + 1) if self.may_open(at) and not openers.is_unfinished(code) else None
        return below is not None and self.depth(below) > self.depth(at) and not openers.continues(self.code(below))

    def holds_one_statement(self, at: int) -> bool:
        """Whether a header with no brace starts on this line. Its condition may take several."""
        header = self.code(at)
        for below in range(at + 1, min(at + _LONGEST_HEADER, len(self.texts))):
            if bracket_balance(header) <= 0:
                break
            header += " " + self.code(below)
        return openers.heads_one_statement(header.rstrip(), self.language)

    def may_open(self, at: int) -> bool:
        """False if the line is sure to be no header."""
        if self.language in ("python", "yaml"):
            return openers.opens(self.code(at), self.language)
        return bool(self.code(at)) and not self.code(at).endswith((";", ",", "}"))

    def may_be_deeper(self, at: int) -> bool:
        """Whether the line has any reason to be indented below the code above it, which may be out of sight."""
        above = next(filter(None, map(self.code, reversed(range(at)))), "")
        goes_on = self.language not in ("yaml", *openers.PROSE) and openers.continues(self.code(at))
        if goes_on or self.in_string(at) or sum(map(bracket_balance, self.masked[:at])) > 0:
            return True
        if above and not is_elision(above):
            return openers.may_hold_deeper_lines(above, self.language)
        # A block that starts out of sight shows by its end, unless indentation alone marks it.
        below = [code for code in map(self.code, range(at, len(self.texts))) if code]
        is_closed = any(map(openers.rejoins, below)) or sum(map(bracket_balance, below)) < 0
        return is_closed or self.language not in _FLAT

    def end_of_block(self, start: int, depth: int, limit: int | None = None) -> int:
        """The end of the lines from `start` on that nest at least `depth` deep, less the blank lines that follow."""
        return self._end(start, depth, limit, with_branches=False)

    def end_of_statement(self, start: int, depth: int, limit: int | None = None) -> int:
        """The end of the statement at `depth` that is under way at `start`, with its `else` and its closing line."""
        return self._end(start, depth + 1, limit, with_branches=True)

    def start_of_statement(self, at: int) -> int:
        """The first line of the statement that holds this line, within a call, a list or a long string."""
        while at and (self.in_string(at) or self.masked[at - 1].endswith("\\")):
            at -= 1
        if self.language in openers.PROSE:
            return at
        # Outside Python, a brace opens a block of statements.
        for line, bracket in reversed(self._open_brackets(at)):
            if bracket == "{" and self.language != "python":
                break
            at = line
        while at and self._is_decorator(above := self._start_of_line_above(at)):
            at = above
        return at

    def _open_brackets(self, at: int) -> list[tuple[int, str]]:
        """The brackets that are open above the line. Only lines up to one that stands flush left are read."""
        top = next((own for own in reversed(range(at)) if self.masked[own][:1].isalpha()), 0)
        return [(top + line, bracket) for line, bracket in unmatched_brackets(self.masked[top:at])[1]]

    def _start_of_line_above(self, at: int) -> int:
        is_closer = self.language == "python" and self.code(at - 1).startswith(")")
        return next((line for line, _ in self._open_brackets(at - 1)), at - 1) if is_closer else at - 1

    def _is_decorator(self, at: int) -> bool:
        return self.language == "python" and self.code(at).startswith("@")

    def end_of_brackets(self, start: int) -> int:
        """The end of the line at `start`, with the lines that its brackets, strings and backslashes run on to."""
        balance = 0
        for at in range(start, len(self.texts) - 1):
            balance += bracket_balance(self.masked[at])
            if balance <= 0 and not self.in_string(at + 1) and not self.masked[at].endswith("\\"):
                return at + 1
        return len(self.texts)

    def end_of_statement_from(self, start: int) -> int:
        """The end of the statement whose first line is `start`, with its body and its branches."""
        while self._is_decorator(start) and self.end_of_brackets(start) < len(self.texts):
            start = self.end_of_brackets(start)
        end = self.end_of_statement(start + 1, self.nesting(start))
        below = self.next_code(start + 1)
        has_body = below is not None and self.nesting(below) > self.nesting(start)
        if not has_body:
            return self.end_of_brackets(start) if self.language == "python" else start + 1
        return end

    def _end(self, start: int, depth: int, limit: int | None, with_branches: bool) -> int:
        end = start
        for at in range(start, len(self.texts) if limit is None else limit):
            text, code = self.texts[at].strip(), self.code(at)
            is_inside = self.nesting(at) + (with_branches and openers.rejoins(code)) >= depth
            if text and (is_inside or self.in_string(at) or text.startswith("#endif")):
                end = at + 1
            # A comment or a preprocessor's line may stand flush inside a block.
            elif (code and text[0] != "#") or (is_elision(text) and not self.is_whole):
                break
        return end

    def end_of_body(self, header: int, start: int, limit: int) -> int:
        """The first line of code from `start` on that is past the block of `header`, or else `limit`."""
        is_braced = self.code(header).endswith("{")
        while (after := self.next_code(self.end_of_block(start, self.nesting(header) + 1, limit))) is not None:
            # Labels may stand flush between braces.
            is_label = is_braced and not self.code(after).startswith("}")
            goes_on = is_label or self.code(after)[0] == "#" or _REST_OF_A_HEADER.match(self.code(after))
            if after >= limit or not goes_on:
                return min(after, limit)
            start = after + 1
        return limit

    def starts_a_section(self, text: str) -> bool:
        """Whether it is the heading of a TOML table, an INI section or a Docker stage."""
        return self.language in _SECTIONS and bool(_SECTIONS[self.language].match(text))

    def end_of_section(self, start: int, limit: int) -> int:
        """The end of the table, section or stage that is under way at `start`; `limit` if no heading comes first."""
        is_above_all_stages = self.language == "docker" and not any(map(self.starts_a_section, self.texts[:start]))
        if self.language not in _SECTIONS or is_above_all_stages:
            return limit
        end, brackets = start, 0
        for at in range(start, limit):
            if self.starts_a_section(self.texts[at]) and not self.in_string(at) and not brackets:
                return end
            brackets += bracket_balance(self.masked[at])
            end = at + 1 if self.texts[at].strip()[:1] not in "#;" else end
        return limit

    def top_for(self, new: "Outline", limit: int) -> int:
        """The first place for the `new` lines: below what works only at the very top, such as a shebang."""
        if not new.texts or _FIRST_LINE.match(new.texts[0]):
            return 0
        top = next((at for at in range(limit) if not _FIRST_LINE.match(self.texts[at])), limit)
        first_code = next(filter(None, new.masked), "")
        is_preamble = _PREAMBLE.match(first_code) and "__future__" not in first_code
        if not first_code or is_preamble or self.language in openers.PROSE:
            return top
        brackets = 0
        for at, code in enumerate(self.masked[top:limit], top):
            if brackets or _PREAMBLE.match(code) or self.texts[at].startswith("//!"):
                top, brackets = at + 1, brackets + bracket_balance(code)
            elif code:
                break
        return top
