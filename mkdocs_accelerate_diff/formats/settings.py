"""An example's settings: its front matter, over the `.meta.yml` files above it."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from ..config.declared import KeyPath, validate
from ..config.front_matter import FrontMatter, RunOptions
from ..config.yaml_text import load_yaml
from ..files import code_lines
from ..model import Link, Location, Prose, Run, refusal

META_FILES = (".meta.yml", ".meta.yaml")
_OPENING = re.compile(r"\s*^ ?---[ \t]*\n", re.MULTILINE)
_CLOSING = re.compile(r"^(?: ?---|\.\.\.)[ \t]*$\n?", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Settings:
    values: FrontMatter = field(default_factory=FrontMatter)
    places: dict[KeyPath, Location] = field(default_factory=dict)

    def where(self, *key: str | int) -> Location:
        """Where the key, or the nearest thing around it, was written."""
        return _nearest(self.places, key)

    def is_own(self, key: str) -> bool:
        """Whether the key is written in front matter, rather than inherited from a `.meta.yml`."""
        return (key,) in self.places and self.where(key).path.name.lower() not in META_FILES

    def notes(self) -> list[tuple[str, Prose]]:
        return [(code, Prose(text, self.where("notes", code))) for code, text in self.values.notes.items()]

    def links(self) -> tuple[Link, ...]:
        return tuple(Link(text, target, self.where("links", text)) for text, target in self.values.links.items())

    def runs(self, default: Location) -> tuple[Run, ...]:
        if not self.values.run:
            return (_run(_DEFAULT_RUN, default, default, False),)
        is_own = self.is_own("run")
        return tuple(
            _run(run, self.where("run"), self.where("run", at, "assert", ""), is_own)
            for at, run in enumerate(self.values.run)
        )


_DEFAULT_RUN = RunOptions.model_construct()
NO_SETTINGS = Settings()


def _run(options: RunOptions, location: Location, asserted_at: Location, is_own: bool) -> Run:
    return Run(
        location,
        options.timeout,
        options.launcher,
        env=tuple(options.env.items()),
        assertions=tuple(code_lines(options.assertions, asserted_at)),
        skip=options.skip,
        in_any_language=is_own and "launcher" in options.model_fields_set,
        args=options.args,
        stdin=options.stdin,
        exit=options.exit,
        varies=options.varies,
        is_recorded=options.record,
    )


def _nearest(places: dict[KeyPath, Location], key: KeyPath) -> Location:
    # A lone entry stands for a list of one, and then has no number in its path.
    unnumbered = tuple(part for part in key if part != 0)
    paths = (path[:length] for length in range(len(key), -1, -1) for path in (key, unnumbered))
    return next(places[path] for path in paths if path in places)


def read_settings(text: str, start: Location, defaults: Settings) -> Settings:
    data, places = load_yaml(text, start)
    places[()] = start
    own = validate(FrontMatter, data or {}, lambda key: _nearest(places, key))
    if defaults is NO_SETTINGS:
        return Settings(own, places)
    # A key with an empty value clears the default.
    names = {name: getattr(own, name) for name in data or {}}
    inherited = {key: place for key, place in defaults.places.items() if not key or key[0] not in names}
    return Settings(defaults.values.model_copy(update=names), inherited | places)


def split_front_matter(text: str, path: Path) -> tuple[str, Location, str, Location]:
    """The front matter and the body, each with its location."""
    opening = _OPENING.match(text)
    if not opening:
        return "", Location(path), text, Location(path)
    start = Location(path, opening[0].count("\n") + 1)
    closing = _CLOSING.search(text, opening.end())
    if not closing:
        raise refusal(start.below(-1), "The front matter is never closed. End it with a line of `---`.")
    body_start = Location(path, text.count("\n", 0, closing.end()) + 1)
    return text[opening.end() : closing.start()], start, text[closing.end() :], body_start
