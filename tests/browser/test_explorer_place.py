"""The explorer keeps the reader's place, and the site's search leads to the feature."""

import re

import pytest
from explorer_sites import NAMES
from playwright.sync_api import expect
from reader import (
    SPHINX,
    expect_chosen,
    filter_box,
    linger,
    listed,
    scroll_to,
    search,
)

TRACKING = ["material", "instant", "zensical"]
THEMES = ["mkdocs", "readthedocs", *TRACKING, "furo"]


@pytest.fixture
def explore(visit):
    return lambda theme, path="features/", **options: visit(f"explorer-{theme}", path, **options)


@pytest.mark.parametrize("theme", THEMES)
def test_filters_and_their_feature_survive_reload_and_back(explore, theme):
    page = explore(theme)
    filter_box(page).fill("gather")
    page.get_by_label("Category").select_option("Later")
    page.get_by_label("Tag", exact=True).select_option("Multi-GPU")
    expect(page).to_have_url(re.compile("#accumulate$"))

    def expect_same_place():
        expect_chosen(page, "accumulate")
        expect(filter_box(page)).to_have_value("gather")
        expect(page.locator(".adiff-filters option:checked")).to_have_text(["Later", "Multi-GPU"])
        assert listed(page) == ["accumulate"]

    page.reload()
    expect_same_place()
    page.locator("a.md-logo, a.navbar-brand, a.icon-home, a.sidebar-brand").first.click()
    expect(page.locator(".accelerate-index")).to_have_count(0)
    page.go_back()
    expect_same_place()


@pytest.mark.parametrize("theme", ["readthedocs", "instant"])
def test_back_restores_the_filters_of_each_step(explore, theme):
    page = explore(theme)
    filter_box(page).fill("gradient")
    page.locator("li[data-name=clip] a").click()
    filter_box(page).fill("")
    assert listed(page) == NAMES
    expect(page).to_have_url(re.compile("features/#clip$"))
    page.go_back()
    expect_chosen(page, "accumulate")
    expect(filter_box(page)).to_have_value("gradient")


@pytest.mark.parametrize("theme", TRACKING)
def test_scrolling_leaves_the_feature_in_the_address(explore, theme):
    page = explore(theme, "features/#accumulate", has_clock=True)
    expect_chosen(page, "accumulate")
    for top in (300, 700, 3000, 0):
        scroll_to(page, top)
        linger(page)
        assert page.evaluate("location.hash") == "#accumulate"


def test_titles_come_first(explore):
    page = explore("material")
    filter_box(page).press_sequentially("Gradient accumulation")
    expect_chosen(page, "accumulate")
    assert listed(page) == ["accumulate", "clip", "basics"]
    filter_box(page).press("Enter")
    expect(page.locator("h3#accumulate")).to_be_focused()


@pytest.mark.parametrize("theme", THEMES)
def test_an_unknown_feature_gets_a_notice(explore, theme):
    page = explore(theme, "features/#gone%3Cb%3E")
    notice = page.locator(".adiff-notice")
    expect(notice).to_have_text("There is no feature “gone<b>”.")
    expect(notice).to_be_in_viewport()
    page.locator("li[data-name=clip] a").click()
    expect(notice).to_be_hidden()
    page.go_back()
    expect(notice).to_be_visible()
    page.evaluate("location.hash = 'features'")
    expect(notice).to_be_hidden()


@pytest.mark.parametrize("theme", THEMES)
def test_one_feature_shows_before_the_script_starts(explore, theme):
    page = explore(theme, "")
    page.add_init_script("window.accelerateDiffStart = () => {}")
    index = f"{page.url}features/"
    for address, name in (("", "basics"), ("#clip", "clip"), ("#v1.2", "tutorial/v1.2")):
        page.goto(index + address)
        expect(page.locator(".adiff-live")).to_have_count(0)
        expect_chosen(page, name)


