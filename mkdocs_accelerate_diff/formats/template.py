"""A template: a plain file that examples start from."""

from ..files import Source, code_lines
from ..languages import language_of_file
from ..model import Diff, File, FileChange, Step, Template
from .sections import unwrap_template


def read_template(source: Source, default_language: str) -> Template:
    path = source.location.path
    language = language_of_file(path.name) if path.suffix.lower() != ".txt" else None
    text, start = (source.text, source.location) if language else unwrap_template(source.text, source.location)
    # The last line in a `<pre>` ends at its closing tag.
    saved = source.saved if text is source.text else source.saved._replace(final_newline=True)
    whole = Diff(
        tuple(source.with_ends(code_lines(text, start))),
        start,
        language or default_language,
        language_from="author" if language else "default",
        title=path.name,
        extent="whole",
        start=(1, 1),
        file=FileChange(name=path.name, saved=saved, saved_before=saved),
    )
    return Template(path, Step(after=(File(whole),)))
