"""`expand`, judged through a parser of GitHub's dialect."""

import hashlib

import pytest
from markdown_it import MarkdownIt
from sites import EXAMPLES, PAGES
from support import example, soup

NOTED = example(
    "  x = 1\n+ y = 2  # (1)!", "1. Two *parts*.\n\n    The second.\n\nAfter.", 'title="a_b.py"', title="<b>*T*"
)


def expand(folder, *args):
    result = folder.command("expand", "docs", "-o", "out", *args)
    assert result.exit_code == 0, result.output
    return result.output


def rendered(folder, name="index.md"):
    return soup(MarkdownIt("commonmark").render((folder.root / "out" / name).read_text("utf-8")))


def test_links_and_images_work(folder):
    expand(folder.write({**EXAMPLES, **PAGES, "docs/features.md": "# All\n<accelerate-index>", "docs/raw.bin": b"\0"}))
    for name in ("index.md", "guide/deep.md", "features.md"):
        page, here = rendered(folder, name), folder.root / "out" / name
        assert "<accelerate" not in here.read_text("utf-8")
        links = {link.text: link["href"].partition("#") for link in page.select("a[href]")}
        targets = {text: (here.parent / (path or here.name)).resolve() for text, (path, _, _) in links.items()}
        assert targets["the guide"] == targets["raw"] == folder.root / "out/guide/deep.md"
        assert targets["long"] == folder.root / "out/features.md"
        assert rendered(folder, "features.md").find(id=links["long"][2])
        assert (here.parent / page.img["src"]).read_text() == EXAMPLES["examples/p.svg"]
    assert (folder.root / "out/raw.bin").read_bytes() == b"\0"
    assert rendered(folder, "guide/deep.md").select_one("details summary").text == "More"


def test_an_index_tells_apart_names_that_differ_only_in_signs(folder):
    for name, address in (("c#", "sharp"), ("c++", "plus")):
        explanation = f"See [{name}'s site][site].\n\n[site]: https://example.org/{address}"
        folder.write({f"examples/{name}.md": example("+a = 1", explanation, title=name)})
    both = example("+a = 1", "[c#](c%23.md) and [c++](c++.md)")
    expand(folder.write({"examples/both.md": both, "docs/index.md": "<accelerate-index>"}))
    page = rendered(folder)
    links = {link.text: link["href"] for link in page.select("a[href]")}
    assert [page.find(id=links[name][1:]).find_next("h3").text for name in ("c#", "c++")] == ["c#", "c++"]
    assert [links[f"{name}'s site"].rpartition("/")[2] for name in ("c#", "c++")] == ["sharp", "plus"]


def test_a_long_diff_is_trimmed(folder):
    expand(folder.write({**EXAMPLES, "docs/index.md": "<accelerate-example: long>"}))
    lines = rendered(folder).select_one("code.language-diff").text.splitlines()
    assert (lines[0], [line[0] for line in lines[1:]]) == ("@@ -18,7 +18,7 @@", list("   -+   "))


@pytest.mark.parametrize(
    ("page", "holder"),
    [
        ("Above\n{}\nBelow", ""),
        ("- {}\n- Below", "ul > li"),
        ("1. Above\n\n   {}", "ol > li"),
        ("> {}\n> Below", "blockquote"),
    ],
)
def test_a_directive_keeps_its_place(folder, page, holder):
    text = page.format("<accelerate-example: a>") + "\n\n```\n<accelerate-example: a>\n```\n"
    expand(folder.write({"examples/a.md": NOTED, "docs/index.md": text}))
    whole = rendered(folder)
    box = whole.select_one(holder) if holder else whole
    assert box.strong.text == "<b>*T*"
    assert box.select_one("code.language-diff").text == " x = 1\n+y = 2\n"
    assert [p.text for p in box.find("em").find_parent("li").select("p")] == ["y = 2: Two parts.", "The second."]
    assert whole.select("code")[-1].text == "<accelerate-example: a>\n"
    assert "After." in [p.text for p in box.select("p")]


