"""The generated index page."""

from pathlib import Path, PurePosixPath

from mkdocs.structure.files import File, InclusionLevel

from ...render.text import markdown_text
from ..markdown.log import logger
from .build import Build


def add_index_pages(build: Build, scratch: Path, url_prefix: str = "") -> None:
    """The pages get real files in `scratch`, because some plugins fail on a page that has none."""
    uri, labels = build.project.options.index_page, build.project.options.labels
    if not uri:
        return
    taken = {name.lower(): file for file in build.files for name in (file.src_uri, file.dest_uri)}

    def owner(uri: str) -> File | None:
        destination = File(uri, None, "", build.config.use_directory_urls).dest_uri
        return taken.get(uri.lower()) or taken.get((url_prefix + destination).lower())

    def add(uri: str, title: str, inclusion: InclusionLevel) -> File:
        source = scratch / uri
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(f"---\nhide: [toc]\n---\n\n# {markdown_text(title)}\n\n<accelerate-index>\n", "utf-8")
        file = build.add_file(uri, source, inclusion)
        file.dest_uri = url_prefix + file.dest_uri
        return file

    if existing := owner(uri):
        logger.info(
            "%s already exists, so no index page is generated. Put <accelerate-index> on it, or set `index_page`.",
            existing.src_uri,
        )
        return
    build.index = add(uri, labels.features, InclusionLevel.UNDEFINED)
    parts = build.project.index_pages()
    for number, examples in enumerate(parts if len(parts) > 1 else (), 1):
        stem = f"{PurePosixPath(uri).with_suffix('')}-{number}"
        while owner(f"{stem}.md"):
            stem += "_"
        part = add(f"{stem}.md", f"{labels.features} ({number}/{len(parts)})", InclusionLevel.NOT_IN_NAV)
        build.index_parts[part.src_uri] = examples
        build.part_of |= {example.name: part.src_uri for example in examples}
