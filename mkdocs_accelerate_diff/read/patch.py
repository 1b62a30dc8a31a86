"""Unified diffs and `git format-patch` output."""

import email
import email.policy
import re
from collections.abc import Iterator

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchedFile, PatchSet

from ..diff.compute import fold_reindents
from ..languages.guess import language_of_file
from ..model import Diff, Kind, Line, Location, Prose, refusal
from .files import limit_lines, split_lines
from .prose import prose_of
from .written_diff import Languages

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
        files = list(_files(commit[first_file.start() :], start.below(preamble.count("\n")), languages))
        # Renamed and binary files have no lines to show, and are only named.
        parts += [file for file in files if isinstance(file, Diff)] + explanation
        parts += [file for file in files if isinstance(file, Prose)]
        start = start.below(commit.count("\n"))
    if not any(isinstance(part, Diff) for part in parts):
        raise refusal(Location(start.path), f"This patch changes no line of text. {_ADVICE}")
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


def _files(text: str, start: Location, languages: Languages) -> Iterator[Diff | Prose]:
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
    for file in files:
        location = start.below((file.diff_line_no or 1) - 1)
        if file:
            yield _file_diff(file, start, location, languages)
        else:
            names = dict.fromkeys(_file_name(name) for name in (file.source_file, file.target_file))
            shown = " → ".join(f"`` {name.replace('`', ' ')} ``" for name in names if name != "/dev/null")
            yield Prose(shown, location)


def _file_name(written: str) -> str:
    if written.startswith('"'):
        # git writes other bytes than ASCII as octal escapes.
        raw = re.sub(rb"\\([0-3][0-7]{2})", lambda code: bytes([int(code[1], 8)]), written.strip('"').encode())
        written = raw.decode(errors="replace")
    return re.sub(r"^[ab]/", "", written.strip())


def _file_diff(file: PatchedFile, start: Location, location: Location, languages: Languages) -> Diff:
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
    name = _file_name(file.source_file if file.target_file == "/dev/null" else file.target_file)
    return Diff(
        fold_reindents(lines),
        location,
        language_of_file(name) or languages.stated or "text",
        title=name,
        extent="whole" if file.source_file == "/dev/null" else "hunks",
        start=firsts[0],
        patch=str(file).rstrip("\n") + "\n",
    )
