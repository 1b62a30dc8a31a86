"""The manual's option tables and JSON Schemas, from the one declaration in config/.

`make tables` writes the tables into the pages, so that they read on GitHub too. As a hook, this warns of a stale one.
"""

import json
import logging
import re
from importlib import import_module
from pathlib import Path

from mkdocs.structure.files import File

from mkdocs_accelerate_diff.config.front_matter import FrontMatter
from mkdocs_accelerate_diff.config.site import SiteOptions

_TABLE = re.compile(r"(<!-- table of (\w+) in config/(\w+).py -->)(?:\n(?:\n\|.*)+)?")


def _table(name, module):
    rows = []
    for key, field in getattr(import_module(f"mkdocs_accelerate_diff.config.{module}"), name).model_fields.items():
        has_default = not field.default_factory and field.default not in (None, "", (), {})
        default = f"`{json.dumps(field.default, ensure_ascii=False).strip(chr(34))}`" if has_default else ""
        rows.append([f"`{field.alias or key}`", default, *([field.description] if field.description else [])])
    header = ["Key", "Default", "Meaning"][: len(rows[0])]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _with_tables(markdown):
    return _TABLE.sub(lambda found: f"{found[1]}\n\n{_table(found[2], found[3])}", markdown)


def on_page_markdown(markdown, page, **_):
    if _with_tables(markdown) != markdown:
        logging.getLogger("mkdocs").warning("An option table in %s is stale. Run `make tables`.", page.file.src_uri)


def on_files(files, config):
    for name, model in (("front-matter", FrontMatter), ("options", SiteOptions)):
        files.append(File.generated(config, f"schema/{name}.json", content=json.dumps(model.model_json_schema())))


if __name__ == "__main__":
    for path in Path(__file__).parent.glob("*.md"):
        path.write_text(_with_tables(path.read_text("utf-8")), "utf-8")
