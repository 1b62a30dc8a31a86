"""Giving an example the output that was recorded for it."""

from dataclasses import replace

from ..caching import Memo
from ..formats.settings import Settings
from ..model import Example, Output, Store, refusal
from ..records.reading import filled, record_path
from ..records.stamp import digest, stamp_of, store_digest
from .lookup import Catalog


class Outputs:
    def __init__(self, catalog: Catalog, memo: Memo) -> None:
        self.catalog = catalog
        self.memo = memo
        # One step's result is the next one's start.
        self._digests: dict[Store | None, str] = {}

    def attach(self, example: Example, settings: Settings) -> Example:
        catalog, name = self.catalog, example.name
        wanted = Output(settings.where("output"), shows_before=settings.values.output != "after")
        if not example.recorded_runs:
            raise refusal(wanted.location, "Every run has `record: false`. Record one, or remove `output`.")
        output = filled(wanted, example, catalog.folder, stamp_of(example, wanted.shows_before, self._store_digest))
        catalog.sources[name].add(record_path(catalog.folder, name))
        catalog.stamps.setdefault(name, set()).add(digest(ascii(output).encode()))
        return self.memo(_with_output, example, output)

    def _store_digest(self, store: Store | None) -> str:
        if store not in self._digests:
            self._digests[store] = store_digest(store)
        return self._digests[store]


def _with_output(example: Example, output: Output) -> Example:
    return replace(example, output=output)
