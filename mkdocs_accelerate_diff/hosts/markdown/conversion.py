"""One page's conversion: placing rendered nodes in Python-Markdown's tree, and finishing them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.util import HTML_PLACEHOLDER_RE, AtomicString

from ...caching import Same
from ...config.labels import Labels
from ...markup.directive import ExampleDirective, read_directive
from ...markup.scoping import defined_labels
from ...model import Example, InputError
from ...render.assets import inline_assets
from ...render.cards import PageCards, cards_of
from ...render.example import error_box
from ...render.index import FEATURE_CLASS
from ...render.nodes import Box, Code, Explanation, Html, Image, Neighbours, Node, Preview, Printout, UsedOn, Uses
from ...render.output import plain_printout, printout_html
from ...render.related import related_html
from ...render.text import code_text, html_text
from .explanation import parse_explanation
from .features import first_index_at, keep_features_apart
from .fence_notes import mark_note_lists
from .finished import FinishedHtml, explanations_in, is_the_same_on_any_page
from .headings import KeptHeading, add_to_contents, kept_heading, tokens_by_id
from .internals import page_has_abbreviations
from .locator import Locator
from .log import BuildLog
from .page import CurrentPage
from .rebasing import rebase_links
from .reference import autoref_markup
from .reuse import KeptTree, is_known


class _Placed(NamedTuple):
    elements: list[Element]
    explanation: Explanation
    scope: str


class _ToKeep(NamedTuple):
    """Nodes whose HTML is to be kept once the page is finished."""

    html: FinishedHtml
    parent: Element
    skipped: int
    """How many of the parent's first children are no part of it."""
    nodes: Sequence[Node]


