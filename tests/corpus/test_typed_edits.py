"""Seeded edits of real files, typed in every gutter style. `typed_edits.py` runs many more, on other projects."""

import random
from collections import Counter
from pathlib import Path

from edit_sources import mutations, sample
from support import REPOSITORY
from typed_edits import readings

# Files that never change, so that the seed always gives the same edits.
PROMISES = REPOSITORY / "tests/promises"
FOLDERS = [PROMISES / "release_7961427", PROMISES / "release_0_1/markdown", Path(__file__).with_name("scripts")]
# This excerpt opens with the last line of a statement, which looks like a whole one and so sets a false depth.
KNOWN_WRONG = [("spaced", "-   return !entry.hidden;")]


def test_no_further_reading_is_wrong():
    chance = random.Random(1)
    edits = [edit for folder in FOLDERS for edit in mutations(folder, 400, chance)]
    results = list(readings(sample(edits, 150, chance)))
    assert {edit.suffix for edit, *_ in results} == {"py", "js", "yml"}
    wrong = [(style, fence.split("\n")[1]) for _, style, _, fence, result in results if result in ("wrong", "refused")]
    assert wrong == KNOWN_WRONG
    counts = Counter(outcome for *_, outcome in results)
    assert counts["right"] > 0.9 * counts.total()
