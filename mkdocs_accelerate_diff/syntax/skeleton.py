"""Masking lines that may start or stop inside a docstring or a comment."""

import re
from collections.abc import Sequence
from itertools import takewhile

from ..model import indent_of
from .guess import SENTENCE, sentences_in
from .masking import mask, with_double_quotes

_OPEN_TAG = re.compile(r"<(?!(?:br|hr|img|input|link|meta|source)\b)(?:[A-Za-z][^<]*)?(?<![/=-])>$")
_TAG_WITH_TEXT = re.compile(r"<(\w+)[^<>]*(?<!/)>[^<]+$")
_STAR_RULE = re.compile(r"\s*\* (?:[>+~] \S+ )?\{")
_CLOSING_TAG = re.compile(r"\s*</(\w+)")
_AFTER_A_STRING = re.compile(r'"""(?:\.\w+\(|[),]+$| %| +#|#"$)')
_STATEMENT = re.compile(
    r"\s*(?:(?:if|for|while|with|try|def|class)\b.*:$|(?:return|import|raise)\b|from \S+ import |pass$|# "
    r"|(?:def )?[\w.]+(?: = |\())"
)


def skeleton(texts: Sequence[str], language: str, is_whole: bool = False) -> list[str]:
    """The lines masked, with tags as braces. A fragment may start or stop inside a docstring or a comment."""
    if language == "python" and not is_whole:
        texts = with_double_quotes(texts)
        lead = ['"""'] * _starts_in_a_docstring(texts)
        is_left_open = (len(lead) + sum(text.count('"""') for text in texts)) % 2
        return mask([*lead, *texts, *['"""'] * is_left_open])[len(lead) : len(lead) + len(texts)]
    if language in ("python", "yaml", "toml"):
        return mask(texts, language)
    lead = ["/*"] * (not is_whole and starts_in_a_comment(texts))
    masked = mask([*lead, *texts], language)[len(lead) :]
    closed = {found[1] for line in masked if "</" in line and (found := _CLOSING_TAG.match(line))}
    # Code stands where the comment in front of it starts.
    return [
        _with_tags_as_braces(indent_of(text) + line.lstrip() if line[:1].isspace() else line, closed)
        for text, line in zip(texts, masked, strict=True)
    ]


def is_starred(text: str) -> bool:
    """As the further lines of a block comment are. A rule of CSS may start so too."""
    return text.lstrip()[:2] in ("* ", "*/", "*") and not _STAR_RULE.fullmatch(text)


def starts_in_a_comment(texts: Sequence[str]) -> bool:
    return next((text.strip() for text in texts if "/*" in text or "*/" in text), "") == "*/"


def _starts_in_a_docstring(texts: Sequence[str]) -> bool:
    filled = [text.strip() for text in texts if text.strip()]
    at = next((at for at, text in enumerate(filled) if '"""' in text), None)
    if at is None or filled[at].count('"""') > 1:
        return False
    # Only one way of pairing the quotes leaves the sentences inside them.
    stretches = "\n".join(filled).split('"""')
    outside, inside = (sum(sentences_in(text.split("\n")) for text in stretches[first::2]) for first in (0, 1))
    if outside != inside and not min(outside, inside):
        return outside > inside
    if not filled[at].endswith('"""'):
        return bool(_AFTER_A_STRING.search(filled[at]))
    if filled[at] == '"""':
        if at:
            above = next((text for text in reversed(filled[:at]) if not text.startswith("# ")), "")
            # An attribute's docstring follows its value, and text follows its quotes.
            is_attached = above in (")", "]", "}") and '"""' in filled[at + 2 :] and SENTENCE.search(filled[at + 1])
            return not (above.partition(" # ")[0].rstrip().endswith(("(", ":", ",")) or is_attached)
        below = takewhile(lambda text: '"""' not in text, texts[1:4])
        return len(texts) > 1 and (not texts[1].strip() or any(map(_STATEMENT.match, below)))
    return not filled[at].removesuffix('"""').rstrip("rfb ").endswith(("=", "(", ",", "return"))


def _with_tags_as_braces(masked: str, closed: set[str]) -> str:
    """A tag with text after it opens a block only if it is among those `closed` on a line of their own."""
    code = masked.lstrip()
    if is_starred(code):
        return ""
    if code.startswith("</"):
        return indent_of(masked) + "}"
    with_text = _TAG_WITH_TEXT.match(code) if closed else None
    return masked + "{" * bool(_OPEN_TAG.match(code) or (with_text and with_text[1] in closed))
