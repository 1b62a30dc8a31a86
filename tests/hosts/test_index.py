"""What a build makes of an index: `uses=`, anchors and search entries."""

import json
import re
from urllib.parse import urljoin

import pytest
from sites import sphinx_build
from support import example, manual_blocks

KIT = {
    "lib/kit/__init__.py": "from .core import Engine\n",
    "lib/kit/core.py": (
        "class Engine:\n    def start(self, mode=''): ...\n    def stop(self): ...\n    def idle(self): ...\n"
    ),
    "examples/begin.md": example(
        '+from kit import Engine\n+engine = Engine()\n+engine.start("<b>")', title="Begin <i>", order=2, tags=["easy"]
    ),
    "examples/end.md": example("+engine.stop()", base="begin", order=1),
    "examples/other.md": example("+import threading\n+threading.Thread().start()"),
}
NAMES = ["kit.Engine.start", "kit.core.Engine.stop", "kit.Engine", "kit.Engine.idle"]


def build_reference(folder, host):
    folder.write(KIT)
    if host == "sphinx":
        conf = manual_blocks("hosts/sphinx.md")["docs/conf.py"] + "accelerate_diff_api = ['kit']\n"
        directives = "".join(f".. accelerate-index::\n   :uses: {name}\n\n" for name in NAMES)
        pages = {
            "docs/index.rst": f"Reference\n=========\n\n{directives}.. toctree::\n\n   features\n",
            "docs/features.rst": manual_blocks("hosts/sphinx.md")["docs/features.rst"],
        }
        return sphinx_build(folder.write({**pages, "docs/conf.py": conf}))
    folder.write({"docs/index.md": "\n\n".join(f"<accelerate-index: uses={name}>" for name in NAMES)})
    if host == "zensical":
        blocks = manual_blocks("hosts/zensical.md")
        folder.write({**blocks, "zensical.toml": blocks["zensical.toml"] + 'api = ["kit"]\n'})
    else:
        folder.configure({"api": ["kit"], "api_cards": False, "checks": False})
    return folder.build(host=host)


def entries(element):
    return [entry["data-name"] for entry in element.select("li")]


@pytest.mark.parametrize("host", ["mkdocs", "zensical", "sphinx"])
def test_uses_lists_the_examples_with_their_lines(folder, host):
    build_reference(folder, host)
    start, stop, engine, idle = folder.page().select(".accelerate-index")
    assert start.p.text == "Examples that use start"
    assert entries(start) == ["begin", "end"]
    assert entries(start.details) == ["end"]
    assert (start.a.text, urljoin("/", start.a["href"])) == ("Begin <i>", "/features/#begin")
    assert (start.samp.text, start.samp.b.text) == ('engine.start("<b>")', "start")
    assert entries(stop) == ["end"]
    assert [line.text for line in engine.select("samp")] == ["engine = Engine()", "engine.stop()"]
    assert idle.text.strip() == "No example uses idle."


def test_uses_is_text_for_other_builders(folder):
    build_reference(folder, "sphinx")
    sphinx_build(folder, builder="text")
    assert "Examples that use start: Begin <i>, End" in (folder.root / "site/index.txt").read_text()


def test_uses_narrows_by_tag_and_leads_to_a_page_when_there_is_no_index(folder):
    pages = {
        "docs/index.md": "<accelerate-index: uses=kit.Engine tag=easy>",
        "docs/guide.md": "<accelerate-example: begin>",
    }
    folder.write({**KIT, **pages}).configure({"api": ["kit"], "index_page": False}).build()
    assert [link["href"] for link in folder.page().select(".adiff-uses a")] == ["guide/#adiff-begin"]


@pytest.mark.parametrize(
    ("api", "faults"),
    [
        (
            ["kit", "absent"],
            {
                "kit.Engine.strat": "kit has no 'kit.Engine.strat'. Did you mean 'kit.Engine.start'?",
                "kit.Boiler": "kit has no 'kit.Boiler'. Check its spelling.",
                "Engine.start": "Did you mean 'kit.Engine.start'?",
                "threading.Thread": "add its package to `api`",
                "absent.thing": "absent is not installed",
                "kit.Engine.start()": "not a dotted name",
            },
        ),
        ([], {"kit.Engine": "Set `api`."}),
    ],
)
def test_a_wrong_uses_says_how_to_mend_it(folder, api, faults):
    page = "\n\n".join(f"<accelerate-index: uses={name}>" for name in faults)
    log = folder.write({**KIT, "docs/index.md": page}).configure({"api": api}).build(ok=False)
    for number, says in enumerate(faults.values()):
        assert any(f"docs/index.md:{2 * number + 1}: " in line and says in line for line in log.splitlines()), log


