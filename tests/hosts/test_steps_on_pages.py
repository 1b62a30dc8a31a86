"""What a page shows of steps, selections, series and commits."""

from step_files import MAIN, MODELS, fence, on_start
from support import code_of, example


def test_a_later_diff_that_does_not_fit_is_advice(folder):
    on_start(folder, fence("main.py", "+ print(2)"), fence("models.py", "- colour = 1\n+ colour = 2"))
    report = folder.check()
    assert (report["problems"], [(entry["line"], entry["code"]) for entry in report["advice"]]) == (
        [],
        [(9, "unclear")],
    )
    assert folder.problems("--strict") == ["examples/two.md:9:unclear"]
    folder.write({"docs/index.md": "<accelerate-example: two>"})
    assert "[unclear]" in folder.configure().build()
    folder.configure({"checks": ["syntax", "unclear"]}).build(ok=False)


def test_from_spans_every_file_and_file_picks_one(folder):
    on_start(folder, fence("main.py", "+ print(2)")).write(
        {
            "examples/three.md": example("-     size = 1\n+     size = 3", info='title="models.py"', base="two"),
            "docs/index.md": "<accelerate-example: three from=one>\n\n<accelerate-example: three file=main.py>",
        }
    )
    folder.configure().build()
    since, picked = folder.page().select(".accelerate-example")
    sides = {(code_of(diff, "before"), code_of(diff)) for diff in since.select(".adiff")}
    assert sides == {(MAIN, MAIN + "print(2)\n"), (MODELS, MODELS.replace("1", "3"))}
    assert code_of(picked) == MAIN + "print(2)\n"
    assert "Did you mean 'main.py'?" in folder.command("show", "three", "--file", "mian.py").stderr


def test_all_changes_since_a_base_hide_its_snippet_markers(folder):
    files = {
        "examples/s.py": "# --8<-- [start:x]\nx = 1\n# --8<-- [end:x]\n",
        "examples/a.md": "---\nbase: s.py\n---\n```diff\n- x = 1\n+ x = 2\n```\n",
        "examples/b.md": "---\nbase: a\n---\n```diff\n- x = 2\n+ x = 3\n```\n",
        "docs/index.md": "<accelerate-example: b from=s.py>",
    }
    folder.write(files).configure().build()
    diff = folder.page().select_one(".adiff")
    assert [code_of(diff, side) for side in ("before", "after")] == ["x = 1\n", "x = 3\n"]


def test_a_merge_is_refused_in_an_example_and_left_alone_on_a_page(folder):
    merge = (
        "diff --cc a.py\nindex 1a,2b..3c\n--- a/a.py\n+++ b/a.py\n@@@ -1,1 -1,1 +1,1 @@@\n- a = 6\n -a = 5\n++a = 7\n"
    )
    folder.write(dict.fromkeys(("a.md", "docs/index.md"), f"```diff\n{merge}```\n"))
    [problem] = folder.check("a.md")["problems"]
    assert "--first-parent" in problem["message"]
    assert folder.problems("--pages", "docs", "--strict") == []
    folder.configure({"fences": True}).build()
    assert code_of(folder.page().select_one(".adiff"), "after") == merge
