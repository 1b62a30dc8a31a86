"""Generated histories, and a reader who follows a site's patches with the command that it gives."""

import os
import random
import shlex
import shutil
import subprocess
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from projects import git

FILE, EXECUTABLE, LINK, SUBMODULE = "100644", "100755", "120000", "160000"
NAMES = ["a.txt", "b.txt", "run", "my nötes.txt", "it's.txt", "lib", "lib/c.txt", "lib/deep/d.txt", "a/e.txt", "x.lock"]
ENDS = [b"\n", b"\r\n"]
BOM = "\ufeff".encode()


class Blob(NamedTuple):
    mode: str
    content: bytes


def _line(chance, end):
    odd = [b"", b"  ", b"-- x", b"++ y", b"\\ z", b"@@ -1 +1 @@", b"\tdeep", b"deep", b"a\rb", b"\f"]
    return (chance.choice(odd) if chance.random() < 0.25 else b"word %d" % chance.randrange(1000)) + end


def _text(chance):
    ends = chance.choice([ENDS[:1], ENDS[:1], ENDS[1:], ENDS, [b"\r"]])
    return b"".join(_line(chance, chance.choice(ends)) for _ in range(chance.choice([0, 1, 3, 12, 12])))


def _edited(chance, content):
    lines = content.splitlines(keepends=True)
    at = chance.randint(0, len(lines))
    lines[at : at + chance.randrange(3)] = [_line(chance, chance.choice(ENDS)) for _ in range(chance.randrange(3))]
    return b"".join(lines)


def _resaved(chance, content):
    return chance.choice(
        [
            content.replace(b"\r\n", b"\n"),
            content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"),
            content.removeprefix(BOM) if content.startswith(BOM) else BOM + content,
            content.rstrip(b"\r\n") if content.endswith(b"\n") else content + b"\n",
        ]
    )


def _opaque(chance, submodules):
    number = chance.randrange(1, 1000)
    pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:%064d\nsize 9\n" % number
    blobs = [Blob(FILE, content) for content in (b"\0%d" % number, b"# @generated\n%d\n" % number, pointer)]
    return chance.choice([*blobs, Blob(LINK, b"to-%d" % number), *[Blob(SUBMODULE, b"%040d" % number)] * submodules])


def overlap(name, other):
    return f"{name}/".startswith(f"{other}/") or f"{other}/".startswith(f"{name}/")


def _change(chance, tree, submodules):
    """Changes one file of `tree`."""
    name, roll = chance.choice(NAMES), chance.random()
    old = tree.pop(name, None)
    if roll < 0.05:
        new = _opaque(chance, submodules)
    elif not old or old.mode in (LINK, SUBMODULE) or b"git-lfs" in old.content or roll < 0.1:
        new = Blob(chance.choice([FILE, FILE, EXECUTABLE]), _text(chance))
    elif roll < 0.2:
        return
    elif roll < 0.35:
        name, new = chance.choice(NAMES), old
    elif roll < 0.45:
        new = old._replace(mode=FILE if old.mode == EXECUTABLE else EXECUTABLE)
    else:
        new = old._replace(content=(_resaved if roll < 0.7 else _edited)(chance, old.content))
    for other in [other for other in tree if overlap(name, other)]:
        del tree[other]
    tree[name] = new


def generated_trees(seed, count, submodules=True):
    """Each differs from the one before it."""
    chance, trees = random.Random(seed), [{}]
    while len(trees) <= count:
        tree = dict(trees[-1])
        for _ in range(chance.choice([1, 1, 2, 4]) if tree else 8):
            _change(chance, tree, submodules)
        trees += [tree] if tree and tree != trees[-1] else []
    return trees[1:]


def commit_trees(folder, trees):
    """As commits called `Step 0` and so on, each tagged `v0` and so on."""
    stream = b""
    for number, tree in enumerate(trees):
        stream += b"commit refs/heads/main\ncommitter T <t@example.org> 1 +0000\n"
        stream += b"data <<END\nStep %d\nEND\ndeleteall\n" % number
        for name, (mode, content) in tree.items():
            data = b"" if mode == SUBMODULE else b"data %d\n%b\n" % (len(content), content)
            stream += f"M {mode} {content.decode() if mode == SUBMODULE else 'inline'} {name}\n".encode() + data
        stream += b"reset refs/tags/v%d\nfrom refs/heads/main\n" % number
    git(folder, "init", "-q", "-b", "main")
    git(folder, "fast-import", "--quiet", given=stream)


def write_tree(root, tree):
    shutil.rmtree(root, ignore_errors=True)
    root.mkdir(parents=True)
    for name, (mode, content) in tree.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if mode == LINK:
            path.symlink_to(content.decode())
        elif mode == SUBMODULE:
            path.mkdir()
        else:
            path.write_bytes(content)
            path.chmod(int(mode[3:], 8))


def read_tree(root):
    return {
        path.relative_to(root).as_posix(): Blob(LINK, os.readlink(path).encode())
        if path.is_symlink()
        else Blob(EXECUTABLE if path.stat().st_mode & 0o100 else FILE, path.read_bytes())
        for path in root.rglob("*")
        if (path.is_symlink() or path.is_file()) and ".git" not in path.relative_to(root).parts
    }


def follow(box, root):
    """Does what the example's Patch button says, in `root`. Returns the files that the page names as left out."""
    if not (link := box.select_one(".adiff-patch")):
        marked = box.select('.adiff:has(.adiff-badge:-soup-contains("not shown", "no patch")) .adiff-file')
        return {name for title in marked for name in title.text.split(" → ")}
    saved = root / link["download"]
    saved.write_bytes(unquote_to_bytes(link["href"].partition(",")[2]))
    command = box.select_one(".adiff-how code").text
    assert shlex.join(command.split()).replace("'", "") == command
    env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull}
    done = subprocess.run(command, shell=True, cwd=root, env=env, capture_output=True)
    assert not done.returncode, (box["data-example"], done.stderr, saved.read_bytes())
    saved.unlink()
    remark = box.select_one(".adiff-how + p")
    return set(remark.text.removeprefix("The patch leaves out ")[:-1].split(", ")) if remark else set()


def without(tree, names):
    return {name: blob for name, blob in tree.items() if name not in names and blob.mode != SUBMODULE}
