"""The language of a diff that states none."""

import keyword
import re
from collections.abc import Sequence

from ..model import is_elision
from .masking import mask, with_double_quotes


def _any_line(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE | re.VERBOSE)


_SURELY_PYTHON = _any_line(r"""
    ^(?: from\ [\w.]+\ import\b | import\ [a-z_][\w.]*(?:\ as\ \w+|(?:,\ [\w.]+)*)$
       | (?:async\ )?def\ \w+\(.*[:,(]$
       | class\ \w+(?:\(.*\))?:$ | (?:async\ )?(?:for\ [\w, ()]+\ in|with)\ .*:$ | (?:if|elif|while)\ .*[^\w ].*:$
       | except\b.*:$ | >>>\ | In\ \[\d+\]: )
""")
_COMMANDS = (
    "pip3?|pipx|python[\\d.]*|uvx?|poetry|conda|npm|npx|yarn|pnpm|git|cd|curl|wget|docker|kubectl|helm|make|cargo|sudo"
    "|apt|apt-get|brew|export|source|echo|mkdir|rm|cp|mv|bash|sh|torchrun|srun|pytest|mkdocs|accelerate|deepspeed"
)
# Marks that Python does not have, in the order in which they are trusted.
_OTHERS = {
    "text": _any_line(r"[├└│┣┗┃] | ^[|`+\\]-- | ^[\w.-]+/$ | ^Traceback\ | ^\(\w+\):\ | ^\[?\d{4}-\d\d-\d\d"),
    "docker": _any_line(r"^(?:FROM\ \S+[:/]\S+|(?:RUN|COPY|CMD|ENV|WORKDIR|ENTRYPOINT|EXPOSE)\ [^=])"),
    "html+jinja": _any_line(r"\{%.*%\} | ^\{\{.*\}\}$ | ^<.*\{\{"),
    "rust": _any_line(r"^(?:pub\ )?(?:async\ )?fn\ \w | ^let\ mut\  | ^use\ \w+:: | ^impl\b.*\{ | \w!\("),
    "go": _any_line(r"^func\ [\w(] | ^[\w, ]+\ :=\ | ^package\ \w+$"),
    "cpp": _any_line(r"\bstd:: | ^(?:int|void|auto|float|double)\ \w+.*[;{]$"),
    "javascript": _any_line(r"""
        ^(?:export\ )?(?:const|let|var)\ [\w{\[] | \bfunction\b\ ?\w*\( | =>\ | ^import\ (?:.*\ from\ )?" | ^import\ \{
        | ^export\ (?:default|class|type|interface|async|\{) | ^module\.exports | [=(]\ ?new\ [A-Z] | ===
    """),
    "html": _any_line(r"^</\w+> | ^<[\w!][^>]*=\" | ^<(\w+)>.*</\1> | />$ | ^<script\b"),
    "css": _any_line(r"^[a-z-]+:\ .*;$"),
    "sql": _any_line(r"^(?:SELECT|INSERT\ INTO|CREATE\ (?:TABLE|INDEX)|ALTER\ TABLE|DELETE\ FROM|WHERE|UPDATE)\b"),
    "ruby": _any_line(r"^end$ | \ do(?:\ \|.*\|)?$ | ^(?:require|gem)\ \""),
    "bash": _any_line(rf"""
        ^(?:\$\ |\./|(?:{_COMMANDS})\ (?![=(]|[-+*/|]?=|in\ |if\ )) | (?:^|\ )--[a-z][\w-]+ | ^(?:fi|done|esac)$
        | ^[A-Z_]+=\S*\ [a-z]
    """),
    "c": _any_line(
        r"\)\ ?\{$ | ^(?!return|yield)\w[\w\0\" .-]*\ \{$ | ^// | [;,)]\ +/[/*]\ | ^/\* | \w::\w+[(<:] | && | \|\|"
    ),
}
_CALL = _any_line(r"^(?:(?:return|await|yield|raise|assert)\ )*(?:[\w.,\[\]\0\"*(): ]+\ [-+*/|]?=\ .*?|@)?[\w.\]]+\(")
_PYTHON_TOUCH = _any_line(r"""
    \bself\.\w | ^(?:else|try):$ | ^\w+=[^\s=].*,$ | [=(,:]\ ?(?:True|False|None)[,)]
    | ^[A-Za-z_]\w*\ =\ (?: [(\[] | \{(?!\ ?[\w-]+\ ?=) | (?:\d+|"\0*"|[A-Za-z_]\w*\.\w+)$ )
""")
_YAML_LINE = re.compile(r"(?:- +)?[\w./\"\0-]+:(?: .*[^,(]| .)?$|- ")
_SCRIPT_TEXT = re.compile(r"(?ms)(^<script\b[^>]*(?<!/)>|\A(?!.*<script\b)(?=.*^</script>)).*?(?=</script>|\Z)")
_PROPERTY = _any_line(r"^[\w$]+:\ \S")
_SETTING = re.compile(r"[\w.\"\0-]+ ?= ?\S")
_ONLY_YAML = _any_line(
    r"^(?:-\ [A-Za-z\"'] | (?!(?:else|try|except|finally):)[a-z][\w.]*:(?:$|\ \w+\ \w|\ (?:true|false)$))"
)
# No two names stand side by side in Python, but for keywords.
_WORD = rf"\b(?!(?:{'|'.join([*keyword.kwlist, *keyword.softkwlist])}|print|type)\b)[A-Za-z]+\b"
SENTENCE = re.compile(rf"\b(?=[A-Za-z]++ [A-Za-z]){_WORD} {_WORD}")  # Looking ahead first is faster.
_REST_MARK = re.compile(r"^:\w[\w ]*: |^\.\. \w+::|``\S")
UNDERLINE = _any_line(r"^\ *([-=~^])\1{3,}\ *$")
_ONLY_DOCSTRING = _any_line(r"^(?: >>>\  | ``` | \.\.\ [\w-]+:: | \w+\ \(.+\):\ \w+\ \w | :param\  )")
_SECTION = _any_line(r"^[A-Z][a-z]+:$")
_ASSIGNMENT = _any_line(r"^[\w.\[\]]+(?::\ .*)?\ =\ (?!r?(?:'''|\"\"\"))")


