"""`name.de.md`: an example's words in another language. The code stays that of the example."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..markup.fences import markdown_document
from ..markup.prose import links_in, prose_of
from ..model import Diff, Note, Problem, Prose, refusal
from ..suggest import hint
from .draft import Draft, refuse_directives
from .interleaving import DIFF_MARK, interleaved, joined, paragraphs_of
from .markdown import take_heading
from .notes import numbered_list
from .settings import NO_SETTINGS, Settings, read_settings, split_front_matter
from .typed import is_diff

_KEYS = ("title", "summary", "category", "tags", "links", "notes")


def is_translation(text: str) -> bool:
    """Whether the text has no code of its own. A file that has is an example, whatever its name."""
    front_matter = text.lstrip().partition("\n---")[0] if text.lstrip().startswith("---") else ""
    return "\nafter:" not in front_matter and not any(map(is_diff, markdown_document(text).blocks))


def translated(draft: Draft, path: Path, text: str) -> Draft:
    front_matter, front_start, body, start = split_front_matter(text, path)
    own = read_settings(front_matter, front_start, NO_SETTINGS) if front_matter else NO_SETTINGS
    for key in own.values.model_fields_set.difference(_KEYS):
        raise refusal(own.where(key), f"A translation takes only {', '.join(_KEYS)}. Move `{key}` to the example.")
    for code in own.values.notes.keys() - draft.settings.values.notes.keys():
        mend = hint(code, draft.settings.values.notes, "Add it there first.")
        raise refusal(own.where("notes", code), f"{draft.path.name} has no note on `{code}`. {mend}")
    title, body = take_heading(body)
    prose = prose_of(body.split("\n"), start)
    refuse_directives(prose)
    parts, paragraphs = _with_translated_notes(draft.parts, [each for text in prose for each in paragraphs_of(text)])
    words = {key: getattr(own.values, key) for key in own.values.model_fields_set}
    words["notes"] = draft.settings.values.notes | own.values.notes
    words["title"] = own.values.title or title or draft.settings.values.title
    if paragraphs:
        words.setdefault("summary", "")
    settings = Settings(draft.settings.values.model_copy(update=words), draft.settings.places | own.places)
    draft = replace(draft, settings=settings, is_explanation_translated=bool(paragraphs))
    placed = interleaved(parts, paragraphs) if paragraphs else parts
    if placed is not None:
        return replace(draft, parts=tuple(placed))
    cause = f"This text does not have as many paragraphs as {draft.path.name}, so it all stands below the diffs."
    advice = Problem(paragraphs[0].location, "unclear", f"{cause} Write a line {DIFF_MARK} where each diff goes.")
    diffs = [part for part in parts if isinstance(part, Diff)]
    return replace(draft, parts=(*diffs, *joined(paragraphs)), advice=(advice,))


def with_links_of(draft: Draft, translations: tuple[Draft, ...]) -> Draft:
    links = [link for each in translations for link in each.settings.links()]
    for each in translations:
        texts = [text for _, text in each.settings.notes()]
        for part in each.parts:
            texts += [note.text for note in part.notes] if isinstance(part, Diff) else [part]
        links += (link for text in texts for link in links_in(text))
    return replace(draft, translated_links=tuple(links))


def _with_translated_notes(
    parts: Sequence[Diff | Prose], paragraphs: list[Prose]
) -> tuple[list[Diff | Prose], list[Prose]]:
    """The parts with their notes translated, and the paragraphs without those lists.

    The notes are one numbered list that opens the text, or a list for each fence that has any.
    """
    notes = {note.text for part in parts if isinstance(part, Diff) for note in part.notes}
    originals = sorted(notes, key=lambda text: text.location)
    lists = {text: items for text in paragraphs if originals and (items := numbered_list(text)[0])}
    own = (each for part in parts if isinstance(part, Prose) for each in paragraphs_of(part))
    are_all_notes = sum(map(len, lists.values())) == len(originals) and not any(numbered_list(x)[0] for x in own)
    if not are_all_notes:
        lists = {text: items for text, items in lists.items() if text is paragraphs[0]}
    items = [item for found in lists.values() for item in found]
    if not items:
        return list(parts), paragraphs
    if len(items) != len(originals):
        message = f"The example has {len(originals)} notes, and this list has {len(items)}. Give one for each."
        raise refusal(items[0].location, message)
    words = dict(zip(originals, items, strict=True))
    noted = [
        replace(part, notes=tuple(Note(note.line, words[note.text]) for note in part.notes))
        if isinstance(part, Diff)
        else part
        for part in parts
    ]
    return noted, [rest for text in paragraphs for rest in (numbered_list(text)[1] if text in lists else [text])]
