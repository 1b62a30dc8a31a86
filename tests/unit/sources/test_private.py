"""Only what the author named, or git would commit, is published."""

import random
import shutil

import pytest
from private_files import PAIR, SECRET, STEPS, changed, set_variable
from projects import commit, git, listed, messages, under
from support import example

from mkdocs_accelerate_diff.project import GALLERY
from mkdocs_accelerate_diff.sources.privacy import Privacy

pytestmark = pytest.mark.usefixtures("home")


def test_tracked_files_are_published_and_excluded_ones_are_not(folder, monkeypatch):
    commit(folder, "Start", {**STEPS, ".gitignore": "*.cfg\nout/\n", **under("v2", {"a.cfg": "1\n", "out/.b": "1\n"})})
    folder.write({".git/info/exclude": "mine.py\n", **dict.fromkeys(["v2/mine.py", "v2/out/c.py"], SECRET)})
    assert changed(folder) == ["a.cfg", "app.py", "out/.b"]
    set_variable(monkeypatch, "GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert changed(folder) == ["app.py"]


@pytest.mark.parametrize(
    ("patterns", "more"),
    [
        ("'*', '.*', '**/.e*', '*.py'", []),
        ("'*.py', .github/", [".github/ci.yml"]),
        ("'*.py', .env", [".env"]),
        ("app.py, local.py", ["local.py"]),
        ("app.py, out/made.py", ["out/made.py"]),
        ("app.py, out/", []),
    ],
)
def test_files_names_only_what_it_spells(folder, patterns, more):
    names = [".env", "sub/.env", ".github/ci.yml", ".github/.key", "local.py", "sub/local.py", "out/made.py"]
    folder.write({**STEPS, **under("v2", dict.fromkeys(names, "y = 1\n")), ".gitignore": ".env\nlocal.py\nout\n"})
    assert changed(folder.write({"examples/a.md": PAIR.format(f"files: [{patterns}]\n")})) == sorted(["app.py", *more])


def test_a_withheld_file_is_not_deleted_or_carried(folder):
    commit(folder, "Start", {**STEPS, "v1/.flake8": "a\n"})
    folder.write({"v2/.flake8": "a\n", "v1/.env": SECRET, "v2/.env": SECRET, "v1/.old": SECRET})
    assert changed(folder) == ["app.py"]
    assert "madeupvalue" not in folder.command("show", "a", "--file", ".env").output


@pytest.mark.parametrize("source", ["before: ../v1\nafter: ../v2", "each: ../v*", "each: ../v2/*.py"])
def test_ignored_step_folders_say_how_to_mend_it(folder, unsettle, source):
    commit(folder, "Start", {".gitignore": "/v?/\n"})
    unsettle()
    [message] = messages(folder.write({**STEPS, "examples/a.md": f"---\n{source}\n---\n"}))
    assert "git ignores them" in message
    assert "git add -f" in message


@pytest.mark.parametrize(
    "rules",
    [{".gitignore": f"{rule}\nlocal.py\n"} for rule in ("examples/", "/examples/*", "examples/**")]
    + [{".gitignore": "local.py\n", "examples/.gitignore": "*\n"}],
)
def test_a_generated_examples_folder_keeps_the_other_rules(folder, rules):
    commit(folder, "Start", rules)
    private = dict.fromkeys(["v2/local.py", "v2/.env", "v2/keys/a.py"], SECRET) | {"v2/keys/.gitignore": "*\n"}
    pair = {"a.md": "---\nbefore: v1\nafter: v2\n---\n", "v1/app.py": "x = 1\n", "v2/app.py": "x = 2\n"}
    assert changed(folder.write(under("examples", pair | private))) == ["app.py"]


def test_examples_inside_an_ignored_environment(folder):
    commit(folder, "Start", {".gitignore": ".venv\nlib/\n", ".venv/.gitignore": "*\n"})
    shutil.copytree(GALLERY, folder.root / ".venv/lib/gallery")
    assert "scoring" in folder.show("held_out_score", "--examples-dir", ".venv/lib/gallery")


def test_a_nested_repository_has_its_own_rules(folder):
    commit(folder, "Start", {".gitignore": "app.py\n"})
    folder.write({**STEPS, "examples/a.md": "---\nafter: ../v2\n---\n", "v2/.gitignore": "local.py\n"})
    git(folder.write(dict.fromkeys(["v2/local.py", "v2/inner/a.py"], SECRET)), "init", "-q", "v2")
    git(folder, "init", "-q", "v2/inner")
    assert changed(folder) == ["app.py"]


@pytest.mark.parametrize("key", ["after: ../link.py", "after: ../linked", "base: ../link.py\nafter: ../v2/app.py"])
def test_naming_a_link_does_not_name_its_target(folder, key):
    folder.write({**STEPS, ".gitignore": "vault\n", "vault/key.py": SECRET, "examples/a.md": f"---\n{key}\n---\n"})
    (folder.root / "link.py").symlink_to("vault/key.py")
    (folder.root / "linked").symlink_to("vault")
    assert "leads to what git ignores" in messages(folder)[0]
    assert listed(folder.write({"examples/a.md": "---\nafter: ../vault/key.py\n---\n"})) == ["a +1 -0"]


def test_a_hint_for_a_base_offers_no_private_name(folder):
    folder.write({".gitignore": "*acme*\n", "v2/for_acme.py": SECRET})
    assert "acme" not in messages(folder.write({"examples/a.md": example("+x = 1", base="../v2/for.py")}))[0]


def test_a_hint_offers_no_private_name(folder):
    folder.write(
        {".gitignore": "*acme*\n", "v2/for_acme.py": SECRET, "examples/a.md": "---\nafter: ../v2/for.py\n---\n"}
    )
    assert "acme" not in messages(folder)[0]


def test_the_rules_are_read_as_git_reads_them(folder):
    git(folder, "init", "-q")
    parts = ["a", "b", "a1", "A", "x y", "#c", "!d", "é"]
    names = [f"{top}{name}.py" for top in ("", "a/", "a/b/", "b/a/", "b/a/b/", "a1/") for name in parts]
    folder.write(dict.fromkeys(names, ""))
    steps = ["a", "b", "*", "**", "*.py", "a*", "?1*", "[ab].py", "[!a]*", "[^b].py", "a[[:digit:]]*", "é.py"]
    steps += ["x y.py", "x\\ y.py", "\\#c.py", "#c.py", "\\!d.py", "a.py  ", " a", "a\\"]
    pick = random.Random(1)

    def rule():
        path = "/".join(pick.choices(steps, k=pick.choice([1, 1, 2, 3])))
        return pick.choice(["", "", "!", "/", "!/"]) + path + pick.choice(["", "", "/"])

    for _ in range(60):
        rules = {f"{top}.gitignore": "\r\n".join(rule() for _ in range(4)) for top in ("", "a/", "b/a/")}
        kept = git(folder.write(rules), "ls-files", "-z", "--others", "--exclude-standard").split("\0")
        privacy = Privacy(folder.root.parent / "elsewhere", bool)
        assert {x for x in names if not privacy.why_withheld(folder.root, x)} == set(kept) & set(names), rules
