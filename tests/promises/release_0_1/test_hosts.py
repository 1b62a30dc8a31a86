"""The same examples and directives on every host, and what a browser makes of them."""

import html
import os
import shutil
import time

import pytest
import yaml
from bs4 import BeautifulSoup
from playwright.sync_api import expect, sync_playwright

from .programs import BUILDS, HERE, Project, boxes, built, changes

NAMES = set(yaml.safe_load((HERE / "results.yml").read_text("utf-8")))
CART = [
    ["total = 0", "    total += price", "print(total)"],
    ["from shop import Cart", "", "cart = Cart()", "    cart.add(price)", "print(cart.total())"],
]
COLOURS = (
    "bg panel border text muted accent accent-bg add add-bg add-word del del-bg del-word "
    "keyword string constant function builtin tag"
)


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    done = {}

    def site_on(host):
        if host not in done:
            done[host] = built(tmp_path_factory.mktemp(host), host)
        return done[host]

    return site_on


@pytest.fixture(params=BUILDS)
def site(request, sites):
    return sites(request.param)


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium")):
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)("This needs `chromium` on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture(params=["mkdocs", "sphinx"])
def visit(request, sites, browser):
    folder = sites(request.param).root / "site"
    with browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        yield lambda address: (page.goto(f"{folder.as_uri()}/{address}"), page)[1]


def test_an_example_shows_its_diff_explanation_and_links(site):
    shown = boxes(site.page("index"))
    assert list(shown) == ["cart", "pairs/whole", "gutters/stated_0", "commit", "original"]
    cart = shown["cart"]
    assert changes(cart) == CART
    assert all(text in cart.get_text() for text in ("Use a cart", "till.py", "«checked"))
    assert "«checked" not in shown["original"].get_text()
    assert cart.select_one(".adiff-copy").get_text().strip() == "«copy»"
    assert cart.find("em", string="remembers")
    assert cart.find("a", string="the guide")["href"].removeprefix("./") == "guide.html"
    assert cart.find("a", string="Shop manual")["href"] == "https://example.org/shop"
    image = cart.find("img", alt="A dot")["src"]
    assert image.startswith("data:image/svg") or (site.root / "site" / image).is_file()
    assert changes(shown["commit"]) == [["closes = 17", "closes: 17"], ["closes = 20", "closes: 20"]]
    assert "Customers come late." in shown["commit"].get_text()
    assert shown["original"].find("strong", string="original")
    assert shown["original"].find("a", string="Its link")["href"] == "https://example.org/original"


def test_the_options_of_an_example(site):
    shown = boxes(site.page("guide"))
    assert (shown["cart"].name, shown["cart"].has_attr("open")) == ("details", False)
    assert "Another title" in shown["cart"].summary.get_text()
    assert changes(shown["free_gift"]) == [CART[0], [*CART[1][:-1], "cart.add(0)", CART[1][-1]]]
    assert "Gifts cost nothing" not in shown["free_gift"].get_text()
    assert "«unchanged 14»" in shown["pairs/long"].get_text()


def test_the_index_and_its_options(site):
    def listed(page):
        return set(boxes(site.page(page).select_one(".accelerate-index")))

    assert listed("everything") == NAMES
    assert listed("category") == {"cart", "free_gift"}
    assert listed("tag") == {name for name in NAMES if name.startswith("gutters/")} - {"gutters/overwritten"}
    assert site.page("everything").find(id="free_gift")
    assert "Let the cart add up." in site.page("everything").get_text()


@pytest.mark.parametrize("host", [host for host in BUILDS if host != "sphinx"])
def test_directives_nest_and_fences_get_the_view(sites, host):
    site = sites(host)
    places = site.page("places")
    assert set(boxes(places)) == {f"gutters/{how}_{width}" for how in ("stated", "found") for width in range(3)}
    assert all(f"<accelerate-example: {name}>" in places.get_text() for name in ("in_code", "in_a_fence"))
    assert changes(site.page("fences")) == [["size = 1"], ["size = 2"]]
    assert "[format]" not in site.log


def test_the_generated_index_uses_the_labels(sites):
    site = sites("mkdocs")
    assert set(boxes(site.page("all/lessons"))) == NAMES
    assert boxes(site.page("index"))["cart"].find("a", string="the next step")["href"].endswith(".html#free_gift")
    labels = yaml.safe_load(site.read("mkdocs.yml"))["plugins"][1]["accelerate-diff"]["labels"]
    page = html.unescape(site.read("site/all/lessons.html"))
    # These need an error, or an index of several pages.
    rare = {"error", "all_features"}
    assert {key for key, label in labels.items() if label.split()[0] not in page} <= rare


def test_views_and_copy(visit):
    page = visit("guide.html")
    for name, sees_old, sees_new in (("found_0", 1, 1), ("found_1", 1, 1), ("found_2", 1, 0), ("overwritten", 0, 1)):
        box = page.locator(f'[data-example="gutters/{name}"]')
        text = box.inner_text()
        assert ("side * side" in text, "side**2" in text) == (sees_old, sees_new), name
    for name, code in (("found_0", "side**2"), ("found_2", "side * side")):
        page.locator(f'[data-example="gutters/{name}"] .adiff-copy').click()
        copied = f"def area(side):\n    return {code}"
        deadline = time.monotonic() + 30
        while (text := page.evaluate("navigator.clipboard.readText()")).rstrip("\n") != copied:
            assert time.monotonic() < deadline, text


def test_an_address_opens_its_feature(visit):
    page = visit("everything.html#wrap")
    expect(page.locator('[data-example="cart"]')).to_be_hidden(timeout=30_000)
    expect(page.locator('[data-example="wrap"]')).to_be_visible(timeout=30_000)


def test_a_sites_variables_restyle_the_view(visit):
    page = visit("everything.html#cart")
    colours = {name: f"rgb(1, 2, {number})" for number, name in enumerate(COLOURS.split())}
    rules = "".join(f"--adiff-{name}: {colour};" for name, colour in colours.items())
    page.add_style_tag(content=f":root {{ {rules} --adiff-font: Promised }} * {{ transition: none !important }}")
    used = page.evaluate("""() => [...document.querySelectorAll(".accelerate-index *")]
        .flatMap(element => [null, "::before", "::after"].map(part => getComputedStyle(element, part)))
        .map(style => [style.color, style.backgroundColor, style.borderTopColor, style.fontFamily]).join()""")
    assert [name for name, colour in colours.items() if colour not in used] == []
    assert "Promised" in used


def test_a_bare_plugin_shows_the_bundled_gallery(tmp_path):
    project = Project(tmp_path)
    project.write("mkdocs.yml", "site_name: Bare\nplugins: [accelerate-diff]\n")
    project.write("docs/index.md", "<accelerate-example: gradient_clipping from=train.py>\n")
    project.run("mkdocs build --strict")
    assert list(boxes(project.page("index"))) == ["gradient_clipping"]
    pages = (project.root / "site").glob("features*/index.html")
    shown = {name for page in pages for name in boxes(BeautifulSoup(page.read_text("utf-8"), "html.parser"))}
    assert shown >= set((HERE / "gallery.txt").read_text("utf-8").split())


@pytest.mark.parametrize(("checks", "status"), [("true", 1), ("[name]", 1), ("[syntax]", 0), ("false", 0)])
def test_checks_decide_whether_a_strict_build_fails(tmp_path, checks, status):
    project = Project(tmp_path)
    project.write("examples/name.md", project.read("faults/name.md"))
    project.write("docs/index.md", "<accelerate-example: name>\n")
    project.write("mkdocs.yml", f"site_name: A\nplugins:\n- accelerate-diff: {{checks: {checks}, index_page: false}}\n")
    assert ("examples/name.md:4: [name]" in project.run("mkdocs build --strict", status).output) == status
    assert "@cahce" in changes(project.page("index"))[1]
    assert not (project.root / "site/features").exists()


def test_sphinx_warnings_have_a_type_and_other_builders_a_plain_diff(tmp_path):
    project = Project(tmp_path)
    project.write("examples/name.md", project.read("faults/name.md"))
    project.write("docs/index.rst", "Home\n====\n\n.. accelerate-example:: name\n")
    conf = 'extensions = ["mkdocs_accelerate_diff"]\naccelerate_diff_examples_dir = "../examples"\n'
    project.write("docs/conf.py", conf)
    assert "cahce" in project.run("sphinx-build -W -b text docs failed", status=1).stderr
    project.write("docs/conf.py", conf + 'suppress_warnings = ["accelerate_diff.name"]\n')
    project.run("sphinx-build -W -b text docs site")
    assert "+@cahce" in project.read("site/index.txt")


def test_a_program_converts_with_the_extension_alone(tmp_path):
    project = Project(tmp_path)
    shutil.copy(HERE / "convert.py", tmp_path)
    done = project.run("python convert.py")
    page = BeautifulSoup(done.stdout, "html.parser")
    assert [changes(box) for box in page.select(".accelerate-example[data-example=cart]")] == [CART, CART]
    assert "«error»" in page.get_text()
    assert "WARNING mkdocs.plugins.accelerate_diff" in done.stderr and "misspelt" in done.stderr
