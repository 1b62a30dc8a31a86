"""Completing a Python fragment with what its author left out, and nothing else, so that real errors remain."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model import indent_of, is_elision
from .masking import CLOSERS, IN_STRING, bracket_balance, depth_of, mask, unmatched_brackets

_DOTS = r"(?:\.{3,}|…)"
_OMITTED_ITEM = re.compile(rf"(?:^|(?<=[(,{{\[]))\s*\*{{0,2}}{_DOTS}\s*(?:,|$|(?=[)}}\]]))|(?<=[\w\"]) {_DOTS}(?=[,)])")
_PLACEHOLDER = re.compile(rf"(?<![\w)\]\"<])<[A-Za-z.][\w ./-]*(?<! )>(?![\w(])|\[{_DOTS}\]$|\.{{4,}}|…")
_MAGIC = re.compile(r"(\s*)(?:!\w|%%?[a-z]|\$ |[\w.]+\?\??$)")
_WORDY_ELISION = re.compile(rf"(\s*){_DOTS} ?\(?[A-Za-z][\w ,'-]*\)? ?{_DOTS}?,?$")
_OPENS_WITH = {"else": "if _:", "elif": "if _:", "except": "try:", "finally": "try:"}
_OPENERS = {")": "_(", "]": "[", "}": "{"}


class Row(NamedTuple):
    text: str
    source: int
    """The index of the author's line that this is, or that it completes."""
    added: bool = False
    partial: bool = False
    """Whether something was omitted on this line."""


def completions(rows: list[Row], fragment: bool, any_indent: bool) -> Iterator[list[Row]]:
    """The ways to read `rows` as complete code, likeliest first."""
    rows = _without_prompts(rows)
    if not fragment:
        yield _without_shorthand(rows)
        return
    for quoted in _with_quotes(rows):
        for closed in _with_brackets(_without_shorthand(quoted)):
            yield _with_blocks(closed, any_indent)


def _with_quotes(rows: list[Row]) -> Iterator[list[Row]]:
    """The fragment may start or stop inside a docstring that the diff did not add."""
    yield rows
    for quotes in ('"""', "'''"):
        edges = [row for row in rows for _ in range(row.text.count(quotes))]
        if edges and not edges[0].added and edges[0].text.rstrip().endswith(quotes):
            yield [
                Row(indent_of(edges[0].text) + quotes, 0),
                *rows,
                *[Row(quotes, len(rows) - 1)] * (1 - len(edges) % 2),
            ]
        if len(edges) % 2 and not edges[-1].added:
            yield [*rows, Row(quotes, len(rows) - 1)]


def _masked(rows: list[Row]) -> list[str]:
    return mask([row.text for row in rows])


def _without_prompts(rows: list[Row]) -> list[Row]:
    first = next((row.text.lstrip() for row in rows if row.text.strip()), "")
    if not first.startswith((">>>", "In [")):
        return [
            row._replace(text=_WORDY_ELISION.sub(r"\1...", row.text, 1)) if _WORDY_ELISION.match(row.text) else row
            for row in rows
        ]
    inputs = [re.match(r"\s*(?:>>>|In \[\d+\]:|\.\.\.:?) (.*)", row.text) for row in rows]
    return [row._replace(text=typed[1] if typed else "") for row, typed in zip(rows, inputs, strict=True)]


def _without_shorthand(rows: list[Row]) -> list[Row]:
    """Take out omitted arguments, `<placeholders>` and notebook magics."""
    result = []
    open_brackets = 0
    for row, masked in zip(rows, _masked(rows), strict=True):
        text = row.text
        if open_brackets <= 0 and (magic := _MAGIC.match(masked)):
            result.append(row._replace(text=magic[1] + "pass"))
            continue
        edits = {found.span(): "..." for found in _PLACEHOLDER.finditer(masked)}
        for found in _OMITTED_ITEM.finditer(masked):
            lead = masked[: found.start()]
            if open_brackets + bracket_balance(lead) > 0 and not lead.endswith("["):
                edits = {span: new for span, new in edits.items() if span[1] <= found.start() or span[0] >= found.end()}
                edits[found.span()] = ""
        if names := re.search(rf"(?:(?<=\bimport)|(?<=,)) {_DOTS}$", masked) if "import " in masked else None:
            edits = {names.span(): " _"}
        for (start, end), new in sorted(edits.items(), reverse=True):
            text = text[:start] + new + text[end:]
        inside = open_brackets > 0 and is_elision(row.text)
        result.append(row._replace(text="" if inside else text, partial=bool(edits) or inside))
        open_brackets = max(open_brackets + bracket_balance(masked), 0)
    return result


