"""`mkdocs serve`, as a real server on loopback."""

import json
import random
import re
import socket
import subprocess
import time
from contextlib import contextmanager
from functools import partial
from urllib.request import ProxyHandler, build_opener

import pytest
from projects import commit, git
from support import BIN, ENV, example, soup

SEARCH = "search/search_index.json"
FILES = {
    "examples/a.md": example("+ first = 1", base="start.py"),
    "examples/start.py": "start = 1\n",
    "examples/pair.md": "---\nbefore: ../src/old.py\nafter: ../src/new.py\n---\n",
    "src/old.py": "pair = 1\n",
    "src/new.py": "pair = 2\n",
    "docs/index.md": "<accelerate-example: a>\n\n<accelerate-example: pair>\n\n<accelerate-example: later>",
    "elsewhere/start.py": "far = 1\n",
}
# Each change, with what the pages must then hold.
CHANGES = [
    ("examples/a.md", example("+ edited = 1", base="start.py"), "edited = 1"),
    ("examples/start.py", "template = 22\n", "template = 22"),
    ("src/new.py", "pair = 333\n", "pair = 333"),
    ("examples/later.md", example("+ added = 1", base="../elsewhere/start.py"), "added = 1"),
    ("elsewhere/start.py", "far = 4444\n", "far = 4444"),
    ("examples/.meta.yml", "title: Retitled\n", "Retitled"),
    ("src/new.py", None, "There is no file"),
    ("src/new.py", "pair = 55555\n", "pair = 55555"),
    ("examples/later.md", None, "Retitled"),
]


def wait_for(condition, log):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, log.read_text()
        time.sleep(0.1)


@contextmanager
def serving(folder, log, flags):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with log.open("w") as output:
        command = [BIN / "mkdocs", "serve", "-a", address, *flags]
        server = subprocess.Popen(command, cwd=folder.root, env=ENV, stdout=output, stderr=output)
    try:
        wait_for(lambda: "Serving on" in log.read_text(), log)
        opener = build_opener(ProxyHandler({}))
        yield lambda path, parse=soup: parse(opener.open(f"http://{address}/{path}", timeout=60).read())
    finally:
        server.terminate()
        server.wait()


def save(path, text, log):
    """As editors do, so that the server never sees half a file. With no text, the file is deleted."""
    if text:
        log.with_name("new").write_text(text)
        log.with_name("new").replace(path)
    else:
        path.unlink()


def ours(page):
    return re.sub(r"\s+", " ", str(page.select(".accelerate-example, .adiff-error, .accelerate-index")))


@pytest.mark.parametrize("flags", [[], ["--dirty"]])
def test_each_change_takes_one_rebuild_which_equals_a_clean_build(folder, tmp_path_factory, flags):
    folder.write(FILES).configure()
    log = tmp_path_factory.mktemp("log") / "log"
    with serving(folder, log, flags) as get:
        for rebuilds, (name, text, expected) in enumerate(CHANGES, 1):
            save(folder.root / name, text, log)
            wait_for(lambda: log.read_text().count("Reloading browsers") >= rebuilds, log)  # noqa: B023
            folder.run("mkdocs", "build")
            for path in ("index.html", "features/index.html"):
                assert expected in get(path).text
                assert ours(get(path)) == ours(folder.page(path))
            assert log.read_text().count("Detected file changes") == rebuilds
        assert "added = 1" not in get("features/").text


# The states that each file may be in. It starts in the first.
STATES = {
    "examples/start.py": ["import kit\n", "import kit\nsize = 1\n", "import os\n"],
    "examples/a.md": [
        example("+ kit.run(1)", "An API.", base="start.py"),
        example("+ kit.run(size)", "See [b](b.md) and *this*.[^n]\n\n[^n]: A note.", base="start.py", title="Other"),
        None,
    ],
    "examples/b.md": [example("+ kit.stop()", "An API.", base="a"), example("+ b = 1", "See [it][site]."), None],
    "examples/.meta.yml": ["category: One\n", "tags: [two]\n", None],
    "src/kit.py": [
        'def run(n: int) -> None:\n    """Runs."""\n\n\ndef stop() -> None: ...\n',
        'def run(count: int) -> None:\n    """Goes."""\n',
    ],
    "docs/index.md": [
        "<accelerate-example: a>\n\n<accelerate-example: b>",
        "<accelerate-example: b>\n\n*[API]: Interface\n\n[site]: https://example.org",
    ],
    "docs/other.md": [
        "# Other\n\n<accelerate-example: a>",
        "# Renamed\n\n<accelerate-example: b>",
        "---\nsearch: {boost: 2}\n---\n# Other\n\n<accelerate-example: a>",
    ],
}


