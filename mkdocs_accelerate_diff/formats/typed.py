"""A diff that its author typed or pasted, in a fence or a `<pre>` block."""

import re
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..config.fence_options import FenceOptions
from ..files import code_lines, limit_lines
from ..languages import Languages, language_of_file
from ..markup.fences import UNCLOSED
from ..model import (
    Block,
    Diff,
    FileChange,
    InputError,
    Interpretation,
    Kind,
    LanguageSource,
    Line,
    Location,
    Typed,
    after_side,
    refusal,
)
from ..syntax import python
from ..syntax.data import DATA_LANGUAGES
from ..syntax.guess import guess_language
from ..syntax.masking import depth_of
from ..typed import marked_lines, read
from .fence_info import options_of
from .git_headers import file_spans, header_size, names_in
from .git_messages import commits_in, without_authors
from .patch import COMBINED, commit_diffs

_DIFF = re.compile(r"diff(?:[-_]([\w+#]+))?")
_PATH = re.compile(r"(?:\.?[\w-][\w.-]*/)*[\w.-]+(?:(?: [\w-]+)*\.\w+)?")
_COMBINED_HUNK = re.compile(r"@@@+ -\d\S* -\d")


def is_diff(block: Block) -> bool:
    return bool(_DIFF.fullmatch(block.language))


def fence_diffs(fence: Block, languages: Languages) -> list[Diff]:
    if not fence.closed and not languages.wild:
        raise refusal(fence.location, UNCLOSED)
    options, size = options_of(fence, languages.wild)
    body, start = fence.body[size:], fence.location.below(1 + size)
    if not options.gutter and not any(text.startswith(("+", "-")) for text in body):
        # The author may have indented the markers too.
        dedented = tuple(textwrap.dedent("\n".join(body)).split("\n"))
        body = dedented if any(text.startswith("+") for text in dedented) else body
    if not languages.wild and not any(text.strip() for text in body):
        raise refusal(fence.location, "This diff is empty. Put code in it, with + or - before the lines that change.")
    if (merge := next((at for at, text in enumerate(body) if _COMBINED_HUNK.match(text)), None)) is not None:
        if not languages.wild:
            raise refusal(start.below(merge), COMBINED)
        # It has more sides than two, so the page shows it as it was pasted.
        body = without_authors(body)
        return [Diff(tuple(code_lines("\n".join(body), start)), start, "text", title=options.title or "")]
    if options.gutter in (None, "1") and (pasted := _from_git(body, start)):
        return [_as_a_fence(diff, options, languages, len(pasted) == 1) for diff in pasted]
    body = without_authors(body)
    return [written_diff(body[first:end], start.below(first), options, languages) for first, end in file_spans(body)]


def _from_git(body: Sequence[str], start: Location) -> list[Diff]:
    """Returns the diffs of pasted git output, or none unless every line is as git wrote it."""
    if not any(text.startswith(("@@ -", "diff --git ")) for text in body):
        return []
    with suppress(InputError):
        commits = commits_in("\n".join([*body, ""]), start)
        diffs = [diff for commit in commits for diff in commit_diffs(commit, "", allow_remarks=False)]
        is_retyped = not any(text.startswith("diff ") for text in body) and any(_is_one_off(x.lines) for x in diffs)
        if all(commit.is_from_git for commit in commits) and not is_retyped:
            return diffs
    return []


def _is_one_off(lines: Sequence[Line]) -> bool:
    """Whether the author has added a space after git's marker column, so that all code is indented by an odd width."""
    code = [line.text for line in lines if line.text.strip() and not line.resume]
    return all(depth_of(text) % 2 for text in code) and any(re.match(r" [^\s*]", text) for text in code)


def _as_a_fence(diff: Diff, options: FenceOptions, languages: Languages, is_alone: bool) -> Diff:
    title = options.title if options.title and (is_alone or not diff.title) else diff.title
    name = diff.file.name or _file_named_by(title)
    stated = options.lang or language_of_file(title) or diff.language or languages.stated
    language = stated or _guess(diff.lines, languages)
    language = "python" if not stated and _may_be_python(language, languages, diff.lines) else language
    return replace(
        diff,
        language=language,
        language_from=_source_of(language, stated, languages),
        title=title,
        extent="presumed" if diff.is_whole else diff.extent,
        file=diff.file._replace(name=name),
    )


def written_diff(texts: Sequence[str], start: Location, options: FenceOptions, languages: Languages) -> Diff:
    """Reads a diff that its author typed. `start` is the location of the first of the `texts`."""
    size = header_size(texts)
    names = names_in(texts[:size])
    path, first, cell = start.below(size)
    lines = [Line(Kind.SAME, text, Location(path, number, cell)) for number, text in enumerate(texts[size:], first)]
    typed, marked = Typed(tuple(lines), options.gutter or ""), marked_lines(lines)
    for other_side in (Kind.ADDED, Kind.REMOVED):
        limit_lines(sum(line.kind is not other_side for line in marked), start)
    title = options.title or names.title
    stated = options.lang or (language_of_file(title) if title else None) or languages.stated
    language = stated or _guess(marked, languages)
    if not stated and _is_doubtful(language, languages):
        language = "python" if _may_be_python(language, languages, read(typed, "python").lines) else language
    meaning = read(typed, language)
    return Diff(
        tuple(meaning.lines),
        start,
        language,
        language_from=_source_of(language, stated, languages),
        title=title,
        file=FileChange(
            name=_file_named_by(options.title) or names.name, action=names.action, renamed_from=names.renamed_from
        ),
        reading=Interpretation(doubt=meaning.doubt, advice=meaning.advice, typed=typed),
    )


def _file_named_by(title: str) -> str:
    """Returns the path that a title gives, or empty for a title such as "Usage" or "Step 1.2"."""
    path = title.rpartition(" → ")[2].replace("\\", "/").removeprefix("./")
    is_file_like = re.search(r"\.[^\W\d]|/|file$", path) or path.isupper() or language_of_file(path)
    return path if _PATH.fullmatch(path) and is_file_like else ""


def _source_of(language: str, stated: str | None, languages: Languages) -> LanguageSource:
    if stated:
        return "author"
    return "default" if language == languages.default else "guess"


def _guess(lines: Sequence[Line], languages: Languages) -> str:
    default = languages.default
    guess = guess_language([line.text for line in lines], default)
    if default == "python":
        return guess or ("text" if languages.wild else default)
    # The guesses are made to rule Python out, and tell few other languages apart.
    return guess if languages.wild and guess in ("python", "bash", "text", *DATA_LANGUAGES) else default


def _is_doubtful(guess: str, languages: Languages) -> bool:
    """Whether a guessed language should be tested by parsing the code as Python.

    Data is exempt, since it parses too.
    """
    return not languages.wild and guess not in (languages.default, *DATA_LANGUAGES, "ini")


def _may_be_python(guess: str, languages: Languages, lines: Sequence[Line]) -> bool:
    return _is_doubtful(guess, languages) and isinstance(python.parse(after_side(lines)), python.Parsed)
