"""Unified diffs, as git writes them. Nothing here is guessed."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from unidiff.errors import UnidiffParseError
from unidiff.patch import Hunk, PatchSet

from ..diff.compute import fold_reindents, fold_repeats
from ..diff.saving import BOM
from ..diff.unified import mode_lines, patch_of
from ..files import LFS_POINTER, limit_lines, split_lines
from ..languages import Languages, language_of_file
from ..model import Diff, FileChange, Kind, Line, Location, Patch, Prose, Saved, refusal
from .git_headers import (
    FileNames,
    Roots,
    file_spans,
    header_size,
    is_opaque,
    modes_in,
    names_in,
    only_sets_properties,
    roots_of,
    split_properties,
)
from .git_messages import PrintedCommit, commits_in

_KINDS = {"+": Kind.ADDED, "-": Kind.REMOVED, " ": Kind.SAME}
_ADVICE = "Make it again with `git diff` or `git format-patch`."
COMBINED = "This is a merge's combined diff. Make it again with `git show --first-parent`."
_ANY_HEADER = ("--- a\n", "+++ a\n")
# The two hashes are those of an empty file.
_WAS_NOT_EMPTY = re.compile(r"index (?!e69de29|473a0f4)|diff .*(?:U ?|-unified=)0\b")
_FOOTER = re.compile(r"-- ?$|base-commit: ")


def read_patch(text: str, start: Location, languages: Languages) -> tuple[str, list[Diff | Prose]]:
    """Returns the first commit's subject, and every commit's diffs and explanation."""
    commits = commits_in(text, start)
    if not commits:
        raise refusal(start, f"This is no unified diff: it lacks `---` and `+++` lines. {_ADVICE}")
    parts: list[Diff | Prose] = []
    for commit in commits:
        diffs = commit_diffs(commit, languages.stated or "text")
        if nameless := next((diff for diff in diffs if not diff.file.name), None):
            raise refusal(nameless.location, f"This is no unified diff: it lacks `---` and `+++` lines. {_ADVICE}")
        parts += [*diffs, *commit.explanation]
    return commits[0].subject, parts


def commit_diffs(commit: PrintedCommit, language: str, allow_remarks: bool = True) -> list[Diff]:
    """Returns a diff for each of the commit's files. `language` is for files whose names give none.

    Without `allow_remarks`, a line between files that git would pass over raises InputError.
    """
    texts = [_tidied(text) for text in split_lines(commit.changes)]
    files = {first: texts[first:end] for first, end in file_spans(texts) if not only_sets_properties(texts[first:end])}
    roots = roots_of(own[: header_size(own)] for own in files.values())
    return [_file_diff(own, commit.start.below(first), roots, language, allow_remarks) for first, own in files.items()]


def _tidied(text: str) -> str:
    """Strips the spaces and CR that end a header line, and puts a translated "No newline" note back into English."""
    if re.match(r"\\\s", text):
        return "\\ No newline at end of file"
    return text.rstrip(" \r") if text[:1].isalpha() else text


def _file_diff(texts: list[str], location: Location, roots: Roots, language: str, allow_remarks: bool) -> Diff:
    if texts[0].startswith("diff --cc "):
        raise refusal(location, COMBINED)
    size = header_size(texts)
    header, body, start = texts[:size], texts[size:], location.below(size)
    names = names_in(header, roots, body[0] if body else "")
    body, properties = split_properties(body)
    is_binary = body[:1] == ["GIT binary patch"]
    is_left_out = is_opaque(header, body, properties)
    hunks = [] if is_binary or is_left_out else _hunks(body, start, allow_remarks)
    is_left_out = is_left_out or _is_lfs_pointer(hunks) or (not hunks and not is_binary and _omits_a_deletion(header))
    hunks = [] if is_left_out else hunks
    old_mode, new_mode = modes_in(header, properties)
    saved_before, saved = _saved(hunks, "+", old_mode), _saved(hunks, "-", new_mode)
    limit_lines(max(sum(hunk.source_length for hunk in hunks), sum(hunk.target_length for hunk in hunks)), location)
    firsts = [
        (hunk.source_start + (not hunk.source_length), hunk.target_start + (not hunk.target_length)) for hunk in hunks
    ]
    lines: list[Line] = []
    for hunk, first in zip(hunks, firsts, strict=True):
        own = list(_lines(hunk, start))
        if lines and own:
            lines.append(Line(Kind.SAME, "...", own[0].origin.below(-1), resume=first))
        lines += own
    is_resaved = saved != saved_before or any(line.end != "\n" for line in lines)
    is_copy = any(text.startswith("copy from ") for text in header)
    modes = mode_lines(names.old, names.new, saved_before, saved)
    return Diff(
        fold_reindents(fold_repeats(lines) if is_resaved else lines),
        location,
        language_of_file(names.name) or language,
        title=names.title,
        extent="whole" if names.action in ("create", "delete") and not (is_binary or is_left_out) else "hunks",
        start=firsts[0] if firsts else None,
        patch=None if is_left_out else _patch(names, header, modes, body, hunks, is_copy),
        file=FileChange(
            name=names.name,
            action=names.action,
            renamed_from=names.renamed_from,
            copied_from=names.old if is_copy else "",
            is_opaque=is_binary or is_left_out,
            saved=saved,
            saved_before=saved_before,
        ),
    )


def _omits_a_deletion(header: Sequence[str]) -> bool:
    """Whether the header deletes a file that was not empty. `git diff -D` prints none of its lines."""
    return any(re.match(r"index (?!e69de29|473a0f4)\w+\.\.0+$", text) for text in header)


def _is_lfs_pointer(hunks: list[Hunk]) -> bool:
    sides = (hunks[0].source_lines(), hunks[0].target_lines()) if len(hunks) == 1 and len(hunks[0]) < 12 else ()
    return any(LFS_POINTER.match("".join(line.value for line in side).encode()) for side in sides)


def _hunks(body: list[str], start: Location, allow_remarks: bool) -> list[Hunk]:
    position = 0

    def feed() -> Iterator[str]:
        nonlocal position
        # unidiff misreads some names, so it is given only the hunks.
        yield from _ANY_HEADER
        for position, text in enumerate(body):  # noqa: B007
            yield text + "\n"

    try:
        hunks = list(PatchSet(feed())[0])
    except (UnidiffParseError, ValueError) as error:
        raise refusal(start.below(position), f"The patch does not parse: {str(error).strip()}. {_ADVICE}") from None
    # It passes over whatever follows a hunk whose header counts too few lines.
    read = {line.diff_line_no for hunk in hunks for line in hunk}
    for at, text in enumerate(body):
        if at + len(_ANY_HEADER) + 1 in read or re.match(r"@@ -\d.* @@|\\ |\s*$", text):
            continue
        if _FOOTER.match(text):
            break
        if text.startswith(("+", "-", "@@", " ")) or not allow_remarks:
            raise refusal(start.below(at), f"This line is outside the lines that `@@` counts. {_ADVICE}")
    return hunks


def _lines(hunk: Hunk, start: Location) -> Iterator[Line]:
    for line, below in pairwise([*hunk, None]):
        if line and line.line_type in _KINDS and line.diff_line_no:
            text, end = line.value.removesuffix("\n"), "\n"
            if text.endswith("\r"):
                text, end = text[:-1], "\r" if below and below.line_type == "\\" else "\r\n"
            text = text.removeprefix(BOM) if 1 in (line.source_line_no, line.target_line_no) else text
            yield Line(_KINDS[line.line_type], text, start.below(line.diff_line_no - len(_ANY_HEADER) - 1), end=end)


def _saved(hunks: list[Hunk], other_sign: str, mode: str) -> Saved:
    """Returns how one side of the file is saved, as far as the hunks show it."""
    lines = [line for hunk in hunks for line in hunk]
    first = next((line.value for line in lines if line.line_type in _KINDS and line.line_type != other_sign), "")
    is_cut = any(
        note.line_type == "\\" and line.line_type != other_sign and not line.value.endswith("\r\n")
        for line, note in pairwise(lines)
    )
    return Saved(not is_cut, first.startswith(BOM), first.endswith("\r\n"), mode == "100755")


def _needs_context(header: Sequence[str], hunks: list[Hunk]) -> bool:
    """Whether `git apply` would misplace the hunks, because they have no unchanged lines, as from `-U0`."""
    if not hunks or any(line.is_context for hunk in hunks for line in hunk):
        return False
    if len(hunks) == 1 and hunks[0].source_start == 0:
        return any(_WAS_NOT_EMPTY.match(text) for text in header)
    return len(hunks) > 1 or hunks[0].source_start != 1 or not hunks[0].removed


def _patch(
    names: FileNames, header: Sequence[str], modes: list[str], body: Sequence[str], hunks: list[Hunk], is_copy: bool
) -> Patch | None:
    """Returns the file's patch with the usual `a/` and `b/` prefixes, or None if `git apply` could not use it."""
    if not names.name or (names.old and _needs_context(header, hunks)):
        return None
    # git needs the hashes to apply a binary patch.
    details = [*modes, *(text for text in header if text.startswith("index "))]
    if body and body[0] == "GIT binary patch":
        text = "\n".join(takewhile(lambda text: not _FOOTER.match(text), body)).rstrip("\n") + "\n\n"
    else:
        text = "".join(str(hunk).rstrip("\n") + "\n" for hunk in hunks)
    if names.action == "edit" and not is_copy:
        # Two versions of one file, such as app.py.orig and app.py. git picks the name in this way.
        name = names.old if names.new.startswith(names.old) else names.new
        return patch_of(name, name, details, text)
    return patch_of(names.old, names.new, details, text, is_copy)
