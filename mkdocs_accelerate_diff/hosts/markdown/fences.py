"""`fences: true`: a page's ordinary diff fences, through pymdownx.superfences."""

import re
from collections.abc import Callable
from typing import Any

from markdown import Markdown
from markdown.preprocessors import Preprocessor

from ...model import InputError
from ...read.fences import Fence
from ...read.pages import diff_fences, fence_example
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
        self.fences: list[Fence] = []
        self.in_file: list[Fence] | None = None

    def run(self, lines: list[str]) -> list[str]:
        self.fences, self.in_file = diff_fences("\n".join(lines)), None
        lines = lines.copy()
        for fence in self.fences:
            if not _SUPERFENCES_CAN_READ.fullmatch(fence.info):
                lines[fence.start] = lines[fence.start].rstrip().removesuffix(fence.info) + "diff"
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
                self.in_file = diff_fences(page.text)
            # The file still has the fence's line number and its tabs.
            fence, path = _take(self.in_file, src), page.source
            if not fence:
                fence = _take(self.fences, src) or Fence(0, 0, "", "diff", src.split("\n"), True)
                path, line = conversion.locator.locate(src)
                fence = fence._replace(start=max(line - 2, 0))
            example = fence_example(fence, path, page.project.options.language)
        except InputError as error:
            conversion.failure(error)
            message = html_text(error.problems[0].message)
            return f'<div class="adiff-error"><p class="adiff-prose">{message}</p><pre>{code_text(src)}</pre></div>'
        page.report(page.project.checks.verdict(example).problems)
        return "".join(conversion.code_html(Code(diff)) for diff in example.diffs)


def _take(fences: list[Fence], source: str) -> Fence | None:
    words = source.split()
    fence = next((fence for fence in fences if " ".join(fence.body).split() == words), None)
    if fence:
        fences.remove(fence)
    return fence
