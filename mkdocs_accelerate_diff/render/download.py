"""The Patch button, and what a reader needs beside it: the command, and the files that it leaves out."""

import re
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from ..config.labels import Labels
from ..diff.unified import APPLY
from .nodes import Download

_LINK = Markup('<a class="adiff-patch" download="{}" title="{}" href="data:text/x-diff;charset=utf-8,{}">{}</a>')
_HOW = Markup('<p class="adiff-how">{} <code translate="no">{}</code></p>')
_LONGEST_NAME = 60


class DownloadHtml(NamedTuple):
    link: Markup = Markup()
    remarks: Markup = Markup()


def download_html(download: Download | None, labels: Labels, target: str = "") -> DownloadHtml:
    """`target` is the file that the patch changes, if the button must say so."""
    if not download:
        return DownloadHtml()
    name = _file_name(download.name)
    command = f"{APPLY} {name}"
    words = f"{labels.patch} {labels.patch_for.replace('{file}', target)}" if target else labels.patch
    remarks = _HOW.format(labels.patch_how, command)
    if download.left_out:
        remarks += Markup("<p>{}</p>").format(labels.not_in_patch.replace("{files}", ", ".join(download.left_out)))
    return DownloadHtml(_LINK.format(name, command, quote(download.patch, safe="/,:=()[]+*@;!$"), words), remarks)


def _file_name(name: str) -> str:
    """One that no shell needs quoted and no browser alters."""
    stem = "-".join(re.findall(r"\w+(?:\.\w+)*", name.rpartition("/")[2]))[:_LONGEST_NAME]
    return f"{stem.rstrip('.-') or 'example'}.patch"
