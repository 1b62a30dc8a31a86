"""A terminal's colours as our classes, whose colours are readable in both schemes."""

from colorsys import rgb_to_hsv
from typing import TYPE_CHECKING

from ..model import without_colour
from .colour import Tokens

if TYPE_CHECKING:
    from rich.color import Color
    from rich.style import Style

_HUES = ("red", "yellow", "green", "cyan", "blue", "magenta")
_LEAST_SATURATION = 0.25
_GREYS = (0.3, 0.65)
"""The brightnesses between which a grey is meant as faint text. Black and white are both just text."""


def terminal_tokens(line: str) -> Tokens:
    text = without_colour(line)
    if text == line:
        return [("", line)]
    from rich.ansi import AnsiDecoder  # Most sites have no colour to decode.

    decoded = AnsiDecoder().decode_line(line)
    if decoded.plain != text:
        return [("", text)]  # The decoder has dropped a control character.
    tokens, column = [], 0
    for start, end, style in decoded.spans:
        tokens += [("", text[column:start]), ("" if isinstance(style, str) else _classes(style), text[start:end])]
        column = end
    return [token for token in (*tokens, ("", text[column:])) if token[1]]


def _classes(style: "Style") -> str:
    """Text on a coloured ground takes the page's own ground as its colour, so that no pair is unreadable."""
    ink, ground = _name_of(style.color), _name_of(style.bgcolor)
    has_ground = ground in _HUES
    names = {
        ground if has_ground else ink or "grey" * bool(style.dim): True,
        "reverse": has_ground or style.reverse,
        "bold": style.bold,
        "italic": style.italic,
        "underline": style.underline,
        "strike": style.strike,
    }
    return " ".join(f"t-{name}" for name, applies in names.items() if name and applies)


def _name_of(colour: "Color | None") -> str:
    """The nearest of a terminal's six hues, or grey. Empty for the colour of ordinary text."""
    if not colour or colour.is_default:
        return ""
    hue, saturation, brightness = rgb_to_hsv(*colour.get_truecolor().normalized)
    if saturation >= _LEAST_SATURATION and brightness > _GREYS[0]:
        return _HUES[round(hue * len(_HUES)) % len(_HUES)]
    return "grey" if _GREYS[0] < brightness < _GREYS[1] else ""
