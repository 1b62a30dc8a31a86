"""The lines above a file's first hunk, which name the file and say what happens to it."""

import codecs
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..model import Action

# What `diff -r` says in place of a file's hunks.
NOTICE = r"(?:Binary files|Files|Symbolic links) (.+ and .+) differ$|Only in (.+?): (.+)$"
_NOTICE = re.compile(NOTICE)
_HEADER = re.compile(
    r"diff -|Index: |={20}|index [\w,]+\.\.|--- \S|\+\+\+ \S|(?:new|old|new file|deleted file) mode \d"
    r"|(?:dis)?similarity index |(?:rename|copy) (?:from|to) |Binary files? .* (?:differ|changed)$"
    r"|Cannot display: |svn:mime-type = "
)
_QUOTED = r'"(?:\\.|[^"\\])*"'
_STAMP = re.compile(
    r"\t| +(?=\d{4}[-/]\d\d[-/]\d\d(?:[ T]\d\d:|$)|[A-Z][a-z]{2} [A-Z][a-z]{2} +\d+ \d\d:"
    r"|\((?:revision \d+|working copy|nonexistent)\)$)"
)
# The first second of 1970 in any time zone, as GNU and BSD `diff -N` write it.
_EPOCH = re.compile(r"(?:1970-01-01|1969-12-31)[ T]\d\d:\d\d:00|(?:Jan +0?1|Dec 31) \d\d:\d\d:00 19(?:69|70)")
_SPECIAL = re.compile(r"(?:index \S+|.* mode) 1[26]0000$|\w+: svn:special$")
_NO_FILE = "/dev/null"

Roots = tuple[str, str]
"""What stands before the paths of the old and the new side, such as `a/` and `b/`. Empty if it is not known."""


class FileNames(NamedTuple):
    """A file's old and new paths from the repository's root, and what happens to it.

    One is empty where it is absent.
    """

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
    """Returns the start and end of each file's part of a patch, as indexes into `texts`."""
    starts = [0]
    is_from_a_tool = any(text.startswith(("@@ -", "diff -", "Index: ")) for text in texts)
    if not is_from_a_tool and not any(text.startswith("+++ ") for text in texts):
        return [(0, len(texts))]
    for at, text in enumerate(texts):
        above, below = texts[at - 1] if at else "", texts[at + 1] if at + 1 < len(texts) else ""
        if text.startswith("+++ ") and above.startswith("--- ") and below.startswith("@@"):
            first = at - 1
            while first > starts[-1] and _leads_to_hunks(texts[first - 1]):
                first -= 1
        elif is_from_a_tool and _NOTICE.match(text):
            first = 0 if above.startswith(("index ", "diff -", "====")) else at
        elif text.startswith("Index: ") and below.startswith("===="):
            # Subversion repeats a binary file's name above its properties.
            first = 0 if texts[starts[-1]] == text else at
        elif above.startswith("====") and texts[starts[-1]].startswith("Index: "):
            first = 0
        else:
            first = at if text.startswith(("diff --git ", "diff --cc ")) else 0
        starts += [first] if first > starts[-1] else []
    return list(pairwise([*starts, len(texts)]))


def _leads_to_hunks(text: str) -> bool:
    return text[:1] not in "+-" and bool(_HEADER.match(text)) and not _NOTICE.match(text)


def header_size(texts: Sequence[str]) -> int:
    """Returns how many lines the opening header has, or 0. A lone `--- x` is a removed SQL comment, not a header."""
    if texts and _NOTICE.match(texts[0]) and not any(text.startswith(("+", "-", " ")) for text in texts):
        return 1
    size = next((at for at, text in enumerate(texts) if not _HEADER.match(text)), len(texts))
    target = next((at + 1 for at in range(size) if texts[at].startswith("+++ ")), 0)
    return target or size * any(text.startswith(("diff --git ", "Binary file", "Index: ")) for text in texts[:size])


def _field(header: Sequence[str], *keys: str) -> str:
    return next((text.removeprefix(key) for text in header for key in keys if text.startswith(key)), "")


def split_properties(texts: list[str]) -> tuple[list[str], list[str]]:
    """Splits a file's lines into its patch, and the changed properties that Subversion lists below that."""
    at = next((at for at, text in enumerate(texts) if text.startswith("Property changes on: ")), len(texts))
    return texts[:at], texts[at:]


def only_sets_properties(texts: list[str]) -> bool:
    """Whether these lines change only Subversion properties, such as a folder's `svn:ignore`, and so no file."""
    rest, properties = split_properties(texts)
    is_bare = bool(properties) and not _field(rest, "@@", "Cannot display: ", "GIT binary", "new file mode ")
    is_there_before = not any(text.endswith("(nonexistent)") for text in rest)
    return is_bare and is_there_before and not any(modes_in(rest, properties))


def is_opaque(header: Sequence[str], body: Sequence[str], properties: Sequence[str]) -> bool:
    """Whether the patch only names the file, or it is a link or a submodule."""
    if any(_SPECIAL.match(text) for text in (*header, *properties)):
        return True
    if body and body[0] == "GIT binary patch":
        # git applies it only with the hashes, which Subversion omits.
        return not _field(header, "index ")
    if _field(header, "Index: ") and not any(body) and not any(modes_in(header, properties)):
        # Subversion does not say whether this is an empty file or a folder, nor always whether it comes or goes.
        return True
    return any(_NOTICE.match(text) or text.startswith(("Binary file", "Cannot display: ")) for text in header)


def modes_in(header: Sequence[str], properties: Sequence[str]) -> tuple[str, str]:
    """The old and new modes, where they are given. `properties` are Subversion's."""
    kept = _field(header, "index ").partition(" ")[2]
    old = "100755" if "Deleted: svn:executable" in properties else _field(header, "old mode ", "deleted file mode ")
    new = "100755" if "Added: svn:executable" in properties else _field(header, "new mode ", "new file mode ")
    return old or kept, new or kept