class Conversion:
    def __init__(self, md: Markdown, find_page: Callable[[], CurrentPage], find_log: Callable[[], BuildLog]) -> None:
        self.md = md
        self._find_page = find_page
        self._find_log = find_log
        self._boxes: list[tuple[Element, Box]] = []
        self._placed: list[_Placed] = []
        self._reusable: list[tuple[Element, KeptTree, Explanation | None]] = []
        """Each explanation's holder and kept tree, and the explanation itself if the tree is to be copied in."""
        self._to_keep: list[_ToKeep] = []
        self._kept_headings: dict[str, list[KeptHeading]] = {}
        """Those that are not in the tree, by the id of the last heading above them that is."""
        self._stashed: dict[str, Node] = {}
        """The node that each of our placeholders stands for, by its number."""
        self._scopes: dict[Example, str] = {}
        self._page: CurrentPage | None = None
        self._has_output = False
        self.noted_fences: set[str] = set()
        """The HTML of the fences whose notes follow them."""

    @cached_property
    def page(self) -> CurrentPage:
        """Raises InputError if the site's options are wrong."""
        self._page = self._find_page()
        return self._page

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.md, self.page)

    @cached_property
    def _cards(self) -> PageCards:
        return PageCards(self.page.reference, None if self.page.reference else autoref_markup(self.md))

    @cached_property
    def _may_reuse(self) -> bool:
        return bool(self.page.markdown_setup) and is_known(self.md)

    @cached_property
    def _may_keep_html(self) -> bool:
        return self.page.is_preview and self._may_reuse and not self._may_have_abbreviations()

    def _may_have_abbreviations(self) -> bool:
        """The page or any example on it may define one, also below the directive in hand."""
        if "abbr" not in self.md.treeprocessors:
            return False
        return page_has_abbreviations(self.md) or self.page.presenter.defines_abbreviations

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
            if "data-example" in box.attributes:
                self._fill_or_reuse(element, self._finished(box), box.children)
            else:
                self._fill(element, box.children)

    def _boxes_for(self, written: str) -> list[Box]:
        page, location = self.page, self.locator.locate(written)
        if not self._boxes:
            page.before_first_directive()
        directive = page.project.memo(read_directive, written, location)
        if not isinstance(directive, ExampleDirective):
            return page.presenter.index_boxes(directive, location, page.use, page.paging)
        return [page.presenter.example_box(directive.name, directive.options, location, page.use)]

    def failure(self, error: InputError) -> Box:
        self._has_output = True
        if not self._page:
            self._find_log().warn(error.problems)
            return error_box(error.problems, Labels.model_validate({}), Path.cwd())
        self.page.use.is_volatile = True
        self.page.log.warn(error.problems)
        return error_box(error.problems, self.page.project.options.labels, self.page.project.root)

    def code_html(self, code: Code) -> str:
        self._has_output = True
        forms = self.page.presenter.forms_of(code)
        if not code.names:
            return self.page.host.when_site_is_read(forms.html, forms.plain)
        finish = self._cards.finisher(cards_of(code.names))
        return self.page.host.when_site_is_read(lambda: finish(forms.html()), forms.plain)

    def _printout_html(self, printout: Printout) -> str:
        memo, labels = self.page.project.memo, self.page.project.options.labels
        html = partial(memo, printout_html, printout, labels)
        return self.page.host.when_site_is_read(html, memo(plain_printout, printout, labels))

    def _fill(self, parent: Element, nodes: Iterable[Node]) -> None:
        for node in nodes:
            match node:
                case Box(tag, attributes, [Explanation() as explanation]) if self._may_reuse:
                    self._explain_or_reuse(SubElement(parent, tag, _escaped(attributes.items())), explanation)
                case Box(_, attributes) if FEATURE_CLASS in attributes.get("class", "").split():
                    self._place_feature(parent, node)
                case Box(tag, attributes, children):
                    self._fill(SubElement(parent, tag, _escaped(attributes.items())), children)
                case Explanation():
                    self._explain(parent, node)
                case Image(path, alt):
                    SubElement(parent, "img", {"src": self.page.href(path), "alt": html_text(alt)})
                case Preview(box):
                    self._fill(parent, [box] if self.page.is_preview else [])
                case str():
                    _append_text(parent, html_text(node))
                case _:
                    placeholder = self.md.htmlStash.store(self._html_of(node))
                    self._stashed[HTML_PLACEHOLDER_RE.findall(placeholder)[0]] = node
                    _append_text(parent, placeholder)

    def _html_of(self, node: Node) -> str:
        """For the nodes that are raw HTML to Markdown."""
        if isinstance(node, Code):
            return self.code_html(node)
        if isinstance(node, Printout):
            return self._printout_html(node)
        if isinstance(node, Html):
            return self.page.host.when_site_is_read(partial(str, node.markup), code_text(node.searched))
        assert isinstance(node, UsedOn | Neighbours | Uses)
        html = partial(related_html, node, self.page, self.page.project.options.labels)
        return self.page.host.when_site_is_read(html, "")

    def _place_feature(self, category: Element, feature: Box) -> None:
        html = self._finished(feature)
        above = category[-1].find("h3")
        # On a page of the site's own, `toc` must see every heading: for a `[TOC]`, and to keep ids apart.
        if html and html.heading and above is not None and self.page.paging.only:
            self._kept_headings.setdefault(above.attrib["id"], []).append(html.heading)
            line_break = "" if category[-1].tail else "\n"
            self._append_html(category, f"{line_break}{html.heading.html}{self._reused(html)}</{feature.tag}>\n")
        else:
            element = SubElement(category, feature.tag, _escaped(feature.attributes.items()))
            self._fill(element, feature.children[:1])
            self._fill_or_reuse(element, html, feature.children[1:])

    def _finished(self, owner: Box) -> FinishedHtml | None:
        """What is kept of a box, which is the same object for as long as it is unchanged."""
        if not self._may_keep_html:
            return None
        return self.page.project.memo(FinishedHtml, Same(owner), self.page.markdown_setup)

    def _fill_or_reuse(self, parent: Element, html: FinishedHtml | None, nodes: Sequence[Node]) -> None:
        if html and html.pieces:
            self._append_html(parent, self._reused(html))
            return
        if html and not html.is_tried:
            self._to_keep.append(_ToKeep(html, parent, len(parent), nodes))
        self._fill(parent, nodes)

    def _reused(self, html: FinishedHtml) -> str:
        for example in html.explained:
            self._scope_of(example)
        return html.filled(self._html_of)

    def keep_html(self) -> None:
        """Call it once every processor has gone over the tree."""
        tokens = tokens_by_id(self.md) if self._to_keep else {}
        for html, parent, skipped, nodes in self._to_keep:
            html.is_tried = True
            # The kept trees still have their links as written. On the page, a dead one has become plain text.
            trees = (self._kept_tree(explanation).tree for explanation in explanations_in(nodes))
            if all(tree is not None and is_the_same_on_any_page(tree) for tree in trees):
                text = parent[skipped - 1].tail if skipped else parent.text
                html.keep(self.md, text or "", parent[skipped:], nodes, self._stashed)
                html.heading = kept_heading(self.md, parent, tokens) if skipped and html.pieces else None
        add_to_contents(self.md, self._kept_headings)

    def _kept_tree(self, explanation: Explanation) -> KeptTree:
        return self.page.project.memo(KeptTree, explanation.prose.markdown, self.page.markdown_setup)

    def _append_html(self, parent: Element, html: str) -> None:
        _append_text(parent, self.md.htmlStash.store(html))

    def _explain_or_reuse(self, holder: Element, explanation: Explanation) -> None:
        kept = self._kept_tree(explanation)
        self._scope_of(explanation.example)
        self._reusable.append((holder, kept, None if kept.tree is None else explanation))
        if kept.tree is None:
            self._explain(holder, explanation)

    def _scope_of(self, example: Example) -> str:
        return self._scopes.setdefault(example, f"adiff{len(self._scopes) + 1}")

    def _explain(self, parent: Element, explanation: Explanation) -> None:
        count, scope = len(parent), self._scope_of(explanation.example)
        labels = self.page.project.memo(defined_labels, explanation.example)
        parse_explanation(self.md, parent, explanation.prose.markdown, labels, scope)
        self._placed.append(_Placed(parent[count:], explanation, scope))

    def finish(self, root: Element) -> None:
        for holder, kept, reused in self._reusable:
            if reused:
                kept.fill(holder)
                self._placed.append(_Placed(list(holder), reused, self._scope_of(reused.example)))
            else:
                kept.keep(holder)
        mark_note_lists(self.md, root, self.noted_fences)
        for element, box in self._boxes:
            element.tag = box.tag
            element.attrib.update(_escaped(box.attributes.items()))
        if self._page and self._page.use.features:
            keep_features_apart(self.md, root, self._page.project.catalog.examples)
        notes = [note for note in root.iter("li") if "adiff" in note.get("id", "")] if self._placed else []
        for elements, (example, prose), scope in self._placed:
            own_notes = [note for note in notes if f"{scope}-" in note.get("id", "")]
            notes = [note for note in notes if note not in own_notes]
            for element in (*elements, *own_notes):
                rebase_links(self.md, self.page, element, example, prose.location.path.parent)
        if self._has_output and (not self._page or self.page.needs_assets):
            # An index needs its styles before it is drawn, or all its features would show.
            root.insert(first_index_at(root), holder := Element("div", {"hidden": "", "data-search-exclude": ""}))
            self._append_html(holder, inline_assets())


def _escaped(attributes: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {key: html_text(value) for key, value in attributes}


def _append_text(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = AtomicString((parent[-1].tail or "") + text)
    else:
        parent.text = AtomicString((parent.text or "") + text)
