"""What a reader does and sees, for all browser tests."""

from playwright.sync_api import expect

MARKDOWN_HOSTS = ["material", "readthedocs", "mkdocs", "zensical"]
HOSTS = [*MARKDOWN_HOSTS, "furo"]
SPHINX = ["furo", "alabaster", "pydata_sphinx_theme"]
PHONE = {"width": 375, "has_touch": True, "is_mobile": True}
# Each theme's own switch, as the attribute that it sets.
DARK = {
    "mkdocs": "document.documentElement.dataset.bsTheme = 'dark'",
    "material": "document.body.dataset.mdColorScheme = 'slate'",
    "zensical": "document.body.dataset.mdColorScheme = 'slate'",
    "furo": "document.body.dataset.theme = 'dark'",
    "pydata_sphinx_theme": "document.documentElement.dataset.theme = 'dark'",
}
ON_TOP = """element => {
    const {x, y, width, height} = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
# Material and Zensical rewrite the address a quarter of a second after the last scroll, and then rest as long.
_THEME_TIMERS = 600


def box(page, name):
    return page.locator(f'[data-example="{name}"]')


def visible(example, selector):
    return example.locator(f"{selector}:visible").count()


def copied(page, example):
    page.evaluate("copies = 0; navigator.clipboard.writeText('')")
    example.locator(".adiff-copy").click()
    page.wait_for_function("copies == 1")
    return page.evaluate("navigator.clipboard.readText()")


def patch_of(page, example):
    with page.expect_download() as download:
        example.locator(".adiff-patch").click()
    return download.value.path().read_bytes().decode()


def drag_over(page, first, last):
    """What the mouse selects and copies."""
    last.scroll_into_view_if_needed()
    start, end = first.bounding_box(), last.bounding_box()
    page.mouse.move(end["x"] + end["width"] - 4, end["y"] + end["height"] - 4)
    page.mouse.down()
    page.mouse.move(start["x"] + 2, start["y"] + 4, steps=5)
    page.mouse.up()
    page.keyboard.press("Control+C")
    return page.evaluate("navigator.clipboard.readText()").rstrip("\n") + "\n"


def press(page, control):
    """Clicks a control where it is. Playwright would first scroll a sticky one back to its place."""
    place = control.bounding_box()
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)


def scroll_to(page, top):
    """Returns how far the page went, once its listeners have heard of it."""
    return page.evaluate(
        """top => new Promise(done => {
            const from = scrollY;
            addEventListener("scrollend", () => done(scrollY), {once: true});
            scrollTo({top, behavior: "instant"});
            if (scrollY == from) done(from);
        })""",
        top,
    )


def linger(page):
    """Lets the theme's timers run out, on a page that was opened with `has_clock`."""
    page.clock.run_for(_THEME_TIMERS)


def expect_chosen(page, name):
    shown = page.locator(".adiff-feature:visible")
    expect(shown).to_have_count(1)
    expect(shown).to_have_attribute("data-name", name)


def listed(page):
    return page.locator(".adiff-list li:visible").evaluate_all("all => all.map(entry => entry.dataset.name)")


def filter_box(page):
    return page.get_by_label("Filter features")


def search(page, theme, words):
    """The links that the theme's own search gives, best first."""
    if theme in SPHINX or theme == "readthedocs":
        page.locator("input[name=q]:visible").first.fill(words)
        page.keyboard.press("Enter")
        return page.locator("ul.search a, #mkdocs-search-results a")
    if theme == "mkdocs":
        page.wait_for_load_state("networkidle")
        page.get_by_role("link", name="Search").click()
        expect(page.locator("#mkdocs-search-query")).to_be_focused()
    elif theme == "zensical":
        page.wait_for_load_state("networkidle")
        page.locator(".md-header [for=__search]:visible, .md-search__button:visible").first.click()
        expect(page.get_by_role("combobox").last).to_be_focused()
    else:
        page.locator(".md-header__button[for=__search]:visible, .md-search__input").first.click()
        expect(page.locator(".md-search-result__meta")).not_to_have_text("Initializing search")
        expect(page.locator(".md-search__input")).to_be_focused()
    # All at once, so that no result is for the first letters alone. Material reads the box when a key comes up.
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(words)
    page.keyboard.press("End")
    # Material puts a link to the page above those to its sections.
    return page.locator("#mkdocs-search-results a, .md-search-result__link[href*='#'], ol a[href*='#']:has(menu)")
