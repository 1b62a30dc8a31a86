import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from reader import (
    DARK,
    box,
    copied,
    drag_over,
    visible,
)
from reading_sites import MARKED, SPACED
from sites import LONG, LONG_AFTER, LOOP, LOOP_AFTER
from support import git_apply

THEMES = ["mkdocs", "readthedocs", "material"]
SITES = [*THEMES, "zensical", "furo"]


@pytest.mark.parametrize("site", SITES)
def test_views_and_copy(visit, site):
    page = visit(site)
    wrap, long = box(page, "wrap"), box(page, "big/long")
    for view, added, removed, code in (
        ("Diff", 2, 1, LOOP_AFTER),
        ("Split", 2, 1, LOOP_AFTER),
        ("Before", 0, 1, LOOP),
        ("After", 2, 0, LOOP_AFTER),
    ):
        wrap.get_by_label(view).check()
        assert (visible(wrap, ".adiff-add"), visible(wrap, ".adiff-del")) == (added, removed)
        assert copied(page, wrap) == code
    assert visible(long, ".adiff-line") == 8
    assert copied(page, long) == LONG_AFTER
    long.get_by_label("Before").check()
    assert (visible(long, ".adiff-line"), copied(page, long)) == (40, LONG)
    assert page.locator(".accelerate-example button:not([class^=adiff-])").count() == 0


def test_marks_and_spaces_show_only_in_before_and_after(visit):
    page = visit("reading-material", "sides/")
    pair = box(page, "pair")
    for view, has_marks, code in (
        ("Diff", 0, MARKED),
        ("Split", 0, MARKED),
        ("Before", 0, SPACED),
        ("After", 1, MARKED),
    ):
        pair.get_by_label(view).check()
        assert ("(1)!" in pair.locator(".adiff-code").inner_text(), copied(page, pair)) == (has_marks, code)


def test_a_long_name_leaves_the_buttons_one_row(visit):
    pair = box(visit("reading-material", "features/#pair"), "pair")
    pair.locator(".adiff-file").evaluate("name => name.textContent = 'learning_rate_schedule_with_a_linear_warmup.py'")
    assert (
        pair.locator(".adiff-bar").bounding_box()["height"] < 2 * pair.locator(".adiff-views").bounding_box()["height"]
    )


def test_copy_without_the_clipboard_api(visit):
    page = visit("mkdocs")
    page.evaluate("() => { window.real = navigator.clipboard; delete Navigator.prototype.clipboard }")
    box(page, "wrap").locator(".adiff-copy").click()
    assert page.evaluate("real.readText()") == LOOP_AFTER


@pytest.mark.parametrize("site", THEMES)
def test_the_mouse_selects_only_code(visit, site):
    page = visit(site)
    wrap = box(page, "wrap")
    for view, selector, code in (
        ("Before", ".adiff-line", LOOP),
        ("After", ".adiff-line", LOOP_AFTER),
        ("Split", ".adiff-new > *", LOOP_AFTER),
    ):
        wrap.get_by_label(view).check()
        page.evaluate("getSelection().removeAllRanges()")
        lines = wrap.locator(f"{selector}:visible")
        assert drag_over(page, lines.first, lines.last) == code


@pytest.mark.parametrize("site", THEMES)
def test_split_pairs_lines_and_gives_way_when_narrow(visit, site):
    page = visit(site, "guide/deep/")
    wrap = box(page, "wrap")
    old, new = (wrap.locator(f"{kind}:visible").last.bounding_box() for kind in (".adiff-del", ".adiff-add"))
    assert old["y"] == new["y"]
    assert old["x"] + old["width"] <= new["x"]
    page.set_viewport_size({"width": 375, "height": 800})
    expect(wrap.locator(".adiff-split")).to_be_hidden()
    assert visible(wrap, ".adiff-line") == 7


@pytest.mark.parametrize("site", [*SITES, "alabaster", "pydata_sphinx_theme"])
def test_a_phone_has_no_sideways_scroll(visit, site):
    for path in ("", "features/#big/long"):
        page = visit(site, path, width=375)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert box(page, "big/long").locator(".adiff-code").evaluate("code => code.scrollWidth <= code.clientWidth")