@pytest.mark.parametrize("theme", ["mkdocs", "instant", "zensical", "furo"])
def test_a_heading_and_a_feature_of_one_name_stay_apart(explore, theme):
    for address, name in (("setup", "setup"), ("multi-gpu", "multi_gpu"), ("usage", "basics")):
        page = explore(theme, f"features/#{address}")
        expect_chosen(page, name)
    ids = page.locator(".accelerate-index [id]").evaluate_all("all => all.map(element => element.id)")
    assert len(ids) == len(set(ids))
    for name, link, heading in (("basics", "how to set up", "Setup"), ("accumulate", "its usage", "Usage")):
        page.locator(f"li[data-name={name}] a").click()
        page.get_by_role("link", name=link, exact=True).click()
        expect(page.locator(".adiff-chosen").get_by_role("heading", name=heading, level=4)).to_be_in_viewport()
        page.reload()
        expect_chosen(page, name)


@pytest.mark.parametrize("theme", ["mkdocs", "instant", "zensical", "furo"])
def test_footnotes_stay_with_their_feature(explore, theme):
    page = explore(theme, "features/#accumulate")
    expect(page.get_by_text("A note on basics.")).to_be_hidden()
    mark = page.locator(".adiff-chosen").locator(".footnote-ref, .footnote-reference")
    expect(mark).to_have_text(re.compile(r"^\[?1\]?$"))
    mark.click()
    expect(page.locator(".adiff-chosen").get_by_text("A note on memory.")).to_be_in_viewport()


def test_a_tag_has_one_spelling(explore):
    page = explore("material")
    expect(page.locator("[name=tag] option")).to_have_text(["All tags", "Multi-GPU"])
    assert page.locator(".adiff-tags li").all_text_contents() == ["Multi-GPU"] * 3
    page.get_by_label("Tag", exact=True).select_option("Multi-GPU")
    assert listed(page) == ["basics", "accumulate", "multi_gpu"]


def test_the_readthedocs_sidebar_follows(explore):
    page = explore("readthedocs")
    current = page.locator(".wy-menu-vertical .toctree-l3.current > a")
    page.locator("li[data-name=clip] a").click()
    expect(current).to_have_text("Clip")
    filter_box(page).fill("Installing")
    expect(current).to_have_text("Installing")
    expect(filter_box(page)).to_be_focused()


def test_the_filter_of_a_split_index_sees_everything(visit):
    page = visit("large", "features/")
    filter_box(page).fill("only_in_200(")
    expect(page.locator(".adiff-list li:visible")).to_have_count(1)
    filter_box(page).press("Enter")
    expect_chosen(page, "e200")
    expect(filter_box(page)).to_have_value("only_in_200(")
    filter_box(page).fill("only_in_3(")
    page.locator(".adiff-list li[data-name=e3] a").click()
    expect_chosen(page, "e3")
    page.go_back()
    expect_chosen(page, "e200")
    expect(filter_box(page)).to_have_value("only_in_3(")
    # As a bookmark does once its feature has moved to another part.
    expect_chosen(visit("large", "features-1/#e259"), "e259")
    expect(visit("large", "features/#gone").locator(".adiff-notice")).to_be_visible()


@pytest.mark.parametrize("theme", [*THEMES, *SPHINX[1:]])
@pytest.mark.parametrize(
    ("words", "name"),
    [("split_between_processes", "tutorial/v1.2"), ("warm_cache", "setup"), ("Gradient accumulation", "accumulate")],
)
def test_search_lands_on_the_feature(explore, theme, words, name):
    page = explore(theme, "search/" if theme in SPHINX else "")
    results = search(page, theme, words)
    if theme in ("mkdocs", "readthedocs") and name == "accumulate":
        # Their search gives a title no weight, so a short feature that mentions these words comes first.
        results = results.filter(has_text=words)
    results.first.click()
    expect_chosen(page, name)
    expect(page.locator(".adiff-chosen h3")).to_be_in_viewport()


@pytest.mark.parametrize(("theme", "width"), [("mkdocs", 1440), *((t, w) for t in TRACKING for w in (375, 1440))])
def test_search_from_the_explorer_gets_out_of_the_way(explore, theme, width):
    page = explore(theme, width=width)
    for words, name in (("Deals", "tutorial/v1.2"), ("Installing", "setup")):
        search(page, theme, words).first.click()
        expect_chosen(page, name)
        # A click waits until nothing covers its target.
        page.locator(".adiff-chosen h3").click()
        page.reload()
