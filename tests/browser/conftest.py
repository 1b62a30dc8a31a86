"""Real sites, served on loopback to a real Chromium."""

import fcntl
import functools
import os
import shutil
from contextlib import ExitStack

import pytest
from doubt_sites import DOUBTS, PAGE
from explorer_sites import build_explorer_site
from output_sites import build_site, recorder
from playwright.sync_api import expect, sync_playwright
from reading_sites import build_reading_site
from server import SITE_URL, serving
from sites import mkdocs_site, sphinx_build, sphinx_site, zensical_site
from support import Folder, example

PALETTE = [
    {"scheme": "default", "toggle": {"icon": "material/weather-night", "name": "Dark"}},
    {"scheme": "slate", "toggle": {"icon": "material/weather-sunny", "name": "Light"}},
]
# The themes' own fonts and highlighters come from other hosts.
THEMES = {
    "mkdocs": {"name": "mkdocs", "highlightjs": False, "user_color_mode_toggle": True},
    "readthedocs": {"name": "readthedocs", "highlightjs": False},
    "material": {
        "name": "material",
        "font": False,
        "palette": PALETTE,
        "features": ["navigation.instant", "navigation.top", "content.code.copy"],
    },
}
ZENSICAL_THEME = (
    '[project.theme]\nfont = false\nfeatures = ["navigation.instant", "navigation.top"]\n'
    'palette = [{scheme = "default"}, {scheme = "slate"}]\n'
)

# "Copied" shows only briefly, so tests wait for this count instead of racing the label.
COUNT_COPIES = """window.copies = 0;
new MutationObserver(changes => {
    copies += changes.filter(change => change.addedNodes[0]?.data === "Copied").length;
}).observe(document, {childList: true, subtree: true})"""
FLAGS = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # Each window would load two pages for its address bar. This replaces Playwright's list, hence the last two.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,AvoidUnnecessaryBeforeUnloadCheckSync",
]
expect.set_options(timeout=15_000)


def build(folder, name, url):
    if name in THEMES:
        mkdocs_site(folder, THEMES[name], url).build()
    elif name == "zensical":
        zensical_site(folder, ZENSICAL_THEME, url).build(host="zensical")
    elif name.startswith("explorer-"):
        build_explorer_site(folder, name.removeprefix("explorer-"), url, THEMES)
    elif name.startswith("reading-"):
        build_reading_site(folder, name.removeprefix("reading-"), url, THEMES)
    elif name == "doubts":
        folder.write({**DOUBTS, "docs/index.md": PAGE}).configure(theme=THEMES["material"]).build()
    elif name.startswith("output-"):
        theme = name.removeprefix("output-")
        host = "mkdocs" if theme in THEMES else "zensical" if theme == "zensical" else "sphinx"
        build_site(folder, host, THEMES.get(theme, theme), ZENSICAL_THEME)
    elif name == "large":
        code = "\n".join(f"+ value_{line} = compute({line}, 'text')" for line in range(40))
        for n in range(260):
            folder.write({f"examples/e{n}.md": example(f"{code}\n+ only_in_{n}()", order=n, title=f"Feature {n}")})
        folder.write({"docs/index.md": ""}).configure(theme=THEMES["material"]).build()
    else:
        sphinx_build(sphinx_site(folder, f"html_theme = {name!r}\n"))


@pytest.fixture(scope="session")
def sites_folder(tmp_path_factory):
    """One for all of xdist's workers."""
    own = tmp_path_factory.getbasetemp()
    return (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own).resolve()


@pytest.fixture(scope="session")
def server_of(sites_folder, tmp_path_factory):
    """Builds each site once, for the first test that asks for it."""
    copy_records = recorder(tmp_path_factory)
    with ExitStack() as servers:

        @functools.cache
        def serve(name):
            folder = Folder(sites_folder / f"site-{name}")
            with (sites_folder / f"{name}.lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not (folder.root / "built").exists():
                    build(copy_records(folder) if name.startswith("output-") else folder, name, SITE_URL)
                    folder.write({"built": ""})
            return servers.enter_context(serving(folder.root / "site"))

        yield serve


@pytest.fixture(scope="module")
def browser():
    """Only one Playwright can run at a time, and the tests of promises start their own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)("Browser tests need `chromium` on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


def new_context(browser, **options):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
    context.set_default_timeout(15_000)
    context.add_init_script(COUNT_COPIES)
    return context


@pytest.fixture(scope="module")
def shared_context(browser):
    """One for each set of options, so that a theme's scripts and styles are fetched and compiled once."""
    return functools.cache(functools.partial(new_context, browser))


@pytest.fixture
def visit(browser, shared_context, server_of):
    """Opens a page. The test fails if a script throws, or if anything asks another host."""
    faults = []

    def open_page(site, path="", width=1440, has_clock=False, **options):
        url = server_of(site).url
        if has_clock:
            context = opened.enter_context(new_context(browser, **options))
            context.clock.install()
        else:
            context = shared_context(**options)
        page = opened.enter_context(context.new_page())
        page.set_viewport_size({"width": width, "height": 900})
        page.on("request", lambda request: request.url.startswith((url, "blob:")) or faults.append(request.url))
        # The mkdocs theme's own darkmode.js throws when highlight.js is off.
        page.on("pageerror", lambda error: "darkmode.js" in error.stack or faults.append(error.stack))
        page.goto(url + path)
        return page

    with ExitStack() as opened:
        yield open_page
    assert faults == []
