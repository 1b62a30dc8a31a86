"""Seeded random walks. `WALK_SEEDS=100-150` takes other walks than the suite's."""

import os

import pytest
from walk import Walk

FIRST, LAST = map(int, os.environ.get("WALK_SEEDS", "1-2").split("-"))
STEPS = 25
# So that a step has ended when it is checked.
NO_SMOOTH_SCROLLING = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("* { scroll-behavior: auto !important }")"""


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
@pytest.mark.parametrize("theme", ["material", "instant", "zensical", "furo"])
def test_the_address_and_the_page_agree_after_every_step(visit, server_of, theme, seed):
    page = visit(f"explorer-{theme}", "features/", has_clock=True)
    page.add_init_script(NO_SMOOTH_SCROLLING)
    page.evaluate(NO_SMOOTH_SCROLLING)
    Walk(page, server_of(f"explorer-{theme}"), theme, f"{theme}-{seed}").run(STEPS)
