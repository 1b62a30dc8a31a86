"""Directives and explanations, in real MkDocs builds."""

from urllib.parse import unquote, urljoin

import pytest
from support import PIXEL, code_of, example

EXTENSIONS = [
    *("admonition", "footnotes", "md_in_html", "attr_list", "abbr", "smarty", "pymdownx.details"),
    *("pymdownx.superfences",),
    *("pymdownx.snippets", "pymdownx.mark"),
    *({"pymdownx.tabbed": {"alternate_style": True}}, {"toc": {"permalink": True}},),
]  # fmt: skip
STRICT = {"links": {"anchors": "warn", "unrecognized_links": "warn"}}
A = "<accelerate-example: a>"


def site(folder, page, text=None, **config):
    folder.write({"examples/a.md": text or example("- x = 1\n+ x = 2"), "docs/index.md": page})
    return folder.configure(markdown_extensions=EXTENSIONS, validation=STRICT, **config)


def test_it_renders_wherever_a_block_may_stand(folder):
    places = {
        "ul > li": f"- tight\n  {A}\n- next",
        "ol > li": f"1. loose\n\n    {A}\n\n    After.",
        ".note": f"!!! note\n\n    {A}",
        "details.tip": f"??? tip\n\n    {A}",
        ".tabbed-block": f'=== "Tab"\n\n    {A}',
        "blockquote": f"> Quote\n> {A}",
        "#html": f'<div id="html" markdown>\n{A}\n</div>',
        "#snippet": '<div id="snippet" markdown>\n\n--8<-- "part.txt"\n\n</div>',
        ".footnote li": f"Note[^1]\n\n[^1]: Text\n\n    {A}",
        "[role=main]": f"Above\n{A}\nBelow\n\n{A}\n\n    indented code",
    }
    site(folder, "\n\nGap.\n\n".join(places.values())).write({"part.txt": A}).build()
    page = folder.page()
    for parent in places:
        box = page.select_one(f"{parent} > .admonition.accelerate-example[data-example=a]")
        assert (code_of(box), box.select_one(".adiff-prose > p").text) == ("x = 2\n", "Why.")
    assert len(page.select(".accelerate-example")) == len(places) + 1
    assert page.select_one("[role=main] > pre, [role=main] > .highlight").text.strip() == "indented code"


def test_it_is_left_alone_in_code_and_comments(folder):
    page = (
        f"`{A}` and ``\n{A}\n``\n\n```\n{A}\n```\n\n    {A}\n\n<!--\n{A}\n-->\n\n"
        f"Text <!-- {A} -->\n\n<accelerate-config>"
    )
    site(folder, page).build()
    assert not folder.page().select(".accelerate-example, .adiff-error")
    assert folder.page().text.count(A) == 4


def test_spellings_of_a_name(folder):
    spellings = ["train/early_stop", "Early Stop", "EARLY-stop collapsed", '"early stop"', "early_stop.md /"]
    page = "\n\n".join([*(f"<accelerate-example: {name}>" for name in spellings), "<Accelerate-Example:early_stop >  "])
    site(folder, page).write({"examples/train/early_stop.md": example("+ x")}).build()
    assert len(folder.page().select('[data-example="train/early_stop"]')) == 6


def test_each_bad_directive_gets_its_line_a_cause_and_a_visible_box(folder):
    faults = {
        "<accelerate-example: chekpoint>": "Did you mean 'checkpoint'?",
        "<accelerate-example: twin>": "x/twin or y/twin",
        "<accelerate-example: a veiw=split>": "Did you mean 'view'?",
        "<accelerate-example: a view=spilt>": "Did you mean 'split'?",
        "<accelerate-example: a colapsed>": "Did you mean 'collapsed'?",
        "<accelerate-example: a context=-1>": "greater than or equal to 0",
        '<accelerate-example: a title="open>': "never closed",
        "<accelerate-exmaple: a>": "Did you mean 'accelerate-example'?",
        "<accelerate-example>": "names no example",
        "<accelerate-example: checkpoint": "closing `>`",
        "<accelerate-example: notes>": "notes.md is no example",
        "<accelerate-index: category=Z>": "No example has the category",
        f"Mid {A} line": "line of its own",
        f"{A}\n---": "line of its own",
        f"| {A} |\n|---|\n| b |": "line of its own",
        f"<div>{A}</div>": "md_in_html",
    }
    page = "---\ntitle: T\n---\n`<accelerate-example: chekpoint>`\n\n" + "\n\n".join(faults) + '\n\n--8<-- "part.txt"'
    files = {f"examples/{name}.md": example("+ x") for name in ("checkpoint", "x/twin", "y/twin")}
    log = (
        site(folder, page)
        .write({**files, "examples/notes.md": "Words.", "part.txt": "\n<accelerate-example: no>"})
        .build(ok=False)
    )
    for written, says in faults.items():
        line = page[: page.index(f"\n\n{written}\n")].count("\n") + 3
        assert any(f"docs/index.md:{line}: " in entry and says in entry for entry in log.splitlines()), (written, log)
    assert "part.txt:2: " in log
    assert len(folder.page().select(".adiff-error")) == log.count("WARNING") == len(faults) + 1


