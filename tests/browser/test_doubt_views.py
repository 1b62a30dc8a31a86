"""A reader of an unclear diff can copy only the side that is sure."""

from axe_playwright_python.sync_playwright import Axe
from doubt_sites import START, TYPED
from reader import (
    box,
    copied,
    visible,
)


def test_only_a_sure_side_is_shown_and_copied(visit):
    page = visit("doubts")
    twice, removal, dash = (box(page, name) for name in TYPED)
    assert [visible(each, ".adiff-copy") for each in (twice, removal, dash)] == [0, 1, 0]
    assert [visible(each, ".adiff-line") for each in (twice, removal, dash)] == [3, 2, 2]
    twice.get_by_label("Note 1").click()
    assert "Shows it." in page.locator(".adiff-popup").inner_text()
    page.keyboard.press("Escape")
    assert copied(page, removal) == "roles:\n"
    twice.get_by_label("Before").check()
    assert (visible(twice, ".adiff-typed"), copied(page, twice)) == (0, START)
    twice.get_by_label("Diff", exact=True).check()
    assert (visible(twice, ".adiff-rows"), visible(twice, ".adiff-copy")) == (0, 0)
    assert Axe().run(page, context=".accelerate-example").response["violations"] == []
