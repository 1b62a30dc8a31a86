"""Real sites, served on loopback to a real Chromium."""

import functools
import http.server
import os
import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest
from doubt_sites import DOUBTS, PAGE
from explorer_sites import build_explorer_site
from output_sites import build_site, recorder
from playwright.sync_api import expect, sync_playwright
from reading_sites import build_reading_site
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
        "features": ["navigation.instant", "content.code.copy"],
    },
}
ZENSICAL_THEME = (
    '[project.theme]\nfont = false\nfeatures = ["navigation.instant"]\n'
    'palette = [{scheme = "default"}, {scheme = "slate"}]\n'
)

# "Copied" shows only briefly, so tests wait for this count instead of racing the label.
COUNT_COPIES = """window.copies = 0;
new MutationObserver(changes => {
    copies += changes.filter(change => change.addedNodes[0]?.data === "Copied").length;
}).observe(document, {childList: true, subtree: true})"""
expect.set_options(timeout=15_000)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def serving(directory):
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(QuietHandler, directory=directory)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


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
def site_url(tmp_path_factory):
    copy_records = recorder(tmp_path_factory)
    with ExitStack() as servers:

        @functools.cache
        def url_of(name):
            folder = Folder(tmp_path_factory.mktemp(name).resolve())
            url = servers.enter_context(serving(folder.root / "site"))
            build(copy_records(folder) if name.startswith("output-") else folder, name, url)
            return url

        yield url_of


@pytest.fixture(scope="module")
def browser():
    """Only one Playwright can run at a time, and the tests of promises start their own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)("Browser tests need `chromium` on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def visit(browser, site_url):
    """Opens a page. The test fails if a script throws, or if anything asks another host."""
    contexts, faults = [], []

    def open_page(site, path="", width=1440, **options):
        url = site_url(site)
        context = browser.new_context(
            viewport={"width": width, "height": 900}, permissions=["clipboard-read", "clipboard-write"], **options
        )
        contexts.append(context)
        context.route(
            lambda address: not address.startswith(url), lambda route: (faults.append(route.request.url), route.abort())
        )
        page = context.new_page()
        page.add_init_script(COUNT_COPIES)
        # The mkdocs theme's own darkmode.js throws when highlight.js is off.
        page.on("pageerror", lambda error: "darkmode.js" in error.stack or faults.append(error.stack))
        page.goto(url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
