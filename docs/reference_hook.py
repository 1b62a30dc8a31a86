"""Fills the manual's option tables and publishes the JSON Schemas, from the one declaration in options.py."""

import json
import re

from mkdocs.structure.files import File

from mkdocs_accelerate_diff import options


def _table(name):
    rows = []
    for key, field in getattr(options, name).model_fields.items():
        has_default = not field.default_factory and field.default not in (None, "", (), {})
        default = f"`{json.dumps(field.default).strip(chr(34))}`" if has_default else ""
        rows.append([f"`{field.alias or key}`", default, *([field.description] if field.description else [])])
    rows = [[cell and f'<span style="white-space: nowrap">{cell}</span>' for cell in row[:2]] + row[2:] for row in rows]
    header = ["Key", "Default", "Meaning"][: len(rows[0])]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def on_page_markdown(markdown, **_):
    return re.sub(r"<!-- table of (\w+) in options.py -->", lambda found: _table(found[1]), markdown)


def on_files(files, config):
    for name, model in (("front-matter", options.FrontMatter), ("options", options.SiteOptions)):
        files.append(File.generated(config, f"schema/{name}.json", content=json.dumps(model.model_json_schema())))
