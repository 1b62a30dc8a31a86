"""At 375 px nothing breaks inside a word, and nothing covers a control."""

import pytest
from reader import HOSTS, ON_TOP, PHONE, box, scroll_to

BROKEN_WORDS = """table => {
    const texts = document.createNodeIterator(table, NodeFilter.SHOW_TEXT), range = new Range(), broken = [];
    for (let text; text = texts.nextNode();) for (const word of text.data.matchAll(/\\S+/g)) {
        range.setStart(text, word.index), range.setEnd(text, word.index + word[0].length);
        if (range.getClientRects().length > 1) broken.push(word[0]);
    }
    return broken;
}"""
SCROLLS_SIDEWAYS = """table => {
    for (let part = table; !part.matches(".adiff-prose"); part = part.parentNode) {
        if (/auto|scroll/.test(getComputedStyle(part).overflowX) && part.scrollWidth > part.clientWidth) return true;
    }
    return false;
}"""
BACK_TO_TOP = ".md-top, .back-to-top, #pst-back-to-top"


@pytest.mark.parametrize("host", [*HOSTS, "pydata_sphinx_theme"])
def test_reading_a_long_pair(visit, host):
    page = visit(f"reading-{host}", "script/", **PHONE)
    table = page.locator(".adiff-prose table")
    assert (table.evaluate(BROKEN_WORDS), table.evaluate(SCROLLS_SIDEWAYS)) == ([], True)

    # Themes show "Back to top" once the reader scrolls up.
    for top in (1800, 1700, 1600, 1500):
        scroll_to(page, top)
    for button in page.locator(BACK_TO_TOP).all():
        page.wait_for_function(ON_TOP, arg=button.element_handle())
        bar = page.locator(".adiff-bar").bounding_box()
        assert button.bounding_box()["y"] > bar["y"] + bar["height"]
    controls = page.locator(".adiff-bar").locator("[value=diff], [value=before], [value=after], .adiff-copy, a").all()
    assert [control.evaluate(ON_TOP) for control in controls] == [True] * 5
    assert min(control.bounding_box()["height"] for control in controls) >= 40

    page.goto(page.url.replace("script/", "sides/"))
    pair = box(page, "pair")
    assert pair.locator(".adiff-patch").evaluate("link => link.scrollWidth <= link.clientWidth")
    tops = [part.bounding_box()["y"] for part in pair.locator(".adiff-views, .adiff-patch, .adiff-copy").all()]
    assert max(tops) - min(tops) < 10


@pytest.mark.parametrize("host", HOSTS)
def test_changed_words_are_in_sight_without_scrolling(visit, host):
    pair = box(visit(f"reading-{host}", "sides/", **PHONE), "pair")
    code = pair.locator(".adiff-code").bounding_box()
    marks = [mark.bounding_box() for mark in pair.locator("mark").all()]
    assert [mark["x"] + mark["width"] <= code["x"] + code["width"] for mark in marks] == [True] * 4
    assert pair.locator(".adiff-code").evaluate(BROKEN_WORDS) == []


def test_a_pairs_buttons_keep_their_words_whole_in_the_explorer(visit):
    page = visit("reading-material", "features/#pair", **PHONE)
    copy = page.locator(".adiff-chosen .adiff-copy")
    assert (copy.is_visible(), copy.evaluate(BROKEN_WORDS)) == (True, [])


@pytest.mark.parametrize(("host", "is_wide"), [*((host, False) for host in HOSTS), ("material", True)])
def test_nothing_covers_the_keyboards_focus(visit, host, is_wide):
    page = visit(f"reading-{host}", "script/", width=1000 if is_wide else 375)
    page.add_style_tag(content="* { scroll-behavior: auto !important }")
    if is_wide:
        page.locator(".adiff-wide").click()
    folds = page.locator(".adiff-code summary:visible")
    folds.last.focus()
    for _ in range(folds.count() - 1):
        page.keyboard.press("Shift+Tab")
        # From just behind the stuck bar, where the browser takes a control to be in sight.
        page.keyboard.press("Tab")
        page.evaluate("""() => {
            const stops = [...document.querySelectorAll(".adiff-code :is(summary, button)")];
            const shown = stops.filter(stop => stop.checkVisibility());
            const top = shown[shown.indexOf(document.activeElement) - 1].getBoundingClientRect().top;
            (document.querySelector(".adiff-dialog") ?? window).scrollBy(0, top - 60);
        }""")
        page.keyboard.press("Shift+Tab")
        page.wait_for_function(f"({ON_TOP})(document.activeElement)", timeout=5000)
    assert page.locator(BACK_TO_TOP).locator("visible=true").count() == 0
