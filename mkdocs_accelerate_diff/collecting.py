"""Keeping Python's garbage collector out of the way of reading and checking."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 2_000_000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """For work that makes millions of lines and syntax nodes, which the collector would go over again and again."""
    thresholds = gc.get_threshold()
    gc.set_threshold(thresholds[0] and max(thresholds[0], _OBJECTS_BETWEEN_COLLECTIONS))
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def count_all_as_old() -> None:
    """Moves every object to the oldest generation, where the collector would get it only by reading it twice.

    Garbage goes with them, so the caller must run a full collection from time to time.
    """
    gc.freeze()
    gc.unfreeze()


def skip_collection_at_exit() -> None:
    """Python would go over every line and syntax node once more as it exits: a second, at 1,000 examples."""
    atexit.register(gc.freeze)
