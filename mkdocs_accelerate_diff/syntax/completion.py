"""Completing a Python fragment with what its author left out, and nothing else, so that real errors remain."""

import re
from collections.abc import Iterator
from itertools import product

from ..model import indent_of, is_elision
from .blocks import CompletedLine, with_blocks
from .masking import CLOSERS, bracket_balance, depth_of, mask, unmatched_brackets

_DOTS = r"(?:\.{3,}|…)"
_OMITTED_ITEM = re.compile(rf"(?:^|(?<=[(,{{\[]))\s*\*{{0,2}}{_DOTS}\s*(?:,|$|(?=[)}}\]]))|(?<=[\w\"]) {_DOTS}(?=[,)])")
_PLACEHOLDER = re.compile(rf"(?<![\w)\]\"<])<[A-Za-z.][\w ./-]*(?<! )>(?![\w(])|\[{_DOTS}\]$|\.{{4,}}|…")
_MAGIC = re.compile(r"(\s*)(?:!\w|%%?[a-z]|\$ |[\w.]+\?\??$)")
_WORDY_ELISION = re.compile(rf"(\s*){_DOTS} ?\(?[A-Za-z][\w ,'-]*\)? ?{_DOTS}?,?$")
_OPENERS = {")": "(", "]": "[", "}": "{"}
# What may stand before the bracket that a fragment starts inside.
_BEFORE_A_BRACKET = ("_ ", "_ = ", "def _", "from _ import ", "if _ in ")
# What may stand around a fragment that shows none of its brackets.
_SURROUNDINGS = (("_(", ")"), ("{", "}"), ("def _(", "): pass"), ("def _(", "_): pass"), ("(_", ")"))


def completions(rows: list[CompletedLine], fragment: bool, any_indent: bool) -> Iterator[list[CompletedLine]]:
    """The ways to read `rows` as complete code, likeliest first."""
    rows = _without_prompts(rows)
    if not fragment:
        yield _without_shorthand(rows)
        return
    for quoted in _with_quotes(rows):
        for closed in _with_brackets(_without_shorthand(quoted)):
            yield with_blocks(closed, any_indent)


def _with_quotes(rows: list[CompletedLine]) -> Iterator[list[CompletedLine]]:
    """The rows as they are, and then with the quotes of a docstring that they may start or stop inside.

    Quotes that the diff adds are not completed.
    """
    yield rows
    for quotes in ('"""', "'''"):
        edges = [row for row in rows for _ in range(row.text.count(quotes))]
        if edges and not edges[0].added and edges[0].text.rstrip().endswith(quotes):
            yield [
                CompletedLine(indent_of(edges[0].text) + quotes, 0),
                *rows,
                *[CompletedLine(quotes, len(rows) - 1)] * (1 - len(edges) % 2),
            ]
        if len(edges) % 2 and not edges[-1].added:
            yield [*rows, CompletedLine(quotes, len(rows) - 1)]


def _masked(rows: list[CompletedLine]) -> list[str]:
    return mask([row.text for row in rows])


def _without_prompts(rows: list[CompletedLine]) -> list[CompletedLine]:
    first = next((row.text.lstrip() for row in rows if row.text.strip()), "")
    if not first.startswith((">>>", "In [")):
        return [
            row._replace(text=_WORDY_ELISION.sub(r"\1...", row.text, 1)) if _WORDY_ELISION.match(row.text) else row
            for row in rows
        ]
    inputs = [re.match(r"\s*(?:>>>|In \[\d+\]:|\.\.\.:?) (.*)", row.text) for row in rows]
    return [row._replace(text=typed[1] if typed else "") for row, typed in zip(rows, inputs, strict=True)]


def _without_shorthand(rows: list[CompletedLine]) -> list[CompletedLine]:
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
        result.append(row._replace(text=indent_of(text) if inside else text, partial=bool(edits) or inside))
        open_brackets = max(open_brackets + bracket_balance(masked), 0)
    return result


def _with_brackets(rows: list[CompletedLine]) -> Iterator[list[CompletedLine]]:
    """Open and close the brackets that the fragment starts or stops inside."""
    masked = _masked(rows)
    code = [index for index, line in enumerate(masked) if line]
    if not code:
        yield rows
        return
    closers, openers = unmatched_brackets(masked)
    first, last = masked[code[0]], masked[code[-1]]
    end = rows[code[-1]].source
    if openers and _stops_inside(rows, masked, openers[0][0]):
        ending = "_" * last.endswith("(") + "".join(CLOSERS[bracket] for _, bracket in reversed(openers))
        header = re.match(r"\s*(async )?(def|class|if|elif|for|while|with|except)\b", masked[openers[0][0]])
        rows = [*rows, CompletedLine(ending + (":" if header else ""), end, partial=True)]

    # A stray closer at the end of a new line is a mistake, not the end of something above the fragment.
    if closers and all(masked[at].lstrip()[0] in ")]}" or not rows[at].added for at, _ in closers):
        lead = indent_of(rows[closers[-1][0]].text)
        opening = "".join(_OPENERS[bracket] for _, bracket in reversed(closers))
        opening = re.sub(r"\((?=\()", "(_", re.sub(r"\{(?=.)", "{_: ", opening))
        inner = _without_shorthand([CompletedLine(opening, 0), *rows])[1:]
        for inside, before in product(("", "_"), _BEFORE_A_BRACKET):
            yield [CompletedLine(lead + before + opening + inside, 0, partial=True), *inner]
        return

    yield rows
    is_list = last.endswith(",")
    opens_a_call = re.match(r"\s*\w[\w.]*( = [\w.]+)?\(", first)
    if is_list or (not opens_a_call and (first.endswith((",", *CLOSERS)) or re.match(r'\s*([".|&]|(and|or) )', first))):
        for start, finish in _SURROUNDINGS:
            yield _without_shorthand([CompletedLine(start, 0), *rows, CompletedLine(finish, end)])


def _stops_inside(rows: list[CompletedLine], masked: list[str], opener: int) -> bool:
    """Whether an unclosed bracket is where the author stopped quoting, rather than a mistake."""
    later = [index for index in range(opener + 1, len(rows)) if masked[index]]
    last = later[-1] if later else opener
    # Dots excuse a bracket only from inside it: not `f(g(...)`, nor a gap further down at the statement's own depth.
    trails_off = rows[last].partial and not masked[last].endswith(tuple(_OPENERS))
    has_gap = any(row.partial and depth_of(row.text) > depth_of(masked[opener]) for row in rows[last + 1 :])
    stops_midway = masked[last].endswith((",", *CLOSERS)) or trails_off or has_gap
    is_inside = all(depth_of(masked[index]) > depth_of(masked[opener]) for index in later)
    return is_inside and (stops_midway or (not rows[opener].added and last > opener))
