"""Removing the trailers from a commit's message. They credit people, hold their addresses and explain nothing."""

import re
from collections.abc import Iterator
from itertools import groupby

_TRAILER = re.compile(r"[A-Za-z0-9-]+[ \t]*:(?!//)")
# Git takes `Note: this is slow.` for a trailer. Its author did not.
_SENTENCE = re.compile(r"[A-Za-z]+: +(?:[^\s@]+\s+){2,}[^\s@]*[.!?]\s*\Z")
# What git adds after a cherry-pick, and what a maintainer adds between two sign-offs.
_REMARK = re.compile(r"\(cherry picked from commit |\[[^\]]*\]\s*\Z")
_ADDRESS = r"[\w.+\[\]-]+@[\w.-]+"
_CREDIT = re.compile(
    rf"(?:[a-z-]+-by|change-id)[ \t]*:|\(cherry picked from commit "
    rf"|(?:[a-z0-9-]+[ \t]*:|# User)(?:[^<]*<{_ADDRESS}>|\s*{_ADDRESS}(?:,|\s*(?:#.*)?\Z))",
    re.IGNORECASE,
)


def without_trailers(body: str) -> str:
    """Returns `body`, the text below the subject, with its trailers blanked. The other lines keep their numbers.

    As in git, the trailers are the last paragraph, if that holds nothing else. A paragraph that credits someone loses
    its trailers wherever it stands, since a squash joins several messages.
    """
    lines = body.split("\n")
    is_last = True
    for paragraph in reversed(list(_paragraphs(lines))):
        texts = ["\n".join(lines[at] for at in entry) for entry in paragraph]
        is_block = is_last and all(map(_is_trailer, texts)) and not all(map(_is_prose, texts))
        has_credit = any(map(_CREDIT.match, texts))
        for entry, text in zip(paragraph, texts, strict=True):
            is_beside_credit = has_credit and _is_trailer(text) and not _is_prose(text)
            is_dropped = is_block or is_beside_credit or _CREDIT.match(text)
            for at in entry:
                # `git merge --squash` indents the messages that it quotes.
                if is_dropped or _CREDIT.match(lines[at].lstrip()):
                    lines[at] = ""
        # A tool may have signed below the author's own trailers, with a blank line between.
        is_last = is_last and not any(lines[at] for entry in paragraph for at in entry) and has_credit
    return "\n".join(lines)


def without_joined_trailers(subject: str) -> str:
    """Returns the subject without trailers. Git joins them to it if no blank line follows the subject."""
    return re.split(rf"(?i)\s(?:[a-z-]+-by:|change-id:|[a-z-]+:[^<:]*<{_ADDRESS}>)", subject)[0]


def _is_trailer(text: str) -> bool:
    return bool(_TRAILER.match(text) or _REMARK.match(text))


def _is_prose(text: str) -> bool:
    """Whether text that looks like a trailer is a sentence, a label such as `Usage:`, or a line in brackets."""
    return "@" not in text and bool(_SENTENCE.match(text) or re.match(r"[A-Za-z]+:[ \t]*\n|\[", text))


def _paragraphs(lines: list[str]) -> Iterator[list[list[int]]]:
    """Yields each paragraph as a list of entries.

    An entry is the indexes of a line and of its indented continuations.
    """
    for is_text, numbers in groupby(range(len(lines)), lambda at: bool(lines[at].strip())):
        entries: list[list[int]] = []
        for at in numbers if is_text else ():
            if entries and lines[at].startswith((" ", "\t")):
                entries[-1].append(at)
            else:
                entries.append([at])
        if entries:
            yield entries
