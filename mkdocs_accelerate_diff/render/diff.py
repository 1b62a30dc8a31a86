"""One diff as HTML. Its views are all drawn from the same lines."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from urllib.parse import quote

from markupsafe import Markup

from ..config.labels import Labels
from ..diff.unified import plain_diff
from ..model import Diff, Kind, Line
from .nodes import Code
from .rows import rows
from .text import code_text, templates

_CONTEXT = 3
_SHORTEST_FOLD = 4


def diff_html(code: Code, labels: Labels) -> str:
    diff = code.diff
    html = rows(diff, labels) if _has_code(diff) else []
    runs = [
        (end - start if folded else 0, Markup("".join(html[start:end])))
        for start, end, folded in _runs(diff.lines if html else (), code.context)
    ]
    counts = counts_of(diff.count(Kind.ADDED), diff.count(Kind.REMOVED), diff.count(Kind.REINDENTED), labels)
    last_number = max(line.resume or (0,) for line in diff.lines)[0] if diff.lines else 0
    return templates.get_template("diff.html").render(
        code=code,
        title=diff.title or (diff.language if code.anchor else ""),
        badge=badge_of(diff, labels),
        labels=labels,
        runs=runs,
        counts=counts,
        has_views=bool(counts),
        digits=len(str(max(*diff.start, last_number) + len(diff.lines))) if diff.start else 0,
        patch=download(code.patch, diff.name or "example", labels),
    )


def _has_code(diff: Diff) -> bool:
    """A file that is only renamed has lines, for later steps, but none worth showing."""
    return diff.action != "rename" or any(line.kind is not Kind.SAME for line in diff.lines)


def rows_in_view(diff: Diff, context: int | None) -> int:
    runs = _runs(diff.lines if _has_code(diff) else (), context)
    return sum(1 if folded else end - start for start, end, folded in runs)


def badge_of(diff: Diff, labels: Labels) -> Markup:
    words = {"create": labels.new_file, "delete": labels.deleted_file, "rename": labels.renamed_file}
    word = words.get(diff.action) or ("" if diff.lines else labels.not_shown)
    return Markup(' <span class="adiff-badge">{}</span>').format(word) if word and diff.name else Markup()


def download(patch: str, name: str, labels: Labels) -> Markup:
    link = Markup('<a class="adiff-patch" download="{}.patch" href="data:text/x-diff;charset=utf-8,{}">{}</a>')
    stem = PurePosixPath(name).stem.lstrip(".")
    return link.format(stem, quote(patch, safe="/,:=()[]+*@;!$"), labels.patch) if patch else Markup()


def counts_of(added: int, removed: int, reindented: int, labels: Labels) -> Markup:
    """`+N −M`; empty where nothing changes."""
    if not (added or removed or reindented):
        return Markup()
    spoken = f"{added} {labels.added}, {removed} {labels.removed}" + f", {reindented} {labels.reindented}" * bool(
        reindented
    )
    shifted = Markup(" <b>⇥{}</b>").format(reindented) if reindented else ""
    return Markup(
        '<span class="adiff-counts" role="img" aria-label="{0}" title="{0}"><b>+{1}</b> <b>−{2}</b>{3}</span>'
    ).format(spoken, added, removed, shifted)


def plain_text(diff: Diff) -> str:
    """Escaped for a `<pre>`: for search indexes, and for plugins that read a page before it is finished."""
    return code_text(plain_diff(diff.lines))


def _runs(lines: Sequence[Line], context: int | None) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each run of lines, and whether it is folded."""
    keep, shortest = (_CONTEXT, _SHORTEST_FOLD) if context is None else (context, 2)
    shown_from = start = 0
    for unchanged, group in groupby(lines, lambda line: line.kind is Kind.SAME):
        end = start + len(list(group))
        first, last = start + keep * (start > 0), end - keep * (end < len(lines))
        if unchanged and shortest <= last - first < len(lines):
            if first > shown_from:
                yield shown_from, first, False
            yield first, last, True
            shown_from = last
        start = end
    if shown_from < len(lines):
        yield shown_from, len(lines), False
