"""A promise is broken only with an entry in the changelog."""

import tomllib
from pathlib import Path

HERE = Path(__file__).parent


def test_every_break_quotes_the_changelog():
    for test, words in tomllib.loads((HERE / "breaks.toml").read_text("utf-8")).items():
        changelog = " ".join((HERE.parents[1] / "CHANGELOG.md").read_text("utf-8").split())
        assert words and words in changelog, f"Give the break of {test} an entry in CHANGELOG.md, and quote it."
