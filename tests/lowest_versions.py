"""Prints the lowest version of each dependency that pyproject.toml allows, for `make lowest`."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["sphinx"]:
    print("==".join(re.match(r"([\w-]+)>=([\d.]+)", requirement).groups()))
