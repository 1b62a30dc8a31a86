"""A digest of all that goes into an example's output.

Stored records hold it, so a change to what it covers, or how, makes every user's records stale.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from contextlib import suppress

from ..model import Diff, Example, Run, Store, short_path, text_of
from ..sources.trees import FolderTree, GitTree
from .sides import results, starts

FOLDER = ".recorded"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def store_digest(store: Store | None) -> str:
    """A digest of the files that a run finds beside those of the diffs. A folder's line ends do not count."""
    if isinstance(store, GitTree):
        return digest(json.dumps([entry[:2] for entry in store.entries if _is_stamped(entry.name)]).encode())
    if not isinstance(store, FolderTree):
        return ""
    digests = {}
    for name in (*(entry.name for entry in store.entries if entry.is_file), *store.others):
        with suppress(OSError):
            if _is_stamped(name):
                digests[name] = digest(store.place(name).read_bytes().replace(b"\r\n", b"\n"))
    return digest(json.dumps(digests, sort_keys=True).encode())


def _is_stamped(name: str) -> bool:
    """Whether a file goes into the stamp: no part of its path starts with a dot.

    Records are in such a folder, and whether other such files are read depends on the checkout.
    """
    return "/." not in f"/{name}"


def stamp_of(example: Example, shows_before: bool, digest_of: Callable[[Store | None], str] = store_digest) -> str:
    own, carried = results(example.step)
    inputs: dict[str, object] = {
        "after": _texts([*own, *carried]),
        "store": digest_of(example.step.store),
        "setup": text_of(example.setup),
        "runs": [_settings(run) for run in example.runs if run.is_recorded],
    }
    if shows_before:
        old = example.api_path_before
        inputs["before"] = _texts(start.code for start in starts(example.step) or ())
        inputs["store before"] = digest_of(example.store_before)
        inputs["old packages"] = short_path(old, example.path.parent) if old else ""
    return digest(json.dumps(inputs, sort_keys=True).encode())


def _texts(diffs: Iterable[Diff]) -> list[tuple[str, str | None]]:
    """Each file's name and resulting text, sorted by name. The pieces of one script keep their order."""
    texts = [
        (diff.file.name, text_of(diff.after) if diff.offers("after") else None)
        for diff in diffs
        if _is_stamped(diff.file.name) or diff.reading.typed or diff.reading.based
    ]
    return sorted(texts, key=lambda entry: entry[0])


def _settings(run: Run) -> list[object]:
    """The run's settings that bear on what is printed, which `timeout`, `skip` and `assert` do not."""
    return [run.launcher, dict(run.env), run.args, run.stdin, run.exit, run.varies]
