"""The pictures of a run, each before and after the change."""

from collections.abc import Iterator
from typing import NamedTuple

from ..config.labels import Labels
from ..model import Picture, RunOutput, Side
from .nodes import Box, Image, Node


class Figure(NamedTuple):
    caption: str
    image: Image | None
    """None where only the other side draws it."""
    side: Side | None = None
    """None if the change does not alter it."""


def figures_of(run: RunOutput, title: str, labels: Labels) -> Iterator[list[Figure]]:
    """For each picture, its two sides or its only one. `title` is the example's."""

    def image(picture: Picture | None, alt: str) -> Image | None:
        return picture and Image(picture.path, alt.replace("{name}", picture.name).replace("{title}", title))

    def figure(name: str, picture: Picture | None, side: Side, alt: str) -> Figure:
        caption = f"{getattr(labels, side)}: {name}"
        return Figure(caption if picture else f"{caption} ({labels.no_picture})", image(picture, alt), side)

    before = {picture.name: picture for picture in run.before.pictures} if run.before else {}
    after = {picture.name: picture for picture in run.after.pictures}
    for name in after | before:
        old, new = before.get(name), after.get(name)
        if not run.before:
            yield [Figure(name, image(new, labels.picture))]
        elif old and new and old.digest == new.digest:
            yield [Figure(f"{labels.same_picture}: {name}", image(new, labels.picture))]
        else:
            yield [figure(name, old, "before", labels.picture_before), figure(name, new, "after", labels.picture_after)]


def picture_boxes(run: RunOutput, title: str, labels: Labels) -> list[Box]:
    return [Box("div", {"class": "adiff-pictures"}, list(map(_box, pair))) for pair in figures_of(run, title, labels)]


def _box(figure: Figure) -> Box:
    children: list[Node] = [Box("p", {}, [figure.caption]), *([figure.image] if figure.image else [])]
    return Box("div", {"data-side": figure.side} if figure.side else {}, children)
