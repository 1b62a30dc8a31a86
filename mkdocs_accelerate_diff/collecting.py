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
        if gc.get_threshold() != thresholds:
            _count_all_as_old()
        gc.set_threshold(*thresholds)


def _count_all_as_old() -> None:
    """Moves every object to the oldest generation. The collector would read each one twice to get it there."""
    is_anything_meant_to_stay_frozen = gc.get_freeze_count()
    if not is_anything_meant_to_stay_frozen:
        gc.freeze()
        gc.unfreeze()


def skip_collection_at_exit() -> None:
    """Python would go over every line and syntax node once more as it exits: a second, at 1,000 examples."""
    atexit.register(gc.freeze)