@pytest.mark.parametrize(
    ("seed", "flags", "theme"), [(1, [], "mkdocs"), (2, ["--dirty"], "mkdocs"), (3, [], "material")]
)
def test_after_random_edits_the_site_equals_a_clean_build(folder, tmp_path_factory, seed, flags, theme):
    chance, files = random.Random(seed), {name: states[0] for name, states in STATES.items()}
    options = {"api": ["kit"], "api_path": ["src"], "api_cards": True}
    plugins = ["search", {"accelerate-diff": options}]
    folder.write(files).configure(theme=theme, plugins=plugins, markdown_extensions=["abbr", "footnotes"])
    log = tmp_path_factory.mktemp("log") / "log"
    with serving(folder, log, flags) as get:
        for rebuilds, name in enumerate(chance.sample([*STATES] * 2, 2 * len(STATES)), 1):
            files[name] = chance.choice([state for state in STATES[name] if state != files[name]])
            save(folder.root / name, files[name], log)
            wait_for(lambda: log.read_text().count("Reloading browsers") >= rebuilds, log)  # noqa: B023
            folder.run("mkdocs", "build")
            for path in ("index.html", "other/index.html", "features/index.html"):
                assert ours(get(path)) == ours(folder.page(path)), (name, files)
            # Under --dirty, MkDocs indexes only the pages that it redoes.
            if not flags:
                assert get(SEARCH, json.loads) == json.loads((folder.root / "site" / SEARCH).read_bytes()), name


@pytest.mark.parametrize(("theme", "toc"), [("mkdocs", {"permalink": True}), ("material", {"toc_depth": 2})])
def test_the_parts_of_a_large_index_equal_a_clean_build_after_edits(folder, tmp_path_factory, theme, toc):
    code = "+ # " + "padding " * 5000
    # Plain ones are kept from one build to the next, and the others depend on their page.
    proses = ["Plain."] * 4 + ["See [the first](e0.md).", "Noted.[^n]\n\n[^n]: So.\n\n## More\n\nBelow."]

    def feature(number, **settings):
        settings = {"order": number, "category": f"Group {number // 9}"} | settings
        return example(f"{code}\n+ only_in_{number}()", proses[number % 6], **settings)

    folder.write({f"examples/e{n}.md": feature(n) for n in range(20)} | {"docs/index.md": "<accelerate-example: e2>"})
    folder.configure(
        theme=theme, plugins=["search", "accelerate-diff"], markdown_extensions=["footnotes", {"toc": toc}]
    )
    edits = [("e2", feature(2, title="Retitled")), ("e3", feature(3, order=-1))]
    log = tmp_path_factory.mktemp("log") / "log"
    with serving(folder, log, []) as get:
        for rebuilds, (name, text) in enumerate(edits, 1):
            save(folder.root / f"examples/{name}.md", text, log)
            wait_for(lambda: log.read_text().count("Reloading browsers") >= rebuilds, log)  # noqa: B023
            folder.run("mkdocs", "build")
            for path in ("features-1/index.html", "features-2/index.html"):
                assert ours(get(path)) == ours(folder.page(path)), name
            assert get(SEARCH, json.loads) == json.loads((folder.root / "site" / SEARCH).read_bytes()), name


def test_new_scripts_folders_and_revisions_are_followed(folder, tmp_path_factory):
    commit(folder, "Start", {"app.py": "step = 0\n", "s/first.py": "first = 1\n"}, "v0")
    commit(folder, "Next", {"app.py": "step = 1\n"}, "v1")
    log = tmp_path_factory.mktemp("log") / "log"
    examples = {
        "examples/scripts.md": "---\neach: ../s/*.py\n---\n",
        "examples/history.md": "---\ncommits: v0..HEAD\n---\n",
        "examples/tag.md": "---\nafter: git:v1:app.py\n---\n",
        "examples/tree.md": "---\nafter: ../later/v1\n---\n",
    }
    changes = [
        (lambda: folder.write(examples), "scripts/first", "first = 1"),
        (lambda: folder.write({"s/second.py": "second = 1\n"}), "scripts/second", "second = 1"),
        (lambda: commit(folder, "Third", {"app.py": "step = 2\n"}), "history/third", "step = 2"),
        (lambda: git(folder, "tag", "-f", "v1"), "tag", "step = 2"),
        (lambda: folder.write({"later/v1/a/a.py": "tree = 1\n"}), "tree", "tree = 1"),
        (lambda: folder.write({"later/v1/a/b/b.py": "tree = 2\n"}), "tree", "tree = 2"),
        (lambda: git(folder, "checkout", "-q", "--detach", "HEAD~1"), "history/third", None),
    ]

    def shows(name, text):
        box = get("features/").select_one(f"[data-example='{name}']")
        return text in box.text if box and text else not (box or text)

    with serving(folder.write({"docs/index.md": "Home"}).configure(), log, ["--dirty"]) as get:
        for change, name, text in changes:
            change()
            wait_for(partial(shows, name, text), log)


