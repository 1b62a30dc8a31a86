"""A diff that its author typed, in a fence or a `<pre>` block."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ..config.declared import validate
from ..config.fence_options import FenceOptions
from ..diff.compute import fold_reindents
from ..files import limit_lines
from ..fragments import python
from ..fragments.data import DATA_LANGUAGES
from ..fragments.guess import guess_language
from ..languages import language_named, language_of_file
from ..markup.arguments import split_arguments
from ..markup.fences import UNCLOSED
from ..model import Action, Block, Diff, Kind, Line, Location, after_side, refusal
from .gutter import cut_gutter, infer_gutter, marked_lines

_DIFF = re.compile(r"diff(?:[-_]([\w+#]+))?")
_PATH = re.compile(r"(?:\.?[\w-][\w.-]*/)*[\w.-]+(?:(?: [\w-]+)*\.\w+)?")
_GIT_HEADER = re.compile(r"diff --git |index \w+\.\.|--- \S|\+\+\+ \S|(?:new|deleted) file mode ")


class Languages(NamedTuple):
    stated: str | None
    """From front matter."""
    default: str
    """The site's."""
    wild: bool = False
    """On an ordinary page, nobody promised that a fence is in the site's language."""


def written_diff(texts: Sequence[str], start: Location, options: FenceOptions, languages: Languages) -> Diff:
    """`start` is the location of the first text."""
    lines, file_name, action = _without_git_headers(texts, start)
    for other_side in (Kind.ADDED, Kind.REMOVED):
        limit_lines(sum(line.kind is not other_side for line in lines), start)
    title = options.title or file_name
    stated = options.lang or (language_of_file(title) if title else None) or languages.stated
    language = stated or _guess(lines, languages)

    def read_as(language: str) -> list[Line]:
        return cut_gutter(lines, options.gutter) if options.gutter else infer_gutter(lines, language == "python")

    # An example's Python may resemble another language, but would not then parse. Data parses as Python too.
    is_doubtful = not (stated or languages.wild) and language not in (languages.default, *DATA_LANGUAGES, "ini")
    if is_doubtful and isinstance(python.parse(after_side(read_as("python"))), python.Parsed):
        language = "python"
    guessed = not stated and language != languages.default
    return Diff(
        fold_reindents(read_as(language)),
        start,
        language,
        stated=bool(stated),
        guessed=guessed,
        title=title,
        name=_file_named_by(options.title) or file_name,
        action=action,
    )


def _file_named_by(title: str) -> str:
    """Empty for a title such as "Usage" or "Step 1.2"."""
    path = title.rpartition(" → ")[2].replace("\\", "/").removeprefix("./")
    is_file_like = re.search(r"\.[^\W\d]|/|file$", path) or path.isupper() or language_of_file(path)
    return path if _PATH.fullmatch(path) and is_file_like else ""


def _guess(lines: list[Line], languages: Languages) -> str:
    default = languages.default
    guess = guess_language([line.text for line in lines], default)
    if default == "python":
        return guess or ("text" if languages.wild else default)
    # The guesses are made to rule Python out, and tell few other languages apart.
    return guess if languages.wild and guess in ("python", "bash", "text", *DATA_LANGUAGES) else default


def _without_git_headers(texts: Sequence[str], start: Location) -> tuple[list[Line], str, Action]:
    """Output pasted from git names the file in its headers, and omits lines at each `@@`."""
    count = next((at for at, text in enumerate(texts) if not _GIT_HEADER.match(text)), len(texts))
    source, target = (
        next((text[4:].partition("\t")[0] for text in texts[:count] if text.startswith(sign)), "")
        for sign in ("--- ", "+++ ")
    )
    count = count if target else 0
    lines: list[Line] = []
    for line in marked_lines(texts[count:], start.below(count)):
        if line.text.startswith("@@ "):
            lines += [line._replace(text="...")] if lines else []
        elif not line.text.startswith("\\ No newline"):
            lines.append(line)
    if target == "/dev/null":
        return lines, source.removeprefix("a/"), "delete"
    return lines, target.removeprefix("b/"), "create" if source == "/dev/null" else "edit"


def is_diff(block: Block) -> bool:
    return bool(_DIFF.fullmatch(block.language))


def fence_diffs(fence: Block, languages: Languages) -> list[Diff]:
    """A wild fence may have other tools' options."""
    location = fence.location
    if not fence.closed and not languages.wild:
        raise refusal(location, UNCLOSED)
    values = {}
    # `diff-python` and `diff:python` name the language.
    written = re.sub(r"^[-_:]", "lang=", f"{fence.language.removeprefix('diff')} {fence.options}".lstrip())
    for key, value in split_arguments(written, location):
        if key is None:
            with suppress(ValueError):
                key, value = "lang", language_named(value.lstrip("."))
        values[key or value] = value
    if languages.wild:
        values = {key: value for key, value in values.items() if key in FenceOptions.keys()}  # noqa: SIM118
    body: Sequence[str] = fence.body
    if "gutter" not in values and not any(text.startswith(("+", "-")) for text in body):
        # The author may have indented the markers too.
        dedented = textwrap.dedent("\n".join(body)).split("\n")
        body = dedented if any(text.startswith("+") for text in dedented) else body
    if not languages.wild and not any(text.strip() for text in body):
        raise refusal(location, "This diff is empty. Put code in it, with + or - before the lines that change.")
    options = validate(FenceOptions, values, lambda _: location)
    return [written_diff(body[start:end], location.below(1 + start), options, languages) for start, end in _files(body)]


def _files(texts: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The start and end of each file, in output pasted from git."""
    starts = [0]
    for at in range(1, len(texts) - 1):
        if texts[at].startswith("+++ ") and texts[at - 1].startswith("--- ") and texts[at + 1].startswith("@@"):
            while at > 0 and _GIT_HEADER.match(texts[at - 1]):
                at -= 1
            starts += [at] if at > starts[-1] else []
    return pairwise([*starts, len(texts)])
