"""One folder gives the same result on every host."""

import os
from urllib.parse import urljoin

import markdown
import pytest
from sites import EXAMPLES, LONG, LONG_AFTER, LOOP, LOOP_AFTER, PAGES, sphinx_build, sphinx_site, zensical_site
from support import code_of, example, manual_blocks, soup


def build(folder, host):
    if host == "sphinx":
        sphinx_build(sphinx_site(folder))
    elif host == "zensical":
        zensical_site(folder).build(host=host)
    else:
        folder.write({**EXAMPLES, **PAGES, f"{host}.yml": manual_blocks(f"hosts/{host}.md")[f"{host}.yml"]}).build(
            host=host
        )


@pytest.mark.parametrize("host", ["mkdocs", "properdocs", "zensical", "sphinx"])
def test_the_same_examples(folder, host):
    build(folder, host)
    wrap, long = folder.page().select(".admonition.accelerate-example")
    assert [code_of(box, side) for box in (wrap, long) for side in ("before", "after")] == [
        LOOP,
        LOOP_AFTER,
        LONG,
        LONG_AFTER,
    ]
    for url in ("", "guide/deep/", "features/"):
        prose = folder.page(f"{url}index.html").select_one("[data-example=wrap] .adiff-prose")
        targets = {link.text: urljoin(f"/{url}", link["href"]).rstrip("#") for link in prose.select("a")}
        assert (targets["the guide"], targets["raw"], targets["long"]) == (
            "/guide/deep/",
            "/guide/deep/",
            "/features/#big/long",
        )
        image = prose.img["src"]
        assert image.startswith("data:image/svg") or (folder.root / "site" / url / image).is_file()
        assert prose.em.text == "the"
    deep = folder.page("guide/deep/index.html")
    assert deep.select_one("[checked][name=view]")["value"] == "split"
    assert deep.select_one("details.accelerate-example > summary").text == "More"
    features = folder.page("features/index.html").select(".adiff-feature")
    assert [feature.h3["id"] for feature in features] == ["wrap", "more", "big/long"]
    used = {link.text: urljoin("/features/", link["href"]) for link in features[0].select(".adiff-used a")}
    assert used == {"Home": "/#adiff-wrap", "Deep": "/guide/deep/#adiff-wrap"}
    assert (
        len(deep.select("link[href*=accelerate-diff]") or [s for s in deep.select("style") if "--adiff" in s.text]) == 1
    )


def test_zensical_reports_problems_and_a_missing_watch(folder):
    zensical_site(folder).write({"examples/bad.md": example("+ 1 2"), "docs/bad.md": "\n<accelerate-example: warp>"})
    log = folder.run("zensical", "build")
    assert (log.count("examples/bad.md:2: [syntax]"), log.count("docs/bad.md:2: [format]"), log.count("`watch`")) == (
        1,
        1,
        0,
    )
    assert folder.problems() == ["examples/bad.md:2:syntax"]
    config = (folder.root / "zensical.toml").read_text().replace('watch = ["examples"]', "")
    assert folder.write({"zensical.toml": config}).run("zensical", "build").count("`watch`") == 1


def test_zensical_sees_an_edited_example_and_renders_fences(folder):
    zensical_site(folder, "fences = true\n").write({"docs/fence.md": "```diff\n+ x = 1\n```"}).build(host="zensical")
    assert code_of(folder.page("fence/index.html")) == "x = 1\n"
    edited = folder.write({"examples/loop.py": "import os\n" + LOOP}).root / "examples/loop.py"
    # Zensical compares whole seconds.
    os.utime(edited, (edited.stat().st_mtime + 2,) * 2)
    folder.build(host="zensical")
    assert code_of(folder.page()) == "import os\n" + LOOP_AFTER


def test_bare_markdown(folder, monkeypatch, caplog):
    monkeypatch.chdir(folder.write({**EXAMPLES, **PAGES}).root)
    namespace = {}
    exec(manual_blocks("hosts/zensical.md")["convert.py"], namespace)
    assert code_of(soup(namespace["html"])) == LOOP_AFTER
    converter = markdown.Markdown(extensions=["accelerate_diff"])
    for _ in range(2):
        page = soup(
            converter.reset().convert("<accelerate-example: wrap>\n\n<accelerate-index>\n\n<accelerate-example: warp>")
        )
        assert [len(page.select(selector)) for selector in ("style", "script", ".adiff-feature", ".adiff-error")] == [
            1,
            1,
            3,
            1,
        ]
        assert page.img["src"] == "examples/p.svg"
    assert "Did you mean 'wrap'?" in caplog.text
    wrong = markdown.markdown(
        "<accelerate-index>", extensions=["accelerate_diff"], extension_configs={"accelerate_diff": {"fence": 1}}
    )
    assert "Did you mean 'fences'?" in soup(wrong).select_one(".adiff-error").text