def test_a_broken_example_is_reported_once_and_shown_as_a_box(folder):
    log = site(folder, f"{A}\n\n{A}", example("+ x", titel="A")).build(ok=False)
    assert log.count("WARNING") == 1
    assert ["examples/a.md:2" in box.text for box in folder.page().select(".adiff-error")] == [True, True]
    assert folder.page("features/index.html").select(".adiff-error")


def test_a_directive_in_an_explanation_is_refused(folder):
    assert "examples/a.md:5: " in site(folder, A, example("+ x", A)).build(ok=False)


def test_the_explanation_is_the_sites_markdown_and_keeps_its_labels_to_itself(folder):
    prose = (
        "==Marked== [ref], [text][ref] and `[ref]`[^n]\nSee:\n- one\n- two\n\n!!! tip\n    Inner\n\n"
        "```python\nprint('[ref]')\n```\n\nCode:\n\n    x[ref]\n\n"
        "[ref]: https://example.org/inner\n[^n]: Inner [note](../docs/index.md)."
    )
    page = f"[ref]: https://example.org/outer\n[^n]: Outer note.\n\n[ref][^n]\n\n{A}"
    site(folder, page, example("+ x", prose)).build()
    main = folder.page().select_one("[role=main]")
    inner = main.select_one(".adiff-prose")
    assert main.p.a["href"] == "https://example.org/outer"
    assert [link["href"] for link in inner.select("p > a")] == ["https://example.org/inner"] * 2
    assert [code.text.strip() for code in inner.select("code")] == ["[ref]", "print('[ref]')", "x[ref]"]
    assert [len(inner.select(selector)) for selector in ("mark", "li", ".tip")] == [1, 2, 1]
    assert [note.text.split()[0] for note in main.select(".footnote li")] == ["Outer", "Inner"]


@pytest.mark.parametrize("directory_urls", [True, False])
def test_links_and_images_work_at_any_depth(folder, directory_urls):
    prose = (
        "[g](../docs/my%20guide.md#part) ![i](img/p.svg) ![j](../docs/q.svg) [b](b.md) <a "
        'href="../docs/my guide.md">h</a> <img src="img/p.svg">'
    )
    site(
        folder,
        A,
        example("+ x", prose, links={"*Guide* <b>": "../docs/my guide.md"}),
        use_directory_urls=directory_urls,
    )
    folder.write(
        {"docs/x/y/deep.md": A, "docs/my guide.md": "## Part", "docs/q.svg": PIXEL, "examples/img/p.svg": PIXEL}
    )
    folder.write({"examples/b.md": example("+ x")}).build()
    for name in ("index", "x/y/deep", "features"):
        path = f"{name}/index.html" if directory_urls and name != "index" else f"{name}.html"
        links = folder.page(path).select("[data-example=a] :is(.adiff-prose, .adiff-links) :is(a, img)")
        assert len(links) == 7
        assert links[-1].text == "*Guide* <b>"
        for link in links:
            target, _, anchor = unquote(urljoin(f"/{path}", link.get("href") or link["src"])).partition("#")
            target = target.lstrip("/") + "index.html" * target.endswith("/")
            assert (folder.root / "site" / target).is_file(), link
            assert not anchor or folder.page(target).find(id=anchor)


@pytest.mark.parametrize(
    ("target", "checks", "warnings"), [("gone.md", True, 1), ("gone.md", False, 2), ("index.md#gone", True, 2)]
)
def test_strict_fails_on_a_bad_link(folder, target, checks, warnings):
    plugins = [{"accelerate-diff": {"checks": checks}}]
    log = site(folder, A, example("+ x", f"[x](../docs/{target})"), plugins=plugins).build(ok=False)
    assert log.count("WARNING") == warnings


def test_users_text_stays_text(folder):
    text = '<img src=x onerror=a()> &amp; *b* [c](d) {: .e } "f" \\ `g` <accelerate-index>'
    name = "examples/<i>&amp;\"'#%.md"
    files = {
        name: example(
            f"+ x = '{text}\x02wzxhzdk:0\x03'",
            info="title='<u>.py'",
            title=text,
            summary=text,
            category=text,
            tags=[text],
        )
    }
    files["examples/child.md"] = example("+ y = 1", base=name.partition("/")[2], order=1)
    site(folder, "").write(files).build()
    page = folder.page("features/index.html")
    index = page.select_one(".accelerate-index")
    assert not page.select("img[onerror]") + index.select("em, u, .e, .adiff-error")
    feature = index.find(attrs={"class": "adiff-feature", "data-name": "<i>&amp;\"'#%"})
    for selector in ("h3", ".adiff-summary", ".adiff-tags li", ".admonition-title"):
        assert feature.select_one(selector).text.removesuffix("¶") == text
    assert index.select_one("[data-name=child] .adiff-earlier a").text == text
    assert index.find(id=unquote(index.select_one("[data-name=child] .adiff-earlier a")["href"][1:])) is feature.h3
    assert code_of(feature) == f"x = '{text}\x02wzxhzdk:0\x03'\n"


def test_a_build_runs_no_example_code(folder):
    touch = f"open({str(folder.root / 'ran')!r}, 'w')"
    text = example(f"+ import kit\n+ {touch}", setup="s.py", api=["kit"], run={"assert": touch})
    site(folder, A, text).write({"examples/s.py": touch, "lib/kit.py": touch}).build()
    assert folder.page().select(".adiff-checked")
    assert not (folder.root / "ran").exists()
