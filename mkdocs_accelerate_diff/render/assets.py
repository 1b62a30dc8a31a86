"""The one stylesheet and the one script."""

from pathlib import Path

STYLESHEET = Path(__file__).with_name("static") / "accelerate-diff.css"
SCRIPT = STYLESHEET.with_suffix(".js")


def inline_assets() -> str:
    """For a host that cannot add files to its site."""
    return f"<style>{STYLESHEET.read_text('utf-8')}</style>\n<script>{SCRIPT.read_text('utf-8')}</script>"
