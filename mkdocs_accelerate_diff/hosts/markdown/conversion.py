"""One page's conversion: placing rendered nodes in Python-Markdown's tree, and finishing them."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.util import AtomicString

from ...model import Example, InputError, Problem
from ...options import Labels
from ...read.directive import ExampleDirective, read_directive
from ...render.assets import inline_assets
from ...render.diff import diff_html, plain_text
from ...render.example import error_box
from ...render.nodes import Box, Code, Explanation, Html, Node, UsedOn
from ...render.text import html_text
from .explanation import parse_explanation
from .links import rebase_links
from .locator import Locator
from .page import Page, warn_once


class _Placed(NamedTuple):
    elements: list[Element]
    explanation: Explanation
    scope: str


class Conversion:
    def __init__(self, md: Markdown, find_page: Callable[[], Page], warned: set[Problem]) -> None:
        self.md = md
        self._find_page = find_page
        self._warned = warned
        self._boxes: list[tuple[Element, Box]] = []
        self._placed: list[_Placed] = []
        self._scopes: dict[Example, str] = {}
        self._page: Page | None = None
        self._has_output = False

    @property
    def page(self) -> Page:
        """Raises InputError if the site's options are wrong."""
        self._page = self._page or self._find_page()
        return self._page

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.md, self.page)

    def add_directive(self, parent: Element, written: str) -> None:
        self._has_output = True
        try:
            boxes = self._boxes_for(written)
        except InputError as error:
            boxes = [self.failure(error)]
        for box in boxes:
            # Until the tree is finished it is a bare div, or an admonition would swallow indented text below it.
            element = SubElement(parent, "div")
            self._boxes.append((element, box))
            self._fill(element, box.children)

    def _boxes_for(self, written: str) -> list[Box]:
        page, location = self.page, self.locator.locate(written)
        page.note_directive()
        directive = read_directive(written, location)
        if not isinstance(directive, ExampleDirective):
            return page.project.index_boxes(directive, location, page.ids, page.paging)
        name, box = page.project.example_box(directive.name, directive.options, location)
        page.note_use(name)
        return [box]

    def failure(self, error: InputError) -> Box:
        self._has_output = True
        if not self._page:
            warn_once(error.problems, self._warned)
            return error_box(error.problems, Labels.model_validate({}), Path.cwd())
        self.page.report(error.problems)
        return error_box(error.problems, self.page.project.options.labels, self.page.project.root)

    def code_html(self, code: Code) -> str:
        self._has_output = True
        html = partial(diff_html, code.diff, self.page.project.options.labels, code.view, code.context)
        return self.page.deliver(html, plain_text(code.diff))

    def _fill(self, parent: Element, nodes: Iterable[Node]) -> None:
        for node in nodes:
            match node:
                case Box(tag, attributes, children):
                    self._fill(SubElement(parent, tag, _escaped(attributes.items())), children)
                case Explanation():
                    self._explain(parent, node)
                case Code():
                    self._append_html(parent, self.code_html(node))
                case Html(markup):
                    self._append_html(parent, self.page.deliver(partial(str, markup), ""))
                case UsedOn(name):
                    self._append_html(parent, self.page.deliver(partial(self.page.used_on, name), ""))
                case str():
                    _append_text(parent, html_text(node))

    def _append_html(self, parent: Element, html: str) -> None:
        _append_text(parent, self.md.htmlStash.store(html))

    def _explain(self, parent: Element, explanation: Explanation) -> None:
        count = len(parent)
        scope = self._scopes.setdefault(explanation.example, f"adiff{len(self._scopes) + 1}")
        parse_explanation(self.md, parent, explanation.example, explanation.prose.markdown, scope)
        self._placed.append(_Placed(parent[count:], explanation, scope))

    def finish(self, root: Element) -> None:
        for element, box in self._boxes:
            element.tag = box.tag
            element.attrib.update(_escaped(box.attributes.items()))
        notes = [note for note in root.iter("li") if "adiff" in note.get("id", "")] if self._placed else []
        for elements, (example, prose), scope in self._placed:
            own_notes = [note for note in notes if f"{scope}-" in note.get("id", "")]
            notes = [note for note in notes if note not in own_notes]
            for element in (*elements, *own_notes):
                rebase_links(self.md, self.page, element, example, prose.location.path.parent)
        if self._has_output and (not self._page or self.page.needs_assets):
            self._append_html(SubElement(root, "div", {"hidden": "", "data-search-exclude": ""}), inline_assets())


def _escaped(attributes: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {key: html_text(value) for key, value in attributes}


def _append_text(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = AtomicString((parent[-1].tail or "") + text)
    else:
        parent.text = AtomicString((parent.text or "") + text)