def _with_brackets(rows: list[Row]) -> Iterator[list[Row]]:
    """Open and close the brackets that the fragment starts or stops inside."""
    masked = _masked(rows)
    code = [index for index, line in enumerate(masked) if line]
    if not code:
        yield rows
        return
    closers, openers = unmatched_brackets(masked)
    last = code[-1]

    def runs_to_the_end(index: int) -> bool:
        stops_midway = masked[last].endswith((",", *CLOSERS)) or any(row.partial for row in rows[last:])
        inside = all(depth_of(masked[later]) > depth_of(masked[index]) for later in code if later > index)
        return inside and (stops_midway or (not rows[index].added and index < last))

    if all(runs_to_the_end(index) for index, _ in openers[:1]) and openers:
        ending = "".join(CLOSERS[bracket] for _, bracket in reversed(openers))
        header = re.match(r"\s*(async )?(def|class|if|for|while|with)\b", masked[openers[0][0]])
        rows = [*rows, Row(ending + (":" if header else ""), last, partial=True)]

    # A stray closer at the end of a new line is a mistake, not the end of something above the fragment.
    if closers and all(masked[at].lstrip()[0] in ")]}" or not rows[at].added for at, _ in closers):
        end = closers[-1][0]
        lead = indent_of(rows[end].text)
        opening = "".join(_OPENERS[bracket] for _, bracket in reversed(closers))
        inner = _without_shorthand([Row(lead + opening, 0), *rows])[1:]
        for start in (opening, "def " + opening, "from _ import " + opening[1:], opening.replace("{", "{_: [", 1)):
            yield [Row(lead + start, 0, partial=True), *inner]
        return

    yield rows
    if masked[code[0]].endswith((",", *CLOSERS)) or masked[last].endswith(",") or masked[code[0]].lstrip()[0] in '".':
        opened_by_author = re.match(r"\s*\w[\w.]*( = [\w.]+)?\(", masked[code[0]]) and not masked[last].endswith(",")
        for start, end_ in () if opened_by_author else (("_(", ")"), ("{", "}"), ("def _(", "): pass"), ("(_", ")")):
            yield _without_shorthand([Row(start, 0), *rows, Row(end_, last)])


def _statements(rows: list[Row]) -> Iterator[tuple[list[Row], str, str]]:
    """Each logical line, with its first and last lines masked. Comments and blanks come as one-row statements."""
    masked = _masked(rows)
    start = open_brackets = 0
    for index, line in enumerate(masked):
        open_brackets += bracket_balance(line)
        if (open_brackets <= 0 and not line.endswith(("\\", IN_STRING))) or index == len(rows) - 1:
            yield rows[start : index + 1], masked[start], line
            start, open_brackets = index + 1, 0


class _Blocks:
    """Rewrites statements so that each has the enclosing blocks, and each block the body, that Python demands."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        # For each open level: the author's depth, and the keyword of the last statement there.
        self.levels: list[tuple[int, str]] = []
        self.body_due = False

    def write(self, text: str, source: int, deeper: int = 0) -> None:
        self.rows.append(Row(" " * (len(self.levels) - 1 + deeper) + text, source))

    def fill_body(self, source: int) -> None:
        if self.body_due:
            self.write("case _: pass" if self.levels[-1][1] == "match" else "pass", source, 1)
        self.body_due = False

    def finish_statement(self, source: int) -> None:
        if ending := {"try": "finally: pass", "@": "def _(): pass"}.get(self.levels[-1][1]):
            self.write(ending, source)

    def close_to(self, depth: int, source: int) -> None:
        while len(self.levels) > 1 and self.levels[-2][0] >= depth:
            self.finish_statement(source)
            self.levels.pop()


def _with_blocks(rows: list[Row], any_indent: bool) -> list[Row]:
    blocks = _Blocks()
    statements = list(_statements(rows))
    after_gap, after_comment = True, False
    # The depths at and above which the fragment has not shown how its blocks begin.
    unseen = 1 << 30
    for statement, first, last in statements:
        row = statement[0]
        if is_elision(row.text) or not first:
            after_gap |= is_elision(row.text)
            after_comment |= bool(row.text.strip())
            continue
        depth = depth_of(first)
        word = re.match(r"@|\w*", first.lstrip())
        keyword = word[0] if word else ""
        blocks.levels = blocks.levels or [(depth, "")]
        loose = after_gap or any_indent
        if depth > blocks.levels[-1][0]:
            if loose and not blocks.body_due:
                blocks.finish_statement(row.source)
                blocks.write("if _:", row.source)
                blocks.levels[-1] = (blocks.levels[-1][0], "if")
            unseen = depth if loose else unseen
            blocks.levels.append((depth, ""))
        else:
            if loose or after_comment:
                blocks.fill_body(row.source)
            blocks.close_to(depth, row.source)
            if depth < blocks.levels[-1][0]:
                if not loose and depth > unseen:
                    return [*blocks.rows, Row("if _:", row.source), Row("  _", row.source), Row(" _", row.source)]
                blocks.finish_statement(row.source)
                blocks.levels[-1] = (depth, "")
        previous = blocks.levels[-1][1]
        if keyword in _OPENS_WITH and (not previous or after_gap):
            if previous != "try" or keyword in ("else", "elif"):
                blocks.finish_statement(row.source)
                blocks.write(_OPENS_WITH[keyword] + " pass", row.source)
        elif keyword == "case" and last.endswith(":") and previous != "case" and (len(blocks.levels) < 2 or loose):
            if len(blocks.levels) < 2 or blocks.levels[-2][1] != "match":
                blocks.write("match _:", row.source)
                blocks.levels[-1:] = [(depth - 1, "match"), (depth, "")]
        elif after_gap and keyword not in _OPENS_WITH:
            blocks.finish_statement(row.source)
        blocks.write(row.text.lstrip(), row.source)
        blocks.rows[-1] = blocks.rows[-1]._replace(partial=row.partial)
        blocks.rows += statement[1:]
        blocks.levels[-1] = (blocks.levels[-1][0], keyword or "_")
        blocks.body_due = last.endswith(":")
        unseen = min(unseen, depth)
        after_gap = after_comment = False
    if blocks.levels:
        end = blocks.rows[-1].source
        blocks.fill_body(end)
        blocks.close_to(-1 << 30, end)
        blocks.finish_statement(end)
    return blocks.rows
