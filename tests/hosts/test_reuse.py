"""Plugins that make something else of our pages, and sites that did not ask for the gallery."""

import subprocess
import sys

import pytest
from sites import EXAMPLES, LONG_AFTER, PAGES
from support import code_of

LLMSTXT = [
    "mkdocs-llmstxt==0.5.1",
    "markdown-it-py==3.0.0",
    "markdownify==1.2.4",
    "mdformat==0.7.22",
    "mdformat-tables==1.0.0",
    "wcwidth==0.9.6",
]


def test_llmstxt_gets_titled_trimmed_diffs(folder):
    # Apart from the other packages, since it needs an older markdown-it-py than MyST does.
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder.root / "lib"]
    subprocess.run([*install, *LLMSTXT], check=True, capture_output=True)
    plugins = ["accelerate-diff", {"llmstxt": {"sections": {"All": ["index.md"]}}}]
    folder.write({**EXAMPLES, **PAGES}).configure(plugins=plugins, site_url="https://example.org/").build()
    text = (folder.root / "site/index.md").read_text("utf-8")
    assert "`old.py → new.py`\n\n```diff\n@@ -18,7 +18,7 @@\n value_17 = " in text
    assert "value_16" not in text
    assert code_of(folder.page().select(".accelerate-example")[1]) == LONG_AFTER


def test_print_site_gets_the_whole_view(folder):
    folder.write({**EXAMPLES, **PAGES}).configure(theme="material", plugins=["accelerate-diff", "print-site"]).build()
    page = folder.page("print_page/index.html")
    assert code_of(page.select_one("[data-example='big/long']")) == LONG_AFTER
    assert not page.select("[data-adiff]")
    assert (folder.root / "site/print_page" / page.select_one("link[href*=accelerate-diff]")["href"]).is_file()


@pytest.mark.parametrize(
    ("options", "page", "is_published"),
    [
        ({}, "Words.", True),
        ({"fences": True}, "`<accelerate-index>`", False),
        ({"fences": True, "index_page": "features.md"}, "Words.", True),
        ({"fences": True}, "<accelerate-example: checkpointing>", True),
        ({"fences": True}, "[All](features.md)", True),
    ],
)
def test_the_bundled_gallery_is_published_only_when_asked_for(folder, options, page, is_published):
    log = folder.write({"docs/index.md": page}).configure(options).build()
    assert (folder.root / "site/features").exists() == is_published == ("bundled Accelerate gallery" in log)
