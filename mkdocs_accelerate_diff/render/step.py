"""The diffs of one step: their list, their patch, and which of them start closed."""

from markupsafe import Markup

from ..config.directive_options import ExampleOptions
from ..config.labels import Labels
from ..diff.unified import joined_patches
from ..model import Diff, Kind, Prose, Showing
from .anchors import anchor_of, claim
from .cards import names_in
from .diff import badge_of, counts_of, download, rows_in_view, title_of
from .nodes import Code, Html
from .notes import note_marks, note_texts
from .text import templates

# About two screens.
_ROWS_OPEN = 60


def step_codes(showing: Showing, options: ExampleOptions, anchor: str, taken: set[str]) -> dict[Diff, Code]:
    """`anchor` is the example's own."""
    diffs = [part for part in showing.parts if isinstance(part, Diff)]
    codes = {diff: _code(diff, showing, options) for diff in diffs}
    if not _has_several_files(showing):
        patch = joined_patches(diff.patch for diff in _patched(showing) if diff.patch)
        holder = next((diff for diff in reversed(diffs) if diff.patch), None)
        return codes | ({holder: codes[holder]._replace(patch=patch)} if holder else {})
    rows = 0
    # Prose between the diffs leads the reader through them, so they all stay open.
    is_narrated = any(isinstance(part, Prose) for part in showing.parts[showing.parts.index(diffs[0]) :][: len(diffs)])
    for diff, code in codes.items():
        size = 0 if diff.action == "delete" else rows_in_view(code)
        is_extra = diff.action == "delete" or (rows > 0 and rows + size > _ROWS_OPEN)
        is_closed = is_extra and not (is_narrated or code.notes)
        rows += 0 if is_closed else size
        own_anchor = claim(f"{anchor}--{anchor_of(diff.name or diff.language)}", taken)
        codes[diff] = code._replace(anchor=own_anchor, is_closed=is_closed)
    return codes


def _code(diff: Diff, showing: Showing, options: ExampleOptions) -> Code:
    notes = note_marks(diff, note_texts(diff)) if options.explanation else ()
    return Code(diff, options.view, options.context, notes=notes, names=names_in(diff, showing.names))


def file_list(showing: Showing, codes: dict[Diff, Code], labels: Labels) -> list[Html]:
    """Empty for a step of one file."""
    if not _has_several_files(showing):
        return []
    patched = _patched(showing)
    left_out = dict.fromkeys(diff.name for diff in showing.net if diff.name and not diff.patch and _changes(diff))
    markup = templates.get_template("files.html").render(
        labels=labels,
        count=len({diff.name for diff in showing.net if diff.name}),
        counts=_counts(showing.net, labels),
        entries=[
            (code, title_of(diff), badge_of(diff, labels), _counts((diff,), labels)) for diff, code in codes.items()
        ],
        patch=download(joined_patches(diff.patch for diff in patched if diff.patch), showing.example.name, labels),
        left_out=", ".join(left_out) if patched else "",
    )
    return [Html(markup)]


def _has_several_files(showing: Showing) -> bool:
    return len({diff.name for diff in showing.net if diff.name}) > 1


def _patched(showing: Showing) -> list[Diff]:
    """Typed lines with no file name are too seldom a whole file to offer as one."""
    return [diff for diff in showing.net if diff.patch and (diff.name or diff.extent != "presumed")]


def _changes(diff: Diff) -> bool:
    return not diff.lines or any(line.kind is not Kind.SAME for line in diff.lines)


def _counts(diffs: tuple[Diff, ...], labels: Labels) -> Markup:
    added, removed = (sum(diff.count(kind) for diff in diffs) for kind in (Kind.ADDED, Kind.REMOVED))
    return counts_of(added, removed, 0, labels)
