"""What one line says of the blocks around it. Each function takes a line that is masked and stripped."""

import re

from .masking import bracket_balance, unmatched_brackets

PROSE = ("text", "markdown", "restructuredtext", "console", "docstring")

_PYTHON_KEYWORD = re.compile(r"(?:async|with|try|if|for|while|def|class|match|case|else|elif|except|finally)\b")
_YAML_KEY = re.compile(r":(?: +[&!]\S*)*$")
_PROSE_HEADER = re.compile(r"[!?=]{3}\+? |[-*+] |\d+[.)] |\.\. ")
_BRACELESS = re.compile(
    r"(?:\} *)?(?:else|do|(?:else *)?(?:if|for|foreach|while|using|lock|fixed|with)(?: await)? *\((.*)\))"
)
_WORDED_HEADER = re.compile(r" (?:then|do(?: \|[^|]*\|)?)$|^begin$")
_ENDED_BY_A_WORD = ("ruby", "crystal", "lua", "luau", "julia", "matlab", "octave", "fish")
_HEADING_WORD = re.compile(
    r"(?:if|els\w+|elif|for|while|until|unless|def|class|module|begin|rescue|when|case|(?:local )?function)\b(?!\.)"
)
_OTHER_HEADER = re.compile(r".*\b(?:do|then)\b|<(?![?!])(?!.*>$)|\{%|[A-Z]+\b(?!_| ?=)")
_REJOINS = re.compile(
    r"(?:else|elif|elsif|elseif|except|finally|case)\b(?!\s*[=.,])|[)\]}]|(?:fi|done|end|ensure)$|rescue\b(?![(.])"
)
_UNFINISHED = re.compile(r"[\\=|&(\[{:+?]$| [-*/%]$|[-= ]>$")
_CONTINUES = re.compile(r"[?:|&+*/%-]|<[ <=]|\.(?!\.\.)")


def opens(code: str, language: str) -> bool:
    """Whether the line surely heads a block, or ends in an open bracket."""
    if code.endswith(("(", "[", "{")):
        return True
    if language == "python":
        ends_a_long_header = ")" in code or "]" in code
        return code.endswith(":") and (ends_a_long_header or starts_a_python_header(code))
    if language == "yaml":
        return bool(_YAML_KEY.search(code))
    if language in PROSE:
        return bool(_PROSE_HEADER.match(code))
    if language in _ENDED_BY_A_WORD and _HEADING_WORD.match(code):
        return not code.endswith("end")
    return heads_one_statement(code, language) or bool(_WORDED_HEADER.search(code))


def starts_a_python_header(code: str) -> bool:
    return bool(_PYTHON_KEYWORD.match(code))


def heads_one_statement(code: str, language: str) -> bool:
    """Whether it is a header with no brace, such as `if (ready)` in C."""
    found = language not in ("python", "yaml", "bash", *PROSE, *_ENDED_BY_A_WORD) and _BRACELESS.fullmatch(code)
    return bool(found and not unmatched_brackets([found[1] or ""])[0])


def is_unfinished(code: str) -> bool:
    """Whether the statement goes on below, as after an operator, a backslash or an open bracket."""
    return bool(_UNFINISHED.search(code)) or bracket_balance(code) > 0


def continues(code: str) -> bool:
    """Whether it starts with an operator or a dot, and so goes on with the statement above."""
    return bool(_CONTINUES.match(code))


def looks_like_a_header(code: str, language: str) -> bool:
    """Whether it starts as a header does in a language whose blocks have no sign, such as SQL."""
    if language in ("python", "yaml", "docker", "toml", "ini", *PROSE):
        return False
    return bool(_HEADING_WORD.match(code) or _OTHER_HEADER.match(code))


def may_hold_deeper_lines(code: str, language: str) -> bool:
    """Whether the next line has any reason to be indented below this one."""
    if language == "yaml":
        return opens(code, language) or bool(re.search(r"^- |(?:^|: +)[|>][-+\d]*$|^[^:]*$|[,\\]$", code))
    if language == "docker":
        return code.endswith(("\\", "`")) or "<<" in code
    if language in PROSE:
        return opens(code, language) or code.endswith((":", "\\", ","))
    return opens(code, language) or is_unfinished(code) or code.endswith(",") or looks_like_a_header(code, language)


def rejoins(code: str) -> bool:
    """Whether it belongs to the statement whose header stands level with it, as `else` and `}` do."""
    return bool(_REJOINS.match(code))