@pytest.mark.parametrize("site", THEMES)
def test_without_javascript(visit, site):
    page = visit(site, java_script_enabled=False)
    long = box(page, "big/long")
    long.get_by_text("17 unchanged lines").click()
    assert (visible(long, ".adiff-line"), visible(long, ".adiff-copy")) == (25, 0)
    long.get_by_label("After").check()
    assert (visible(long, ".adiff-line"), visible(long, ".adiff-del")) == (40, 0)


@pytest.mark.parametrize("site", THEMES)
def test_the_keyboard_reaches_everything(visit, site, tmp_path):
    page = visit(site)
    long = box(page, "big/long")
    long.get_by_label("Diff").focus()
    page.keyboard.press("ArrowRight")
    expect(long.locator(".adiff-split")).to_be_visible()
    for key in ("ArrowLeft", "Tab"):
        page.keyboard.press(key)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert git_apply(tmp_path, "old.py", LONG, download.value.path().read_text()) == LONG_AFTER
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_function("copies == 1")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert visible(long, ".adiff-line") == 25


@pytest.mark.parametrize("site", THEMES)
def test_changes_are_announced_and_signed(visit, site):
    wrap = box(visit(site), "wrap")
    spoken = wrap.locator(".adiff-code").aria_snapshot()
    assert [spoken.count(f'img "{word}"') for word in ("added", "removed", "re-indented")] == [2, 1, 1]
    signs = wrap.locator(".adiff-line i[role]").evaluate_all(
        "all => all.map(i => getComputedStyle(i, '::after').content)"
    )
    assert signs == ['"+"', '"⇥"', '"−"', '"+"']


@pytest.mark.parametrize("site", THEMES)
def test_print_shows_everything_and_no_controls(visit, site):
    page = visit(site, "features/")
    page.evaluate(DARK.get(site, "0"))
    page.emulate_media(media="print")
    long = box(page, "big/long")
    assert (visible(page, ".adiff-feature"), visible(long, ".adiff-line"), visible(page, ".adiff-copy")) == (3, 41, 0)
    assert long.locator(".adiff-code").evaluate("code => code.scrollWidth <= code.clientWidth")
    expect(long).to_have_css("background-color", "rgb(255, 255, 255)")


def test_the_themes_own_switch_turns_it_dark(visit):
    page = visit("material", color_scheme="dark")
    expect(box(page, "wrap")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.get_by_title("Dark").click()
    expect(box(page, "wrap")).to_have_css("background-color", "rgb(22, 27, 34)")


def test_a_sites_own_css_wins(visit):
    page = visit("material")
    page.add_style_tag(content=":root { --adiff-del-bg: rgb(1, 2, 3) } .adiff-add { background: rgb(4, 5, 6) }")
    expect(page.locator(".adiff-del").first).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(page.locator(".adiff-add").first).to_have_css("background-color", "rgb(4, 5, 6)")


@pytest.mark.parametrize(
    ("site", "dark"),
    [*((site, False) for site in (*DARK, "readthedocs", "alabaster")), *((site, True) for site in DARK)],
)
def test_axe_finds_nothing(visit, site, dark):
    for path in ("guide/deep/", "features/"):
        page = visit(site, path)
        page.add_style_tag(content="* { transition: none !important }")
        page.evaluate(DARK[site] if dark else "0")
        expect(box(page, "wrap")).to_have_css("background-color", "rgb(22, 27, 34)" if dark else "rgb(255, 255, 255)")
        results = Axe().run(page, context=".accelerate-example, .accelerate-index")
        assert results.violations_count == 0, results.generate_report()


def test_every_colour_has_contrast_on_every_background(visit):
    """axe only sees the pairs that a page happens to show."""
    worst = visit("material").evaluate("""() => {
        const probe = document.body.appendChild(document.createElement("p"));
        const light = (name, scheme) => {
            probe.style.cssText = `color-scheme: ${scheme}; color: var(--adiff-${name})`;
            const [r, g, b] = getComputedStyle(probe).color.match(/\\d+/g).map(c => c / 255)
                .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
            return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
        };
        const inks = "text muted accent add del keyword string constant function builtin tag yellow cyan".split(" ");
        const papers = "bg panel terminal accent-bg add-bg add-word del-bg del-word".split(" ");
        return Math.min(...["light", "dark"].flatMap(scheme => inks.flatMap(ink => papers.map(paper => {
            const ratio = light(ink, scheme) / light(paper, scheme);
            return Math.max(ratio, 1 / ratio);
        }))));
    }""")
    assert worst >= 4.5
