"""Every use of a part of Sphinx, docutils or myst-parser that is not in its public API.

Look here first when a new release of one of them breaks a build. Each part is needed for a right result: none is for
speed, and none has a public equivalent.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from docutils import nodes
from docutils.utils import DependencyList
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError
from sphinx.transforms.i18n import parse_noqa
from sphinx.util.i18n import docname_to_domain
from sphinx.util.nodes import extract_messages

try:
    from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
    from myst_parser.parsers.mdit import create_md_parser
    from myst_parser.sphinx_ext.main import setup_sphinx
except ModuleNotFoundError as error:
    raise ExtensionError(f"{error.name} is missing. Install mkdocs-accelerate-diff with its `sphinx` extra.") from None


def names_in_conf_py(config: Config) -> dict[str, Any]:
    """All that conf.py defines. The public config drops unknown names, so a misspelt option would go unnoticed."""
    return config._raw_config


def load_myst(app: Sphinx, config: Config) -> None:
    """Sets up MyST without its source parser, so that the .md files of a reST project do not become pages."""
    if "myst_enable_extensions" not in config:
        setup_sphinx(app, load_parser=False)


class MystRenderer:
    """Renders pieces of Markdown into a document of any kind. MyST's public parser takes only whole documents."""

    def __init__(self, document: nodes.document, rebase: Callable[[str], str | None], definitions: str) -> None:
        """`rebase` gives a link's new address, or None to keep it. `definitions` has the `[label]: url` lines."""
        parser: Any = create_md_parser(document.settings.env.myst_config, SphinxRenderer)
        normalize = parser.normalizeLink
        parser.normalizeLink = lambda written: rebase(written) or normalize(written)
        found: dict[str, Any] = {}
        parser.parse(definitions, found)
        self._renderer = parser.renderer
        self._renderer.setup_render(
            {**parser.options, "document": document}, {"references": found.get("references", {})}
        )

    def render(self, markdown: str, parent: nodes.Element, line: int, inline: bool = False) -> None:
        """Appends the nodes to `parent`. `line` is the number of the text's first line, for warnings."""
        with self._renderer.current_node_context(parent):
            self._renderer.nested_render_text(markdown, line - 1, inline=inline)


def myst_headings(root: nodes.Element) -> list[tuple[nodes.rubric, int]]:
    """The headings that MyST made inside `root`, with their levels. Inside a directive, it makes them rubrics."""
    return [(heading, heading["level"]) for heading in root.findall(nodes.rubric) if "level" in heading]


def set_heading_level(heading: nodes.rubric, level: int) -> None:
    """Sphinx writes a rubric at its `heading-level`. myst-parser 4 replaces that writer with one that reads `level`."""
    heading["level"] = heading["heading-level"] = level


def drop_myst_slug(heading: nodes.rubric) -> None:
    """Keeps MyST from giving the heading its slug as a second id."""
    heading.attributes.pop("slug", None)


def point_myst_links(root: nodes.Element, target_of: Callable[[str], str | None]) -> None:
    """Resolves the `#name` links in `root` before MyST does. `target_of` gives an id, or None to leave one to MyST."""
    for link in root.findall(nodes.reference):
        if link.get("id_link") and link.children and (target := target_of(link["refuri"])):
            del link["id_link"], link["refuri"]
            link["refid"] = target


@contextmanager
def files_read(document: nodes.document) -> Iterator[list[str]]:
    """Collects the paths that directives look up or read meanwhile. The list is complete once the block ends."""
    settings, env = document.settings, document.settings.env
    locate, recorded, paths = env.relfn2path, settings.record_dependencies, list[str]()

    def locate_and_note(*args: Any, **options: Any) -> tuple[str, str]:
        found: tuple[str, str] = locate(*args, **options)
        paths.append(found[1])
        return found

    env.relfn2path, settings.record_dependencies = locate_and_note, DependencyList()
    try:
        yield paths
    finally:
        read, settings.record_dependencies = settings.record_dependencies.list, recorded
        del env.relfn2path
    recorded.add(*read)
    paths += read


def catalog_name(docname: str, config: Config) -> str:
    """The name of the `.po` file that translates a page."""
    return docname_to_domain(docname, config.gettext_compact)


def message_id(node: nodes.TextElement) -> str:
    """The text that `.po` files know a paragraph or a heading by. Empty if Sphinx would not offer it to translators."""
    # Sphinx fills this in too, but only after directives have run.
    node.rawsource = node.rawsource or node.astext()
    return next((message for owner, message in extract_messages(node) if owner is node), "")


def without_noqa(translation: str) -> str:
    """Removes the closing `#noqa` with which a translator silences Sphinx's comparison of links."""
    return parse_noqa(translation)[0].strip()


class SearchIndex:
    """Adds pages that have no source document to Sphinx's search."""

    def __init__(self, app: Sphinx) -> None:
        self._indexer = app.builder.indexer  # type: ignore[attr-defined]
        self._pages: list[str] = []
        # Sphinx drops all but its own documents before it saves the index.
        prune = self._indexer.prune
        self._indexer.prune = lambda docnames: prune([*docnames, *self._pages])

    @staticmethod
    def exists(app: Sphinx) -> bool:
        """Other builders have no search, or leave the serving of pages to an application."""
        return app.builder.name in ("html", "dirhtml") and bool(app.builder.indexer)  # type: ignore[attr-defined]

    def add(self, page: str, title: str, document: nodes.document) -> None:
        self._indexer.feed(page, page, title, document)
        self._pages.append(page)
