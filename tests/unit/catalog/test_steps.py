"""A step is a set of files."""

import pytest
from projects import patch_of, patched
from step_files import MAIN, START, fence, new, on_start


@pytest.mark.parametrize(
    ("fences", "changed"),
    [
        ([fence("main.py", "+ print(2)")], {"main.py": MAIN + "print(2)\n"}),
        ([fence("site.yaml", "- debug: false\n+ debug: true")], {"conf/site.yaml": "debug: true\n"}),
        ([fence("", "  print(Item)\n+ print(2)")], {"main.py": MAIN + "print(2)\n"}),
        ([fence("other.yaml", "+ a: 1")], {"other.yaml": "a: 1\n"}),
        (
            [fence("main.py", "+ import extra"), new("extra.py", "e = 1")],
            {"main.py": MAIN + "import extra\n", "extra.py": "e = 1\n"},
        ),
        ([fence("", "--- /dev/null\n+++ b/extra.py\n@@ -0,0 +1 @@\n+e = 1")], {"extra.py": "e = 1\n"}),
        ([fence("", "--- a/conf/site.yaml\n+++ /dev/null\n@@ -1 +0,0 @@\n-debug: false")], {"conf/site.yaml": None}),
        (
            [fence("", "diff --git a/main.py b/run.py\nsimilarity index 100%\nrename from main.py\nrename to run.py")],
            {"main.py": None, "run.py": MAIN},
        ),
    ],
)
def test_each_diff_goes_to_its_file(folder, fences, changed):
    report = on_start(folder, *fences).check("--run")
    assert (report["problems"], report["advice"]) == ([], [])
    assert patched({}, patch_of(folder, "one")) == START
    assert patched(START, patch_of(folder, "two")) == {name: text for name, text in (START | changed).items() if text}


@pytest.mark.parametrize(
    ("fences", "problem"),
    [
        ([fence("main.py", "+ print(2)"), new("extra.py", "import os\nprint(Item)")], "10:name"),
        ([fence("main.py", "+ from models import Iten")], "5:name"),
        ([fence("main.py", "+ print(2)"), new("extra.py", "1 / 0")], "9:run"),
        ([fence("main.py", "+ print(2)"), fence("site.yaml", "- debug: false\n+ debug: [")], "10:syntax"),
    ],
)
def test_files_are_checked_apart(folder, fences, problem):
    assert on_start(folder, *fences).problems("--run") == [f"examples/two.md:{problem}"]


def test_the_gallery_patches_every_file_of_a_chain(folder):
    names = ("train.py", "config.yaml", "launch.sh")
    before, after = (
        {name: folder.show("fsdp", "--file", name, side) for name in names} for side in ("--before", "--after")
    )
    assert before == {name: folder.show("multi_gpu", "--file", name, "--after") for name in names}
    assert patched(before, patch_of(folder, "fsdp")) == after != before
