"""The command: its flags, output and exit statuses, and through it the formats."""

import json
import subprocess

import jsonschema
import pytest
import yaml

from .programs import HERE, Project

RESULTS = yaml.safe_load((HERE / "results.yml").read_text("utf-8"))
FAULTS = [
    ("faults/api.md", 3, "api"),
    ("faults/base.md", 6, "base"),
    ("faults/format.md", 2, "format"),
    ("faults/link.md", 5, "link"),
    ("faults/name.md", 4, "name"),
    ("faults/syntax.md", 3, "syntax"),
]


@pytest.fixture
def site(tmp_path):
    return Project(tmp_path, "markdown")


@pytest.fixture
def bare(tmp_path):
    return Project(tmp_path)


@pytest.mark.parametrize("name", [name for name, result in RESULTS.items() if "after" in result])
def test_show_prints_each_side(site, name):
    assert site.command(f"show {name} --before") == RESULTS[name]["before"]
    assert site.command(f"show {name} --after") == RESULTS[name]["after"]


def test_show_takes_a_path_or_any_spelling_of_a_name(site):
    diff = " def area(side):\n-    return side * side\n+    return side**2\n"
    assert site.command("show lessons/gutters/stated_0.md") == site.command("show Stated-0") == diff
    assert site.command("show pairs/long --after") == site.read("lessons/pairs/long_new.py")
    site.command("show faults/format.md", status=1)
    site.command("show nothing", status=1)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("cart", {"till.py": RESULTS["cart"]["before"]}, {"till.py": RESULTS["cart"]["after"]}),
        (
            "commit",
            {"hours.py": "closes = 17\n", "hours.yml": "closes: 17\n"},
            {"hours.py": "closes = 20\n", "hours.yml": "closes: 20\n"},
        ),
    ],
)
def test_git_applies_the_patch(site, name, before, after):
    for file, text in before.items():
        site.write(file, text)
    subprocess.run(["git", "apply"], input=site.command(f"show {name} --patch").encode(), cwd=site.root, check=True)
    assert {file: site.read(file) for file in after} == after


def test_list_names_every_example_under_its_category(site):
    lines = site.command("list").splitlines()
    listed = {line.split()[0]: line for line in lines if line.startswith(" ")}
    assert set(listed) == set(RESULTS)
    assert all(result["title"] in listed[name] for name, result in RESULTS.items())
    assert [line.split()[0] for line in lines[:3]] == ["Buying", "cart", "free_gift"]
    assert "Gutters" in lines
    assert "cart" not in site.command("list lessons/pairs")


def test_right_examples_pass_and_run(site):
    report = site.report("--run")
    assert (report["checked"], report["problems"]) == (len(RESULTS), [])
    reasons = {skip["path"]: skip["reason"] for skip in report["skipped"]}
    assert "needs a card reader" in reasons["lessons/cart.md"]
    assert {"lessons/plain.diff", "lessons/wrap.md", "lessons/ignored.md"} <= set(reasons)
    assert "lessons/free_gift.md" not in reasons
    assert site.report("lessons/pairs/long_new.py")["checked"] == 1


@pytest.mark.parametrize("run", ["{assert: assert size == 2}", "{launcher: python -c exit(3)}", "{timeout: 0.001}"])
def test_a_run_can_fail(bare, run):
    bare.write("examples/a.md", f"---\nrun: {run}\n---\n\n```diff\n+ import time\n+ size = time.sleep(1)\n```\n")
    assert [(path, code) for path, _, code in bare.problems("--run")] == [("examples/a.md", "run")]


def test_each_fault_has_its_code_and_line(site):
    assert site.problems("faults") == FAULTS
    assert site.problems("faults/post.md --api post") == [("faults/post.md", 3, "api")]
    assert site.problems("faults/run.md --run") == [("faults/run.md", 3, "run")]
    site.write("large/a.md", "```diff\n" + "+ size = 1\n" * 20_001 + "```\n")
    assert [code for *_, code in site.problems("large")] == ["limit"]


def test_ignore_shows_a_diff_that_does_not_fit(site):
    site.write("faults/base.md", site.read("faults/base.md").replace("---\n", "---\nignore: [base]\n", 1))
    assert site.report("faults/base.md")["problems"] == []
    assert site.command("show faults/base.md --after") == "weight = 8\n"


