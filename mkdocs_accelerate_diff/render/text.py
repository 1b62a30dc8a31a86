"""Keeping users' text as text."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

# Python-Markdown's placeholders are made of control characters, and a browser drops a carriage return.
_CONTROLS = {code: f"&#{code};" for code in range(1, 32) if chr(code) not in "\t\n"}
_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "{": "&#123;"}) | _CONTROLS
_CODE = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"}) | _CONTROLS
_IN_HTML = re.compile(r'[&<>"{\x01-\x08\x0b-\x1f]')
_IN_CODE = re.compile(r"[&<>\x01-\x08\x0b-\x1f]")

templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    undefined=StrictUndefined,
)


def html_text(text: str) -> str:
    """Also safe in an attribute, and from Markdown's `{: attribute lists }`."""
    return text.translate(_HTML) if _IN_HTML.search(text) else text


def ascii_text(text: str) -> str:
    """`html_text`, for our own words. One character past Latin-1 doubles the memory that Python takes for a page."""
    return html_text(text).encode("ascii", "xmlcharrefreplace").decode()


def code_text(text: str) -> str:
    return text.translate(_CODE) if _IN_CODE.search(text) else text


def markdown_text(text: str) -> str:
    """Character references are the one escape that every Markdown dialect reads alike."""
    return re.sub(r"(?=[\0-\x7f])[^\w ,.'/?]|_|(?<=\d)\.", lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))


def code_spans(markdown: str) -> list[str]:
    return re.findall(r"(?<!`)`([^`\n]+)`", markdown)
