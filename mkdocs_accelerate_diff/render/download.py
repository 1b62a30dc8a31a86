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
    """`diffs` are those that the button stands by. `target` is the file that it changes, if it must say so."""
    if not download:
        return DownloadHtml()
    name = _file_name(download.name)
    command = f"{APPLY} {name}"
    words = f"{labels.patch} {labels.patch_for.replace('{file}', target)}" if target else labels.patch
    how = f"{labels.patch_is_whole} {labels.patch_how}" if any(map(_patches_more, diffs)) else labels.patch_how
    remarks = _HOW.format(how, command)
    if download.left_out:
        remarks += Markup("<p>{}</p>").format(labels.not_in_patch.replace("{files}", ", ".join(download.left_out)))
    return DownloadHtml(_LINK.format(name, command, quote(download.patch, safe="/,:=()[]+*@;!$"), words), remarks)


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
