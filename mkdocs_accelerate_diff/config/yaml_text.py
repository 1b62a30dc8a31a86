"""YAML in which every value stays the text that was typed, and every key knows its line."""

from collections.abc import Iterator
from typing import Any

import yaml

from ..model import Location, refusal
from ..syntax.data import YamlLoader, describe_yaml_error
from .declared import KeyPath

_MAX_DEPTH = 20
_MAX_VALUES = 10_000


def load_yaml(text: str, start: Location) -> tuple[Any, dict[KeyPath, Location]]:
    """The data, and where each key stands. A key's path followed by "" gives the first line of its text."""
    builder = _Builder(yaml.parse(text, YamlLoader), start)
    try:
        return builder.document(), builder.places
    except yaml.YAMLError as error:
        index, cause = describe_yaml_error(error, text)
        advice = "Indent with spaces, and put quotes around text that holds `: ` or starts with a symbol."
        if "\xa0" in text:
            index, advice = text.partition("\xa0")[0].count("\n"), "Replace the no-break space with a plain one."
        raise refusal(start.below(index), f"This YAML does not parse: {cause}. {advice}") from None


class _Builder:
    """Works from parser events, so that depth and aliases are bounded before anything is built from them."""

    def __init__(self, events: Iterator[yaml.Event], start: Location) -> None:
        self.events = events
        self.start = start
        self.places: dict[KeyPath, Location] = {}
        self.anchors: dict[str | None, tuple[Any, int, KeyPath]] = {}
        self.size = 0

    def document(self) -> Any:
        data = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                if data is not None and getattr(event, "value", None) != "":
                    raise refusal(self.place(event), "A second YAML document starts here. Remove the `---` above.")
                data = data or self.value(event, ())
        return data

    def place(self, event: yaml.Event) -> Location:
        return self.start.below(event.start_mark.line if event.start_mark else 0)

    def until(self, end: type[yaml.Event]) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), end):
            yield event

    def value(self, event: Any, path: KeyPath) -> Any:
        size_before = self.size
        self.size += 1
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise refusal(self.place(event), f"`*{event.anchor}` names no anchor. Put quotes around the text.")
            value, size, anchored = self.anchors[event.anchor]
            self.size += size
            self.places[(*path, "")] = self.places.get((*anchored, ""), self.place(event))
        elif len(path) > _MAX_DEPTH:
            raise refusal(self.place(event), f"This YAML is nested over {_MAX_DEPTH} deep. Flatten it.", "limit")
        elif isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null") else event.value
            self.places[(*path, "")] = self.place(event).below(event.style in ("|", ">"))
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, (*path, at)) for at, item in enumerate(self.until(yaml.SequenceEndEvent))]
        else:
            value = self.mapping(path)
        if self.size > _MAX_VALUES:
            raise refusal(self.place(event), f"This YAML expands to over {_MAX_VALUES:,} values. Shorten it.", "limit")
        self.anchors[event.anchor] = value, self.size - size_before, path
        return value

    def mapping(self, path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self.until(yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise refusal(self.place(event), "A key must be plain text. Put quotes around text with brackets.")
            key = event.value if path else event.value.strip().lower()
            if key in mapping:
                raise refusal(self.place(event), f"'{key}' is given twice. Keep one.")
            self.places[(*path, key)] = self.place(event)
            mapping[key] = self.value(next(self.events), (*path, key))
        return mapping
