"""Unified diffs and `git format-patch` output."""

import email
import email.policy
import re
from collections.abc import Iterator
from itertools import pairwise

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchedFile, PatchSet

from ..diff.compute import fold_reindents
from ..files import limit_lines, split_lines
from ..languages import language_of_file
from ..markup.prose import prose_of
from ..model import Action, Diff, Kind, Line, Location, Patch, Prose, Saved, refusal
from .typed import Languages

_FIRST_FILE = re.compile(r"^(?:diff -|Index: |--- .*\n\+\+\+ )", re.MULTILINE)
_NEXT_COMMIT = re.compile(r"^(?=From [0-9a-f]{40} )", re.MULTILINE)
_KINDS = {"+": Kind.ADDED, "-": Kind.REMOVED, " ": Kind.SAME}
_ADVICE = "Make it again with `git diff` or `git format-patch`."


def read_patch(text: str, start: Location, languages: Languages) -> tuple[str, list[Diff | Prose]]:
    """The first commit's subject, and the parts."""
    subjects = []
    parts: list[Diff | Prose] = []
    for commit in filter(str.strip, _NEXT_COMMIT.split(text)):
        first_file = _FIRST_FILE.search(commit)
        if not first_file:
            raise refusal(start, f"This is no unified diff: it lacks `---` and `+++` lines. {_ADVICE}")
        preamble = commit[: first_file.start()]
        subject, explanation = _message(preamble, start)
        subjects.append(subject)
        parts += [*_files(commit[first_file.start() :], start.below(preamble.count("\n")), languages), *explanation]
        start = start.below(commit.count("\n"))
    if not any(isinstance(part, Diff) for part in parts):
        raise refusal(Location(start.path), f"This patch changes no file. {_ADVICE}")
    return subjects[0], parts


def _message(preamble: str, start: Location) -> tuple[str, list[Prose]]:
    headers, _, body = preamble.partition("\n\n")
    subject = ""
    if found := re.search(r"(?m)^Subject:.*(?:\n[ \t].*)*", headers):
        subject = str(email.message_from_string(found[0], policy=email.policy.default)["subject"])
        start = start.below(headers.count("\n") + 2)
    elif headers.startswith("commit "):
        subject, _, body = re.sub(r"(?m)^ {4}", "", body).partition("\n")
        start = start.below(headers.count("\n") + 3)
    else:
        body = preamble
    # The diffstat follows the last `---`. Trailers credit people and explain nothing.
    body = re.sub(r"(?ms)^---[ \t]*$(?!.*^---[ \t]*$).*", "", body)
    body = re.sub(r"(?im)^[a-z-]+-by: .*", "", body)
    return re.sub(r"^\[[^\]]*PATCH[^\]]*\]", "", subject.strip()).strip(), prose_of(body.split("\n"), start)


def _files(text: str, start: Location, languages: Languages) -> Iterator[Diff]:
    lines = split_lines(text)
    position = 0

    def feed() -> Iterator[str]:
        nonlocal position
        for position, line in enumerate(lines):  # noqa: B007
            yield line + "\n"

    try:
        files = PatchSet(feed())
    except (UnidiffParseError, ValueError) as error:
        cause = str(error).strip()
        raise refusal(start.below(position), f"The patch does not parse: {cause}. {_ADVICE}") from None
    # unidiff passes over whatever follows a hunk whose header counts too few lines.
    read = {line.diff_line_no for file in files for hunk in file for line in hunk}
    for number, line in enumerate(lines, 1):
        is_stray = line.startswith(("+", "-", "@@", " ")) and not re.match(r"--- |\+\+\+ |-- ?$|@@ -\d.* @@|\s*$", line)
        if is_stray and number not in read:
            raise refusal(start.below(number - 1), f"This line is outside the lines that `@@` counts. {_ADVICE}")
    firsts = [(file.diff_line_no or 1) - 1 for file in files]
    for file, (first, end) in zip(files, pairwise([*firsts, len(lines)]), strict=True):
        # unidiff drops the data of a binary file, and git's note that one differs cannot be applied.
        written = str(file) if file else "\n".join(lines[first:end]).partition("\n-- \n")[0]
        text = "" if "\nBinary files " in written else written.rstrip("\n") + "\n" * (1 + file.is_binary_file)
        yield _file_diff(file, text, start, start.below(first), languages)


def _file_name(written: str) -> str:
    if written == "/dev/null":
        return ""
    if written.startswith('"'):
        # git writes other bytes than ASCII as octal escapes.
        raw = re.sub(rb"\\([0-3][0-7]{2})", lambda code: bytes([int(code[1], 8)]), written.strip('"').encode())
        written = raw.decode(errors="replace")
    return re.sub(r"^[ab]/", "", written.strip())


def _file_diff(file: PatchedFile, text: str, start: Location, location: Location, languages: Languages) -> Diff:
    lines: list[Line] = []
    firsts = [
        (hunk.source_start + (not hunk.source_length), hunk.target_start + (not hunk.target_length)) for hunk in file
    ]
    for hunk, first in zip(file, firsts, strict=True):
        body = [
            Line(_KINDS[line.line_type], line.value.removesuffix("\n"), start.below(line.diff_line_no - 1))
            for line in hunk
            if line.line_type in _KINDS and line.diff_line_no
        ]
        if lines and body:
            lines.append(Line(Kind.SAME, "...", body[0].origin.below(-1), resume=first))
        lines += body
    limit_lines(max(sum(hunk.source_length for hunk in file), sum(hunk.target_length for hunk in file)), location)
    old_name, new_name = _file_name(file.source_file), _file_name(file.target_file)
    name = new_name or old_name
    action: Action = "create" if not old_name else "delete" if not new_name else "edit"
    if "\nrename from " in text:
        action = "rename"
    ends = [str(hunk).endswith("\\ No newline at end of file\n") for hunk in file]
    return Diff(
        fold_reindents(lines),
        location,
        language_of_file(name) or languages.stated or "text",
        title=f"{old_name} → {name}" if action == "rename" else name,
        name=name,
        action=action,
        renamed_from=old_name if action == "rename" else "",
        extent="whole" if action in ("create", "delete") and not file.is_binary_file else "hunks",
        start=firsts[0] if firsts else None,
        saved=Saved(final_newline=not any(ends)),
        patch=Patch(old_name, new_name, text) if text else None,
    )
