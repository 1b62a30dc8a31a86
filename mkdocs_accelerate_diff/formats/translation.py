"""`name.de.md`: an example's words in another language. The code stays that of the example."""

from dataclasses import replace
from pathlib import Path

from ..markup.fences import markdown_document
from ..markup.prose import links_in, prose_of
from ..model import Diff, Note, Prose, refusal
from ..suggest import hint
from .draft import Draft, refuse_directives
from .markdown import take_heading
from .notes import numbered_list
from .settings import NO_SETTINGS, Settings, read_settings, split_front_matter
from .typed import is_diff

_KEYS = ("title", "summary", "category", "tags", "links", "notes")


def is_translation(text: str) -> bool:
    """A file with code of its own is an example, whatever its name."""
    front_matter = text.lstrip().partition("\n---")[0] if text.lstrip().startswith("---") else ""
    return "\nafter:" not in front_matter and not any(map(is_diff, markdown_document(text).blocks))


def translated(draft: Draft, path: Path, text: str) -> Draft:
    front_matter, front_start, body, start = split_front_matter(text, path)
    own = read_settings(front_matter, front_start, NO_SETTINGS) if front_matter else NO_SETTINGS
    for key in own.values.model_fields_set.difference(_KEYS):
        raise refusal(own.where(key), f"A translation takes only {', '.join(_KEYS)}. Move `{key}` to the example.")
    for code in own.values.notes.keys() - draft.settings.values.notes.keys():
        advice = hint(code, draft.settings.values.notes, "Add it there first.")
        raise refusal(own.where("notes", code), f"{draft.path.name} has no note on `{code}`. {advice}")
    title, body = take_heading(body)
    prose = prose_of(body.split("\n"), start)
    refuse_directives(prose)
    diffs, prose = _with_translated_notes([part for part in draft.parts if isinstance(part, Diff)], prose)
    words = {key: getattr(own.values, key) for key in own.values.model_fields_set}
    words["notes"] = draft.settings.values.notes | own.values.notes
    words["title"] = own.values.title or title or draft.settings.values.title
    if prose:
        words.setdefault("summary", "")
    settings = Settings(draft.settings.values.model_copy(update=words), draft.settings.places | own.places)
    kept = iter(diffs)
    in_place = tuple(next(kept) if isinstance(part, Diff) else part for part in draft.parts)
    return replace(draft, settings=settings, parts=(*diffs, *prose) if prose else in_place)


def with_links_of(draft: Draft, translations: tuple[Draft, ...]) -> Draft:
    links = [link for each in translations for link in each.settings.links()]
    for each in translations:
        texts = [text for _, text in each.settings.notes()]
        for part in each.parts:
            texts += [note.text for note in part.notes] if isinstance(part, Diff) else [part]
        links += (link for text in texts for link in links_in(text))
    return replace(draft, translated_links=tuple(links))


def _with_translated_notes(diffs: list[Diff], prose: list[Prose]) -> tuple[list[Diff], list[Prose]]:
    """A numbered list that opens the text stands for the lists below the example's fences, taken together."""
    originals = sorted({note.text for diff in diffs for note in diff.notes}, key=lambda text: text.location)
    items, rest = numbered_list(prose[0]) if prose and originals else ([], prose)
    if not items:
        return diffs, prose
    if len(items) != len(originals):
        message = f"The example has {len(originals)} notes, and this list has {len(items)}. Give one for each."
        raise refusal(items[0].location, message)
    words = dict(zip(originals, items, strict=True))
    return [
        replace(diff, notes=tuple(Note(note.line, words[note.text]) for note in diff.notes)) for diff in diffs
    ], rest
