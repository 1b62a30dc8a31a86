"""The main paths, in a second engine."""

import os
import shutil

import pytest
from firefox import running
from marionette_driver.keys import Keys
from reading_sites import NOTED, PLAIN

BOX = "[data-example=noted]"


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        (pytest.fail if os.environ.get("REQUIRE_FIREFOX") else pytest.skip)("These tests need `firefox` on PATH.")
    with running(program, tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.fixture(params=["reading-material", "reading-furo"])
def site(server_of, request):
    return server_of(request.param).url


def test_views_and_copy(tab, site):
    tab.open(site)
    for view, added, removed, code in (
        ("diff", 6, 1, NOTED),
        ("before", 0, 1, PLAIN),
        ("split", 6, 1, NOTED),
        ("after", 6, 0, NOTED),
    ):
        tab.click(f"{BOX} [value={view}]")
        assert [len(tab.visible(f"{BOX} .adiff-{kind}")) for kind in ("add", "del")] == [added, removed]
        tab.evaluate("navigator.clipboard.writeText('')")
        tab.click(f"{BOX} .adiff-copy")
        assert tab.until("navigator.clipboard.readText()") == code
    selected = "(getSelection().selectAllChildren(arguments[0]), getSelection().toString())"
    assert tab.evaluate(selected, tab.find(f"{BOX} .adiff-rows")).rstrip("\n") == NOTED.rstrip("\n")


def test_notes_and_cards(tab, site):
    tab.open(site)
    tab.click(".adiff-note")
    assert "Chooses the hardware" in tab.visible(".adiff-popup")[0]
    tab.press(Keys.ESCAPE)
    assert tab.visible(".adiff-popup") == []
    tab.hover(".adiff-api[data-card$=prepare]")
    tab.wait_for(".adiff-popup")
    assert "Wraps each job" in tab.visible(".adiff-popup")[0]
    tab.click(".adiff-api[data-card$=prepare]")
    tab.until("location.href.endsWith('/reference/#kit.Engine.prepare')")


def test_a_long_diff(tab, site):
    tab.open(site + "script/")
    assert tab.evaluate("arguments[0].scrollWidth <= arguments[0].clientWidth", tab.find(".adiff-code"))
    tab.click(".adiff-fold > summary")
    tab.click("[value=split]")
    tab.wait_for(".adiff-split .adiff-fold[open]")
    tab.evaluate("scrollTo({top: 2000, behavior: 'instant'})")
    on_top = (
        "(({x, y}) => document.elementFromPoint(x + 5, y + 5))(arguments[0].getBoundingClientRect()) == arguments[0]"
    )
    tab.until(on_top, tab.find(".adiff-wide"))
    tab.find(".adiff-wide").click()
    assert tab.find(".adiff-split").rect["width"] > 0.9 * tab.evaluate("innerWidth")
    tab.press(Keys.ESCAPE)
    tab.until("!document.querySelector('.adiff-dialog') && document.activeElement.matches('.adiff-wide')")


def test_signs_stay_put_in_a_narrow_window(tab, site):
    tab.open(site + "script/", width=500)
    code, sign = tab.find(".adiff-code"), tab.find(".adiff-rows > pre .adiff-add i")
    assert tab.evaluate("(arguments[0].scrollLeft = 300, arguments[0].scrollLeft)", code) == 300
    assert sign.rect["x"] + sign.rect["width"] > code.rect["x"] + 15


def test_the_list_of_files_opens_one(tab, site):
    tab.open(site + "steps/")
    assert tab.visible("[id$='--app/views.py'] .adiff-line") == []
    tab.click("[data-example=accounts] .adiff-files a[href$='views.py']")
    assert len(tab.visible("[id$='--app/views.py'] .adiff-line")) == 78


@pytest.mark.parametrize("name", ["material", "furo"])
def test_the_explorer(tab, server_of, name):
    def expect_chosen(feature):
        tab.wait_for(f".adiff-feature[data-name='{feature}']")
        assert len(tab.visible(".adiff-feature")) == 1

    tab.open(server_of(name).url + "features/")
    expect_chosen("wrap")
    tab.click(".adiff-list [data-name=more] a")
    expect_chosen("more")
    tab.driver.go_back()
    expect_chosen("wrap")
    tab.find(".adiff-filters input").send_keys("fast=true")
    expect_chosen("big/long")
    assert len(tab.visible(".adiff-list li")) == 1
    tab.until("location.hash == '#big/long'")
    tab.driver.refresh()
    expect_chosen("big/long")
    assert tab.find(".adiff-filters input").get_property("value") == "fast=true"


def test_back_closes_the_wide_view_and_returns_to_the_readers_place(tab, server_of):
    tab.open(server_of("explorer-material").url + "features/#loop")
    tab.evaluate("scrollTo({top: 1200, behavior: 'instant'})")
    tab.evaluate("arguments[0].click()", tab.find(".adiff-list [data-name=clip] a"))
    tab.click(".adiff-chosen .adiff-wide")
    tab.click(".adiff-dialog [value=before]")
    assert tab.visible(".adiff-dialog .adiff-add") == []
    tab.driver.go_back()
    tab.wait_for(".adiff-feature[data-name=loop]")
    tab.until("!document.querySelector('.adiff-dialog') && Math.abs(scrollY - 1200) < 2")
