"""One diff as HTML. Its views are all drawn from the same lines."""

import json
from collections.abc import Iterator
from typing import get_args

from markupsafe import Markup

from ..config.directive_options import View
from ..config.labels import Labels
from ..diff.saving import BOM, resavings, side_of
from ..diff.unpatched import changes_file
from ..model import Diff, Kind, Side
from .download import download_html
from .folds import Section, Stretch, sections
from .nodes import Code
from .rows import rows
from .text import html_text, templates
from .typed import typed_html

_LONGEST_PAIR = 28


def diff_html(code: Code, labels: Labels) -> str:
    diff = code.diff
    parts = _sections(code)
    # The notes of an unclear diff stand on its typed lines.
    html = rows(code._replace(notes=()) if diff.reading.doubt.typed else code, labels) if parts else []
    views = views_of(code) if parts else []
    last_number = max(line.resume or (0,) for line in diff.lines)[0] if diff.lines else 0
    return templates.get_template("diff.html").render(
        code=code,
        title=title_of(diff) if code.anchor else _short_title(diff),
        badge=badge_of(diff, labels),
        labels=labels,
        lines=Markup(sections_html(parts, html, labels)),
        typed=Markup(typed_html(code, labels) if diff.reading.doubt.typed else ""),
        counts=counts_of(diff.count(Kind.ADDED), diff.count(Kind.REMOVED), diff.count(Kind.REINDENTED), labels),
        is_still=not diff.changes_lines,
        views=[(view, getattr(labels, view)) for view in views],
        chosen=code.view if code.view in views else "diff",
        saved={"before": _saving(diff, "before"), "after": _saving(diff, "after")},
        digits=len(str(max(*diff.start, last_number) + len(diff.lines))) if diff.start else 0,
        patch=download_html(code.download, labels, [diff], _patch_target(diff)),
    )


def _sections(code: Code) -> list[Section]:
    """A file that is only renamed has lines, for later steps, but none worth showing."""
    diff = code.diff
    if diff.reading.doubt.typed:
        return [Section([Stretch(0, len(diff.lines), False)], False)] if diff.lines else []
    if not (diff.changes_lines or code.notes):
        if diff.file.action == "rename":
            return []
        if len(diff.lines) > 1 and resavings(diff):
            return [Section([Stretch(0, len(diff.lines), False)], True)]
    noted = {mark.row for mark in code.notes} | diff.header_rows
    # An author who typed each line wants it read, and a deleted file has nothing else to show.
    shortens = not diff.reading.typed and diff.file.action != "delete"
    return list(sections(diff.lines, code.context, noted, shortens))


def rows_in_view(code: Code) -> int:
    return len(code.diff.reading.doubt.typed) or sum(section.rows for section in _sections(code))


def sections_html(parts: list[Section], html: list[str], labels: Labels) -> str:
    """`html` has each of the diff's lines."""
    return "".join(piece for section in parts for piece in _section_html(section, html, labels))


def _section_html(section: Section, html: list[str], labels: Labels) -> Iterator[str]:
    if section.is_folded:
        words = {Kind.REMOVED: labels.removed_lines, Kind.REINDENTED: labels.reindented_lines}
        counts = (
            (words.get(section.kind, labels.unchanged), section.size(hidden=False)),
            (labels.hidden, section.size(hidden=True)),
        )
        yield _fold("adiff-fold", " · ".join(label.replace("{n}", str(count)) for label, count in counts if count))
    for stretch in section.stretches:
        lines = f"<pre>{''.join(html[stretch.start : stretch.end])}</pre>"
        if stretch.is_hidden:
            label = labels.hidden.replace("{n}", str(stretch.size)) if stretch.size else ""
            lines = f"{_fold('adiff-hidden', label)}{lines}</details>"
        yield lines
    yield "</details>" * section.is_folded


def _fold(style: str, label: str) -> str:
    return f'<details class="{style}"><summary data-search-exclude>{html_text(label)}</summary>'


def views_of(code: Code) -> list[View]:
    diff = code.diff
    # Among a step's files, one that has a single side needs no buttons.
    if not diff.reading.doubt.typed and (
        not diff.changes_lines or (code.anchor and diff.file.action in ("create", "delete"))
    ):
        return []
    sides: list[View] = [side for side in get_args(Side) if diff.offers(side)]
    return ["diff", *sides] if diff.reading.doubt.sides else ["diff", "split", *sides]


def _saving(diff: Diff, side: Side) -> str:
    """For Copy, unless each line just ends in LF: what opens the file, its usual line end, and the others by row."""
    lines, saved = side_of(diff, side)
    if not diff.offers(side):
        return ""
    usual = "\r\n" if saved.crlf else "\n"
    others = {row: line.end for row, line in enumerate(lines) if line.end != usual}
    if not saved.final_newline:
        others[len(lines) - 1] = ""
    is_plain = not (saved.bom or saved.crlf or others)
    return "" if is_plain else json.dumps([BOM * saved.bom, usual, others], separators=(",", ":"))


def _patch_target(diff: Diff) -> str:
    """The file that the patch changes, where the title leaves a doubt."""
    name = diff.patch and (diff.patch.old_name or diff.patch.new_name)
    if diff.selection and diff.selection.other_files:
        return ""
    return name if name and (diff.selected_from or (diff.title != name and diff.file.action != "rename")) else ""


def _short_title(diff: Diff) -> str:
    """A pair whose two names would crowd the bar goes by its result. The patch's remark names the other."""
    is_pair = diff.title == f"{diff.file.patched_as} → {diff.file.name}"
    return diff.file.name if is_pair and len(diff.title) > _LONGEST_PAIR else diff.title


def title_of(diff: Diff) -> str:
    """Among several files, each must say which it is."""
    title = diff.title or diff.file.name or diff.language
    if diff.file.name in title:
        return title
    return diff.file.name if diff.file.name.endswith(f"/{title}") else f"{title} ({diff.file.name})"


def remarks_on(diff: Diff, labels: Labels) -> list[str]:
    """What happens to the file, where its lines do not show it."""
    actions = {"create": labels.new_file, "delete": labels.deleted_file, "rename": labels.renamed_file}
    words = [actions.get(diff.file.action, "") if diff.file.name else "", labels.not_shown * diff.file.is_opaque]
    return [*filter(None, words), *(getattr(labels, name) for name in resavings(diff))]


def badge_of(diff: Diff, labels: Labels) -> Markup:
    is_a_known_file = diff.is_whole or (diff.extent == "hunks" and bool(diff.file.name) and not diff.file.is_opaque)
    lacks_its_patch = is_a_known_file and not diff.patch and changes_file(diff) and not diff.reading.doubt.typed
    words = remarks_on(diff, labels) + [labels.no_patch] * lacks_its_patch
    return Markup().join(Markup(' <span class="adiff-badge">{}</span>').format(word) for word in words)


def counts_of(added: int, removed: int, reindented: int, labels: Labels) -> Markup:
    """`+N −M`; empty where nothing changes."""
    if not (added or removed or reindented):
        return Markup()
    spoken = f"{added} {labels.added}, {removed} {labels.removed}" + f", {reindented} {labels.reindented}" * bool(
        reindented
    )
    # The signs are references for the reason given at `ascii_text`.
    counts = f"<b>+{added}</b> <b>&minus;{removed}</b>" + f" <b>&#8677;{reindented}</b>" * bool(reindented)
    spoken = html_text(spoken)
    return Markup(f'<span class="adiff-counts" role="img" aria-label="{spoken}" title="{spoken}">{counts}</span>')
