"""Seeded histories: a page's patches, applied in order, give each tree, less the files that it names as left out."""

from types import SimpleNamespace

import pytest
from histories import commit_trees, follow, generated_trees, read_tree, without, write_tree
from projects import git
from support import Folder

STEPS = 25
SPANS = [(0, STEPS - 1), *((first, first + size) for size in (2, 5) for first in range(0, STEPS - size, 3))]


def build_history(folder, seed):
    """One history as commits and as git's patches, and another as folders."""
    trees, folders = generated_trees(seed, STEPS), generated_trees(seed + 1000, STEPS, submodules=False)
    (folder.root / "repo").mkdir()
    commit_trees(repository := Folder(folder.root / "repo"), trees)
    git(repository, "format-patch", "-q", "--no-binary", "-o", str(folder.root / "examples/mail"), "v0..main")
    folder.write({"examples/commits.md": "---\ncommits: main\nrepo: ../repo\n---\n"})
    for number, tree in enumerate(folders):
        write_tree(folder.root / f"v{number}", tree)
        after = f"after: ../../v{number}\n---\n"
        folder.write(
            {f"examples/chain/step-{number}.md": "---\n" + f"base: step-{number - 1}\n" * bool(number) + after}
        )
        if number:
            folder.write({f"examples/pairs/step-{number}.md": f"---\nbefore: ../../v{number - 1}\n{after}"})
    steps = {kind: [f"{kind}/step-{number}" for number in range(STEPS)] for kind in ("commits", "chain", "pairs")}
    pages = {
        **steps,
        "pairs": steps["pairs"][1:],
        "mail": [f"mail/{number:04}-Step-{number}" for number in range(1, STEPS)],
        **{f"{x}-since": [f"{steps[x][b]} from={steps[x][a]}" for a, b in SPANS] for x in ("commits", "chain")},
    }
    for page, names in pages.items():
        folder.write({f"docs/{page}.md": "\n\n".join(f"<accelerate-example: {name}>" for name in names)})
    folder.configure({"index_page": False}).build()
    boxes = {page: folder.page(f"{page}/index.html").select(".accelerate-example") for page in pages}
    return SimpleNamespace(folder=folder, boxes=boxes, commits=trees, mail=trees, chain=folders, pairs=folders)


@pytest.fixture(scope="module", params=[1, 2])
def history(request, tmp_path_factory):
    return build_history(Folder(tmp_path_factory.mktemp("history").resolve()), request.param)


@pytest.fixture
def project(tmp_path):
    """The reader's folder, in a subfolder of a repository."""
    git(Folder(tmp_path), "init", "-q")
    return tmp_path / "sub"


@pytest.mark.parametrize("kind", ["commits", "chain"])
def test_the_patches_in_order_give_each_tree(history, project, kind):
    write_tree(project, {})
    named, compared = set(), 0
    for box, tree in zip(history.boxes[kind], getattr(history, kind), strict=True):
        start = read_tree(project)
        left_out = follow(box, project)
        named |= left_out
        result = read_tree(project)
        assert without(result, named) == without(tree, named), box["data-example"]
        assert all(start.get(name) == result.get(name) for name in left_out)
        compared += len(without(tree, named))
    assert compared > STEPS


@pytest.mark.parametrize("kind", ["commits", "pairs", "mail"])
def test_a_reader_may_start_at_any_step(history, project, kind):
    trees = getattr(history, kind)
    for box, start, tree in zip(history.boxes[kind][1 - STEPS :], trees, trees[1:], strict=False):
        write_tree(project, start)
        named = follow(box, project)
        assert without(read_tree(project), named) == without(tree, named), box["data-example"]


@pytest.mark.parametrize("kind", ["commits", "chain"])
def test_a_patch_since_an_earlier_step(history, project, kind):
    trees = getattr(history, kind)
    for box, (first, last) in zip(history.boxes[f"{kind}-since"], SPANS, strict=True):
        write_tree(project, trees[first])
        named = follow(box, project)
        assert without(read_tree(project), named) == without(trees[last], named), (first, last)
