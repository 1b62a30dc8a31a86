"""A script of 250 lines, some of 120 columns, and a step of eight files."""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from reader import (
    HOSTS,
    ON_TOP,
    PHONE,
    box,
    copied,
    patch_of,
    press,
    visible,
)
from reading_sites import APP, APP_AFTER, SCRIPT, SCRIPT_AFTER, WINDOWS, WINDOWS_AFTER
from support import Folder, git_apply

from mkdocs_accelerate_diff.render import assets

TOP_LINE = """() => {
    const edge = document.querySelector(".adiff-bar").getBoundingClientRect().bottom;
    const numbered = [...document.querySelectorAll("[data-old]")].filter(line => line.checkVisibility());
    return +numbered.find(line => line.getBoundingClientRect().bottom > edge + 9).dataset.old;
}"""


def scroll_into(page):
    page.evaluate("scrollTo({top: 1500, behavior: 'instant'})")
    page.wait_for_function("document.documentElement.style.getPropertyValue('--adiff-top')")


@pytest.mark.parametrize("host", [*HOSTS, "pydata_sphinx_theme"])
def test_the_buttons_stay_in_reach(visit, host):
    page = visit(f"reading-{host}", "script/")
    scroll_into(page)
    for control in (page.locator(".adiff-copy"), page.get_by_label("Before")):
        assert control.evaluate(ON_TOP)


@pytest.mark.parametrize("host", HOSTS)
def test_long_lines_wrap_between_names(visit, host):
    page = visit(f"reading-{host}", "script/")
    for view in ("Diff", "Split"):
        page.get_by_label(view).check()
        assert page.locator(".adiff-code").evaluate("code => code.scrollWidth <= code.clientWidth")
        rows_of_names = page.locator(".adiff-add:visible").first.evaluate("""line => {
            const texts = document.createNodeIterator(line, NodeFilter.SHOW_TEXT), range = new Range(), rows = [];
            for (let text; text = texts.nextNode();) for (const name of text.data.matchAll(/\\w+/g)) {
                range.setStart(text, name.index), range.setEnd(text, name.index + name[0].length);
                rows.push([...range.getClientRects()].map(rect => rect.top));
            }
            return rows;
        }""")
        assert {len(rows) for rows in rows_of_names} == {1}
        assert len({rows[0] for rows in rows_of_names}) > 1


@pytest.mark.parametrize("host", HOSTS)
def test_the_reader_keeps_their_line_across_views_and_widths(visit, host):
    page = visit(f"reading-{host}", "script/")
    scroll_into(page)
    line, wide = page.evaluate(TOP_LINE), page.locator(".adiff-wide")
    assert line > 60
    for control in (page.get_by_label("Split"), page.get_by_label("Before"), page.get_by_label("Diff"), wide):
        press(page, control)
        assert abs(page.evaluate(TOP_LINE) - line) <= 1
    assert page.locator(".adiff-code").bounding_box()["width"] > 1380
    page.keyboard.press("Escape")
    expect(page.locator(".adiff-dialog")).to_have_count(0)
    expect(wide).to_be_focused()
    assert abs(page.evaluate(TOP_LINE) - line) <= 1


def test_escape_closes_a_note_before_the_wide_view(visit):
    page = visit("reading-material")
    noted = box(page, "noted")
    markup = noted.inner_text()
    noted.get_by_label("Wide view").click()
    page.get_by_role("button", name="Note 2").click()
    assert page.locator(".adiff-popup").evaluate(ON_TOP)
    page.keyboard.press("Escape")
    assert (visible(page, ".adiff-popup"), visible(page, ".adiff-dialog .adiff-notes")) == (0, 1)
    assert copied(page, noted).startswith("from kit")
    noted.locator(".adiff-wide").click()
    expect(noted).to_have_text(markup, use_inner_text=True)


@pytest.mark.parametrize("host", ["material", "readthedocs", "furo"])
def test_signs_and_notes_stay_put_when_a_phone_scrolls_sideways(visit, host):
    page = visit(f"reading-{host}", "script/", **PHONE)
    code, line = page.locator(".adiff-code"), page.locator(".adiff-add:has(.adiff-note)")
    line.evaluate("line => line.scrollIntoView({block: 'center', behavior: 'instant'})")
    for offset in (0, 300):
        assert code.evaluate(f"code => (code.scrollLeft = {offset}, code.scrollLeft)") == offset
        sign, left = line.locator("i").bounding_box(), code.bounding_box()["x"]
        assert left + 15 < sign["x"] + sign["width"] < left + 70
    # An edited line wraps, and so needs no note that sticks.
    note = page.locator(".adiff-line:not([data-pair]) .adiff-note")
    note.evaluate("note => note.scrollIntoView({block: 'center', behavior: 'instant'})")
    for offset in (0, 300):
        code.evaluate(f"code => code.scrollLeft = {offset}")
        assert note.evaluate(ON_TOP)


def test_an_open_fold_stays_open_in_every_view(visit):
    page = visit("reading-material", "script/")
    folds = page.locator(".adiff-fold:visible")
    for view, opened in (("Split", 1), ("Diff", 2), ("Split", 3)):
        folds.nth(opened).locator("> summary").click()
        page.get_by_label(view).check()
        expect(page.locator(".adiff-fold[open]:visible")).to_have_count(opened)