def test_dirty_redoes_only_the_pages_that_an_edit_reaches(folder, tmp_path_factory):
    hook = "def on_page_markdown(markdown, page, **_):\n    print('Converted', page.file.name, flush=True)\n"
    folder.write({"examples/a.md": example("+ a = 1"), "examples/b.md": example("+ b = 1", base="a"), "hook.py": hook})
    folder.write({"examples/c.md": example("+ c = 1"), **{f"docs/{n}.md": f"<accelerate-example: {n}>" for n in "abc"}})
    log = tmp_path_factory.mktemp("log") / "log"
    with serving(folder.configure({"index_page": False}, hooks=["hook.py"]), log, ["--dirty"]):
        save(folder.root / "examples/a.md", example("+ a = 2"), log)
        wait_for(lambda: "Reloading browsers" in log.read_text(), log)
    assert re.findall(r"Converted (\w)", log.read_text()) == ["a", "b", "c", "a", "b"]


def test_linked_folders_are_followed_and_loops_are_not(folder, tmp_path_factory):
    folder.write({"kept/a.md": example("+ first = 1"), "examples/b.md": example("+ b = 1"), "docs/index.md": "Home"})
    (folder.root / "examples/linked").symlink_to(folder.root / "kept")
    (folder.root / "kept/loop").symlink_to(folder.root / "examples")
    log = tmp_path_factory.mktemp("log") / "log"
    with serving(folder.configure(), log, []) as get:
        save(folder.root / "kept/a.md", example("+ edited = 1"), log)
        wait_for(lambda: "edited = 1" in get("features/").text, log)
        assert log.read_text().count("Detected file changes") == 1


def test_a_dead_link_comes_alive_when_its_page_is_written(folder, tmp_path_factory):
    folder.write({"examples/a.md": example("+ a = 1", "See [more](../docs/more.md).")})
    folder.write({"docs/index.md": "<accelerate-example: a>"}).configure()
    log = tmp_path_factory.mktemp("log") / "log"
    with serving(folder, log, []) as get:
        assert not get("index.html").select(".adiff-prose a")
        save(folder.root / "docs/more.md", "# More\n", log)
        wait_for(lambda: "Reloading browsers" in log.read_text(), log)
        assert [link["href"] for link in get("index.html").select(".adiff-prose a")] == ["more/"]


def test_an_unchanged_example_follows_changes_around_it(folder, tmp_path_factory):
    """Its finished HTML is kept between builds, unless the page has a say in it."""
    page = "<accelerate-example: a>\n\n<accelerate-example: b>\n"
    files = {"examples/a.md": example("+ a = 1", "An API & [a site](https://example.org)."), "docs/index.md": page}
    folder.write(files | {"examples/b.md": example("+ b = 1", "Plain.")})
    folder.configure(markdown_extensions=["abbr", "footnotes"])
    changes = [
        ("examples/b.md", example("+ b = 2", "Noted.[^n]\n\n[^n]: A note."), 0),
        ("docs/other.md", "<accelerate-example: a>\n", 0),
        ("docs/index.md", page + "\n*[API]: Interface\n", 1),
        ("docs/index.md", page, 0),
        ("examples/b.md", example("+ b = 3", "Text.\n\n*[API]: Interface"), 1),
    ]
    log = tmp_path_factory.mktemp("log") / "log"
    with serving(folder, log, []) as get:
        for rebuilds, (name, text, abbreviations) in enumerate(changes, 1):
            save(folder.root / name, text, log)
            wait_for(lambda: log.read_text().count("Reloading browsers") >= rebuilds, log)  # noqa: B023
            folder.run("mkdocs", "build")
            assert len(get("index.html").select("abbr")) == abbreviations
            for path in ("index.html", "features/index.html"):
                assert ours(get(path)) == ours(folder.page(path)), name
