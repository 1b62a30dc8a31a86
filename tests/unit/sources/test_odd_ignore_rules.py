"""Ignore rules whose slashes and stars git reads in its own way."""

import pytest

from mkdocs_accelerate_diff.sources.privacy import Privacy

NAMES = ["ax", "a/x", "ab/x", "ab/c/x", "b/x", "k1", "k2", "k3", "b/k1"]


@pytest.mark.parametrize(
    ("rule", "ignored"),
    [("a**/x", ["ax", "a/x", "ab/x", "ab/c/x"]), ("k[1/2]", ["k1", "k2"]), ("k[!/1]", ["k2", "k3"])],
)
def test_what_git_would_ignore_is_private(folder, rule, ignored):
    folder.write({".gitignore": rule + "\n", "examples/a.md": "", **dict.fromkeys(NAMES, "")})
    privacy = Privacy(folder.root / "examples", lambda _: True)
    assert [name for name in NAMES if privacy.why_withheld(folder.root, name)] == ignored
