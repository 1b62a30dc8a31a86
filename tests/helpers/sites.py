"""One folder of examples, set up on every host with the config that the manual gives."""

from support import PIXEL, example, manual_blocks

LONG = "".join(f"value_{number} = compute({number})  # {'wide ' * 30 * (number == 20)}end\n" for number in range(40))
LONG_AFTER = LONG.replace("compute(20)", "compute(20, fast=True)")
LOOP = "def train(data):\n\tfor batch in data:\n\t\tstep(batch, 'slow')  # one\n\n\tprint(1.5)\n"
LOOP_AFTER = (
    "def train(data):\n\tfor batch in data:\n\t\twith open(batch):\n"
    "\t\t\tstep(batch, 'slow')  # one\n\n\tprint(None, 'x')  # two\n"
)
EXAMPLES = {
    "examples/loop.py": LOOP,
    "examples/p.svg": PIXEL,
    "examples/wrap.md": example(
        "\tfor batch in data:\n+\t\twith open(batch):\n\t\t\tstep(batch, 'slow')  # one\n\n"
        "-\tprint(1.5)\n+\tprint(None, 'x')  # two",
        'Wraps *the* `step`.[^n] See [the guide][g], <a href="../docs/guide/deep.md">raw</a> and '
        "[long](big/long.md). ![dot](p.svg)\n\n"
        "[g]: ../docs/guide/deep.md\n[^n]: A note.",
        "gutter=0",
        base="loop.py",
        category="Loops",
        tags=["speed"],
        order=1,
        links={"Site": "https://example.org"},
    ),
    "examples/more.md": example("+train([])", info="gutter=0", base="wrap", category="Loops", order=2),
    "examples/big/long.md": "---\nbefore: old.py\nafter: new.py\ntags: [speed, size]\n---\nA long file.\n",
    "examples/big/old.py": LONG,
    "examples/big/new.py": LONG_AFTER,
}
PAGES = {
    "docs/index.md": (
        "# Home\n\n<accelerate-example: wrap>\n\n<accelerate-example: long>\n\n[Deep](guide/deep.md) [All](features.md)"
    ),
    "docs/guide/deep.md": "# Deep\n\n<accelerate-example: wrap view=split>\n\n<accelerate-example: more collapsed>",
}
SPHINX_PAGES = {
    "docs/index.rst": "Home\n====\n\n.. accelerate-example:: wrap\n\n.. accelerate-example:: long\n\n"
    ".. toctree::\n\n   guide/deep\n   features\n",
    "docs/guide/deep.md": (
        "# Deep\n\n```{accelerate-example} wrap\n:view: split\n```\n\n```{accelerate-example} more\n:collapsed:\n```\n"
    ),
}


def mkdocs_site(folder, theme, url):
    return folder.write({**EXAMPLES, **PAGES}).configure(theme=theme, markdown_extensions=["footnotes"], site_url=url)


def zensical_site(folder, more="", url="https://example.org/"):
    blocks = manual_blocks("hosts/zensical.md")
    config = blocks["zensical.toml"].replace("[project]\n", f'[project]\nsite_url = "{url}"\n') + more
    return folder.write({**EXAMPLES, **PAGES, "zensical.toml": config, "docs/features.md": blocks["docs/features.md"]})


def sphinx_site(folder, more=""):
    blocks = manual_blocks("hosts/sphinx.md")
    conf = blocks["docs/conf.py"] + "extensions.append('myst_parser')\n" + more
    return folder.write(
        {**EXAMPLES, **SPHINX_PAGES, "docs/conf.py": conf, "docs/features.rst": blocks["docs/features.rst"]}
    )


def sphinx_build(folder, *flags, builder="dirhtml", ok=True):
    return folder.run("sphinx-build", "-W", "-b", builder, "-d", "doctrees", *flags, "docs", "site", ok=ok)
