"""Keeping an explanation's own directives, such as `literalinclude`, from publishing files outside the project."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from docutils import nodes
from sphinx.addnodes import download_reference

from ...files import OUTSIDE, is_inside
from ...model import Problem, Prose
from .internals import files_read
from .state import warn

# Neither Sphinx nor docutils records a file that a directive's `url` option reads.
_FILE_URL = re.compile(r"(?im)^\W*url:\W*(file:.*)")


@contextmanager
def contained(parent: nodes.Element, document: nodes.document, prose: Prose, roots: tuple[Path, ...]) -> Iterator[None]:
    """Removes the nodes that the block adds to `parent`, with a warning, if they use a file outside `roots`."""
    env, count = document.settings.env, len(parent)
    with files_read(document) as paths:
        yield
    # Sphinx reads images and downloads only when it writes the site.
    for node in (node for child in parent[count:] for node in child.findall(nodes.Element)):
        key = "uri" if isinstance(node, nodes.image) else "reftarget" if isinstance(node, download_reference) else ""
        if key and "://" not in node[key] and not node[key].startswith("data:"):
            paths.append(env.relfn2path(node[key], env.docname)[1])
    outside = [Path(path).name for path in paths if not is_inside(Path(path), roots)]
    for name in (outside + [Path(url).name for url in _FILE_URL.findall(prose.markdown)])[:1]:
        del parent[count:]
        line = prose.markdown.count("\n", 0, max(prose.markdown.find(name), 0))
        warn(Problem(prose.location.below(line), "link", f"'{name}' {OUTSIDE}"))
