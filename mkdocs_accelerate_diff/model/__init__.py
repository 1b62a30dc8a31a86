"""The frozen model that every format is read into. Each piece knows where it was written."""

from .diffs import Action, Diff, Extent, FileChange, Interpretation, LanguageSource, Patch, Saved, Selection
from .documents import Block, Document
from .doubts import Doubt, Side, Typed
from .examples import Example, Hiding, Link, Run, Showing, Template, name_key
from .lines import Kind, Line, after_side, as_unchanged, before_side, indent_of, is_elision, text_of
from .names import ApiName, Card
from .notes import Note, Prose
from .output import COLOUR, Output, Picture, Printed, RunOutput, steady, without_colour
from .problems import (
    ADVICE,
    FAULTS,
    Fix,
    InputError,
    Location,
    Problem,
    ProblemCode,
    Skipped,
    Span,
    refusal,
    short_path,
)
from .snippets import PageCode, Reference, Snippet
from .steps import Change, File, Step, Store

__all__ = [
    "ADVICE",
    "COLOUR",
    "FAULTS",
    "Action",
    "ApiName",
    "Block",
    "Card",
    "Change",
    "Diff",
    "Document",
    "Doubt",
    "Example",
    "Extent",
    "File",
    "FileChange",
    "Fix",
    "Hiding",
    "InputError",
    "Interpretation",
    "Kind",
    "LanguageSource",
    "Line",
    "Link",
    "Location",
    "Note",
    "Output",
    "PageCode",
    "Patch",
    "Picture",
    "Printed",
    "Problem",
    "ProblemCode",
    "Prose",
    "Reference",
    "Run",
    "RunOutput",
    "Saved",
    "Selection",
    "Showing",
    "Side",
    "Skipped",
    "Snippet",
    "Span",
    "Step",
    "Store",
    "Template",
    "Typed",
    "after_side",
    "as_unchanged",
    "before_side",
    "indent_of",
    "is_elision",
    "name_key",
    "refusal",
    "short_path",
    "steady",
    "text_of",
    "without_colour",
]
