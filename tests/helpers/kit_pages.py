"""A small package, a slip in using it, and the pages and notebooks that hold that slip."""

import json
from textwrap import indent

FLAGS = ("--blocks", "--api", "kit", "--api-path", "src")
KIT = "class Engine:\n    def __init__(self, size=0): ...\n    def start(self): ...\n"
IMPORT, WRONG = "from kit import Engine", "Engine(sise=1)"
FAULT = f"{IMPORT}\n{WRONG}"


def directive(head, code, options=""):
    return f".. {head}\n{indent(options, '   ')}\n{indent(code, '   ')}\n\n"


def cell(source, kind="code", **more):
    return {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True), **more}


def notebook(*cells, **metadata):
    cells = [cell(one) if isinstance(one, str) else one for one in cells]
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}, indent=1)
