"""Where a site's directives stand, found from its sources, for hosts that convert each page apart."""

import re
from contextlib import suppress
from pathlib import Path

from ...model import InputError, Location
from ...read.catalog import Catalog
from ...read.directive import ExampleDirective, directives_in, read_directive
from ...read.files import read_text
from ...read.pages import markdown_files


class Survey:
    def __init__(self, docs_dir: Path | None, catalog: Catalog) -> None:
        self.uses: dict[str, dict[Path, str]] = {}
        """For each example, the pages that show it, with their titles."""
        self.index_page: Path | None = None
        for page in markdown_files(docs_dir) if docs_dir else ():
            # Each page reports its own faults when it is converted.
            with suppress(InputError):
                text = read_text(page)
                for _, written in directives_in(text):
                    with suppress(InputError):
                        self._add(page, text, written, catalog)

    def _add(self, page: Path, text: str, written: str, catalog: Catalog) -> None:
        directive = read_directive(written, Location(page))
        if isinstance(directive, ExampleDirective):
            heading = re.search(r"\A---\n(?:.+\n)*?title: *(.+)|^# +(.+)", text, re.MULTILINE)
            title = (heading[1] or heading[2]).strip("\"' #") if heading else page.stem
            self.uses.setdefault(catalog.name_for(directive.name, Location(page)), {})[page] = title
        elif not (self.index_page or directive.category or directive.tag):
            self.index_page = page
