"""Seeded property tests."""

import html
import re
import tempfile
from pathlib import Path

from fuzz_readers import SUFFIXES, exercise
from hypothesis import given, settings
from hypothesis import strategies as st
from support import git_apply

from mkdocs_accelerate_diff.config.labels import Labels
from mkdocs_accelerate_diff.diff.compute import compute
from mkdocs_accelerate_diff.diff.unified import file_patch
from mkdocs_accelerate_diff.files import code_lines
from mkdocs_accelerate_diff.model import Diff, Location, Saved, after_side, before_side, text_of
from mkdocs_accelerate_diff.render.diff import diff_html
from mkdocs_accelerate_diff.render.nodes import Code

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
HERE = Location(Path("a"))
# Reading turns carriage returns into newlines, and refuses NUL.
characters = st.characters(codec="utf-8", exclude_characters="\0\r\n")
pieces = st.sampled_from(
    ["", " ", "    ", "\t", "x", "f(x)", ")", '"""', "# c", "<b>&amp;", "\f", "\u2028", "\2", "--", "if x:"]
)
texts = st.lists(st.lists(pieces, max_size=3).map("".join) | st.text(characters, max_size=6), max_size=14).map(
    "\n".join
)
syntax = st.sampled_from(
    [
        *("---\n", "```diff", "```\n", "\n", "\n+", "\n-", "\n ", "    ", "\t", "##\n", "<pre>"),
        *("</pre>\n", "...", "> ",),
        *("base: s.py\n", "base: a\n", "before: s.py\nafter: s.py\n", "select: f\n", "run:\n  "),
        *("links: ", "tags: ", "&a ", "*a ",),
        *("--- a/f.py\n+++ b/f.py\n", "@@ -1 +1 @@", "diff --git a/f b/f\n", "Subject: ", " lang=json"),
        *(" lang=yaml", " lang=toml",),
        *("def f():", "else:", "try:", "case 1:", "x = 1", "import os", "(", ")", "[", "]", "{", "}"),
        *(",", ":", '"', "'''", "\\",),
    ]
)  # fmt: skip


def lines_of(old, new):
    return compute(code_lines(old, HERE), code_lines(new, HERE))


def ended(text):
    return text + "\n" if text and not text.endswith("\n") else text


@seeded
@given(texts, texts)
def test_the_sides_of_a_diff_are_the_two_texts(old, new):
    lines = lines_of(old, new)
    assert (text_of(before_side(lines)), text_of(after_side(lines))) == (ended(old), ended(new))


@seeded
@given(
    texts,
    texts,
    st.sampled_from(["python", "yaml", "make", "html", "console", "robotframework"]),
    st.sampled_from([None, 0]),
)
def test_the_text_of_the_html_is_the_source(old, new, language, context):
    rendered = diff_html(Code(Diff(lines_of(old, new), HERE, language, start=(1, 1)), "diff", context), Labels())
    rows = re.findall(r'<span class="adiff-line( [\w-]+)?"[^>]*>(.*?\n)</span>', rendered, re.DOTALL)
    for text, other, indent in ((old, " adiff-add", "gained"), (new, " adiff-del", "lost")):
        markup = "".join(row for style, row in rows if style != other)
        bare = re.sub(rf'<span class="adiff-{indent}">[^<]*|<[^>]*>', "", markup)
        # A browser keeps the control characters that html.unescape drops.
        assert re.sub(r"&#(\d+);|&\w+;", lambda m: chr(int(m[1])) if m[1] else html.unescape(m[0]), bare) == ended(text)


@settings(seeded, max_examples=150)
@given(texts, texts)
def test_git_applies_the_patch(old, new):
    patch = file_patch(
        lines_of(old, new), "my file.py", "my file.py", *(Saved(ended(text) == text) for text in (old, new))
    )
    assert bool(patch) == (old != new)
    with tempfile.TemporaryDirectory() as scratch:
        assert not patch or git_apply(Path(scratch), "my file.py", old, patch.text) == new


@settings(seeded, max_examples=600)
@given(st.sampled_from(SUFFIXES), st.lists(syntax | st.text(characters, max_size=3), max_size=30).map("".join))
def test_any_file_gives_an_example_or_a_problem_with_a_line(suffix, text):
    for problem in exercise(suffix, text.encode()):
        assert 1 <= problem.location.line <= text.count("\n") + 4
