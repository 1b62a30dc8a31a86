"""Copy gives the bytes that the patch does, and the Patch button tells how to apply it."""

import pytest
from histories import commit_trees, generated_trees
from playwright.sync_api import expect
from support import Folder

STEPS = 12
COMMAND = "git --work-tree=. apply long.patch"


def test_copy_gives_each_commits_files(browser, folder):
    trees = generated_trees(5, STEPS)
    commit_trees(Folder(folder.root), trees)
    directives = "\n\n".join(f"<accelerate-example: t/step-{number}>" for number in range(STEPS))
    folder.write({"examples/t.md": "---\ncommits: main\n---\n", "docs/index.md": directives})
    folder.configure({"index_page": False}, theme={"name": "readthedocs", "highlightjs": False}).build()
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"], offline=True) as context:
        page = context.new_page()
        page.goto((folder.root / "site/index.html").as_uri())
        page.evaluate("document.querySelectorAll('.adiff-part').forEach(part => part.open = true)")

        def copied(diff):
            page.evaluate("navigator.clipboard.writeText('none')")
            diff.locator(".adiff-copy").click()
            page.wait_for_function("navigator.clipboard.readText().then(text => text != 'none')")
            return page.evaluate("navigator.clipboard.readText()").encode()

        compared = []
        for number, (start, result) in enumerate(zip([{}, *trees], trees, strict=False)):
            for diff in page.locator(f'[data-example="t/step-{number}"] .adiff:has(.adiff-copy)').all():
                names = diff.locator(".adiff-file").text_content().split(" → ")
                for view, tree, name in (("after", result, names[-1]), ("before", start, names[0])):
                    switch = diff.locator(f"[value={view}]")
                    has_code = name in tree and tree[name].content.decode("utf-8-sig").strip()
                    if has_code and (switch.count() or view == "after"):
                        if switch.count():
                            switch.check()
                        compared.append(tree[name].content)
                        assert copied(diff) == tree[name].content, (number, name, view)
    assert any(0 < content.count(b"\r\n") < content.count(b"\n") for content in compared)


@pytest.mark.parametrize("site", ["material", "furo"])
def test_taking_the_patch_shows_its_command(visit, site):
    page = visit(site, width=375)
    box = page.locator('[data-example="big/long"]')
    expect(box.get_by_text(COMMAND)).to_be_hidden()
    with page.expect_download() as download:
        box.locator(".adiff-patch").click()
    assert download.value.suggested_filename == COMMAND.split()[-1]
    expect(box.get_by_text(COMMAND)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_command_needs_no_javascript(visit):
    page = visit("material", width=375, java_script_enabled=False)
    expect(page.get_by_text(COMMAND)).to_be_visible()
