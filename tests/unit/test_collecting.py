import gc
import weakref

from mkdocs_accelerate_diff.collecting import count_all_as_old, seldom_collecting


class Knot:
    def __init__(self):
        self.itself = self


def test_garbage_of_a_pause_is_still_collected_later():
    thresholds = gc.get_threshold()
    with seldom_collecting():
        knot = weakref.ref(Knot())
        count_all_as_old()
    assert gc.get_threshold() == thresholds
    gc.collect()
    assert knot() is None
