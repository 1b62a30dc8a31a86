"""The generated index page."""

import re
from pathlib import Path, PurePosixPath

from mkdocs.structure.files import File, InclusionLevel
from mkdocs.utils import get_relative_url

from ...markup.directive import directives_in
from ...render.index import whole_list_script
from ...render.text import markdown_text
from ..markdown.log import logger
from .build import ASSETS, Build


def shows_examples(build: Build) -> bool:
    """False for a site that has no examples, sets `fences` or `blocks`, and never refers to the bundled gallery."""
    options = build.project.options
    if (
        not (build.project.is_bundled and (options.fences or options.blocks))
        or "index_page" in options.model_fields_set
    ):
        return True
    texts = [file.content_bytes.decode(errors="replace") for file in build.files.documentation_pages()]
    name = str(options.index_page)
    is_linked = name in str(build.config.nav) or any(re.search(rf"[(/ ]{re.escape(name)}\b", text) for text in texts)
    return is_linked or any(any(directives_in(text)) for text in texts)


def add_index_pages(build: Build, scratch: Path, url_prefix: str = "") -> None:
    """Adds the index, in parts if it is large. Each page gets a real file in `scratch`, as some plugins need one."""
    uri, labels = build.project.options.index_page, build.project.options.labels
    if not uri or not shows_examples(build):
        return
    taken = {name.lower(): file for file in build.files for name in (file.src_uri, file.dest_uri)}

    def owner(uri: str) -> File | None:
        destination = File(uri, None, "", build.config.use_directory_urls).dest_uri
        return taken.get(uri.lower()) or taken.get((url_prefix + destination).lower())

    def add(uri: str, text: str, inclusion: InclusionLevel) -> File:
        source = scratch / uri
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(text, "utf-8")
        file = build.add_file(uri, source, inclusion)
        file.dest_uri = url_prefix + file.dest_uri
        return file

    if existing := owner(uri):
        logger.info(
            "%s already exists, so no index page is generated. Put <accelerate-index> on it, or set `index_page`.",
            existing.src_uri,
        )
        return
    build.index = add(uri, _page(labels.features), InclusionLevel.UNDEFINED)
    listing = build.presenter.whole_listing
    parts = build.presenter.index_pages(listing)
    if len(parts) == 1:
        return
    for number, examples in enumerate(parts, 1):
        stem = f"{PurePosixPath(uri).with_suffix('')}-{number}"
        while owner(f"{stem}.md"):
            stem += "_"
        part = add(f"{stem}.md", _page(f"{labels.features} ({number}/{len(parts)})"), InclusionLevel.NOT_IN_NAV)
        build.index_parts[part.src_uri] = examples
        build.part_of |= {example.name: part.src_uri for example in examples}
    list_uri = f"{ASSETS}/features.js"
    urls = {part: get_relative_url(build.files.src_uris[part].url, url_prefix + list_uri) for part in build.index_parts}
    script = whole_list_script(listing, {name: urls[part] for name, part in build.part_of.items()})
    build.whole_list = add(list_uri, script, InclusionLevel.INCLUDED)


def _page(title: str) -> str:
    return f"---\nhide: [toc]\n---\n\n# {markdown_text(title)}\n\n<accelerate-index>\n"
