"""Choosing the pages to redo under `--dirty`."""

from .build import Build
from .internals import mark_modified


def refresh_pages(build: Build) -> None:
    """Counts each page as modified whose examples have changed."""
    is_first_build = not build.usage.fingerprints
    # A link to an example leads to the part of the index that holds it.
    parts = hash(tuple(build.part_of.items()))
    fingerprints = {name: (own, parts) for name, own in build.presenter.fingerprints().items()}
    outdated = set(build.usage.outdated(fingerprints))
    for file in build.files.documentation_pages():
        content = file.content_bytes.lower() if is_first_build else b""
        if file.src_uri in outdated or b"<accelerate" in content or b"8<--" in content:
            mark_modified(file)
