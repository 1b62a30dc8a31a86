"""Sites whose examples are easy to confuse with each other."""

import re

from sites import sphinx_build
from support import example, manual_blocks

FILLER = "\n\n".join(f"Paragraph {number}." for number in range(40))
LOOP = "".join(f"slow_{number} = {number}\n" for number in range(120))
EXAMPLES = {
    "examples/basics.md": example(
        "+start()",
        "Comes before gradient accumulation.[^a] See [how to set up](#setup).\n\n"
        f"## Multi GPU\n\n## Usage\n\n{FILLER}\n\n## Setup\n\nInstall it.\n\n[^a]: A note on basics.",
        category="First",
        tags=["Multi-GPU"],
        order=1,
    ),
    "examples/setup.md": example("+install()", "Call `tools.warm_cache()`.", title="Installing", category="First"),
    "examples/multi_gpu.md": example("+spread()", title="Several cards", category="Later", tags=["multi_gpu"]),
    "examples/clip.md": example("+clip()", "Goes with gradient accumulation.", category="Later", order=2),
    "examples/accumulate.md": example(
        "+gather()",
        f"Saves memory.[^a] See [its usage](#usage).\n\n{FILLER}\n\n## Usage\n\nCall it.\n\n[^a]: A note on memory.",
        title="Gradient accumulation",
        category="Later",
        tags=["multi gpu"],
        order=3,
    ),
    "examples/tutorial/v1.2.md": example(
        "+part = state.split_between_processes(prompts)", "Deals out the work.", title="Inference", category="Later"
    ),
    "examples/loop.md": "---\ntitle: A long loop\ncategory: Later\norder: 4\nbefore: old.py\nafter: new.py\n"
    'notes: {"fast_0": "See [clipping](clip.md), [the guide](../docs/guide.md) and [the last step](#last-step)."}\n'
    "---\nHurries along.\n\n## Last step\n\nRest.\n",
    "examples/old.py": LOOP,
    "examples/new.py": re.sub(r"slow_(\d*0)\b", r"fast_\1", LOOP),
}
GUIDE = f"# Guide\n\n## Early\n\n{FILLER}\n\n## Late\n\n{{}}\n\n{FILLER}\n\n[All](features.md)\n"
NAMES = ["basics", "setup", "clip", "accumulate", "loop", "tutorial/v1.2", "multi_gpu"]
FEATURES = ["navigation.tracking", "navigation.top", "search.highlight"]


def build_explorer_site(folder, name, url, themes):
    """`themes` are those of MkDocs."""
    folder.write({**EXAMPLES, "docs/index.md": "# Home\n\n[All](features.md)"})
    folder.write({"docs/guide.md": GUIDE.format("<accelerate-example: loop>")})
    if name in ("material", "instant"):
        features = FEATURES + ["navigation.instant"] * (name == "instant")
        theme = themes["material"] | {"features": features}
        folder.configure(theme=theme, markdown_extensions=["footnotes"], site_url=url).build()
    elif name in themes:
        folder.configure(theme=themes[name], markdown_extensions=["footnotes"], site_url=url).build()
    elif name == "zensical":
        blocks = manual_blocks("hosts/zensical.md")
        config = blocks["zensical.toml"].replace("[project]\n", f'[project]\nsite_url = "{url}"\n')
        config += "[project.markdown_extensions.footnotes]\n"
        config += f"[project.theme]\nfont = false\nfeatures = {[*FEATURES, 'navigation.instant']}\n"
        folder.write({"zensical.toml": config, "docs/features.md": blocks["docs/features.md"]}).build(host="zensical")
    else:
        conf = manual_blocks("hosts/sphinx.md")["docs/conf.py"]
        conf += f"extensions.append('myst_parser')\nmyst_heading_anchors = 2\nhtml_theme = {name!r}\n"
        pages = {
            "docs/index.md": "# Home\n\n[All](features.md)\n\n```{toctree}\n:hidden:\nfeatures\nguide\n```\n",
            "docs/guide.md": GUIDE.format("```{accelerate-example} loop\n```"),
            "docs/features.md": "# Features\n\n```{accelerate-index}\n```\n",
        }
        sphinx_build(folder.write({**pages, "docs/conf.py": conf}))
