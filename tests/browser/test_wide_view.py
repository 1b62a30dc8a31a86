"""The wide view is the same diff in a dialog, and is gone when the reader goes elsewhere."""

import pytest
from playwright.sync_api import expect
from reader import box, copied, expect_chosen, patch_of, press, scroll_to, visible
from reading_sites import NOTED, PLAIN, SCRIPT, SCRIPT_AFTER
from support import git_apply

THEMES = ["material", "instant", "zensical", "furo"]


def widen(page):
    page.locator(".adiff-wide:visible").first.click()
    return page.locator(".adiff-dialog")


def expect_no_wide_view(page):
    expect(page.locator(".adiff-dialog, .adiff-wide[aria-pressed=true]")).to_have_count(0)


@pytest.mark.parametrize("host", ["material", "furo"])
def test_every_control_works_in_it(visit, host, tmp_path):
    page = visit(f"reading-{host}", "script/")
    wide = widen(page)
    lines = visible(wide, ".adiff-line")
    wide.locator(".adiff-fold > summary").first.click()
    assert visible(wide, ".adiff-line") > lines
    wide.get_by_label("Split").check()
    expect(wide.locator(".adiff-split")).to_be_visible()
    page.keyboard.press("ArrowRight")
    assert (visible(wide, ".adiff-add"), copied(page, wide)) == (0, SCRIPT)
    assert git_apply(tmp_path, "script.py", SCRIPT, patch_of(page, wide)) == SCRIPT_AFTER
    expect(wide.locator(".adiff-how")).to_be_visible()
    page.mouse.click(3, 3)
    expect_no_wide_view(page)
    expect(box(page, "script").get_by_label("Before")).to_be_checked()

    page.goto(page.url.removesuffix("script/"))
    wide = widen(page)
    wide.get_by_role("button", name="Note 2").click()
    expect(wide.locator(".adiff-popup")).to_have_text("The loop stays as it is.")
    assert copied(page, wide) == NOTED
    name = wide.locator(".adiff-api[data-card$=prepare]")
    name.hover()
    expect(wide.locator(".adiff-popup")).to_contain_text("Wraps each job")
    name.click()
    page.wait_for_url("**/reference/#kit.Engine.prepare")
    page.go_back()
    box(page, "noted").get_by_label("Before").check()
    assert copied(page, box(page, "noted")) == PLAIN


def test_the_page_stays_where_it_is_behind_it(visit):
    page = visit("reading-material", "script/")
    top = scroll_to(page, 900)
    press(page, page.locator(".adiff-wide"))
    expect(page.locator(".adiff-dialog")).to_be_visible()
    assert page.evaluate("scrollY") == top


def test_a_first_tap_on_a_name_leaves_it_open(visit):
    page = visit("reading-material", width=1000, has_touch=True)
    wide = widen(page)
    wide.locator(".adiff-api[data-card$=prepare]").tap()
    expect(wide.locator(".adiff-popup")).to_contain_text("Wraps each job")


@pytest.mark.parametrize("theme", THEMES)
def test_back_and_its_own_links_leave_a_live_page(visit, theme):
    page = visit(f"explorer-{theme}", "features/")

    def widen_the_loop():
        page.locator("li[data-name=loop] a").click()
        return widen(page)

    widen_the_loop()
    page.go_back()
    expect_chosen(page, "basics")
    expect_no_wide_view(page)

    widen_the_loop().get_by_role("link", name="clipping").click()
    expect_chosen(page, "clip")
    expect_no_wide_view(page)

    widen_the_loop().get_by_role("link", name="the guide").click()
    expect(page.locator("h1")).to_contain_text("Guide")
    widen(page)
    page.go_back()
    expect_chosen(page, "loop")
    expect_no_wide_view(page)

    widen(page).get_by_role("button", name="Note 1").click()
    page.locator(".adiff-popup").get_by_role("link", name="the last step").click()
    expect_no_wide_view(page)
    expect(page.locator(".adiff-chosen h4")).to_be_in_viewport()
