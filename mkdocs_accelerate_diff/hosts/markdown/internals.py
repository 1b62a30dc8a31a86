"""Every use of the undocumented parts of Python-Markdown, pymdownx and the tools that run them.

Each is here because a right result needs it.
"""

import html
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.toc import remove_fnrefs, render_inner_html, strip_tags

Kept = TypeVar("Kept")

# Running the others a second time would disturb the page, as with false warnings of missing anchors.
_PREPROCESSORS_OF_A_FRAGMENT = (
    "fenced_raw_block",
    "pymdownx-pre-norm-ws",
    "normalize_whitespace",
    "pymdownx-post-norm-ws",
    "fenced_code_block",
    "html_block",
)
_KEY = "accelerate_diff_session"


def preprocess_fragment(md: Markdown, lines: list[str]) -> list[str]:
    """Stashes the fences and raw HTML of an explanation, which joins the page after its preprocessors have run."""
    for name in _PREPROCESSORS_OF_A_FRAGMENT:
        if name in md.preprocessors:
            lines = md.preprocessors[name].run(lines)
    return lines


def heading_slug(md: Markdown, text: str) -> str:
    """The id that `toc` would give a heading. A feature's headings need theirs before it runs."""
    toc: Any = md.treeprocessors["toc"]
    return str(toc.slugify(text, toc.sep))


def heading_text(md: Markdown, heading: Element) -> str:
    """The text from which `toc` makes a heading's id."""
    return html.unescape(strip_tags(render_inner_html(remove_fnrefs(heading), md)))


def page_has_abbreviations(md: Markdown) -> bool:
    """Whether `abbr` has a glossary, or the page or a snippet may define one. It marks them in explanations too."""
    converter: Any = md
    return bool(converter.treeprocessors["abbr"].abbrs) or "*[" in "".join(converter.lines)


def snippet_folders(md: Markdown) -> list[str]:
    """Where pymdownx.snippets looks, so that a directive in a snippet is reported in its own file."""
    return getattr(md.preprocessors["snippet"], "base_path", []) if "snippet" in md.preprocessors else []


def has_superfences(md: Markdown) -> bool:
    return "fenced_code_block" in md.preprocessors and hasattr(md.preprocessors["fenced_code_block"], "extension")


def has_pymdownx_highlight(md: Markdown) -> bool:
    return any(hasattr(extension, "get_pymdownx_highlighter") for extension in md.registeredExtensions)


def add_diff_fence(md: Markdown, formatter: Callable[..., str]) -> None:
    """Has superfences pass `diff` fences to `formatter`. Its own way is an option that each site would have to set."""
    preprocessor: Any = md.preprocessors["fenced_code_block"]
    entries, name = preprocessor.extension.superfences, "accelerate-diff"
    if all(entry["name"] != name for entry in entries):
        ours = {
            "name": name,
            "test": lambda language: language == "diff",
            "validator": lambda *_: True,
            "formatter": formatter,
            "reset": None,
        }
        # Later entries win, so a site's own `diff` fence keeps its place.
        entries.insert(1, ours)


class MkDocsPage(NamedTuple):
    """The page that MkDocs is converting. It tells an extension nothing, but for its own link processor."""

    file: Any
    files: Any
    config: Any
    to_url: Callable[[str], str]

    def kept_for_the_build(self, first: Kept) -> Kept:
        """What the build's first page passed. MkDocs collects its files anew for each build."""
        kept: Kept = vars(self.files).setdefault(_KEY, first)
        return kept


def mkdocs_page(md: Markdown) -> MkDocsPage | None:
    if "relpath" not in md.treeprocessors:
        return None
    links: Any = md.treeprocessors["relpath"]
    return MkDocsPage(links.file, links.files, links.config, links.path_to_url)


class ZensicalPage:
    """The page that Zensical is converting, which it tells only its own extensions."""

    def __init__(self, context: Any) -> None:
        self._config = config = context.config
        self.conversion: object = context.page
        """Another object each time that the page is converted."""
        self.root = Path(os.path.abspath(config["root_dir"]))
        self.docs_dir = Path(os.path.normpath(self.root / config["docs_dir"]))
        self.source: Path = self.docs_dir / context.page.path
        self.theme = config.get("theme", {})
        self.watched = [Path(os.path.normpath(self.root / path)) for path in config.get("watch", [])]

    def kept_for_the_process(self, first: Kept) -> Kept:
        """What the first page passed."""
        kept: Kept = self._config.setdefault(_KEY, first)
        return kept


def zensical_page(md: Markdown) -> ZensicalPage | None:
    return ZensicalPage(md.preprocessors["rendering_context"]) if "rendering_context" in md.preprocessors else None