def test_options_apply(folder):
    expand(
        folder.write({"examples/a.md": NOTED, "docs/index.md": "<accelerate-example: a view=after explanation=false>"})
    )
    assert rendered(folder).select_one("code.language-python").text == "x = 1\ny = 2\n"
    assert not rendered(folder).select("li")


def test_a_link_to_an_example_that_no_page_shows_is_text(folder):
    files = {"examples/a.md": example("+ x = 1", 'See [b](b.md "B") too.'), "examples/b.md": example("+ x = 2")}
    expand(folder.write({**files, "docs/index.md": "<accelerate-example: a>"}))
    assert str(rendered(folder).select("p")[-1]) == "<p>See b too.</p>"


@pytest.mark.parametrize(
    "line", ["<accelerate-example: absent>", "See <accelerate-example: a> here", "<accelerate-example: a"]
)
def test_a_fault_writes_nothing(folder, line):
    result = folder.write({"examples/a.md": NOTED, "docs/index.md": f"# A\n\n{line}\n"}).command(
        "expand", "docs", "-o", "out"
    )
    assert (result.exit_code, result.stderr[:16]) == (1, "docs/index.md:3:")
    assert not (folder.root / "out").exists()


@pytest.mark.parametrize("output", ["docs", "docs/out", ".", "examples", "link"])
def test_the_input_is_never_the_output(folder, output):
    folder.write({"examples/a.md": NOTED, "docs/index.md": "<accelerate-example: a>"})
    (folder.root / "link").symlink_to("docs")
    assert folder.command("expand", "docs", "-o", output).exit_code == 2
    assert (folder.root / "docs/index.md").read_text() == "<accelerate-example: a>"


def test_a_second_run_replaces_only_its_own_files(folder):
    expand(folder.write({"examples/a.md": NOTED, "docs/index.md": "<accelerate-example: a>", "docs/old.md": "Old"}))
    (folder.root / "docs/old.md").unlink()
    expand(folder.write({"examples/a.md": example("+ z = 3"), "out/mine.md": "Mine"}))
    assert sorted(path.name for path in folder.root.glob("out/*.md")) == ["index.md", "mine.md"]
    assert "z = 3" in rendered(folder).text
    result = folder.write({"out/index.md": "Edited"}).command("expand", "docs", "-o", "out")
    assert (result.exit_code, (folder.root / "out/index.md").read_text()) == (1, "Edited")


def test_a_file_that_was_already_there_stays_the_users(folder):
    folder.write({"docs/mine.txt": "Same", "out/mine.txt": "Same", "docs/ours.txt": "Ours", "docs/index.md": "# A"})
    expand(folder)
    expand(folder)
    for name in ("mine.txt", "ours.txt"):
        (folder.root / "docs" / name).unlink()
    assert "Removed out/ours.txt" in expand(folder)
    assert [path.name for path in folder.root.glob("out/*.txt")] == ["mine.txt"]


@pytest.mark.parametrize("runs_between", [0, 2])
def test_a_record_with_no_version_removes_no_copied_file(folder, runs_between):
    copied = {"logo.txt": "Logo", "index.md": "Old"}
    record = "".join(f"{hashlib.sha256(text.encode()).hexdigest()} {name}\n" for name, text in copied.items())
    folder.write({f"{top}/{name}": text for top in ("docs", "out") for name, text in copied.items()})
    folder.write({"out/.accelerate-diff-expanded": record})
    for _ in range(runs_between):
        expand(folder)
    (folder.root / "docs/logo.txt").unlink()
    assert "Kept out/logo.txt" in expand(folder.write({"docs/index.md": "New"}))
    assert [(folder.root / "out" / name).read_text() for name in copied] == ["Logo", "New"]


def test_private_files_of_the_docs_are_not_copied(folder):
    folder.write({".gitignore": "key.txt\napi/\n", "key.txt": "x", "docs/.env": "x", "docs/api/made.md": "# Made"})
    (folder.root / "docs/link.txt").symlink_to("../key.txt")
    assert "docs/.env, docs/link.txt" in expand(folder)
    assert sorted(path.name for path in folder.root.glob("out/**/*.*")) == [".accelerate-diff-expanded", "made.md"]
