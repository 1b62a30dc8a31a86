"""What a diff's HTML holds."""

import dataclasses
import gzip
import inspect
import textwrap
from pathlib import Path
from urllib.parse import unquote

import markdown
import pytest
from support import code_of, example, git_apply, soup

from mkdocs_accelerate_diff.render.assets import assets
from mkdocs_accelerate_diff.render.colour import coloured, coloured_among


@pytest.fixture
def show(folder, monkeypatch):
    monkeypatch.chdir(folder.root)

    def convert(text, options="", **files):
        folder.write({"examples/a.md": text, **{f"examples/{name.replace('_', '.')}": t for name, t in files.items()}})
        html = markdown.markdown(f"<accelerate-example: a {options}>", extensions=["accelerate_diff"])
        return soup(html).select_one(".admonition")

    return convert


def pair(show, old, new, options=""):
    return show("---\nbefore: old.py\nafter: new.py\n---\n", options, old_py=old, new_py=new)


def texts(element, selector):
    return [found.text.rstrip("\n") for found in element.select(selector)]


def test_word_marks_lie_over_the_colours_of_lines_that_correspond(show):
    box = show(example('- run(mode="slow", n=1)\n+ import helper\n+ run(mode="fast", n=1)'))
    assert texts(box, "mark > .s") == texts(box, "mark") == ["slow", "fast"]
    assert texts(box, ".k") == ["import"]


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ("go(size <= 1)", "go(size == 1)", ["<=", "=="]),
        ("send(slow)", "if ready:\n    send(fast)", ["slow", "fast"]),
        ("with open_port() as port:", "with open_port(\n    80,\n) as port:", []),
        ("send(\n    first, packet, slow\n)", "send(\n    first,\n    packet,\n    fast\n)", ["slow"]),
        ("connect(\n    1,\n    2\n)", "connect(1, 2)", []),
    ],
)
def test_only_words_that_come_or_go_are_marked(show, old, new, marked):
    box = pair(show, f"{old}\n", f"{new}\n")
    assert (len(box.select("[data-pair]")), texts(box, "mark")) == (2, marked)


def test_a_blank_line_does_not_part_a_line_from_its_edit(show):
    box = pair(show, "from kit import Engine\n\n\nrun()\n", "import os\n\nfrom kit import Engine, Job\n\nrun()\n")
    assert texts(box, "mark") == [", Job"]


STEPS = [f"step_{number}()\n" for number in range(20)]


@pytest.mark.parametrize(
    ("new", "labels"),
    [
        ("", ["14 more lines removed"]),
        ("if ready:\n" + "".join(f"    {step}" for step in STEPS), ["14 more lines re-indented"]),
        ("step_2(fast)\n", ["11 more lines removed"]),
        ("step_10(fast)\n", []),
    ],
)
def test_the_middle_of_a_long_run_folds_unless_a_line_there_is_edited(show, new, labels):
    old, new = "".join(["start()\n", *STEPS]), f"start()\n{new}"
    box = pair(show, old, new)
    assert (texts(box, ".adiff-fold > summary"), box.select(".adiff-fold [data-pair]")) == (labels, [])
    assert (code_of(box, "before"), code_of(box)) == (old, new)


def test_a_long_removal_that_was_typed_stays_open(show):
    box = show(example("".join(f"- {step}" for step in STEPS) + "+ import kit"))
    assert (len(box.select(".adiff-del")), box.select(".adiff-fold")) == (20, [])


@pytest.mark.parametrize(("name", "title"), [("new", "old.py → new.py"), ("n" * 30, "n" * 30 + ".py")])
def test_a_pair_with_long_names_goes_by_its_result(show, name, title):
    box = show(f"---\nbefore: old.py\nafter: {name}.py\n---\n", old_py="a = 1\n", **{f"{name}_py": "a = 2\n"})
    assert texts(box, ".adiff-file, .adiff-patch") == [title, "Patch"]
    assert box.select_one(".adiff-how").text.startswith("Patch for old.py. Save")


@pytest.mark.parametrize(("others", "marked"), [(0, ["callback(err)", "None"]), (60, [])])
def test_a_faint_likeness_is_no_edit_in_a_rewritten_block(show, others, marked):
    box = pair(show, "return callback(err)\n", "return None\n" + "step()\n" * others)
    assert texts(box, "mark") == marked


def test_unrelated_keys_get_no_marks(show):
    box = show(
        example(
            "- use_cpu: false\n- num_machines: 1\n- size: 1\n+ use_tpu_env: false\n+ num_processes: 1\n+ size: 20",
            info="lang=yaml",
        )
    )
    assert texts(box, "mark") == ["1", "20"]


@pytest.mark.parametrize("module", [inspect, dataclasses, gzip])
def test_the_shortcut_in_pythons_lexer_changes_no_colour(module):
    lines = inspect.getsource(module).split("\n")
    assert list(coloured(lines, "python")) == list(coloured(lines, "python3"))


def test_some_lines_of_an_excerpt_get_the_colours_that_they_have_in_all_of_it():
    lines = inspect.getsource(dataclasses).split("\n")
    for excerpt in (lines[start : start + 9] for start in range(0, len(lines) - 9, 5)):
        assert list(coloured_among(excerpt, [False, False, True] * 3, "python")) == [*coloured(excerpt, "python")][2::3]


def test_a_string_over_several_lines_keeps_its_colour_on_each_side(show):
    box = show(example('  text = """\n- for old\n+ for new\n  """'))
    assert texts(box, ".k") == []
    assert texts(box, ".adiff-del mark .s") == ["old"]


