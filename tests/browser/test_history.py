"""Back, Forward and search, also while instant navigation waits for a page."""

import pytest
from playwright.sync_api import expect
from reader import ON_TOP, box, expect_chosen, linger, press, scroll_to, search

THEMES = ["mkdocs", "material", "instant", "zensical", "furo"]
INSTANT = ["instant", "zensical"]


def expect_place(page, name, top):
    expect_chosen(page, name)
    page.wait_for_function("top => Math.abs(scrollY - top) < 2", arg=top)


def follow(page, path):
    """By the theme's own navigation, without scrolling to the link."""
    page.locator("nav a, .sidebar-drawer a, .navbar a").evaluate_all(
        "(all, path) => all.find(link => link.pathname == path).click()", path
    )


def scroll_about(page):
    """The theme ignores the first scroll on a page."""
    for top in (100, 900, 1000):
        scroll_to(page, top)
        linger(page)


@pytest.mark.parametrize("theme", THEMES)
def test_back_and_forward_return_to_the_readers_place(visit, theme):
    page = visit(f"explorer-{theme}", "features/#clip", width=1920)
    page.locator("li[data-name=loop] a").click()
    scroll_to(page, 1200)
    page.locator("li[data-name=setup] a").evaluate("link => link.click()")
    expect_chosen(page, "setup")
    page.go_back()
    expect_place(page, "loop", 1200)
    scroll_to(page, 900)
    page.go_back()
    expect_chosen(page, "clip")
    page.go_forward()
    expect_place(page, "loop", 900)
    page.reload()
    expect_place(page, "loop", 900)
    follow(page, "/")
    expect(page.locator("h1")).to_contain_text("Home")
    page.go_back()
    expect_place(page, "loop", 900)


def test_the_place_outlives_a_script_that_empties_the_history_as_the_page_loads(visit):
    page = visit("explorer-furo", "features/#loop", width=1920)
    # As Sphinx 8 does.
    page.add_init_script("document.addEventListener('DOMContentLoaded', () => history.replaceState({}, ''))")
    scroll_to(page, 900)
    page.wait_for_function("history.state?.y == 900")
    page.reload()
    expect_place(page, "loop", 900)


@pytest.mark.parametrize("theme", ["material", "furo"])
def test_back_to_top_keeps_the_feature(visit, theme):
    page = visit(f"explorer-{theme}", "features/#loop")
    button = page.locator(".md-top, .back-to-top")
    for top in (1500, 1400, 1300, 1200):
        scroll_to(page, top)
    page.wait_for_function(ON_TOP, arg=button.element_handle())
    press(page, button)
    expect_place(page, "loop", 0)


@pytest.mark.parametrize("theme", INSTANT)
def test_the_page_that_is_being_left_cannot_change_the_address(visit, server_of, theme):
    page = visit(f"explorer-{theme}", "features/#loop", has_clock=True)
    page.wait_for_load_state("networkidle")
    scroll_to(page, 1200)
    follow(page, "/guide/")
    expect(page.locator("h1")).to_contain_text("Guide")
    with server_of(f"explorer-{theme}").holding_pages():
        page.go_back()
        scroll_about(page)
    expect_place(page, "loop", 1200)
    assert page.url.endswith("features/#loop")


@pytest.mark.parametrize("theme", INSTANT)
@pytest.mark.parametrize("has_arrived", [False, True])
def test_a_search_result_opens_its_feature_however_late_the_page_is(visit, server_of, theme, has_arrived):
    """Material fetches the page on the first Back even if it has it."""
    page = visit(f"explorer-{theme}", "features/" if has_arrived else "guide/", has_clock=True)
    page.wait_for_load_state("networkidle")
    with server_of(f"explorer-{theme}").holding_pages():
        if has_arrived:
            page.locator("li[data-name=loop] a").click()
            page.go_back()
        else:
            follow(page, "/features/")
        # Material closes its search a moment after the address changes.
        linger(page)
        search(page, theme, "Deals").first.click()
        page.wait_for_url("**#tutorial/v1.2")
        linger(page)
        scroll_about(page)
    expect_chosen(page, "tutorial/v1.2")
    assert page.url.endswith("#tutorial/v1.2")


@pytest.mark.parametrize("theme", INSTANT)
def test_the_themes_link_to_the_index_opens_its_first_feature(visit, theme):
    page = visit(f"explorer-{theme}", "")
    page.wait_for_load_state("networkidle")
    follow(page, "/features/")
    page.locator("li[data-name=clip] a").click()
    page.locator(".md-sidebar--primary a.md-nav__link--active[href$='features/']").click()
    expect_chosen(page, "basics")
    page.go_back()
    expect_chosen(page, "clip")


@pytest.mark.parametrize("theme", [*THEMES, "readthedocs"])
def test_used_on_leads_to_the_example(visit, theme):
    page = visit(f"explorer-{theme}", "features/#loop")
    page.locator(".adiff-used").get_by_role("link", name="Guide").click()
    expect(page.locator("h1")).to_contain_text("Guide")
    page.wait_for_function(ON_TOP, arg=box(page, "loop").locator(".admonition-title").element_handle())
