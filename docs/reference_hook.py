"""Fills the manual's option tables and publishes the JSON Schemas, from the one declaration in config/."""

import json
import re
from importlib import import_module

from mkdocs.structure.files import File

from mkdocs_accelerate_diff.config.front_matter import FrontMatter
from mkdocs_accelerate_diff.config.site import SiteOptions


def _table(name, module):
    rows = []
    for key, field in getattr(import_module(f"mkdocs_accelerate_diff.config.{module}"), name).model_fields.items():
        has_default = not field.default_factory and field.default not in (None, "", (), {})
        default = f"`{json.dumps(field.default).strip(chr(34))}`" if has_default else ""
        rows.append([f"`{field.alias or key}`", default, *([field.description] if field.description else [])])
    rows = [[cell and f'<span style="white-space: nowrap">{cell}</span>' for cell in row[:2]] + row[2:] for row in rows]
    header = ["Key", "Default", "Meaning"][: len(rows[0])]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def on_page_markdown(markdown, **_):
    return re.sub(r"<!-- table of (\w+) in config/(\w+).py -->", lambda found: _table(*found.groups()), markdown)


def on_files(files, config):
    for name, model in (("front-matter", FrontMatter), ("options", SiteOptions)):
        files.append(File.generated(config, f"schema/{name}.json", content=json.dumps(model.model_json_schema())))
