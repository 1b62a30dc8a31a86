"""markdown-it rules for the code that a page may hold outside its fences, and for what only looks like code."""

import re

from markdown_it.rules_block import StateBlock

from .code_directives import holds_code, includes_a_file, opens_with_an_import

_COLON_FENCE = re.compile(r"(:{3,})\s*(\{([\w:-]+)\}(.*))")
_PROMPT = re.compile(r">>> |In \[\d*\]: ")
_MDX_COMMENT = re.compile(r"\{\s*/\*")
_CODE_INDENT = 4


def text_at(state: StateBlock, line: int) -> str:
    """The line's text without its indentation."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def colon_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads a MyST colon fence of code, such as `:::{code-block}`. One that holds Markdown needs no rule."""
    found = _COLON_FENCE.fullmatch(text_at(state, start))
    if not found:
        return False
    marks, info, name, argument = found.groups()
    if not (holds_code(name) or includes_a_file(name, argument) or name == "eval-rst"):
        return False
    closing = re.compile(rf"{marks}:*\s*")
    last = next((at for at in range(start + 1, end) if closing.fullmatch(text_at(state, at))), end)
    state.line = min(last + 1, end)
    token = state.push("fence", "code", 0)
    token.info, token.markup, token.map = info, marks, [start, state.line]
    token.content = state.getLines(start + 1, last, state.sCount[start], True)
    return True


def indented_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads indented text as code if it is a session or opens with an import.

    Other indented text may be the content of an admonition or a tab.
    """
    depth, first = state.sCount[start], text_at(state, start)
    is_session = bool(_PROMPT.match(first))
    if depth < _CODE_INDENT or not (is_session or (state.isEmpty(start - 1) and opens_with_an_import([first]))):
        return False
    last = start
    for at in range(start + 1, end):
        if state.isEmpty(at):
            continue
        is_prose_again = is_session and at > last + 1 and not _PROMPT.match(text_at(state, at))
        if state.sCount[at] < depth or is_prose_again or text_at(state, at).startswith(("```", "~~~")):
            break
        last = at
    state.line = last + 1
    token = state.push("code_block", "code", 0)
    token.map, token.content = [start, state.line], state.getLines(start, state.line, depth, True)
    return True


def mdx_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not _MDX_COMMENT.match(text_at(state, start)):
        return False
    last = next((at for at in range(start, end) if re.search(r"\*/\s*\}", text_at(state, at))), None)
    if last is not None:
        state.line = last + 1
    return last is not None
