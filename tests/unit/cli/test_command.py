import json

import jsonschema
import pytest
import yaml
from support import REPOSITORY, example, git_apply

BROKEN = example("+ x = (1 2)")


def test_show_prints_code_that_fails_a_check_but_not_a_file_that_cannot_be_read(folder):
    folder.write({"a.md": BROKEN, "b.md": example("+ x", titel="B"), "c.py": ""})
    assert folder.show("a.md") == "+x = (1 2)\n"
    for name in ("b.md", "c.py", "missing.md"):
        result = folder.command("show", name)
        assert (result.exit_code, result.stdout) == (1, "")
        assert result.stderr.startswith(f"{name}:")


def test_the_patch_of_a_selection_gives_the_whole_file(folder):
    old = "class A:\n    def f(self):\n        return 1\n\n    def g(self):\n        return 1"
    folder.write({"a.md": "---\nbefore: x/m.py\nafter: y/m.py\nselect: A.f\n---\n", "x/m.py": old})
    folder.write({"y/m.py": "import os\n" + old.replace("1", "2")})
    assert git_apply(folder.root, "m.py", old, folder.show("a.md", "--patch")) == "import os\n" + old.replace("1", "2")


def test_list(folder):
    folder.write(
        {"examples/big_models/off-load.md": example("- a\n+ b\n+ c"), "examples/z.md": example("+ a", order=1)}
    )
    assert folder.command("list").output.split() == [
        "General",
        "z",
        "+1",
        "-0",
        "Z",
        "Big",
        "models",
        "big_models/off-load",
        "+2",
        "-1",
        "Off",
        "load",
    ]


@pytest.mark.parametrize("base", [None, "first", "start.py", "examples/start.py"])
def test_new_writes_a_sound_example_and_never_overwrites(folder, base):
    folder.write(
        {"examples/start.py": "for x in y:\n    f(x)\n", "examples/first.md": example("+ g = 1", base="start.py")}
    )
    assert folder.command("new", "deep/next", *(["--base", base] if base else [])).output == "examples/deep/next.md\n"
    assert folder.check() == {"checked": 2, "problems": [], "advice": [], "skipped": []}
    assert ("f(x)" in folder.show("next", "--before")) == bool(base)
    for name, status in (("First", 1), ("deep/next", 1), ("../out", 2)):
        assert folder.command("new", name).exit_code == status
    assert "g = 1" in folder.show("first")


@pytest.mark.parametrize(
    "args",
    [[], ["missing"], ["--pages"], [".", "--format", "xml"], [".", "--language", "pyton"], ["--pages", "--run", "."]],
)
def test_a_wrong_call_exits_2(folder, args):
    assert folder.command("check", *args).exit_code == 2


def test_checking_a_template_checks_what_builds_on_it(folder):
    folder.write({"s.py": "a = 2\n", "a.md": example("- a = 1", base="s.py"), "b.md": BROKEN})
    assert folder.problems("s.py") == ["a.md:5:base"]


def test_github_annotations_keep_text_as_text(folder):
    folder.write({"a,b%.md": '---\n"x\\n::error::y": 1\n---\n' + example("+ x")})
    annotation, summary = folder.command("check", ".", "--format", "github").output.splitlines()
    assert annotation.startswith("::error file=a%2Cb%25.md,line=2,title=format::a,b%25.md:2: [format] Unknown key ")
    assert "'x%0A::error::y'" in annotation
    assert summary == "1 example checked, 1 problem, 0 skipped."


@pytest.mark.parametrize(
    "config",
    [
        {
            "mkdocs.yml": "INHERIT: base.yml\nx: !!python/name:os.absent\ny: !relative $a\nplugins:\n  other: {}\n",
            "base.yml": "plugins:\n  accelerate-diff:\n    examples_dir: !ENV [UNSET_HERE, mine]\n    checks: false\n",
        },
        {"mkdocs.yml": "markdown_extensions:\n- toc\n- accelerate_diff:\n    examples_dir: mine\n"},
        {"properdocs.yml": "plugins:\n- accelerate-diff: {examples_dir: mine, enabled: true}\n"},
        {"zensical.toml": '[project.markdown_extensions.accelerate_diff]\nexamples_dir = "mine"\n'},
        {"pyproject.toml": '[tool.accelerate-diff]\nexamples_dir = "mine"\n', "mkdocs.yml": "site_name: x\n"},
    ],
)
def test_options_come_from_the_config(folder, config):
    assert folder.write({**config, "mine/a.md": BROKEN}).problems() == ["mine/a.md:2:syntax"]


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("mkdocs.yml", "site_name: x\nplugins:\n- accelerate-diff:\n    example_dir: x\n", 4),
        ("mkdocs.yml", "plugins:\n- accelerate-diff:\n    examples_dir: absent\n", 3),
        ("mkdocs.yml", "a: 1\nb: [\n", 2),
        ("mkdocs.yml", "a: 1\nINHERIT: mkdocs.yml\n", 2),
        ("zensical.toml", "[project]\na = \n", 2),
    ],
)
def test_a_bad_config_gets_file_and_line(folder, name, text, line):
    assert folder.write({name: text}).problems() == [f"{name}:{line}:format"]


def test_an_example_that_cannot_run_is_skipped_and_never_passed(folder):
    folder.write({"a.md": example("+ 1 / 0", run={"skip": "needs a GPU"}), "b.md": example("+ x = 1")})
    assert folder.command("check", ".", "--run").output.splitlines() == [
        "a.md: skipped run: needs a GPU",
        "2 examples checked, 1 run passed, 0 problems, 1 skipped.",
    ]


def test_the_schemas_accept_what_we_accept(folder):
    front_matter, options = (json.loads(folder.command("schema", name).output) for name in ("front-matter", "options"))
    for path in (REPOSITORY / "examples").glob("*.md"):
        jsonschema.validate(yaml.safe_load(path.read_text("utf-8").split("---\n")[1]), front_matter)
    jsonschema.validate({"index_page": False, "checks": ["api"], "labels": {"copy": "Kopieren"}}, options)
    for schema, wrong in (
        (front_matter, {"titel": "A"}),
        (front_matter, {"run": {"timout": 1}}),
        (options, {"checks": ["x"]}),
    ):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, schema)


def test_the_pre_commit_hooks_find_faults(folder):
    folder.write({"examples/a.md": BROKEN, "page.md": example("+ import os\n+ f(1 2)")})
    for hook in yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text()):
        files = ["page.md"] if hook.get("pass_filenames", True) else []
        assert "[syntax]" in folder.run(*hook["entry"].split(), *files, ok=False)
