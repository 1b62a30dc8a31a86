"""Directives that stand where they cannot render, and would pass through as invisible HTML."""

import re

from ...markup.directive import START, is_directive
from ...model import InputError, refusal
from ...render.text import html_text
from .conversion import Conversion

ANYWHERE = re.compile(START.pattern + r"[^<>\n]*>?", re.IGNORECASE)
_IN_RAW_HTML = re.compile(
    r"<!--.*?-->|<(pre|code|script|style|textarea)\b.*?</\1>|" + ANYWHERE.pattern, re.DOTALL | re.IGNORECASE
)


def misplaced_html(conversion: Conversion, written: str, advice: str) -> str:
    message = f"`{written.partition(chr(2))[0]}` cannot render here. {advice}"
    try:
        error = refusal(conversion.locator.locate(written), message)
    except InputError as wrong_options:
        error = wrong_options
    conversion.failure(error)
    return f'<span class="adiff-error"><span class="adiff-prose">{html_text(message)}</span></span>'


def flag_in_raw_html(conversion: Conversion) -> None:
    def flag(found: re.Match[str]) -> str:
        advice = "Give the HTML element around it a `markdown` attribute (md_in_html), or move it out."
        return misplaced_html(conversion, found[0], advice) if is_directive(found[0]) else found[0]

    blocks = conversion.md.htmlStash.rawHtmlBlocks
    for number, block in enumerate(blocks):
        if isinstance(block, str) and START.search(block):
            blocks[number] = _IN_RAW_HTML.sub(flag, block)