def test_a_package_that_is_not_installed_is_skipped(site):
    site.write("other/a.md", "```diff\n+ import absent_package\n+ absent_package.call()\n```\n")
    assert any("absent_package" in skip["reason"] for skip in site.report("other --api absent_package")["skipped"])


def test_the_output_formats(site):
    [problem] = site.report("faults/name.md", status=1)["problems"]
    message = problem["message"]
    assert "cahce" in message and "cache" in message
    for flag in ("", "--format text"):
        assert f"faults/name.md:4: [name] {message}" in site.command(f"check faults/name.md {flag}", 1).splitlines()
    annotations = site.command("check faults/name.md --format github", 1).splitlines()
    assert f"::error file=faults/name.md,line=4,title=name::{message}" in annotations


def test_pages_means_diff_fences(bare):
    assert bare.problems("--pages pages") == [("pages/wrong.md", 5, "syntax")]
    assert bare.report("--pages pages/right.md")["problems"] == []


def test_flags_stand_in_for_a_config(bare):
    assert bare.problems("--examples-dir faults --api shop") == FAULTS
    assert bare.command("show mark --after --examples-dir lessons") == RESULTS["mark"]["after"]
    bare.write("data/a.md", '```diff\n+ {"open": True}\n```\n')
    assert bare.report("data")["problems"] == []
    assert bare.problems("data --language json") == [("data/a.md", 2, "syntax")]


@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": '[tool.accelerate-diff]\nexamples_dir = "faults"\napi = ["shop"]\nchecks = false\n'},
        {"zensical.toml": '[project.markdown_extensions.accelerate_diff]\nexamples_dir = "faults"\napi = "shop"\n'},
        {"properdocs.yml": "plugins:\n  - accelerate-diff: {examples_dir: faults, api: [shop]}\n"},
        {
            "mkdocs.yml": "INHERIT: parent.yml\nother: !!python/name:never.evaluated\n",
            "parent.yml": "plugins:\n  accelerate-diff: {examples_dir: !ENV LESSONS, api: [shop]}\n",
        },
    ],
    ids=lambda files: next(iter(files)),
)
def test_options_come_from_any_config(bare, files):
    for name, text in files.items():
        bare.write(name, text)
    assert bare.problems(LESSONS="faults") == FAULTS


def test_new_writes_an_example_and_overwrites_nothing(site):
    site.command("new second --base cart")
    site.command("new first --examples-dir pages")
    assert site.command("show second --before") == RESULTS["cart"]["after"]
    assert site.command("show pages/first.md --after")
    site.command("new cart", status=1)
    assert site.read("lessons/cart.md") == (HERE / "project/lessons/cart.md").read_text("utf-8")


def test_the_schemas_accept_what_was_written(site):
    options = yaml.safe_load(site.read("mkdocs.yml"))["plugins"][1]["accelerate-diff"]
    keys = yaml.safe_load(site.read("lessons/cart.md").split("---\n")[1]) | {"before": "a", "after": "b", "select": "c"}
    for subject, values in (("options", options), ("front-matter", keys)):
        validator = jsonschema.Draft202012Validator(json.loads(site.command(f"schema {subject}")))
        validator.validate(values)
        assert not validator.is_valid({"unknown": 1})


@pytest.mark.parametrize("line", ["check --unknown", "check nowhere", "check --format xml", "show a --before --after"])
def test_a_wrong_call_exits_2(site, line):
    site.command(line, status=2)


def test_version_and_help(bare):
    assert "version" in bare.command("--version")
    assert {"show", "check", "list", "new", "schema"} <= set(bare.command("--help").split())


def test_the_hooks_keep_their_ids_and_commands(site):
    hooks = yaml.safe_load((HERE.parents[2] / ".pre-commit-hooks.yaml").read_text("utf-8"))
    entries = {hook["id"]: hook["entry"] for hook in hooks}
    site.run(entries["accelerate-diff"])
    site.run(entries["accelerate-diff-pages"] + " pages/right.md")
    site.run(entries["accelerate-diff-pages"] + " pages/wrong.md", status=1)
