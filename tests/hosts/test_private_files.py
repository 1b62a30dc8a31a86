"""No host publishes a file that git would not commit."""

import pytest
from private_files import SECRET, STEPS, changed
from projects import commit
from sites import sphinx_build
from support import example, manual_blocks

pytestmark = pytest.mark.usefixtures("home")


def leaks(folder):
    files = (path for path in (folder.root / "site").rglob("*") if path.is_file())
    return [path for path in files if b"madeupvalue" in path.read_bytes() or b".aws" in path.read_bytes()]


def with_private_files(folder, home):
    (home / "config").write_text(f'[core]\n\texcludesFile = "{home.as_posix()}/mine"\n')
    (home / "mine").write_text("global.py\n")
    series = "---\nbefore: ../v1/app.py\neach: ../by/*.py\n---\n"
    commit(folder, "Start", {**STEPS, ".gitignore": ".env\nlocal*\n/vault/\n", "examples/f.md": series})
    private = ["v2/.env", "v2/.aws/credentials", "v2/local.py", "v2/global.py", "v2/sub/deep.py", "by/local.py"]
    folder.write(dict.fromkeys([*private, "vault/key.py"], SECRET))
    folder.write({"v2/sub/.gitignore": "deep.py\n", "by/one.py": "x = 3\n"})
    folder.write(dict.fromkeys(["examples/local.md", "vault/lesson.md"], example(f"+{SECRET}")))
    links = {"v2/link.py": "vault/key.py", "by/link.py": "v2/.aws/credentials", "examples/link.md": "vault/lesson.md"}
    for link, target in {**links, "examples/more": "vault", "v2/more": "vault"}.items():
        (folder.root / link).symlink_to(f"../{target}")
    return folder


def test_a_build_holds_no_private_file(folder, home, unsettle):
    with_private_files(folder, home).write({"docs/index.md": "<accelerate-example: a>"}).configure()
    unsettle()
    log = folder.build()
    assert "v2/.aws/credentials, v2/.env" in log
    assert "Examples left out of examples" in log
    assert leaks(folder) == []
    assert "x = 3" in folder.page("features/index.html").text
    assert changed(folder) == ["app.py"]
    for command in (["check"], ["list"], ["show", "a"]):
        assert "v2/.env" in folder.command(*command).stderr


@pytest.mark.parametrize("host", ["properdocs", "zensical", "sphinx"])
def test_the_other_hosts_withhold_the_same(folder, home, host):
    config = {"sphinx": "docs/conf.py", "zensical": "zensical.toml"}.get(host, f"{host}.yml")
    with_private_files(folder, home).write({config: manual_blocks(f"hosts/{host}.md")[config]})
    if host == "sphinx":
        log = sphinx_build(folder.write({"docs/index.rst": "T\n=\n\n.. accelerate-index::\n"}))
    else:
        log = folder.write({"docs/index.md": "<accelerate-index>"}).build(host=host)
    assert leaks(folder) == []
    assert "x = 3" in folder.page().text
    assert "v2/.aws/credentials" in log


def test_an_explanation_publishes_no_target_of_a_link(folder):
    files = {".gitignore": "key.txt\n", "key.txt": SECRET, "examples/a.md": example("+x = 1", "[It](link.txt)")}
    folder.write({**files, "docs/index.md": "<accelerate-example: a>"}).configure()
    (folder.root / "examples/link.txt").symlink_to("../key.txt")
    folder.build()
    assert leaks(folder) == []
    assert not folder.page().select(".adiff-prose a")
