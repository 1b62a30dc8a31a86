"""The Python-Markdown extension and its processors."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.extensions import Extension
from markdown.inlinepatterns import InlineProcessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import parseBoolValue

from ...markup.directive import START, is_directive, stands_alone
from ...markup.fences import without_code
from ...model import InputError
from .conversion import Conversion
from .explanation import IN_EXPLANATION
from .log import BuildLog
from .misplaced import ANYWHERE, flag_in_raw_html, misplaced_html
from .page import CurrentPage
from .standalone import Session, report_pages, session_of, standalone_page


class AccelerateDiffExtension(Extension):
    def __init__(self, **options: Any) -> None:
        """The options are validated once the page, and with it the config file, is known."""
        super().__init__()
        self._options = options
        self._session = Session()

    def build_log(self, md: Markdown) -> BuildLog:
        return session_of(md, self._session).log

    def page(self, md: Markdown) -> CurrentPage:
        return standalone_page(md, self._options, session_of(md, self._session))

    def extendMarkdown(self, md: Markdown) -> None:
        start = _Start(md, lambda: Conversion(md, lambda: self.page(md), lambda: self.build_log(md)))
        md.preprocessors.register(start, "accelerate_diff", 1000)
        if any(self._options.get(key) for key in ("blocks", "prelude", "baseline")):
            md.preprocessors.register(_Pages(start, self.build_log), "accelerate_diff_pages", 999)
        if parseBoolValue(self._options.get("fences"), fail_on_errors=False):
            from .superfences import DiffFences, FencesWithTabs  # Late, since most sites leave `fences` off.

            md.preprocessors.register(tabs := FencesWithTabs(md), "accelerate_diff_tabs", 31.5)
            md.preprocessors.register(DiffFences(md, lambda: start.conversion, tabs), "accelerate_diff_fences", 25.5)
        # Below lists, admonitions and tabs, which hand over their content; above paragraphs.
        md.parser.blockprocessors.register(_Directives(start), "accelerate_diff", 12)
        # Below code spans and escapes; above links and inline HTML.
        md.inlinePatterns.register(_MidLine(start), "accelerate_diff", 178)
        # Below everything that makes links; above the host, which turns them into URLs.
        md.treeprocessors.register(_Finish(start), "accelerate_diff", 7.5)
        md.treeprocessors.register(_KeepHtml(start), "accelerate_diff_keep", -1000)


class _Start(Preprocessor):
    """Holds the conversion in hand, since one Markdown instance may convert many pages."""

    def __init__(self, md: Markdown, new_conversion: Callable[[], Conversion]) -> None:
        super().__init__(md)
        self.new_conversion = new_conversion
        self.conversion = new_conversion()

    def run(self, lines: list[str]) -> list[str]:
        self.conversion = self.new_conversion()
        return lines


class _Pages(Preprocessor):
    """Checks all the site's pages when the first is converted. The plugin does that by an event instead."""

    def __init__(self, start: _Start, build_log: Callable[[Markdown], BuildLog]) -> None:
        super().__init__(start.md)
        self.start = start
        self.build_log = build_log

    def run(self, lines: list[str]) -> list[str]:
        if not (log := self.build_log(self.md)).has_read_pages:
            try:
                report_pages(self.md, self.start.conversion.page)
            except InputError as error:
                log.warn(error.problems)
        return lines


@lru_cache(maxsize=5000)
def _rows_with_directives(block: str) -> list[int]:
    return [at for at, line in enumerate(without_code(block).split("\n")) if stands_alone(line.strip())]


class _Directives(BlockProcessor):
    def __init__(self, start: _Start) -> None:
        super().__init__(start.md.parser)
        self.start = start

    def test(self, parent: Element, block: str) -> bool:
        return bool(START.search(block)) and IN_EXPLANATION not in self.parser.state

    def run(self, parent: Element, blocks: list[str]) -> bool:
        lines = blocks[0].split("\n")
        found = _rows_with_directives(blocks[0])
        if not found:
            return False
        blocks.pop(0)
        end = 0
        for at in found:
            if above := "\n".join(lines[end:at]).strip("\n"):
                self.parser.parseBlocks(parent, [above])
            self.start.conversion.add_directive(parent, lines[at].strip())
            end = at + 1
        if below := "\n".join(lines[end:]).strip("\n"):
            blocks.insert(0, below)
        return True


class _MidLine(InlineProcessor):
    def __init__(self, start: _Start) -> None:
        super().__init__("(?i)" + ANYWHERE.pattern, start.md)
        self.start = start

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str | None, int | None, int | None]:  # type: ignore[override]
        above = data[: m.start()]
        if (
            not is_directive(m[0])
            or above.rfind("<!--") > above.rfind("-->")
            or above.count("<code") > above.count("</code")
        ):
            return None, None, None
        advice = "Put it on a line of its own, outside tables and headings, and not directly above `---`."
        return self.start.md.htmlStash.store(misplaced_html(self.start.conversion, m[0], advice)), m.start(), m.end()


class _Finish(Treeprocessor):
    def __init__(self, start: _Start) -> None:
        super().__init__(start.md)
        self.start = start

    def run(self, root: Element) -> None:
        flag_in_raw_html(self.start.conversion)
        self.start.conversion.finish(root)


class _KeepHtml(Treeprocessor):
    def __init__(self, start: _Start) -> None:
        super().__init__(start.md)
        self.start = start

    def run(self, root: Element) -> None:
        self.start.conversion.keep_html()
