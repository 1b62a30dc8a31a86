import re

import pytest
from playwright.sync_api import expect
from reader import (
    expect_chosen,
    listed,
)

SITES = ["mkdocs", "readthedocs", "material", "zensical", "furo"]


# The walk does this on the other themes.
@pytest.mark.parametrize("site", SITES[:2])
def test_choosing_and_going_back(visit, site):
    page = visit(site, "features/")
    expect_chosen(page, "wrap")
    page.locator(".adiff-list").get_by_text("More", exact=True).click()
    expect_chosen(page, "more")
    feature = page.locator(".adiff-feature:visible")
    for part in (".adiff-add", ".adiff-prose"):
        expect(feature.locator(part)).to_be_visible()
    feature.get_by_role("link", name="Wrap").click()
    expect_chosen(page, "wrap")
    expect(page).to_have_url(re.compile("#wrap$"))
    for name in ("more", "wrap"):
        page.go_back()
        expect_chosen(page, name)
    page.go_forward()
    expect_chosen(page, "more")


@pytest.mark.parametrize(
    ("site", "name"), [*((site, "long") for site in SITES), ("material", "big/long"), ("material", "LONG")]
)
def test_a_link_opens_its_feature(visit, site, name):
    page = visit(site, f"features/#{name}", width=375)
    expect_chosen(page, "big/long")
    expect(page.locator(".adiff-chosen h3")).to_be_in_viewport()


@pytest.mark.parametrize("site", SITES)
def test_filters(visit, site):
    page = visit(site, "features/")
    page.get_by_label("Filter features").press_sequentially("fast=true")
    assert listed(page) == ["big/long"]
    expect_chosen(page, "big/long")
    page.get_by_label("Filter features").fill("")
    page.get_by_label("Tag", exact=True).select_option("speed")
    assert listed(page) == ["wrap", "big/long"]
    page.get_by_label("Category").select_option("Loops")
    assert listed(page) == ["wrap"]
    page.get_by_label("Filter features").fill("zzz")
    expect(page.locator(".adiff-filters [role=status]")).to_have_text("No feature matches.")


@pytest.mark.parametrize("site", SITES[:3])
def test_the_keyboard_moves_to_the_chosen_feature(visit, site):
    page = visit(site, "features/")
    page.locator(".adiff-list a").nth(1).press("Enter")
    expect(page.locator("h3#more")).to_be_focused()


@pytest.mark.parametrize("site", SITES[:3])
def test_without_javascript_it_is_a_list_and_all_examples(visit, site):
    page = visit(site, "features/", java_script_enabled=False)
    expect(page.locator(".adiff-feature:visible")).to_have_count(3)
    expect(page.locator(".adiff-filters")).to_be_hidden()
    page.locator(".adiff-list a").last.click()
    expect(page.locator(".adiff-feature h3").last).to_be_in_viewport()


@pytest.mark.parametrize("site", ["material", "zensical"])
def test_instant_navigation(visit, site):
    page = visit(site)
    page.wait_for_load_state("networkidle")
    page.evaluate("window.sameDocument = true")
    page.get_by_role("link", name="the guide").click()
    expect(page.locator(".adiff-split")).to_be_visible()
    page.get_by_role("link", name="long", exact=True).click()
    expect_chosen(page, "big/long")
    page.locator(".adiff-list a").first.click()
    page.locator(".adiff-chosen .adiff-copy").click()
    page.wait_for_function("copies == 1")
    page.go_back()
    expect_chosen(page, "big/long")
    page.go_back()
    expect(page.locator(".adiff-split")).to_be_visible()
    assert page.evaluate("window.sameDocument")


def test_a_large_index_is_split_but_keeps_one_list(visit):
    page = visit("large", "features/")
    expect(page.locator(".adiff-list li:visible")).to_have_count(260)
    for url in set(page.locator(".adiff-list a").evaluate_all("all => all.map(link => link.href.split('#')[0])")):
        assert len(page.request.get(url).body()) <= 1_000_000
    page.get_by_label("Filter features").fill("feature 259")
    page.locator(".adiff-list a:visible").click()
    expect_chosen(page, "e259")
    page.get_by_role("link", name="All features").click()
    expect(page.locator(".adiff-list li")).to_have_count(260)
    expect_chosen(visit("large", "features/#e200"), "e200")
