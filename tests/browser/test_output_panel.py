"""The output's panel, as a reader uses it."""

from urllib.parse import unquote

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from reader import (
    DARK,
    box,
    copied,
)

THEMES = ["material", "zensical", "furo"]
STEPS = [f"step {step}" for step in range(12)]


@pytest.fixture
def read(visit):
    return lambda theme="material", **options: visit(f"output-{theme}", "guide/all/", **options)


def lines(example):
    """Those that the reader sees."""
    return [line.strip() for line in example.locator(".adiff-output .adiff-line:visible").all_text_contents()]


def choose(example, view):
    example.locator(f"[value={view}]").last.check()


@pytest.mark.parametrize(("theme", "has_script"), [*((theme, True) for theme in THEMES), ("material", False)])
def test_it_follows_the_views(read, theme, has_script):
    page = read(theme, java_script_enabled=has_script)
    greet, plot, paint, files = (box(page, name) for name in ("greet", "plot", "paint", "files"))
    assert lines(greet) == [*STEPS[9:], "Hello reader", "Goodbye reader"]
    greet.locator(".adiff-output summary").click()
    assert lines(greet) == [*STEPS, "Hello reader", "Goodbye reader"]
    for view, last, word, pictures in (
        ("before", "Hello reader", "one", 2),
        ("after", "Goodbye reader", "two more", 3),
    ):
        for example in (greet, plot, paint, files):
            choose(example, view)
        assert lines(greet) == [*STEPS, last]
        assert lines(files) == [word]
        assert plot.locator("img:visible").count() == pictures
        assert paint.locator(".adiff-output").is_visible() == (view == "after")


def test_one_of_several_files_does_not_switch_it(read):
    files = box(read(), "files")
    files.locator("[value=before]").first.check()
    assert lines(files) == ["one", "two more"]
    choose(files, "after")
    assert files.locator(".adiff-part").last.locator(".adiff-del").is_visible()


@pytest.mark.parametrize("theme", THEMES)
def test_sides_stand_side_by_side(read, theme):
    page = read(theme)
    for name in ("greet", "ask", "files"):
        choose(box(page, name), "split")
        run = box(page, name).locator(".adiff-run").last
        old, new = (run.locator(f".adiff-{kind}:visible").first.bounding_box() for kind in ("del", "add"))
        assert old["x"] + old["width"] <= new["x"] + 1
    old, new = (box(page, "plot").locator("img[alt^=loss]").nth(side).bounding_box() for side in (0, 1))
    assert (old["y"], old["x"] + old["width"] < new["x"]) == (new["y"], True)
    assert box(page, "plot").locator("img").evaluate_all("all => all.map(image => image.naturalWidth)") == [640] * 4
    assert page.evaluate("window.ran") is None


def test_copy_and_patch_hold_only_code(read):
    page = read()
    assert copied(page, box(page, "mend")) == "print(float('1.5'))\n"
    choose(box(page, "mend"), "before")
    assert copied(page, box(page, "mend")) == "print(int('1.5'))\n"
    patch = unquote(box(page, "files").locator(".adiff-patch").get_attribute("href"))
    assert ("+FIRST = 'two'" in patch, "two more" in patch) == (True, False)


def test_the_wide_view_keeps_the_side(read):
    page = read()
    choose(box(page, "mend"), "after")
    box(page, "mend").locator(".adiff-output .adiff-wide").click()
    expect(page.locator("dialog .adiff-line:visible")).to_have_text(["1.5"])
    page.keyboard.press("Escape")
    expect(page.locator("dialog.adiff-dialog")).to_have_count(0)
    assert lines(box(page, "mend")) == ["1.5"]


def test_print_opens_the_folds(read):
    page = read()
    assert len(lines(box(page, "tidy"))) == 6
    page.emulate_media(media="print")
    assert len(lines(box(page, "tidy"))) == 20
    assert page.locator(".adiff-output :is(.adiff-views, button):visible").count() == 0


@pytest.mark.parametrize("theme", THEMES)
def test_it_fits_a_phone(read, theme):
    page = read(theme, width=375)
    parts = page.locator(".adiff-output :is(img, p, .adiff-name, .adiff-views, .adiff-code)")
    assert max(parts.evaluate_all("all => all.map(part => part.getBoundingClientRect().right)")) <= 375
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize("theme", THEMES)
def test_axe_finds_nothing_in_either_scheme(read, theme):
    page = read(theme)
    page.add_style_tag(content="* { transition: none !important }")
    for switch, ground in (("0", "rgb(246, 248, 250)"), (DARK[theme], "rgb(13, 17, 23)")):
        page.evaluate(switch)
        expect(page.locator(".adiff-output").first).to_have_css("background-color", ground)
        results = Axe().run(page, context=".adiff-output")
        assert results.violations_count == 0, results.generate_report()
    spoken = box(page, "mend").locator(".adiff-output").aria_snapshot()
    assert all(words in spoken for words in ('group "Output"', 'img "removed"', "exit status 1", 'img "added"'))
