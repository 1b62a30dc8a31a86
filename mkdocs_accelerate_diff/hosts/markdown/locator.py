"""Python-Markdown keeps no line numbers, so a directive is looked up in the file that it came from."""

from pathlib import Path

from markdown import Markdown

from ...markup.directive import directives_in
from ...model import Location
from .internals import snippet_folders
from .page import CurrentPage


def _directives(text: str) -> tuple[tuple[int, str], ...]:
    return tuple(directives_in(text))


class Locator:
    def __init__(self, md: Markdown, page: CurrentPage) -> None:
        self.md = md
        self.page = page
        self.unclaimed = list(page.project.memo(_directives, page.text))

    def locate(self, written: str) -> Location:
        written = written.partition("\2")[0]
        for entry in self.unclaimed:
            if entry[1].startswith(written):
                self.unclaimed.remove(entry)
                return Location(self.page.source, entry[0])
        return self._in_snippets(written)

    def _in_snippets(self, written: str) -> Location:
        lines = self.page.text.split("\n")
        includes = [(number, line.partition("8<--")[2]) for number, line in enumerate(lines, 1) if "8<--" in line]
        folders = snippet_folders(self.md)
        for path in (Path(folder, name.strip(" \"'").partition(":")[0]) for _, name in includes for folder in folders):
            text = path.read_text("utf-8", "replace") if path.is_file() else ""
            if written in text:
                return Location(path.absolute(), text.partition(written)[0].count("\n") + 1)
        return Location(self.page.source, includes[0][0] if includes else 1)
