"""The commands of a shell block, word by word."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from ...model import Fix, Line, Problem, Span
from .continuations import mend_continuations

# `<file>`, `[a | b]`, `{a, b}` and `{{ a }}`, which are no shell.
_PLACEHOLDER = re.compile(
    r"(?<!<)<(?![<(\s])[^<>\n]*[^<>\s]>|(?<![^\s=])\[(?![\s\[])(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]|\{\{.*?\}\}|(?<![$\S])\{[^\s{}][^{}\n]*\}"
    r"|(?<=\s)\([\w-]+(?: ?\| ?[\w-]+)+\)"
)
_INLINE_COMMENT = re.compile(r"`#[^`\n]*`")
_TEXTS = ("string", "raw_string", "heredoc_body", "ansi_c_string")
_EXPANDS = re.compile(r"[$`*?{}<>…]|\.\.\.|^\[|^\(")


class Word(NamedTuple):
    text: str
    """The word without its quotes."""
    line: Line
    start: int
    end: int

    @property
    def is_literal(self) -> bool:
        return not _EXPANDS.search(self.text)

    def part(self, start: int, end: int) -> "Word":
        """The part of the word between two offsets in its text."""
        text = self.text[start:end]
        at = self.line.text.find(text, self.start + start, self.end)
        return Word(text, self.line, at, at + len(text)) if at >= 0 else self._replace(text=text)

    def problem(self, message: str, mend: str | None = None) -> Problem:
        """A `command` problem at this word. `mend` is its replacement, if one is sure."""
        word = self.part(0, len(self.text))
        span = Span(self.line.text, word.start, word.end)
        is_plain = self.line.text[word.start : word.end] == self.text
        fix = Fix(self.line.origin, span, mend) if mend and is_plain else None
        return Problem(self.line.origin, "command", message, span, fix)


class ShellCommand(NamedTuple):
    words: tuple[Word, ...]
    """Its words, without the assignments in front and without redirections."""
    is_sound: bool
    """Whether it parses."""
    writes: tuple[str, ...] = ()
    """The files that its output is sent to."""


class ShellScript(NamedTuple):
    commands: tuple[ShellCommand, ...]
    problems: tuple[Problem, ...]


def read_script(lines: tuple[Line, ...], ends_here: bool) -> ShellScript:
    """Parses shell lines into commands. A broken continuation is reported, and read as it was meant.

    `ends_here` is false for an excerpt.
    """
    parser = Parser(Language(tree_sitter_bash.language()))
    texts = [_masked(line.text) for line in lines]
    quoted = _quoted_rows(parser.parse("\n".join(texts).encode()).root_node) if _may_quote(texts) else set()
    source, problems = mend_continuations(lines, texts, quoted, ends_here)
    starts = [0, *accumulate(len(text) + 1 for text in texts)]
    nodes = _nodes(parser.parse(source.encode()).root_node)
    commands = (one for node in nodes if node.type == "command" for one in _commands(node, source, lines, starts))
    return ShellScript(tuple(commands), tuple(problems))


def _masked(text: str) -> str:
    """The text as ASCII of the same length, with placeholders filled in, so that the parser's offsets are columns."""
    text = _INLINE_COMMENT.sub(lambda found: " " * len(found[0]), text.replace("\xa0", " "))
    return re.sub(r"[^\t -~]", "_", _PLACEHOLDER.sub(lambda found: re.sub(r"[^\"']", "_", found[0]), text))


def _may_quote(texts: Sequence[str]) -> bool:
    return any("<<" in text or text.count('"') % 2 or text.count("'") % 2 for text in texts)


def _nodes(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


def _quoted_rows(root: Node) -> set[int]:
    """The lines that end within a string or a here-document."""
    texts = (node for node in _nodes(root) if node.type in _TEXTS)
    return {row for node in texts for row in range(node.start_point[0], node.end_point[0])}


def _commands(node: Node, source: str, lines: Sequence[Line], starts: Sequence[int]) -> Iterator[ShellCommand]:
    name = node.child_by_field_name("name")
    parts = [*filter(None, [name]), *node.children_by_field_name("argument")]
    outer = node.parent
    while outer and outer.type in ("pipeline", "list") and outer.end_byte == node.end_byte:
        outer = outer.parent
    redirects = outer.children_by_field_name("redirect") if outer and outer.type == "redirected_statement" else []
    writes = []
    for redirect in redirects:
        # The grammar takes the words after a redirection for more of its target.
        targets = redirect.children_by_field_name("destination")
        writes += [source[target.start_byte : target.end_byte] for target in targets[:1]]
        parts += targets[1:]
    is_sound = not node.has_error and not (outer and outer.is_error)
    words: list[Word] = []
    end = node.start_byte
    for part in (part for part in parts if part.end_byte > part.start_byte):
        if words and "\n" in source[end : part.start_byte]:
            # It also joins some lines that a shell does not.
            yield ShellCommand(tuple(words), is_sound)
            words = []
        row = bisect_right(starts, part.start_byte) - 1
        line, start = lines[row], part.start_byte - starts[row]
        stop = min(part.end_byte - starts[row], len(line.text))
        if words and part.start_byte == end and words[-1].line is line:
            start = words.pop().start
        text = re.sub(r"""["']""", "", line.text[start:stop]) + "…" * (part.end_byte > starts[row + 1])
        words.append(Word(text, line, start, stop))
        end = part.end_byte
    if words:
        yield ShellCommand(tuple(words), is_sound, tuple(writes))
