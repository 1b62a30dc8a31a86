"""The plugin: its options, its index page and its neighbours."""

import json
import subprocess

import pytest
from support import code_of, example, manual_blocks

FILES = {
    "examples/start.py": "size = 1\n",
    "examples/first.md": example(
        "- size = 1\n+ size = 2", "Doubles `size`. More.", base="start.py", tags=["t"], order=1
    ),
    "examples/big_models/second.md": example("+ zebra = size", base="first", title="Second"),
    "docs/index.md": "# Home\n\n<accelerate-example: first>",
    "docs/guide/use.md": "# Use & more\n\n<accelerate-example: first>",
}


@pytest.mark.parametrize(
    ("config", "path", "in_nav", "used"),
    [
        ({}, "features/index.html", True, ["../guide/use/", "../"]),
        (
            {"use_directory_urls": False, "theme": "readthedocs"},
            "features.html",
            True,
            ["guide/use.html", "index.html"],
        ),
        ({"nav": ["index.md", "guide/use.md", "features.md"], "theme": "material"}, "features/index.html", True, None),
        ({"nav": ["index.md", "guide/use.md"]}, "features/index.html", False, None),
    ],
)
def test_the_index_page(folder, config, path, in_nav, used):
    folder.write(FILES).configure(validation={"nav": {"omitted_files": "warn"}}, **config).build()
    page = folder.page(path)
    assert [" ".join(entry.text.split()) for entry in page.select(".adiff-list > div")] == [
        "General First +1 −1 Doubles size.",
        "Big models Second +1 −0 Why.",
    ]
    first, second = page.select(".adiff-feature")
    assert code_of(second) == "size = 2\nzebra = size\n"
    assert second.select_one(".adiff-earlier a")["href"] == "#first"
    assert [link.text for link in first.select(".adiff-used a")] == ["Use & more", "Home"]
    assert not used or [link["href"] for link in first.select(".adiff-used a")] == [f"{u}#adiff-first" for u in used]
    assert any(link.text.strip() == "Features" for link in folder.page().select("a")) == in_nav
    search = json.loads((folder.root / "site/search/search_index.json").read_text("utf-8"))["docs"]
    assert any(entry["location"].endswith("#big_models/second") and "zebra" in entry["text"] for entry in search)
    assert not any("Split" in entry["text"] for entry in search)


@pytest.mark.parametrize("name", ["features.md", "features/index.md", "Features.md"])
def test_a_users_page_is_never_replaced(folder, name):
    log = folder.write({**FILES, f"docs/{name}": "Mine."}).configure().build()
    assert f"{name} already exists" in log
    assert "Mine." in folder.page(f"{name[:8]}/index.html").text


def test_an_index_of_ones_own_with_other_words(folder):
    page = '<accelerate-index: category="big models">\n\n<accelerate-index: tag=T>'
    options = {"index_page": False, "labels": {"copy": "Kopieren", "added": "<neu>"}}
    folder.write({**FILES, "docs/index.md": page}).configure(options).build()
    indexes = folder.page().select(".accelerate-index")
    assert [[feature.h3.text for feature in index.select(".adiff-feature")] for index in indexes] == [
        ["Second"],
        ["First"],
    ]
    assert indexes[0].select_one(".adiff-copy").text == "Kopieren"
    assert indexes[0].select_one(".adiff-add i")["aria-label"] == "<neu>"
    assert not (folder.root / "site/features").exists()


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"example_dir": "x"}, "Did you mean 'examples_dir'?"),
        ({"examples_dir": "exmaples"}, "Did you mean 'examples'?"),
        ({"index_page": "../x.md"}, "inside the docs folder"),
        ({"checks": ["sintax"]}, "Did you mean 'syntax'?"),
    ],
)
def test_a_bad_option_stops_the_build(folder, options, says):
    log = folder.write(FILES).configure(options).run("mkdocs", "build", ok=False)
    assert "mkdocs.yml:5: " in log
    assert says in log


def test_two_builds_are_identical(folder):
    folder.write({"docs/index.md": "<accelerate-example: checkpointing>"}).configure(theme="material")
    builds = []
    for _ in range(2):
        assert "bundled Accelerate gallery" in folder.build()
        builds.append({path: path.read_bytes() for path in (folder.root / "site").rglob("*.html")})
    assert builds[0] == builds[1]


def test_properdocs(folder):
    folder.write(FILES).configure(theme="material").build(host="properdocs")
    assert code_of(folder.page()) == code_of(folder.page("features/index.html")) == "size = 2\n"
    assert "examples/bad.md:2" in folder.write({"examples/bad.md": example("+ 1 2")}).build(ok=False, host="properdocs")


@pytest.mark.parametrize("plugins", [[], ["accelerate-diff"]])
def test_the_extension_may_be_listed_with_or_without_the_plugin(folder, plugins):
    extension = {"accelerate_diff": {"labels": {"copy": "Take"}}}
    folder.write(FILES).configure(plugins=plugins, markdown_extensions=[extension]).build()
    assert [button.text for button in folder.page().select(".adiff-copy")] == ["Take"]
    assert folder.write({"examples/bad.md": example("+ 1 2")}).build(ok=False).count("bad.md:2") == 1


I18N = {"i18n": {"languages": [{"locale": "en", "name": "En", "default": True}, {"locale": "fr", "name": "Fr"}]}}


