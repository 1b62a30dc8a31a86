"""The commits in the output of `git format-patch`, `git log -p` and `git show`, and their messages."""

import email.utils
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..markup.prose import prose_of
from ..model import Location, Prose, refusal
from .git_headers import NOTICE
from .trailers import without_joined_trailers, without_trailers

_MAIL = r"From [0-9a-f]{40,64} "
_LOG = r"commit [0-9a-f]{7,64}(?: \(.*\))?$"
_ONE_LINE = r"[0-9a-f]{7,64} (?:\(.*?\) )?"
_GIT_FILE = re.compile(r"^diff --(?:git|cc) .*\n(?:index|old|new|deleted|similarity|dissimilarity|rename|---) ", re.M)
_PLAIN_FILE = re.compile(
    rf"^(?:(?:{NOTICE})\n){{0,300}}(?:(?:diff |Index: ).*\n(?:=+\n)?)?(?:--- .*\n\+\+\+ |Binary files? )"
    r"|^Index: .*\n={20}|^@@ -\d",
    re.M,
)
_STAT = re.compile(r"^ ?(?:\S.{0,300} \| +(?:\d+ ?[+-]*|Bin.*)|\d+ files? changed.*|(?:create|delete) mode .*)$", re.M)
_SHORT_LOG = re.compile(r"^\S.* \(\d+\):\r?\n  \S", re.M)
_PROSE_ABOVE_A_FILE = re.compile(r"^(?![-+ @\\]|Binary |(?:index|new|rename|copy) )\S+ .*\n\n(?=diff --git )", re.M)
_SCISSORS = re.compile(r"^---[ \t]*$", re.M)


class PrintedCommit(NamedTuple):
    subject: str
    explanation: list[Prose]
    preamble: str
    """All that stands above the first file."""
    changes: str
    start: Location
    """Of the changes."""

    @property
    def is_from_git(self) -> bool:
        """Whether git wrote all that stands above the first file."""
        return bool(self.subject) or not re.sub(r"(?m)^\$ .*", "", _STAT.sub("", self.preamble)).strip()


def is_cover_letter(text: str) -> bool:
    """Whether the text is only the cover letter of a series of patches."""
    mails = re.split(rf"(?m)^(?={_MAIL})", text)
    return any(map(str.strip, mails)) and all(_is_numbered_zero(x) or _only_lists(x) for x in mails if x.strip())


def _only_lists(mail: str) -> bool:
    """Whether the mail has a list of each author's commits and no diff, as an unnumbered cover letter does."""
    return bool(re.match(_MAIL, mail) and _SHORT_LOG.search(mail) and not re.search(r"(?m)^(?:diff --|@@ )", mail))


def _is_numbered_zero(mail: str) -> bool:
    return bool(re.search(r"(?m)^Subject: \[[^\]\n]*\b0+/\d+\]", mail.lstrip().partition("\n\n")[0]))


def commits_in(text: str, start: Location) -> list[PrintedCommit]:
    """Returns the commits that change a file, oldest first. A bare diff is one commit with no subject."""
    opening = next((mark for mark in (_MAIL, _LOG) if re.search(f"(?m)^{mark}", text)), "")
    opening = opening or (_ONE_LINE if re.match(rf"\s*{_ONE_LINE}", text) else "")
    commits = []
    for part in re.split(f"(?m)^(?={opening})", text) if opening else [text]:
        # An editor may have given the message its own line ends. Only in a hunk is a CR part of the code.
        head, mark, hunks = part.partition("\n@@ ")
        part = head.replace("\r\n", "\n") + mark + hunks
        if not _is_numbered_zero(part) and (commit := _commit(_without_mime(part, start), start)):
            commits.append(commit)
        start = start.below(part.count("\n"))
    return commits[::-1] if opening != _MAIL and not _is_oldest_first(commits) else commits


