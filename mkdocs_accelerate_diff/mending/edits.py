"""From a fix, which is about a line of code, to edits of the files that hold it. In doubt, there are none."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..files import is_inside
from ..markup.pages import PYTHON_SUFFIXES, page_bytes
from ..model import Diff, Example, Fix, InputError, Kind, Location, indent_of
from .columns import columns_of, lead_of
from .saved import Edit, SavedFile

# Margins of quotes and lists, and then a marker or a prompt.
_PLAIN_LEAD = re.compile(r"[\s>]*(?:\+\s*)?(?:>>> |In \[\d*\]: |\.\.\. )?")
_HUNK_HEADER = re.compile(r"^[\s>]*@@ -\d", re.MULTILINE)


class Editor:
    """Turns fixes into edits of the files on disk."""

    def __init__(self, examples: Mapping[Example, set[Path]], top: Path) -> None:
        """`examples` has the files that each is made from. A link that leads out of `top` is not followed."""
        self.examples = examples
        self.top = top
        self.files: dict[Path, SavedFile | None] = {}
        """The files that have been read, by real path, as they were then."""

    def file(self, path: Path) -> SavedFile | None:
        """The file as it is saved. None if it is unreadable, as in a git revision, or is behind a link out of `top`."""
        real = path.resolve()
        if real not in self.files:
            self.files[real] = None
            with suppress(InputError, UnicodeDecodeError):
                self.files[real] = SavedFile(path, page_bytes(path))
        leads_out = path.is_relative_to(self.top) and not is_inside(path, (self.top.resolve(),))
        return None if leads_out else self.files[real]

    def edits_for(self, fix: Fix) -> tuple[Edit, ...]:
        if "\n" in fix.text:
            return tuple(filter(None, [self._addition(fix)]))
        edit = self._replacement(fix, fix.location)
        repeats = (self._replacement(fix, place) for place in dict.fromkeys(self._repeats(fix)))
        return (edit, *filter(None, repeats)) if edit else ()

    def _line_at(self, location: Location) -> str:
        with suppress(InputError):
            file = self.file(location.path)
            return file.line_at(location) if file else ""
        return ""

    def _replacement(self, fix: Fix, location: Location) -> Edit | None:
        span, line = fix.span, self._line_at(location)
        columns = columns_of(span, line)
        is_spelt_alike = columns and line[slice(*columns)] == span.code[span.start : span.end]
        # These would need escapes in a docstring or in HTML.
        is_plain = not re.search(r"""[\\"'<&]""", fix.text)
        return Edit(location, *columns, fix.text) if columns and is_spelt_alike and is_plain else None

    def _repeats(self, fix: Fix) -> Iterator[Location]:
        """The other places where examples hold the fix's line.

        Unmended, it would no longer fit, or show as a change.
        """
        for example, sources in self.examples.items():
            for diff in example.diffs if fix.location.path in sources else ():
                yield from (line.echo for line in diff.lines if line.echo and line.origin == fix.location)
                kept = (line for line in diff.lines if line.kind is Kind.SAME and line.text == fix.span.code)
                if diff.location.path != example.path and any(kept):
                    yield from self._in_other_versions(fix, sources, is_one_file=len(example.diffs) == 1)

    def _in_other_versions(self, fix: Fix, sources: set[Path], is_one_file: bool) -> Iterator[Location]:
        own = fix.location.path
        others = sorted(path for path in sources if path != own and path.suffix == own.suffix and os.path.isfile(path))
        for path in [path for path in others if path.name == own.name] or others * is_one_file:
            lines = file.text.splitlines() if (file := self.file(path)) else []
            if lines.count(fix.span.code) == 1:
                yield Location(path, lines.index(fix.span.code) + 1)

    def _addition(self, fix: Fix) -> Edit | None:
        """The edit that adds whole lines above or below the fix's line. None if that cannot be done safely."""
        span, line, file = fix.span, self._line_at(fix.location), self.file(fix.location.path)
        codes = (span.code[: span.start] + fix.text + span.code[span.end :]).split("\n")
        lead = self._lead_of_new_line(fix)
        # The counts of a hunk would no longer hold.
        if lead is None or not _PLAIN_LEAD.fullmatch(lead) or not file or _HUNK_HEADER.search(file.text):
            return None
        is_above = codes[-1] == span.code
        if not is_above and codes[0] != span.code:
            return None
        new = codes[:-1] if is_above else codes[1:]
        if lead.endswith("... ") and not any(map(indent_of, new)):
            lead = lead.removesuffix("... ") + ">>> "
        rows = [(lead + code).rstrip() for code in new]
        if is_above:
            return Edit(fix.location, 0, 0, "\n".join([*rows, ""]))
        return Edit(fix.location, len(line), len(line), "\n".join(["", *rows]))

    def _lead_of_new_line(self, fix: Fix) -> str | None:
        """What to write in front of a new line. Beside an unchanged line of a diff, it is an added line's lead."""
        place = fix.location
        own = lead_of(fix.span.code, self._line_at(place))
        diffs = [diff for example in self.examples for diff in example.diffs if _keeps(diff, place)]
        if not diffs or (own == "" and place.path.suffix in PYTHON_SUFFIXES):
            return own
        added = [line for line in diffs[0].lines if line.kind is Kind.ADDED and line.origin.path == place.path]
        leads = (lead_of(line.text, self._line_at(line.origin)) for line in added)
        return next((lead for lead in leads if lead), None)


def _keeps(diff: Diff, place: Location) -> bool:
    """Whether the line is written in that diff, and is not one that it adds."""
    is_there = any(line.origin == place and line.kind is not Kind.ADDED for line in diff.lines)
    return is_there and diff.location.path == place.path


def contents_after(editor: Editor, edits: Sequence[Edit]) -> dict[Path, bytes]:
    """Each edited file's new bytes, by its real path."""
    by_file: dict[Path, set[Edit]] = {}
    for edit in edits:
        real = edit.location.path.resolve()
        by_file.setdefault(real, set()).add(edit._replace(location=edit.location._replace(path=real)))
    return {path: file.edited(own) for path, own in by_file.items() if (file := editor.files[path])}
