"""The Patch button, and what a reader needs beside it: the command, and the files that it leaves out."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from ..config.labels import Labels
from ..diff.unified import APPLY
from ..model import Diff, Kind
from .nodes import Download

_LINK = Markup('<a class="adiff-patch" download="{}" title="{}" href="data:text/x-diff;charset=utf-8,{}">{}</a>')
_HOW = Markup('<p class="adiff-how">{} <code translate="no">{}</code></p>')
_LONGEST_NAME = 60


class DownloadHtml(NamedTuple):
    link: Markup = Markup()
    remarks: Markup = Markup()


def download_html(download: Download | None, labels: Labels, diffs: Sequence[Diff], target: str = "") -> DownloadHtml:
    """`diffs` are those that the button stands by. `target` is the file that it changes, if that must be said."""
    if not download:
        return DownloadHtml()
    name = _file_name(download.name)
    command = f"{APPLY} {name}"
    sentences = (
        target and f"{labels.patch} {labels.patch_for.replace('{file}', target)}.",
        labels.patch_is_whole * any(map(_patches_more, diffs)),
        labels.patch_how,
    )
    remarks = _HOW.format(" ".join(filter(None, sentences)), command)
    if download.left_out:
        remarks += Markup("<p>{}</p>").format(labels.not_in_patch.replace("{files}", ", ".join(download.left_out)))
    link = _LINK.format(name, command, quote(download.patch, safe="/,:=()[]+*@;!$"), labels.patch)
    return DownloadHtml(link, remarks)


def _patches_more(diff: Diff) -> bool:
    """Whether `select` has left out a change that the patch makes."""
    if not (diff.selection and diff.selected_from):
        return False
    return any(other.patch for other in diff.selection.other_files) or _changes(diff) != _changes(diff.selected_from)


def _changes(diff: Diff) -> Counter[tuple[Kind, str]]:
    return Counter((line.kind, line.text.strip()) for line in diff.lines if line.kind is not Kind.SAME and line.text)


def _file_name(name: str) -> str:
    """One that no shell needs quoted and no browser alters."""
    stem = "-".join(re.findall(r"\w+(?:\.\w+)*", name.rpartition("/")[2]))[:_LONGEST_NAME]
    return f"{stem.rstrip('.-') or 'example'}.patch"