def without_authors(pasted: Sequence[str]) -> tuple[str, ...]:
    """Blanks the authors and trailers of pasted commits that are shown with their headers. Lines keep their numbers."""
    parts = re.split(f"(?m)^(?={_MAIL}|{_LOG})", "\n".join(pasted))
    for at, part in enumerate(parts[1:], 1):
        end = found.start() if (found := re.search(r"(?m)^(?:diff --|--- |@@)", part)) else 0
        message = re.sub(r"(?m)^ {4}", "", part[:end]) if re.match(_LOG, part, re.M) else part[:end]
        lines = zip(part[:end].split("\n"), without_trailers(message).split("\n"), strict=True)
        parts[at] = "\n".join(line if left else "" for line, left in lines) + part[end:]
    return tuple("".join(parts).split("\n")) if parts[1:] else tuple(pasted)


def _is_oldest_first(log: list[PrintedCommit]) -> bool:
    """Whether the log was printed with `--reverse`.

    File hashes decide before dates, which a rebase leaves unchanged.
    """
    hashes = [re.findall(r"(?m)^index (\w+)\.\.(\w+)", commit.changes) for commit in log]
    made = {new: at for at, pairs in enumerate(hashes) for _, new in pairs if new.strip("0")}
    forwards = sum(1 if made[old] < at else -1 for at, pairs in enumerate(hashes) for old, _ in pairs if old in made)
    written = [re.search(r"(?m)^(?:Author)?Date: (.*)|$", commit.preamble) for commit in log]
    dates = [date[:6] for found in written if found and (date := email.utils.parsedate(found[1] or ""))]
    return (forwards or sum((above < below) - (above > below) for above, below in pairwise(dates))) > 0


def _without_mime(mail: str, start: Location) -> str:
    """Blanks the MIME wrapping that `--attach` and `--inline` add. Lines keep their numbers."""
    headers = mail.partition("\n\n")[0]
    if re.search(r"(?im)^Content-Transfer-Encoding: (?:quoted-printable|base64)", headers):
        raise refusal(start, "A mail program has encoded this patch. Use the file that `git format-patch` wrote.")
    if not (boundary := re.search(r'(?m)^Content-Type: multipart/.*boundary="(.*)"', headers)):
        return mail
    wrapping = rf"(?m)^(?:This is a multi-part message.*|--{re.escape(boundary[1])}.*(?:\nContent-.*)*)"
    return re.sub(wrapping, lambda found: "\n" * found[0].count("\n"), mail)


def _commit(text: str, start: Location) -> PrintedCommit | None:
    # A message may quote a diff, but only above the `---` and the diffstat that git puts under it.
    stat = _STAT.search(text, cut.end()) if (cut := _SCISSORS.search(text)) and "\nSubject:" in text else None
    # With `--no-stat`, it is all that has prose below it.
    ends = [stat] if stat else list(_PROSE_ABOVE_A_FILE.finditer(text)) if re.match(_MAIL, text) else []
    firsts = [form.search(text, ends[-1].end() if ends else 0) for form in (_GIT_FILE, _PLAIN_FILE)]
    found = [first.start() for first in firsts if first]
    if not found:
        return None
    first = found[0] if re.match(_MAIL, text) else min(found)
    preamble = text[:first]
    return PrintedCommit(*_message(preamble, start), preamble, text[first:], start.below(preamble.count("\n")))


def _message(preamble: str, start: Location) -> tuple[str, list[Prose]]:
    headers, _, body = preamble.partition("\n\n")
    subject = ""
    if found := re.search(r"(?m)^Subject:.*(?:\n[ \t].*)*", headers):
        from email import message_from_string, policy  # Slow to load, and few sites have mail.

        subject = str(message_from_string(found[0], policy=policy.default)["subject"])
        start = start.below(headers.count("\n") + 2)
    elif headers.startswith("commit "):
        # Git indents the message. Notes and the diffstat follow it.
        message = re.match(r"(?: {4}.*\n|\n)*", body)
        subject, _, body = re.sub(r"(?m)^ {4}", "", message[0] if message else "").partition("\n")
        start = start.below(headers.count("\n") + 3)
    elif found := re.match(f"{_ONE_LINE}(.*)", headers):
        subject, body = found[1], ""
    else:
        body = _STAT.sub("", preamble)
    if cuts := list(_SCISSORS.finditer(body)) if not headers.startswith("commit ") else []:
        body = body[: cuts[-1].start()]
    body = without_trailers(body)
    subject = without_joined_trailers(subject)
    return re.sub(r"^\[[^\]]*PATCH[^\]]*\]", "", subject.strip()).strip(), prose_of(body.split("\n"), start)