def sentences_in(lines: Sequence[str]) -> int:
    """How many lines of Python hold a sentence outside their strings and comments."""
    return sum(bool(SENTENCE.search(line)) for line in mask(lines))


def language_inside_python(texts: Sequence[str]) -> str:
    """What lines from a Python file hold: `python`, or the `yaml` or `docstring` text of a long string.

    Annotated fields only resemble YAML.
    """
    lines = [text.strip()[:300] for text in with_double_quotes(texts[:400]) if text.strip()]
    code = "\n".join(lines)
    has_quotes = '"""' in code
    if UNDERLINE.search(code) or _ONLY_DOCSTRING.search(code):
        return "python" if has_quotes else "docstring"
    sentences = sentences_in(lines)
    if _ASSIGNMENT.search(code) or _SURELY_PYTHON.search(code):
        return "docstring" if sentences > 1 and not has_quotes else "python"
    if any(text.startswith(" ") and '"""' in text for text in texts):
        return "python"
    if _SECTION.search(code) or (any(_REST_MARK.search(line) for line in lines) and 2 * sentences > len(lines)):
        return "python" if has_quotes or not sentences else "docstring"
    entries = [line for line in lines if _YAML_LINE.match(line)]
    # A list among sentences, with no key in sight, is prose.
    is_a_list = sentences and len(entries) < len(lines) and not any(":" in line for line in entries)
    if 3 * len(entries) > len(lines) and (sentences or _ONLY_YAML.search(code)) and not is_a_list:
        return "yaml"
    return "docstring" if sentences and not has_quotes else "python"


def guess_language(texts: Sequence[str], default: str) -> str | None:
    """The language that the lines, given without markers, look like. None if nothing stands out."""
    code = "\n".join(line.strip()[:300] for line in mask(texts[:400]) if line.strip() and not is_elision(line))
    # A script says nothing of the page around it.
    code = _SCRIPT_TEXT.sub(r"\1", code) if "script" in code else code
    masked = code.split("\n") if code else []
    statements = sum(line.endswith(";") for line in masked)
    if _SURELY_PYTHON.search(code) and not statements and not _OTHERS["ruby"].search(code):
        return "python"
    data = re.sub(r"(?m)(?:^| +)(?://.*|/\*.*\*/)", "", code)
    yaml_lines = sum(bool(_YAML_LINE.match(line)) and line not in ("else:", "try:") for line in data.split("\n"))
    is_json = all(line[:1] in '{}[]"' for line in data.split("\n")) and '":' in data and "(" not in data
    if is_json and not re.search(r"\b(?:True|False|None)\b", data):
        return "json"
    calls = _CALL.search(code)
    if yaml_lines * 2 > len(masked) and not (calls or statements or re.search(r"^\w+: .* = |\{%", code, re.MULTILINE)):
        return "yaml"
    for language, marks in _OTHERS.items():
        if marks.search(code):
            return "javascript" if language == "c" and not statements and _PROPERTY.search(code) else language
    if statements:
        return "c"
    if re.search(r"^\[\[?[\w.:\"\0 -]+\]\]?$", code, re.MULTILINE) and any(map(_SETTING.match, masked)):
        return "toml" if '"' in code else "ini"
    if default != "python" or not (calls or _PYTHON_TOUCH.search(code)):
        return None
    # Calls look alike in many languages, but these words and object literals are not Python's.
    foreign = re.search(r"[:=(,] ?(?:true|false|null|nil|undefined)\b|\{\s*[a-z]\w*: |`|\$", code)
    return "javascript" if foreign else "python"
