"""Works out the files of the copy: pages with their directives expanded, and the files that they link to."""

import hashlib
import os
import re
from collections.abc import Iterator
from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ..config.directive_options import ExampleOptions, IndexOptions
from ..files import OUTSIDE, is_inside, read_source
from ..markup.directive import ExampleDirective, directives_in, read_directive, stands_alone
from ..markup.prose import with_links
from ..markup.scoping import defined_labels, scoped
from ..model import Example, InputError, Location, Problem, Prose, Showing, refusal, short_path
from ..presenter import Presenter
from ..project import Project
from ..render.anchors import box_anchor
from ..render.assets import is_served_from
from ..render.markdown import escaped, example_markdown
from ..render.nodes import Uses

_ASSETS = "assets/accelerate-diff"
_DEFAULTS = ExampleOptions.model_validate({})
# What may stand before a directive: the marks of quotes, lists and footnotes.
_LEAD = re.compile(r"(?:[ \t>]|[-*+:] |\d+[.)] |\[\^[^\]]+\]: )*")


class _ResolvedDirective(NamedTuple):
    location: Location
    lead: str
    options: ExampleOptions | IndexOptions
    groups: dict[str, list[Showing]]
    """The examples that it shows, by category."""
    uses: Uses | None = None


class Expansion:
    def __init__(self, project: Project, docs: Path) -> None:
        self.project = project
        self.presenter = Presenter(project)
        self.docs = docs
        self.problems: list[Problem] = []
        self.files: dict[str, Path | bytes] = {}
        """For each path in the copy, the file to copy there or the new content."""
        self._homes: dict[str, tuple[Path, str]] = {}
        """The page and anchor that a link to each example leads to."""

    def plan(self) -> None:
        self.files = {path.relative_to(self.docs).as_posix(): path for path in self._files_below(self.docs, ())}
        pages = [self.docs / name for name in self.files if is_page(name)]
        found = {page: directives for page in pages if (directives := list(self._directives(page)))}
        for directive in sorted((d for own in found.values() for d in own), key=lambda d: not _is_index(d)):
            for name in (showing.example.name for group in directive.groups.values() for showing in group):
                self._homes.setdefault(name, (directive.location.path, self._anchor(name, directive)))
        for page, directives in found.items():
            self.files[page.relative_to(self.docs).as_posix()] = self._expanded(page, directives)

    def _files_below(self, folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
        for path in sorted(folder.iterdir()):
            if path.is_symlink() and not is_inside(path, (*self.project.roots, self.docs.resolve())):
                self.problems.append(Problem(Location(path), "format", f"The link {path.name} {OUTSIDE}"))
            elif os.path.isfile(path):
                yield path
            elif os.path.isdir(path) and path.name != ".git" and path.resolve() not in (*above, folder.resolve()):
                yield from self._files_below(path, (*above, folder.resolve()))

    def _directives(self, page: Path) -> Iterator[_ResolvedDirective]:
        try:
            # A page that has none is copied as it is, however it was saved.
            text = read_source(page).text if b"accelerate" in page.read_bytes().replace(b"\0", b"").lower() else ""
        except InputError as error:
            self.problems += error.problems
            return
        lines = text.split("\n")
        for number, written in directives_in(text):
            try:
                yield self._directive(written, lines[number - 1].rstrip().removesuffix(written), Location(page, number))
            except InputError as error:
                self.problems += error.problems

    def _directive(self, written: str, lead: str, location: Location) -> _ResolvedDirective:
        if not (_LEAD.fullmatch(lead) and stands_alone(written)):
            raise refusal(location, "This directive shares its line with other text. Put it on a line of its own.")
        directive, project = read_directive(written, location), self.project
        if isinstance(directive, ExampleDirective):
            showing = project.showing(directive.name, directive.options, location)
            return _ResolvedDirective(location, lead, directive.options, {"": [showing]})
        if project.catalog.problems:
            raise InputError(*project.catalog.problems)
        if directive.uses:
            return _ResolvedDirective(location, lead, directive, {}, self.presenter.uses(directive, location))
        groups = {
            category: [project.showing(example.name, _DEFAULTS, location) for example in examples]
            for category, examples in self.presenter.listing(directive, location).groups.items()
        }
        return _ResolvedDirective(location, lead, directive, groups)

    def _expanded(self, page: Path, directives: list[_ResolvedDirective]) -> bytes:
        source = read_source(page)
        lines = source.text.split("\n")
        for directive in reversed(directives):
            at, margin = directive.location.line - 1, re.sub(r"[^>\t]", " ", directive.lead)
            first, *rest = "\n\n".join(self._blocks(directive)).split("\n")
            is_joined = at and lines[at - 1].strip("> \t") and directive.lead == margin
            above = [margin.rstrip()] if is_joined else []
            below = [margin.rstrip()] if "".join(lines[at + 1 : at + 2]).strip("> \t") else []
            body = [margin + line if line else margin.rstrip() for line in rest]
            lines[at : at + 1] = [*above, directive.lead + first, *body, *below]
        return ("\r\n" if source.saved.crlf else "\n").join(lines).encode()

    def _blocks(self, directive: _ResolvedDirective) -> Iterator[str]:
        page, options = directive.location.path, directive.options
        if uses := directive.uses:
            yield f"**{escaped(uses.heading)}**"
            links = [(escaped(use.title), self._link_to(use.name, page)) for use in (*uses.first, *uses.folded)]
            yield from filter(None, ["\n".join(f"- [{text}]({url})" if url else f"- {text}" for text, url in links)])
        for category, showings in directive.groups.items():
            yield from [f"## {escaped(category)}"] if category else []
            for showing in showings:
                example, own = showing.example, options if isinstance(options, ExampleOptions) else _DEFAULTS
                scope = f"adiff{directive.location.line}-{self.presenter.feature_anchor(example.name)}"
                convert = partial(self._converted, page, example, scope)
                body = example_markdown(
                    showing, own, self.project.options.labels, convert, partial(self._published, page)
                )
                title = own.title or example.title
                anchor = self._anchor(example.name, directive)
                target = f'<a id="{anchor}"></a>'
                if own.collapsed:
                    yield f'<details id="{anchor}">\n<summary>{escape(title)}</summary>\n\n{body}\n\n</details>'
                else:
                    yield f"{target}\n\n### {escaped(title)}" if category else f"{target}**{escaped(title)}**"
                    yield body

    def _anchor(self, name: str, directive: _ResolvedDirective) -> str:
        return self.presenter.feature_anchor(name) if _is_index(directive) else box_anchor(name)

    def _converted(self, page: Path, example: Example, scope: str, prose: Prose) -> str:
        markdown = with_links(prose.markdown, partial(self._rebased, page, example, prose))
        return scoped(markdown, defined_labels(example), scope)

    def _link_to(self, name: str, page: Path) -> str | None:
        if name not in self._homes:
            return None
        path, anchor = self._homes[name]
        return ("" if path == page else quote(short_path(path, page.parent))) + f"#{anchor}"

    def _rebased(self, page: Path, example: Example, prose: Prose, written: str) -> str | None:
        """A link's target as seen from `page` in the copy. None if it leads nowhere there."""
        destination = self.project.destination(example, written, prose.location.path.parent)
        if not destination:
            return written
        path, suffix, feature = destination
        if feature:
            return self._link_to(feature, page)
        if not path or not os.path.exists(path):
            line = prose.location.below(prose.markdown.count("\n", 0, max(prose.markdown.find(written), 0)))
            message = f"The link '{written}' leads to no file of the project. Give a path from this file."
            self.problems += [Problem(line, "link", message)] * ("link" not in example.ignore)
            return None
        is_in_copy = path.is_relative_to(self.docs) or os.path.isfile(path)
        return self._published(page, path) + suffix if is_in_copy else None

    def _published(self, page: Path, path: Path) -> str:
        """The URL of a file in the copy, to which it is added if need be."""
        if not is_served_from(self.docs, path) and os.path.isfile(path):
            # As text, a Markdown file from elsewhere does not become a page.
            name = f"{_ASSETS}/{hashlib.sha256(path.read_bytes()).hexdigest()[:10]}/{path.name}"
            name += ".txt" * is_page(name)
            self.files[name], path = path, self.docs / name
        return quote(short_path(path, page.parent))


def _is_index(directive: _ResolvedDirective) -> bool:
    return isinstance(directive.options, IndexOptions)


def is_page(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown", ".mdx"))
