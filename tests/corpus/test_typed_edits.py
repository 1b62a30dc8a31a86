"""Seeded edits of real files, typed in every gutter style. `typed_edits.py` runs many more, on other projects."""

import json
import random
import tomllib
from collections import Counter
from pathlib import Path

from edit_sources import mutations, sample
from support import REPOSITORY
from typed_edits import readings

FOLDERS = [
    Path(json.__file__).parent,
    Path(tomllib.__file__).parent,
    REPOSITORY / "mkdocs_accelerate_diff/render/static",
]


def test_nothing_that_is_offered_is_wrong(tmp_path):
    (tmp_path / "mkdocs.yml").write_bytes((REPOSITORY / "tests/promises/release_0_1/markdown/mkdocs.yml").read_bytes())
    chance = random.Random(1)
    edits = [edit for folder in (*FOLDERS, tmp_path) for edit in mutations(folder, 200, chance)]
    results = list(readings(sample(edits, 150, chance)))
    assert {edit.suffix for edit, *_ in results} == {"py", "js", "yml"}
    assert [fence for *_, fence, outcome in results if outcome in ("wrong", "refused")] == []
    counts = Counter(outcome for *_, outcome in results)
    assert counts["right"] > 0.9 * counts.total()