@pytest.mark.parametrize("typed", [False, True])
def test_a_wrapped_block_is_one_new_line(show, typed):
    body = ["a = f(", "    x,", ")", "", "for i in a:", "    n += 1", "n += 1", "g()"]
    old, new = (
        [f"    {line}".rstrip() for line in body],
        ["    with t:", *(f"        {line}".rstrip() for line in body)],
    )
    if typed:
        box = show(example("\n".join([" while x:", *(f"-{t}" for t in old), *(f"+{t}" for t in new)])))
    else:
        box = pair(show, *("\n".join(["while x:", *side, ""]) for side in (old, new)))
    assert (texts(box, ".adiff-add"), texts(box, ".adiff-del")) == (["    with t:"], [])
    assert code_of(box, "before") == "\n".join(["while x:", *old, ""])


def test_a_new_function_starts_at_its_def(show):
    first, second = "def a():\n    x()\n    return 1\n", "def b():\n    y()\n    return 1\n"
    assert texts(pair(show, first, first + second), ".adiff-add") == second.splitlines()


def test_a_new_function_starts_at_its_decorator(show):
    start, draw, click = (
        "app = App()\n\n",
        "@app.event\ndef draw():\n    x()\n",
        "@app.event\ndef click():\n    y()\n\n",
    )
    box = pair(show, f"{start}{draw}", f"import keys\n{start}{click}{draw}end()\n")
    assert texts(box, ".adiff-add") == ["import keys", *click.splitlines(), "end()"]


def test_a_blank_line_does_not_part_a_block_from_its_reindented_self(show):
    old = "sizes = Sizes(\n    [\n        10,\n        20,\n        30,\n    ]\n)\n\n\nrun()\n"
    box = pair(show, old, "import os\n\n\nsizes = [\n    10,\n    20,\n    30,\n]\nrun()\n")
    assert [text.split()[0] for text in texts(box, ".adiff-shift")][:3] == ["10,", "20,", "30,"]


@pytest.mark.parametrize(("options", "folds"), [("", [17, 16]), ("context=0", [20, 19]), ("context=50", [])])
def test_long_unchanged_runs_fold(show, options, folds):
    old = "".join(f"x{number} = 0\n" for number in range(40))
    box = pair(show, old, old.replace("x20 = 0", "x20 = 1"), options)
    assert texts(box, ".adiff-fold summary") == [f"{count} unchanged lines" for count in folds]
    assert code_of(box, "before") == old


def test_numbers_and_a_patch_only_where_the_file_is_known(show, tmp_path_factory):
    assert not show(example("  a = 1\n+ b = 2")).select("[data-old], [data-new], .adiff-patch")
    box = show(example("- b = 2\n+ b = '50% #1'", base="s.py"), s_py="a = 1\nb = 2")
    assert [line["data-old"] for line in box.select("[data-old]")] == ["1", "2"]
    assert texts(box, ".adiff-name") == ["s.py +1 −1"]
    patch = unquote(box.select_one(".adiff-patch")["href"].partition(",")[2])
    assert git_apply(tmp_path_factory.mktemp("git"), "s.py", "a = 1\nb = 2", patch) == "a = 1\nb = '50% #1'"


def test_a_patch_keeps_its_own_numbers(show, folder):
    patch = "--- a/m.py\n+++ b/m.py\n@@ -7 +7,2 @@\n a\n+b\n@@ -40 +41 @@\n-c\n+d\n"
    folder.write({"examples/p.patch": patch})
    box = soup(markdown.markdown("<accelerate-example: p>", extensions=["accelerate_diff"]))
    assert [line["data-new"] for line in box.select("[data-new]")] == ["7", "8", "41"]
    assert [line["data-old"] for line in box.select("[data-old]")] == ["7", "40"]


def test_directive_options(show):
    files = {"s_py": "a = 1\n", "first_md": example("+ b = 2", base="s.py")}
    text = example(
        "+ c = 3",
        "Between.\n\n```diff title=run.sh\n+ go\n```\n\nLast.",
        base="first",
        links={"L": "https://example.org"},
    )
    box = show(text, **files)
    assert [child["class"][0] for child in box.find_all(recursive=False)] == [
        "admonition-title", "adiff-files", "adiff", "adiff-prose", "adiff", "adiff-prose", "adiff-links", "adiff-steps"
    ]  # fmt: skip
    box = show(text, 'title="A > b" view=After collapsed explanation=false from=s.py', **files)
    assert (box.name, box.summary.text, box.select_one("[checked]")["value"]) == ("details", "A > b", "after")
    assert texts(box, ".adiff-add") == ["b = 2", "c = 3", "go"]
    assert not box.select(".adiff-prose, .adiff-links")
    assert "Did you mean 'first'?" in show(text, "from=frist", **files).text


def test_weight(show):
    assert sum(len(gzip.compress(text.encode())) for text in assets().values()) <= 12_000
    # Real code, with 80 lines removed and 80 added.
    old = Path(inspect.getfile(textwrap)).with_name("selectors.py").read_text().splitlines()[:190]
    changed = [at for at, line in enumerate(old) if line.strip()][::2][:80]
    changed += [at for at, line in enumerate(old) if line.strip() and at not in changed][: 80 - len(changed)]
    new = [f"{line.replace('self', 'this')} or other_{at}" if at in changed else line for at, line in enumerate(old)]
    box = pair(show, "\n".join(old), "\n".join(new))
    assert len(box.select(".adiff-line")) >= 270
    assert len(box.select(".adiff-add, .adiff-del")) >= 160
    assert len(gzip.compress(str(box).encode())) <= 10_000
