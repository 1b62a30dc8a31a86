"""The diffs of one step: their list, their patch, and which of them start closed."""

from markupsafe import Markup

from ..config.directive_options import ExampleOptions
from ..config.labels import Labels
from ..diff.unified import joined_patches
from ..diff.unpatched import left_out_of_patch
from ..model import Diff, Kind, Prose, Showing
from .anchors import anchor_of, claim
from .cards import names_in
from .diff import badge_of, counts_of, rows_in_view, title_of
from .download import download_html
from .nodes import Code, Download, Html
from .notes import note_marks, note_texts
from .text import templates

# About two screens.
_ROWS_OPEN = 60


def step_codes(showing: Showing, options: ExampleOptions, anchor: str, taken: set[str]) -> dict[Diff, Code]:
    """`anchor` is the example's own."""
    diffs = [part for part in showing.parts if isinstance(part, Diff)]
    codes = {diff: _code(diff, showing, options) for diff in diffs}
    if not _has_several_files(showing):
        holder = _holder(showing)
        return codes | ({holder: codes[holder]._replace(download=_download(showing))} if holder else {})
    rows = 0
    # Prose between the diffs leads the reader through them, so they all stay open.
    is_narrated = any(isinstance(part, Prose) for part in showing.parts[showing.parts.index(diffs[0]) :][: len(diffs)])
    for diff, code in codes.items():
        size = 0 if diff.file.action == "delete" else rows_in_view(code)
        is_extra = diff.file.action == "delete" or (rows > 0 and rows + size > _ROWS_OPEN)
        is_closed = is_extra and not (is_narrated or code.notes)
        rows += 0 if is_closed else size
        own_anchor = claim(f"{anchor}--{anchor_of(diff.file.name or diff.language)}", taken)
        codes[diff] = code._replace(anchor=own_anchor, is_closed=is_closed)
    return codes


def _code(diff: Diff, showing: Showing, options: ExampleOptions) -> Code:
    notes = note_marks(diff, note_texts(diff)) if options.explanation else ()
    return Code(diff, options.view, options.context, notes=notes, names=names_in(diff, showing.names))


def file_list(showing: Showing, codes: dict[Diff, Code], labels: Labels) -> list[Html]:
    """What stands above a step's diffs: its files, and a patch that belongs to no single diff."""
    has_several = _has_several_files(showing)
    if not has_several and (_holder(showing) or not _patched(showing)):
        return []
    count = len({diff.file.name for diff in showing.net if diff.file.name})
    markup = templates.get_template("files.html").render(
        heading=labels.files.replace("{n}", str(count)) if has_several else title_of(_patched(showing)[0]),
        counts=_counts(showing.net, labels),
        entries=[
            (code, title_of(diff), badge_of(diff, labels), _counts((diff,), labels))
            for diff, code in codes.items()
            if has_several
        ],
        patch=download_html(_download(showing), labels, showing.net),
    )
    return [Html(markup)]


def _holder(showing: Showing) -> Diff | None:
    """The one shown diff whose two sides are those of the step's patch."""
    patched = _patched(showing)
    return patched[0] if len(patched) == 1 and patched[0] in showing.parts else None


def _download(showing: Showing) -> Download | None:
    patch = joined_patches(_patched(showing))
    return Download(patch, showing.example.name, tuple(left_out_of_patch(showing))) if patch else None


def _has_several_files(showing: Showing) -> bool:
    return len({diff.file.name for diff in showing.net if diff.file.name}) > 1


def _patched(showing: Showing) -> list[Diff]:
    """Typed lines with no file name are too seldom a whole file to offer as one."""
    return [diff for diff in showing.net if diff.patch and (diff.file.name or diff.extent != "presumed")]


def _counts(diffs: tuple[Diff, ...], labels: Labels) -> Markup:
    added, removed = (sum(diff.count(kind) for diff in diffs) for kind in (Kind.ADDED, Kind.REMOVED))
    return counts_of(added, removed, 0, labels)