def test_links_into_a_split_index_pass_validation(folder):
    code = "\n".join(f"+value_{line} = compute({line}, 'text')" for line in range(900))
    folder.write({f"examples/steps/e{number}.md": example(code) for number in range(8)})
    links = " ".join(f"[a](all/index.md#{anchor})" for anchor in ("steps/e7", "e0", "category-steps", "e8"))
    folder.write({"docs/index.md": links}).configure({"index_page": "all/index.md"}, validation={"anchors": "warn"})
    assert re.findall(r"does not contain an anchor '(.*)'", folder.build(ok=False)) == ["#e8"]
    folder.write({"docs/index.md": ""}).build()
    page = folder.page("all/index.html")
    assert all(page.find(id=anchor) for anchor in ("steps/e7", "e0", "category-steps"))
    script = urljoin("/all/", page.select_one(".adiff-list")["data-whole"])
    last = re.findall(r'href=\\"([^"]*)#steps/e7', (folder.root / f"site{script}").read_text())[0]
    assert folder.page(f"{urljoin(script, last)[1:]}index.html").find("h3", id="steps/e7")


def test_the_pages_own_footnotes_stay_at_its_end(folder):
    page = "<accelerate-index>\n\nMine.[^a]\n\n[^a]: The page's."
    files = {"examples/a.md": example("+a", "Why.[^a]\n\n[^a]: The feature's."), "docs/features.md": page}
    folder.write(files).configure(markdown_extensions=["footnotes"]).build()
    built = folder.page("features/index.html")
    assert [mark.text for mark in built.select(".footnote-ref")] == ["1", "1"]
    notes = built.select(".footnote li")
    assert [(note.text.split()[1], bool(note.find_parent(class_="adiff-feature"))) for note in notes] == [
        ("feature's.", True),
        ("page's.", False),
    ]


def test_sphinx_keeps_features_searchable_and_apart_from_sections(folder):
    files = {
        **manual_blocks("hosts/sphinx.md"),
        "docs/index.rst": "Home\n====\n\n.. accelerate-example:: later\n\n.. toctree::\n\n   features\n",
        "examples/features.md": example("+first()", title="Namesake"),
        "examples/later.md": example("+second()", "See [it](features.md).", title="Later"),
    }
    sphinx_build(folder.write(files), builder="html")
    (folder.root / "examples/later.md").rename(folder.root / "examples/index.md")
    folder.write({"docs/index.rst": files["docs/index.rst"].replace("later", "index")})
    sphinx_build(folder, builder="html")
    search = json.loads((folder.root / "site/searchindex.js").read_text().removeprefix("Search.setIndex(")[:-1])
    assert sorted(search["titles"]) == ["Features", "Home", "Later", "Namesake"]
    result = search["docnames"][search["terms"]["first"]] + ".html"
    assert urljoin(result, folder.page(result).a["href"]) == "features.html#features_"
    assert folder.page().select_one(".adiff-prose a")["href"] == "features.html#features_"
    assert folder.page("features.html").find(id="features_").text == "Namesake"


def test_links_tell_apart_names_that_differ_only_in_signs(folder):
    names = ("c#", "c++")
    examples = {f"examples/{name}.md": example("+a = 1", title=name) for name in names}
    examples["examples/both.md"] = example("+a = 1") + "\n[one](c%23.md) and [other](c++.md)\n"
    page = "\n\n".join(f"<accelerate-example: {name}>" for name in (*names, "both"))
    folder.write({**examples, "docs/index.md": page}).configure().build()
    home, index = folder.page(), folder.page("features/index.html")
    for name, link in zip(names, home.select("[data-example=both] .adiff-prose a"), strict=True):
        feature = index.find(id=link["href"].partition("#")[2]).find_parent(class_="adiff-feature")
        assert feature["data-name"] == name
        assert home.find(id=feature.select_one(".adiff-used a")["href"].partition("#")[2])["data-example"] == name


def test_an_explanation_of_one_sentence_is_shown_once_above_its_code(folder):
    explanations = {"short": "Adds `a` [at](https://example.org) **last**.", "long": "Adds a. It is one."}
    folder.write({f"examples/{name}.md": f"```diff\n+a = 1\n```\n\n{text}\n" for name, text in explanations.items()})
    folder.write({"docs/index.md": ""}).configure().build()
    index = folder.page("features/index.html")
    assert [summary.text for summary in index.select(".adiff-summary")] == ["Adds a."]
    assert index.select_one("[data-name=short].adiff-feature").text.count("Adds a at last.") == 1
    short, long = (index.select(f"[data-example={name}] :is(.adiff, .adiff-prose)") for name in explanations)
    assert [parts[0]["class"] for parts in (short, long)] == [["adiff-prose"], ["adiff"]]
    assert index.select_one("li[data-name=short] small").text == "Adds a at last."


def test_an_index_finds_a_numbered_folder_by_its_name(folder):
    files = {"examples/part1/step2.md": example("+a = 1"), "docs/index.md": "<accelerate-index: category=part1>"}
    folder.write(files).configure().build()
    assert [heading.text for heading in folder.page().select(".adiff-category :is(h2, h3)")] == ["Part1", "Step 2"]
