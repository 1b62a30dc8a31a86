"""`fences: true`: a page's ordinary diff fences, through pymdownx.superfences."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.preprocessors import Preprocessor

from ...diff.withholding import without_guesses
from ...formats.notes import numbered_list, with_notes
from ...formats.page_fence import diff_fences, fence_example
from ...model import Block, Change, Diff, Example, File, InputError, Location, Prose
from ...render.cards import names_in
from ...render.nodes import Code, Download, NoteMark
from ...render.notes import note_marks
from ...render.text import code_text, html_text
from .conversion import Conversion
from .fence_notes import list_below
from .internals import add_diff_fence, has_pymdownx_highlight, has_superfences

_SUPERFENCES_CAN_READ = re.compile(r"""diff(?: +\w+(?:="[^"]*"|='[^']*')?)*|(?:diff *)?\{.*\}""")


class FencesWithTabs(Preprocessor):
    """Notes the page's diff fences after snippets are brought in, and before tabs are turned into spaces."""

    def __init__(self, md: Markdown) -> None:
        super().__init__(md)
        self.fences: list[Block] = []

    def run(self, lines: list[str]) -> list[str]:
        text = "\n".join(lines)
        self.fences = diff_fences(text, Path()) if "\t" in text else []
        return lines


class DiffFences(Preprocessor):
    """Renders diff fences. It hooks into superfences just before that runs, so the order of extensions is free."""

    def __init__(self, md: Markdown, conversion: Callable[[], Conversion], tabs: FencesWithTabs) -> None:
        super().__init__(md)
        self.tabs = tabs
        self.conversion = conversion
        self.fences: list[Block] = []
        self.in_file: list[Block] | None = None
        self.lists: dict[Block, Prose | None] = {}

    def run(self, lines: list[str]) -> list[str]:
        self.fences, self.in_file = diff_fences("\n".join(lines), Path()), None
        self.lists = {fence: list_below(lines, fence) for fence in self.fences if "(" in "".join(fence.body)}
        lines = lines.copy()
        for fence in reversed(self.fences):
            end = fence.location.line - 1 + fence.height
            # Python-Markdown starts a list only after a blank line.
            if (below := self.lists.get(fence)) and below.location.line == end + 1:
                lines.insert(end, lines[end - 1][: fence.margin].rstrip())
            opening = lines[fence.location.line - 1].rstrip()
            info = opening[fence.margin :].lstrip("`~ \t")
            if not _SUPERFENCES_CAN_READ.fullmatch(info):
                lines[fence.location.line - 1] = opening.removesuffix(info) + "diff"
        was_loaded = has_superfences(self.md)
        if not was_loaded:
            self._load_superfences()
        add_diff_fence(self.md, self.format)
        return lines if was_loaded else self.md.preprocessors["fenced_code_block"].run(lines)

    def _load_superfences(self) -> None:
        """Loads superfences, set up so that the site's other fences are coloured as they were."""
        if not has_pymdownx_highlight(self.md):
            codehilite = "hilite" in self.md.treeprocessors
            settings = {"css_class": "codehilite"} if codehilite else {"use_pygments": False, "css_class": ""}
            self.md.registerExtensions(["pymdownx.highlight"], {"pymdownx.highlight": settings})
        self.md.registerExtensions(["pymdownx.superfences"], {})

    def format(self, src: str, **_: Any) -> str:
        conversion = self.conversion()
        try:
            page = conversion.page
            if self.in_file is None:
                self.in_file = diff_fences(page.text, page.source)
            # The file still has the fence's line number and its tabs. One from a snippet has only its tabs.
            fence, converted = _take(self.in_file, src), _take(self.fences, src)
            with_tabs = _take(self.tabs.fences, src)
            if not fence:
                fence = with_tabs or converted or Block("diff", "", tuple(src.split("\n")), Location(page.source))
                body = conversion.locator.locate(src)
                fence = fence._replace(location=Location(body.path, max(body.line - 1, 1)))
            example = page.project.memo(fence_example, fence, page.project.options.language)
        except InputError as error:
            conversion.failure(error)
            message = html_text(error.problems[0].message)
            return f'<div class="adiff-error"><p class="adiff-prose">{message}</p><pre>{code_text(src)}</pre></div>'
        below = self.lists.get(converted) if converted else None
        example, notes = page.project.memo(_with_notes, example, below) if below else (example, ())
        verdict = page.project.checks.verdicts([example])[example]
        page.log.report(verdict)
        names = verdict.names if page.project.options.api_cards else ()
        shown = [page.project.memo(without_guesses, diff) for diff in example.diffs]
        codes = [Code(diff, download=_download(diff), names=names_in(diff, names)) for diff in shown]
        html = "".join(conversion.code_html(code._replace(notes=notes) if code.diff.notes else code) for code in codes)
        if notes:
            conversion.noted_fences.add(html)
        return html


def _download(diff: Diff) -> Download | None:
    return Download(diff.patch.text, Path(diff.file.name).stem) if diff.patch else None


def _with_notes(example: Example, below: Prose) -> tuple[Example, tuple[NoteMark, ...]]:
    """The list explains the diff that it follows, which is the fence's last."""
    noted = example.diffs and with_notes(example.diffs[-1], below)
    if not noted:
        return example, ()
    diff = noted[0]
    *earlier, last = example.step.changes
    step = replace(example.step, changes=(*earlier, Change(diff, None, last.after and File(diff))))
    return replace(example, parts=(*example.parts[:-1], diff), step=step), note_marks(diff, numbered_list(below)[0])


def _take(fences: list[Block], source: str) -> Block | None:
    words = source.split()
    fence = next((fence for fence in fences if " ".join(fence.body).split() == words), None)
    if fence:
        fences.remove(fence)
    return fence
