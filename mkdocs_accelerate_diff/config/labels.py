"""The words of the interface."""

from pydantic import Field

from .declared import Declared


class Labels(Declared):
    """The words of the interface. What stands in braces is filled in."""

    diff: str = "Diff"
    split: str = "Split"
    before: str = "Before"
    after: str = "After"
    view: str = "View"
    code: str = "Code"
    copy_code: str = Field("Copy", alias="copy")
    copied: str = "Copied"
    copy_failed: str = "Copy failed"
    patch: str = "Patch"
    patch_for: str = "for {file}"
    wide: str = "Wide view"
    note: str = "Note {n}"
    added: str = "added"
    removed: str = "removed"
    reindented: str = "re-indented"
    unchanged: str = "{n} unchanged lines"
    hidden: str = "{n} changed lines hidden"
    checked: str = "checked against {packages}"
    features: str = "Features"
    general: str = "General"
    filter: str = "Filter features"
    category: str = "Category"
    all_categories: str = "All categories"
    tag: str = "Tag"
    all_tags: str = "All tags"
    matches: str = "{n} shown"
    no_matches: str = "No feature matches."
    unknown_feature: str = "There is no feature “{name}”."
    # Released configs may set it. The Before view shows that code.
    starting_code: str = Field("Starting code", deprecated=True)
    builds_on: str = "Builds on"
    leads_to: str = "Next"
    files: str = "{n} files"
    new_file: str = "new"
    deleted_file: str = "deleted"
    renamed_file: str = "renamed"
    not_shown: str = "not shown"
    not_in_patch: str = "The patch leaves out {files}."
    used_on: str = "Used on"
    uses: str = "Examples that use {name}"
    no_uses: str = "No example uses {name}."
    more: str = "{n} more"
    all_features: str = "All features"
    error: str = "This example cannot be shown"
