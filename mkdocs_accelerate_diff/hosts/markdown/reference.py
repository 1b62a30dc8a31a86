"""Links to the site's reference where there is no plugin: we write autorefs' tags, and the host resolves them."""

from collections.abc import Callable

from markdown import Markdown

from ...render.text import html_text


def autoref_markup(md: Markdown) -> Callable[[str], str] | None:
    """The function that writes the tag for a dotted name. None unless the site has autorefs."""
    return _autoref if "mkdocs-autorefs" in md.inlinePatterns else None


def _autoref(name: str) -> str:
    return f'<autoref identifier="{html_text(name)}" optional>{html_text(name)}</autoref>'
