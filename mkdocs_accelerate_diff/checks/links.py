"""`link`: a relative link or image that leads nowhere."""

import os
from pathlib import Path

from ..files import is_inside, neighbours
from ..markup.prose import links_in, local_target
from ..model import Example, Link, Problem, Span
from ..suggest import hint


def local_links(example: Example) -> list[tuple[Link, Path]]:
    written = [link for part in example.prose for link in links_in(part)]
    links = dict.fromkeys((*written, *example.links, *example.translated_links))
    targets = ((link, local_target(link.target, link.location.path.parent)) for link in links)
    return [(link, target[0]) for link, target in targets if target]


def check_links(links: list[tuple[Link, Path]], roots: tuple[Path, ...]) -> list[Problem]:
    problems = []
    for link, path in links:
        span = Span(link.target, 0, len(link.target))
        if not is_inside(path, roots):
            message = f"'{link.target}' leads outside the project. Use a full URL."
            problems.append(Problem(link.location, "link", message, span))
        elif not os.path.exists(path):
            advice = hint(link.target, neighbours(path, link.target), "Give a path from this file, or a full URL.")
            problems.append(Problem(link.location, "link", f"'{link.target}' leads nowhere. {advice}", span))
    return problems
