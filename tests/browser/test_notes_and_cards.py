import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from reader import (
    DARK,
    HOSTS,
    MARKDOWN_HOSTS,
    PHONE,
    box,
    copied,
    drag_over,
    visible,
)
from reading_sites import NOTED, PLAIN
from server import SITE_URL


def name(page, text):
    return page.locator(".adiff-api:visible").get_by_text(text, exact=True).first


def popup(page):
    return page.locator(".adiff-popup")


@pytest.mark.parametrize("host", HOSTS)
def test_notes_open_in_every_view_and_are_never_copied(visit, host):
    page = visit(f"reading-{host}")
    noted = box(page, "noted")
    for view, buttons, code in (("Diff", 3, NOTED), ("Split", 3, NOTED), ("Before", 1, PLAIN), ("After", 3, NOTED)):
        noted.get_by_label(view).check()
        assert visible(noted, ".adiff-note") == buttons
        noted.get_by_role("button", name="Note 2").click()
        expect(popup(page)).to_have_text("The loop stays as it is.")
        assert copied(page, noted) == code
        expect(popup(page)).to_be_hidden()
    lines = noted.locator(".adiff-line:visible")
    assert drag_over(page, lines.first, lines.last) == NOTED


@pytest.mark.parametrize("host", HOSTS)
def test_the_keyboard_opens_a_note_and_reaches_its_link(visit, host):
    page = visit(f"reading-{host}")
    button = page.get_by_role("button", name="Note 1")
    button.focus()
    for key in ("Enter", "Tab"):
        page.keyboard.press(key)
    expect(popup(page).get_by_role("link")).to_be_focused()
    page.keyboard.press("Escape")
    expect(popup(page)).to_be_hidden()
    expect(button).to_be_focused()
    for key in ("Space", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/reference/")


@pytest.mark.parametrize("host", HOSTS)
def test_a_name_shows_its_card_as_text_and_leads_to_the_reference(visit, host):
    page = visit(f"reading-{host}")
    for view in ("Diff", "Split", "After"):
        box(page, "noted").get_by_label(view).check()
        expect(popup(page)).to_be_hidden()
        name(page, "prepare").hover()
        expect(popup(page).locator("p")).to_have_text(
            'Wraps each job, as `<b>wrap</b>` & <img src=x onerror="alert(1)"> *would*.'
        )
    expect(popup(page).locator("pre")).to_contain_text("prepare(*jobs: object, place: bool")
    popup(page).hover()
    expect(popup(page).get_by_role("link")).to_have_text("kit.Engine.prepare")
    name(page, "prepare").click()
    page.wait_for_url("**/reference/#kit.Engine.prepare")
    expect(page.locator('[id="kit.Engine.prepare"]')).to_be_visible()
    expect(popup(page)).to_be_hidden()


@pytest.mark.parametrize("host", ["material", "furo"])
def test_the_keyboard_shows_cards(visit, host):
    page = visit(f"reading-{host}")
    box(page, "noted").locator(".adiff-code").focus()
    for _ in range(3):
        page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("connect")
    expect(page.locator(":focus")).to_have_accessible_description(re.compile("Joins the other machines"))
    expect(popup(page)).to_contain_text("Joins the other machines.")
    page.keyboard.press("Escape")
    expect(popup(page)).to_be_hidden()


@pytest.mark.parametrize("host", HOSTS)
def test_a_finger_sees_the_card_before_it_follows_the_link(visit, host):
    page = visit(f"reading-{host}", **PHONE)
    for text in ("Scales the loss when", None):
        page.get_by_role("button", name="Note 3").tap()
        expect(popup(page)).to_contain_text(text) if text else expect(popup(page)).to_be_hidden()
    name(page, "backward").tap()
    expect(popup(page)).to_contain_text("works out the gradients")
    expect(popup(page)).to_be_in_viewport(ratio=1)
    name(page, "backward").tap()
    page.wait_for_url("**/reference/#kit.Engine.backward")


def test_a_name_outside_the_reference_has_a_card_and_no_link(visit):
    page = visit("reading-material")
    assert name(page, "connect").get_attribute("href") is None
    name(page, "connect").click()
    expect(popup(page)).to_contain_text("Joins the other machines.")


def test_intersphinx_knows_what_the_site_does_not(visit):
    link = name(visit("reading-furo"), "connect").get_attribute("href")
    assert link == SITE_URL + "other/net.html#kit.connect"


@pytest.mark.parametrize("host", HOSTS)
def test_each_card_is_stored_once_a_page(visit, host):
    page = visit(f"reading-{host}", "features/" if host in ("material", "mkdocs") else "")
    stored, used = (
        page.locator(selector).evaluate_all("all => all.map(one => one.dataset.card)")
        for selector in ("template[data-card]", ".adiff-api")
    )
    assert len(used) > len(stored) > 3
    assert sorted(stored) == sorted(set(used))


@pytest.mark.parametrize("host", HOSTS)
def test_with_no_script_and_in_print_notes_are_a_numbered_list(visit, host):
    page = visit(f"reading-{host}", java_script_enabled=False)
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        assert visible(page, ".adiff-notes > ol > li") == visible(page, ".adiff-note") == 3
    expect(page.locator(".adiff-notes strong")).to_have_text("hardware")
    # Zensical resolves links last, so there the script moves them into the code.
    assert host == "zensical" or name(page, "prepare").get_attribute("href").endswith("#kit.Engine.prepare")


@pytest.mark.parametrize("host", MARKDOWN_HOSTS)
def test_a_pages_own_fences(visit, host):
    page = visit(f"reading-{host}", "fences/")
    first, nested, unlisted = page.locator(".adiff").all()
    for diff, line, text in (
        (first, ".adiff-del", "The old call."),
        (first, ".adiff-add", "The new call. See the steps."),
        (nested, ".adiff-add", "In an admonition."),
    ):
        diff.locator(f"{line} .adiff-note").click()
        expect(popup(page)).to_have_text(text)
        page.keyboard.press("Escape")
    assert [copied(page, diff) for diff in (first, nested, unlisted)] == [
        "from kit import Engine\nEngine(steps=2)\n",
        "go();\n",
        "stays = 1  # (1)!\n",
    ]
    assert (visible(page, ".adiff-notes li"), page.locator(".md-annotation").count()) == (3, 0)
    sizes = page.locator(".adiff-code").evaluate_all("all => all.map(code => getComputedStyle(code).fontSize)")
    assert len(set(sizes)) == 1
    name(page, "Engine").click()
    page.wait_for_url("**/reference/#kit.Engine")


def test_after_instant_navigation(visit):
    page = visit("reading-material", "script/")
    page.evaluate("window.isSameDocument = true")
    page.locator(".md-sidebar--primary").get_by_role("link", name="Fences").click()
    page.wait_for_url("**/fences/")
    name(page, "Engine").hover()
    expect(popup(page)).to_contain_text("Runs jobs")
    assert page.evaluate("isSameDocument")


@pytest.mark.parametrize(
    ("host", "dark"), [*((host, False) for host in HOSTS), *((host, True) for host in ("material", "furo"))]
)
def test_axe_finds_nothing(visit, host, dark):
    for path, opened in (
        ("", ".adiff-api[data-card$=prepare]"),
        ("steps/", ".adiff-files"),
        ("script/", ".adiff-wide"),
    ):
        page = visit(f"reading-{host}", path)
        page.add_style_tag(content="* { transition: none !important }")
        page.evaluate(DARK[host] if dark else "0")
        page.locator(opened).first.dispatch_event("click") if path else page.locator(opened).focus()
        results = Axe().run(page, context=".accelerate-example")
        assert results.violations_count == 0, results.generate_report()
