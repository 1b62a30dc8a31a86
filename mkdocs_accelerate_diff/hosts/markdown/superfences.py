"""`fences: true`: a page's ordinary diff fences, through pymdownx.superfences."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.preprocessors import Preprocessor

from ...formats.page_fence import diff_fences, fence_example
from ...model import Block, InputError, Location
from ...render.nodes import Code
from ...render.text import code_text, html_text
from .conversion import Conversion

_NAME = "accelerate-diff"
_SUPERFENCES_CAN_READ = re.compile(r"""diff(?: +\w+(?:="[^"]*"|='[^']*')?)*|(?:diff *)?\{.*\}""")


class DiffFences(Preprocessor):
    """Runs just before superfences. It joins them only now, so that the order of extensions does not matter."""

    def __init__(self, md: Markdown, conversion: Callable[[], Conversion]) -> None:
        super().__init__(md)
        self.conversion = conversion
        self.fences: list[Block] = []
        self.in_file: list[Block] | None = None

    def run(self, lines: list[str]) -> list[str]:
        self.fences, self.in_file = diff_fences("\n".join(lines), Path()), None
        lines = lines.copy()
        for fence in self.fences:
            opening = lines[fence.location.line - 1].rstrip()
            info = opening[fence.margin :].lstrip("`~ \t")
            if not _SUPERFENCES_CAN_READ.fullmatch(info):
                lines[fence.location.line - 1] = opening.removesuffix(info) + "diff"
        was_loaded = self._superfences() is not None
        if not was_loaded:
            self._load_superfences()
        entries = self._superfences().superfences
        if all(entry["name"] != _NAME for entry in entries):
            # Later entries win, so a site's own `diff` fence keeps its place.
            ours = {
                "name": _NAME,
                "test": lambda language: language == "diff",
                "validator": lambda *_: True,
                "formatter": self.format,
                "reset": None,
            }
            entries.insert(1, ours)
        return lines if was_loaded else self.md.preprocessors["fenced_code_block"].run(lines)

    def _superfences(self) -> Any:
        loaded = "fenced_code_block" in self.md.preprocessors
        return getattr(self.md.preprocessors["fenced_code_block"], "extension", None) if loaded else None

    def _load_superfences(self) -> None:
        """The site's other fences stay coloured by whatever coloured them before."""
        if not any(hasattr(extension, "get_pymdownx_highlighter") for extension in self.md.registeredExtensions):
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
            # The file still has the fence's line number and its tabs.
            fence = _take(self.in_file, src)
            if not fence:
                fence = _take(self.fences, src) or Block("diff", "", tuple(src.split("\n")), Location(page.source))
                path, line = conversion.locator.locate(src)
                fence = fence._replace(location=Location(path, max(line - 1, 1)))
            example = page.project.memo(fence_example, fence, page.project.options.language)
        except InputError as error:
            conversion.failure(error)
            message = html_text(error.problems[0].message)
            return f'<div class="adiff-error"><p class="adiff-prose">{message}</p><pre>{code_text(src)}</pre></div>'
        page.log.report(page.project.checks.verdicts([example])[example])
        return "".join(
            conversion.code_html(Code(diff, patch=diff.patch.text if diff.patch else "")) for diff in example.diffs
        )


def _take(fences: list[Block], source: str) -> Block | None:
    words = source.split()
    fence = next((fence for fence in fences if " ".join(fence.body).split() == words), None)
    if fence:
        fences.remove(fence)
    return fence
