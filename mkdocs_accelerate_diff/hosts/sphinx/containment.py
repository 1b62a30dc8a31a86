"""Keeping an explanation's own directives, such as `literalinclude`, from publishing files outside the project."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.utils import DependencyList
from sphinx.addnodes import download_reference

from ...files import OUTSIDE, is_inside
from ...model import Problem, Prose
from .state import warn

# The one way in that neither Sphinx nor docutils records.
_FILE_URL = re.compile(r"(?im)^\W*url:\W*(file:.*)")


@contextmanager
def contained(parent: nodes.Element, document: Any, prose: Prose, roots: tuple[Path, ...]) -> Iterator[None]:
    """Takes back what is added to `parent` meanwhile, if any file behind it is outside `roots`."""
    env, settings, count = document.settings.env, document.settings, len(parent)
    locate, recorded, paths = env.relfn2path, settings.record_dependencies, list[str]()

    def locate_and_note(*args: Any, **options: Any) -> tuple[str, str]:
        found: tuple[str, str] = locate(*args, **options)
        paths.append(found[1])
        return found

    env.relfn2path, settings.record_dependencies = locate_and_note, DependencyList()
    try:
        yield
    finally:
        read, settings.record_dependencies = settings.record_dependencies.list, recorded
        del env.relfn2path
    recorded.add(*read)
    # Sphinx copies these only later.
    for node in (node for child in parent[count:] for node in child.findall(nodes.Element)):
        key = "uri" if isinstance(node, nodes.image) else "reftarget" if isinstance(node, download_reference) else ""
        if key and "://" not in node[key] and not node[key].startswith("data:"):
            paths.append(locate(node[key], env.docname)[1])
    outside = [Path(path).name for path in (*paths, *read) if not is_inside(Path(path), roots)]
    for name in (outside + [Path(url).name for url in _FILE_URL.findall(prose.markdown)])[:1]:
        del parent[count:]
        line = prose.markdown.count("\n", 0, max(prose.markdown.find(name), 0))
        warn(Problem(prose.location.below(line), "link", f"'{name}' {OUTSIDE}"))
