"""The lines above a file's first hunk, which name the file and say what happens to it."""

import codecs
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..model import Action

_HEADER = re.compile(
    r"diff -|Index: |={20}|index [\w,]+\.\.|--- \S|\+\+\+ \S|(?:new|old|new file|deleted file) mode \d"
    r"|(?:dis)?similarity index |(?:rename|copy) (?:from|to) |Binary files? .* (?:differ|changed)$"
)
_QUOTED = r'"(?:\\.|[^"\\])*"'


class Names(NamedTuple):
    """Paths from the repository's root. One is empty where the file does not exist."""

    old: str
    new: str
    action: Action

    @property
    def name(self) -> str:
        return self.new or self.old

    @property
    def renamed_from(self) -> str:
        return self.old if self.action == "rename" else ""

    @property
    def title(self) -> str:
        return f"{self.old} → {self.new}" if self.action == "rename" else self.name


def file_spans(texts: Sequence[str]) -> list[tuple[int, int]]:
    """The start and end of each file."""
    starts = [0]
    for at, text in enumerate(texts):
        above, below = texts[at - 1] if at else "", texts[at + 1] if at + 1 < len(texts) else ""
        if text.startswith("+++ ") and above.startswith("--- ") and below.startswith("@@"):
            first = at - 1
            while first > starts[-1] and texts[first - 1][:1] not in "+-" and _HEADER.match(texts[first - 1]):
                first -= 1
        else:
            first = at if text.startswith(("diff --git ", "diff --cc ")) else 0
        starts += [first] if first > starts[-1] else []
    return list(pairwise([*starts, len(texts)]))


def header_size(texts: Sequence[str]) -> int:
    """Zero if the texts do not open with a header. Alone, `--- x` is a removed SQL comment."""
    size = next((at for at, text in enumerate(texts) if not _HEADER.match(text)), len(texts))
    target = next((at + 1 for at in range(size) if texts[at].startswith("+++ ")), 0)
    return target or size * any(text.startswith(("diff --git ", "Binary file")) for text in texts[:size])


def names_in(header: Sequence[str]) -> Names:
    def field(*keys: str) -> str:
        return next((text.removeprefix(key) for text in header for key in keys if text.startswith(key)), "")

    if (source := field("rename from ", "copy from ")) and (target := field("rename to ", "copy to ")):
        return Names(_unquoted(source), _unquoted(target), "rename" if field("rename to ") else "edit")
    old, new = _halves(field("diff --git ") or re.sub(" and | differ$", " ", field("Binary files ")).strip())
    source, target = (_unquoted(field(sign).partition("\t")[0].strip()) for sign in ("--- ", "+++ "))
    is_new = "/dev/null" in (source, old) or field("new file mode ")
    is_gone = "/dev/null" in (target, new) or field("deleted file mode ")
    old, new = (next((name for name in names if name != "/dev/null"), "") for names in ((old, source), (new, target)))
    old, new = old or source, new or target
    # Git's prefixes are `a/` and `b/`, or any other two that differ, or none.
    tails = [name.partition("/")[2] for name in (old, new)]
    if old != new and tails[0] and tails[0] == tails[1]:
        old, new = tails
    elif old != new or not field("diff --git "):
        old, new = re.sub("^[ab]/", "", old), re.sub("^[ab]/", "", new)
    return Names("" if is_new else old, "" if is_gone else new, "create" if is_new else "delete" if is_gone else "edit")


def _halves(names: str) -> tuple[str, str]:
    """Two names with a space between. Git does not quote spaces, but the names are alike unless one is renamed."""
    if quoted := re.fullmatch(rf"({_QUOTED}) (.*)", names):
        return _unquoted(quoted[1]), _unquoted(quoted[2])
    words = names.split(" ")
    return " ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])


def _unquoted(name: str) -> str:
    """Git writes unusual bytes as C does."""
    if not re.fullmatch(r'"(?:\\[0-3][0-7]{2}|\\[abtnvfr"\\]|[^"\\])*"', name):
        return name
    return codecs.decode(name[1:-1].encode(), "unicode_escape").encode("latin-1").decode(errors="replace")
