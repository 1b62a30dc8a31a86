"""Examples from real repositories."""

import pytest
from projects import commit, git, listed, messages, patch_of, patched
from support import Folder, code_of

APP = "".join(f"line_{number} = {number}\n" for number in range(10))


@pytest.fixture
def repository(folder):
    commit(folder, "Start", {"src/app.py": APP, "notes.txt": "a\n"}, "v0")
    commit(
        folder, "Add a route\n\nIt gives a List<Item>.\n\nSigned-off-by: Test", {"src/app.py": APP + "y = 2\n"}, "v1"
    )
    commit(folder, "Nothing", {})
    commit(folder, "Don't keep notes", {"notes.txt": None, "src/app.py": None, "src/main.py": APP + "y = 2\n"}, "v2")
    git(folder, "checkout", "-q", "-b", "side")
    commit(folder, "One half", {"a.py": "a = 1\n"})
    commit(folder, "The other", {"b.py": "b = 1\n"})
    git(folder, "checkout", "-q", "main")
    git(folder, "merge", "-q", "--no-ff", "-m", "Add a route", "side")
    return folder


def with_front_matter(folder, text):
    return folder.write({"examples/t.md": f"---\n{text}\n---\n"})


def test_each_commit_builds_on_the_last(repository):
    names = ["t/add-a-route +1 -0", "t/dont-keep-notes +0 -1", "t/add-a-route-2 +2 -0"]
    assert listed(with_front_matter(repository, "commits: v0..main")) == names
    files = {"src/app.py": APP, "notes.txt": "a\n"}
    for name in names:
        files = patched(files, patch_of(repository, name.split()[0]))
    assert files == {"src/main.py": APP + "y = 2\n", "a.py": "a = 1\n", "b.py": "b = 1\n"}
    assert repository.check("--run")["problems"] == []


def test_a_series_on_a_page(repository):
    page = "<accelerate-example: t/add-a-route>\n\n<accelerate-example: add-a-route-2 from=start file=main.py>"
    with_front_matter(repository, "commits: main").write({"docs/index.md": page}).configure().build()
    first, since = repository.page().select(".accelerate-example")
    assert first.select_one(".admonition-title").text == "Add a route"
    assert first.select_one(".adiff-prose").text.strip() == "It gives a List<Item>."
    assert (code_of(since, "before"), code_of(since)) == (APP, APP + "y = 2\n")


@pytest.mark.parametrize(
    "sides",
    [
        "before: git:v0\nafter: git:v1",
        "before: git:v0:src\nafter: git:v1:./src/",
        "before: git:v1~1:src/app.py\nafter: git:v2:src/main.py",
        "before: git:v0:src/app.py\nafter: ../src/main.py",
        "before: git:v0:src\nafter: ../src",
    ],
)
def test_revisions(repository, sides):
    with_front_matter(repository, sides)
    assert (repository.show("t", "--before"), repository.show("t", "--after")) == (APP, APP + "y = 2\n")


def test_a_fault_names_the_revision(repository):
    commit(repository, "Break it", {"src/main.py": "x = 1\nf(1 2)\n"}, "v3")
    with_front_matter(repository, "before: git:v2\nafter: git:v3")
    assert repository.problems() == ["git:v3:src/main.py:2:syntax"]


def test_another_repository(folder):
    (folder.root / "demo").mkdir()
    commit(Folder(folder.root / "demo"), "Begin", {"a.py": "a = 1\n"})
    assert listed(with_front_matter(folder, "commits: HEAD\nrepo: ../demo")) == ["t/begin +1 -0"]


@pytest.mark.parametrize(
    ("front_matter", "says"),
    [
        ("after: git:v11", "has no revision 'v11'. Did you mean 'v1'?"),
        ("after: git:v1:src/ap.py", "has no 'src/ap.py'. Did you mean 'src/app.py'?"),
        ("after: git:v1:../outside", "has no '../outside'"),
        ("after: git:--output=made", "has no revision '--output=made'"),
        ("commits: --output=made..v1", "has no revision '--output=made'"),
        ("commits: v2..v0", "the older revision goes first"),
        ("commits: v0...v2", "Write two dots"),
        ("commits: v0..v2\nfiles: '*.rs'", "change none of the `files`"),
        ("commits: v0..v2\nbefore: git:v0", "A commit is compared with its parent"),
        ("commits: v0..v2\nrepo: ../..", "leads outside the project"),
    ],
)
def test_a_wrong_revision(repository, front_matter, says):
    [message] = messages(with_front_matter(repository, front_matter))
    assert says in message
    assert not list(repository.root.rglob("made*"))


def test_no_repository_and_no_git(folder, monkeypatch):
    with_front_matter(folder, "commits: v0..v1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(folder.root.parent))
    assert "is in no git repository" in messages(folder)[0]
    monkeypatch.setenv("PATH", "")
    assert "git program is not installed" in messages(folder)[0]


@pytest.mark.parametrize("front_matter", ["commits: v0..main", "commits: main", "before: git:HEAD~1\nafter: git:HEAD"])
def test_a_shallow_clone(repository, tmp_path_factory, front_matter):
    clone = Folder(tmp_path_factory.mktemp("clone").resolve())
    git(clone, "clone", "-q", "--depth=1", repository.root.as_uri(), ".")
    [message] = messages(with_front_matter(clone, front_matter))
    assert "fetch-depth: 0" in message


def test_a_partial_clone_fetches_nothing(repository, tmp_path_factory):
    git(repository, "config", "uploadpack.allowFilter", "true")
    clone = Folder(tmp_path_factory.mktemp("clone").resolve())
    git(clone, "clone", "-q", "--filter=blob:none", repository.root.as_uri(), ".")
    packs = sorted(clone.root.glob(".git/objects/pack/*"))
    [message] = messages(with_front_matter(clone, "before: git:v0\nafter: git:v1"))
    assert "without `--filter`" in message
    assert sorted(clone.root.glob(".git/objects/pack/*")) == packs


def test_nothing_of_the_repository_is_run(repository):
    script = repository.write({"mark.sh": f"#!/bin/sh\ntouch {repository.root}/ran\n"}).root / "mark.sh"
    script.chmod(0o755)
    commit(repository, "Attributes", {".gitattributes": "* diff=own filter=own\n"})
    for key in ("diff.own.textconv", "diff.external", "filter.own.smudge", "filter.own.clean", "core.fsmonitor"):
        git(repository, "config", key, str(script))
    with_front_matter(repository, "commits: v0..main").write({"examples/f.md": "---\nafter: ../src\n---\n"})
    assert repository.check("--run")["checked"] == 5
    assert not (repository.root / "ran").exists()