def _name_and_stamp(header: Sequence[str], sign: str) -> tuple[str, str]:
    name, *stamp = _STAMP.split(_field(header, sign), maxsplit=1)
    return _unquoted(name.strip()), "".join(stamp).strip()


def _paths(header: Sequence[str]) -> tuple[str, str]:
    """The old and new paths as they are written. One is /dev/null only if no line gives a name for it."""
    notice = next(filter(None, map(_NOTICE.match, header)), None)
    if both := _field(header, "diff --git "):
        return _halves(both)
    if notice and notice[1]:
        return _halves(notice[1], " and ")
    old, new = (_name_and_stamp(header, sign)[0] for sign in ("--- ", "+++ "))
    command = _field(header, "diff -").split(" ")
    if _NO_FILE in (old, new) and len(command) > 2 and (old == command[-2] or new == command[-1]):
        return (command[-2], command[-1]) if _shared_end(*command[-2:]) else (old, new)
    index = re.sub(r" \((?:added|deleted)\)$", "", _field(header, "Index: "))
    return old or index, new or index


def _shared_end(old: str, new: str) -> str:
    pairs = zip(reversed(old.split("/")), reversed(new.split("/")), strict=False)
    return "/".join([name for name, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)][::-1])


def _own_roots(header: Sequence[str]) -> Roots | None:
    """Returns the two folders that were compared, if the file's two paths differ only in how they start."""
    old, new = _paths(header)
    if old == new or _field(header, "rename from ", "copy from ") or not (shared := _shared_end(old, new)):
        return None
    if old.startswith("a/") and new.startswith("b/") and not _field(header, "diff --git "):
        return "a/", "b/"
    return old.removesuffix(shared), new.removesuffix(shared)


def roots_of(headers: Iterable[Sequence[str]]) -> Roots:
    """Returns the two folders that a whole patch compares. They are needed for files that have only one path."""
    return max(filter(None, map(_own_roots, headers)), key=lambda roots: len("".join(roots)), default=("", ""))


def names_in(header: Sequence[str], roots: Roots = ("", ""), hunk: str = "") -> FileNames:
    """Returns the paths and the action that a header gives. `hunk` is the line below the header."""
    if not (header or hunk):
        return FileNames("", "", "edit")
    if (source := _field(header, "rename from ", "copy from ")) and (
        target := _field(header, "rename to ", "copy to ")
    ):
        # These lack git's own prefixes, but not the folders that `--no-index` compared.
        old, new = (
            _unquoted(x).removeprefix(root.partition("/")[2]) for x, root in zip((source, target), roots, strict=True)
        )
        return FileNames(old, new, "rename" if _field(header, "rename to ") else "edit")
    if header and (notice := _NOTICE.match(header[0])) and notice[2]:
        return _only_in(f"{notice[2].rstrip('/')}/{notice[3]}", roots)
    is_new, is_gone = _is_absent(header, "-", hunk), _is_absent(header, "+", hunk)
    old, new = _paths(header)
    if (is_new or is_gone) and all(roots) and (new if is_new else old).startswith(roots[is_new]):
        old, new = old.removeprefix(roots[0]), new.removeprefix(roots[1])
    elif own := _own_roots(header):
        old, new = old.removeprefix(own[0]), new.removeprefix(own[1])
    elif old != new or not _field(header, "diff --git ", "Index: "):
        old, new = (re.sub(r"^(?:[ab]|\.)/", "", path) for path in (old, new))
    return FileNames(
        "" if is_new else old, "" if is_gone else new, "create" if is_new else "delete" if is_gone else "edit"
    )


def _only_in(path: str, roots: Roots) -> FileNames:
    old, new = roots
    if new and path.startswith(new) and not (path.startswith(old) and len(old) > len(new)):
        return FileNames("", path.removeprefix(new), "create")
    return (
        FileNames(path.removeprefix(old), "", "delete")
        if old and path.startswith(old)
        else FileNames(path, path, "edit")
    )


def _is_absent(header: Sequence[str], sign: str, hunk: str) -> bool:
    """Whether the file does not exist on the side that has this sign."""
    is_old = sign == "-"
    name, stamp = _name_and_stamp(header, sign * 3 + " ")
    if _NO_FILE in (name, _paths(header)[not is_old]) or stamp.endswith("(nonexistent)"):
        return True
    if _field(header, "new file mode " if is_old else "deleted file mode "):
        return True
    if _field(header, "Index: ").endswith(" (added)" if is_old else " (deleted)"):
        return True
    # A real file may bear that date too, but then it has lines.
    return bool(_EPOCH.search(stamp) or stamp.endswith("(revision 0)")) and f" {sign}0,0 " in hunk


def _halves(names: str, joint: str = " ") -> tuple[str, str]:
    """Splits two paths at the middle `joint`.

    Git does not quote spaces, but both have as many unless one is renamed.
    """
    if quoted := re.fullmatch(rf"({_QUOTED}){joint}(.*)", names):
        return _unquoted(quoted[1]), _unquoted(quoted[2])
    words = names.split(joint)
    return joint.join(words[: len(words) // 2]), joint.join(words[len(words) // 2 :])


def _unquoted(name: str) -> str:
    """Decodes a name that git has put in quotes, with C escapes for unusual bytes."""
    if not re.fullmatch(r'"(?:\\[0-3][0-7]{2}|\\[abtnvfr"\\]|[^"\\])*"', name):
        return name
    return codecs.decode(name[1:-1].encode(), "unicode_escape").encode("latin-1").decode(errors="replace")
