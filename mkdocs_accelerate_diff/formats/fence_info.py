"""The options of a `diff` fence, in our spelling and in other tools'."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ..config.declared import validate
from ..config.fence_options import FenceOptions
from ..languages import language_named
from ..markup.arguments import split_arguments
from ..model import Block, InputError

_MYST_OPTIONS = "caption|name|class|linenos|lineno-start|number-lines|emphasize-lines|force|dedent|filename|label"
_MYST_OPTION = re.compile(rf":?({_MYST_OPTIONS}):(?:\s+(.*))?$")
_ANY_OPTION = re.compile(r":[\w-]+:(?: |$)")


def options_of(fence: Block, wild: bool) -> tuple[FenceOptions, int]:
    """Returns the fence's options, and how many lines of its body they take.

    With `wild`, the fence is on an ordinary page, where unknown options belong to other tools and are ignored.
    """
    size = settings_size(fence) if fence.directive else _myst_size(fence.body)
    settings = (*fence.settings, *fence.body[:size])
    myst = {found[1]: found[2] or "" for text in settings if (found := _MYST_OPTION.match(text))}
    values = {"title": myst.get("caption", myst.get("filename", "")).strip("\"'`")}
    try:
        values |= _arguments(fence)
    except InputError:
        if not wild:
            raise
    if wild:
        values = {key: value for key, value in values.items() if key in FenceOptions.keys()}  # noqa: SIM118
        if values.get("lang") and not _language(values["lang"]):
            values["lang"] = "text"
    return validate(FenceOptions, values, lambda _: fence.location), size


def _arguments(fence: Block) -> dict[str, str]:
    written = f"{fence.language.removeprefix('diff')} {fence.options}".lstrip()
    values = {}
    # `diff-python` and `diff:python` name the language, `diff:src/app.py` the file, and `diff-js:a.js` both.
    if found := re.match(r"(?:[-_]([\w+#]+) ?)?(?::(\S+))?", written):
        written = written[found.end() :]
        is_file = found[2] and (found[1] or re.search("[./]", found[2]) or found[2].endswith("file"))
        values = {"lang": found[1] or "", "title": found[2]} if is_file else {"lang": found[1] or found[2] or ""}
    for key, value in split_arguments(written, fence.location):
        if key is None and (language := _language(value.lstrip("."))):
            key, value = "lang", language
        values[key or value] = value
    return values


def _language(name: str) -> str:
    with suppress(ValueError):
        return language_named(name)
    return ""


def settings_size(block: Block) -> int:
    """Returns how many lines of a directive's body are options, with the blank line after them.

    They are `:key: value` lines, or stand between two `---`.
    """
    body = [text.rstrip() for text in block.body]
    if block.directive and block.marks and body[:1] == ["---"] and "---" in body[1:]:
        size = body.index("---", 1) + 1
    else:
        # In a directive, an option's value may go on in an indented line.
        goes_on = [bool(at and block.directive) and text.startswith(" ") for at, text in enumerate(body)]
        size = next((at for at, text in enumerate(body) if not (goes_on[at] or _ANY_OPTION.match(text))), len(body))
    return size + (0 < size < len(body) and not body[size])


def _myst_size(body: Sequence[str]) -> int:
    """Returns how many lines of a plain `diff` fence are MyST options.

    Only known options count, as the rest is code.
    """
    if len(body) > 2 and body[0] == "---" and _MYST_OPTION.match(body[1]) and "---" in body[2:]:
        size = list(body).index("---", 2) + 1
    else:
        is_option = [text.startswith(":") and bool(_MYST_OPTION.match(text)) for text in body[:20]]
        size = [*is_option, False].index(False)
    return size + (0 < size < len(body) and not body[size].strip())