@pytest.mark.parametrize("host", ["material", "furo"])
def test_hidden_changes_are_folded_in_a_diff_but_not_in_a_side(visit, host, tmp_path):
    page = visit(f"reading-{host}", "script/")
    script = box(page, "script")
    expect(script.locator(".adiff-counts")).to_have_text("+20 −10")
    for view, code in (("Before", SCRIPT), ("After", SCRIPT_AFTER)):
        page.get_by_label(view).check()
        assert "".join(script.locator(".adiff-line:visible").all_text_contents()) == code
        assert (visible(script, "summary"), copied(page, script)) == (0, code)
    for view in ("Split", "Diff"):
        page.get_by_label(view).check()
        text = script.inner_text()
        assert "Changed lines hidden" in text
        assert "Copyright" not in text and "MOCKED" not in text
        assert copied(page, script) == SCRIPT_AFTER
    for fold in (".adiff-fold", ".adiff-hidden"):
        script.locator(f"{fold} > summary:visible").first.click()
    assert "Copyright" in script.inner_text()
    assert git_apply(tmp_path, "script.py", SCRIPT, patch_of(page, script)) == SCRIPT_AFTER


def test_an_empty_side_says_so_and_has_no_copy(visit):
    page = visit("reading-material", "sides/")
    for name, empty, other, code in (
        ("fresh", "Before", "After", "first()\n\nsecond()\n"),
        ("gone", "After", "Before", "first()\n"),
    ):
        example = box(page, name)
        assert visible(example, ".adiff-copy") == (empty == "Before")
        example.get_by_label(empty).check()
        assert "No code" in example.locator(".adiff-code").aria_snapshot()
        assert (visible(example, ".adiff-line"), visible(example, ".adiff-copy")) == (0, 0)
        example.get_by_label(other).check()
        assert "No code" not in example.locator(".adiff-code").aria_snapshot()
        assert copied(page, example) == code


def test_patch_applies_to_what_was_copied_from_before(visit, tmp_path):
    page = visit("reading-material")
    windows = box(page, "windows")
    assert copied(page, windows) == WINDOWS_AFTER
    windows.get_by_label("Before").check()
    assert copied(page, windows) == WINDOWS
    assert git_apply(tmp_path, "win.py", WINDOWS, patch_of(page, windows)) == WINDOWS_AFTER


@pytest.mark.parametrize(
    ("host", "query", "found"), [("material", "h", "[data-md-highlight]"), ("furo", "highlight", ".highlighted")]
)
def test_what_a_search_found_does_not_look_added(visit, host, query, found):
    page = visit(f"reading-{host}", f"script/?{query}=optimizer")
    expect(page.locator(f".adiff-add {found}").first).to_have_css("background-color", "rgb(255, 223, 93)")
    assert copied(page, box(page, "script")) == SCRIPT_AFTER


@pytest.mark.parametrize("host", HOSTS)
def test_a_step_of_eight_files(visit, host, tmp_path):
    page = visit(f"reading-{host}", "steps/")
    step = box(page, "accounts")
    assert [" ".join(text.split()) for text in step.locator(".adiff-files li").all_text_contents()] == [
        "app/legacy.py deleted +0 −2",
        "app/main.py +2 −2",
        "app/models.py +1 −0",
        "app/old_name.py → app/new_name.py renamed",
        "app/templates/accounts/registration/confirm_email.html new +1 −0",
        "app/views.py new +78 −0",
        "config.yaml +1 −1",
        "logo.png new not shown",
    ]
    assert step.bounding_box()["height"] < 1200
    views = step.locator(".adiff[id$='views.py']")
    assert visible(views, ".adiff-line") == 0
    step.get_by_role("link", name="app/views.py").click()
    expect(views.locator(".adiff-line").first).to_be_in_viewport()
    assert copied(page, views) == APP_AFTER["app/views.py"]
    views.locator("summary").click()
    assert visible(views, ".adiff-line") == 0

    Folder(tmp_path).write(APP)
    subprocess.run(["git", "apply", "-"], cwd=tmp_path, input=patch_of(page, step).encode(), check=True)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.relative_to(tmp_path).as_posix(): path.read_text() for path in files} == APP_AFTER

    for title, name in (("The end", "last"), ("The start", "start")):
        step.locator(".adiff-steps").get_by_role("link", name=title).click()
        expect(box(page, name).locator(".admonition-title")).to_be_in_viewport()


def test_minifying_changes_no_rule(visit):
    """Nested rules are newer than the minifier."""
    static = Path(assets.__file__).with_name("static")
    written = "\n".join(path.read_text() for path in sorted(static.glob("*.css")))
    selectors = """text => {
        const sheet = new CSSStyleSheet(), walk = rule => [rule.selectorText, rule.conditionText,
            [...rule.style ?? []], ...[...rule.cssRules ?? []].map(walk)];
        return sheet.replaceSync(text), walk(sheet);
    }"""
    page = visit("reading-material")
    assert page.evaluate(selectors, assets.assets()[assets.STYLESHEET]) == page.evaluate(selectors, written)