@pytest.mark.parametrize("ours_first", [True, False])
@pytest.mark.parametrize(
    ("plugin", "files", "pages"),
    [
        (
            "mkdocstrings",
            {"docs/api.md": "::: kit", "lib/kit.py": '"""Doc.\n\n<accelerate-example: first>\n"""'},
            ["api/"],
        ),
        ("literate-nav", {"docs/SUMMARY.md": "* [Home](index.md)\n* *.md\n* [Use](guide/use.md)\n"}, []),
        ("awesome-nav", {"docs/.nav.yml": "nav: [index.md, features.md, guide]\n"}, []),
        (I18N, {"docs/index.fr.md": "<accelerate-example: first>"}, ["fr/", "fr/features/"]),
        ("git-revision-date-localized", {}, []),
        (
            "blog",
            {"docs/blog/posts/p.md": "---\ndate: 2020-01-01\n---\n# P\n\n<accelerate-example: first>\n"},
            ["blog/"],
        ),
    ],
)
def test_beside_other_plugins(folder, plugin, files, pages, ours_first):
    plugins = ["accelerate-diff", plugin] if ours_first else [plugin, "accelerate-diff"]
    folder.write({**FILES, **files}).configure(
        plugins=["search", *plugins], theme="material", site_url="https://example.org/"
    )
    for command in ("init -q", "add .", "-c user.name=t -c user.email=t@example.org commit -qm Start"):
        subprocess.run(["git", *command.split()], cwd=folder.root, check=True)
    folder.build()
    for url in ("", "features/", *pages):
        page = folder.page(f"{url}index.html")
        assert code_of(page) == "size = 2\n"
        assert (folder.root / "site" / url / page.select_one("link[href*=accelerate-diff]")["href"]).is_file()
    assert any(link.text.strip() == "Features" for link in folder.page().select("nav a"))


MERMAID = {"pymdownx.superfences": {"custom_fences": [{"name": "mermaid", "class": "mermaid"}]}}


@pytest.mark.parametrize("extensions", [[], [MERMAID], ["extra"]])
def test_ordinary_fences(folder, extensions):
    page = (
        '```diff title="Makefile"\nall:\n+\tcc a.c\n```\n\n- Item\n\n'
        "    ```diff lang=yaml gutter=2\n    + a: 1\n    ```\n\n"
        "```mermaid\na --> b\n```\n\n```python\nx = 1\n```\n\n````text\n```diff\n+ kept\n```\n````\n"
    )
    folder.write({**FILES, "docs/index.md": page}).configure({"fences": True}, markdown_extensions=extensions).build()
    built = folder.page()
    assert [code_of(diff) for diff in built.select(".adiff")] == ["all:\n\tcc a.c\n", "a: 1\n"]
    assert built.select_one("li .adiff .nt").text == "a"
    assert built.select("pre.mermaid" if MERMAID in extensions else "code.language-python")
    assert "```diff\n+ kept" in built.text
    log = folder.write({"docs/index.md": "---\ntitle: T\n---\n```diff\n+ import os\n+ f(1 2)\n```\n"}).build(ok=False)
    assert "docs/index.md:6: [syntax]" in log


def test_fences_are_left_alone_by_default(folder):
    folder.write({**FILES, "docs/index.md": "```diff\n+ f(1 2)\n```"}).configure().build()
    assert not folder.page().select(".adiff")


def test_the_manuals_first_example(folder):
    files = manual_blocks("index.md")
    folder.write(files).build()
    assert "@cache\ndef distance" in code_of(folder.page())
    log = folder.write({"examples/caching.md": files["examples/caching.md"].replace("@cache", "@cahce")}).build(
        ok=False
    )
    assert "examples/caching.md:4: [name] Nothing defines 'cahce'. Did you mean 'cache'?" in log


@pytest.mark.parametrize("plugins", [[], ["accelerate-diff"]])
def test_a_second_build_in_one_process_fails_as_the_first_did(folder, plugins):
    script = """
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

for _ in range(2):
    try:
        build(load_config(strict=True))
    except Abort:
        print("Aborted")
"""
    folder.write({"examples/a.md": example("+ import os\n+ f(1 2)"), "docs/index.md": "<accelerate-example: a>"})
    folder.configure(plugins=plugins, markdown_extensions=["accelerate_diff"])
    assert folder.run("python", "-c", script).split().count("Aborted") == 2


def modules_of_a_build(folder):
    build = "import sys, mkdocs.__main__ as m; m.cli(['build', '-q'], standalone_mode=False); print(*sys.modules)"
    return set(folder.run("python", "-c", build).split())


def test_a_plain_build_loads_none_of_what_it_does_not_use(folder):
    folder.write({"examples/a.md": example("+ a = 1"), "docs/index.md": "<accelerate-example: a>"}).configure()
    loaded = modules_of_a_build(folder)
    ours = ("checks.api.scripts", "checks.commands.check", "checks.pages", "formats.page_code", "records.format", "run")
    unused = {"PIL", "rich", "tomli", "tree_sitter", "watchdog", *(f"mkdocs_accelerate_diff.{name}" for name in ours)}
    assert "mkdocs_accelerate_diff.presenter" in loaded and not loaded & unused


def test_a_plugin_that_is_not_enabled_loads_next_to_nothing(folder):
    folder.write({"docs/index.md": "# Home"}).configure(plugins=[{"accelerate-diff": {"enabled": False}}])
    loaded = modules_of_a_build(folder)
    assert "mkdocs_accelerate_diff.hosts.mkdocs.plugin" in loaded
    assert not loaded & {"pydantic", "mkdocs_accelerate_diff.model"}
