"""The `accelerate-example` and `accelerate-index` directives."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

from ...diff.unified import plain_diff
from ...model import InputError, Location, refusal
from ...options import ExampleOptions, IndexOptions, validate
from ...project import Project
from ...render.diff import diff_html
from ...render.example import error_box
from ...render.index import Paging, anchor_of
from ...render.nodes import Box, Code, Explanation, Html, Node, UsedOn
from .explanation import add_explanation
from .nodes import box, used_on, web_only
from .state import Record, projects, records, warn


class _AnyOption(dict[str, Any]):
    """Lets every option through, so that our own validation can name the closest match."""

    def __missing__(self, key: str) -> Any:
        return directives.unchanged

    def __contains__(self, key: object) -> bool:
        return True


class _Directive(SphinxDirective):
    def boxes(self, project: Project, location: Location, record: Record) -> list[Box]:
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        project = projects[self.env]
        source, line = self.get_source_info()
        record = records(self.env).setdefault(self.env.docname, Record())
        try:
            boxes = self.boxes(project, Location(Path(source or "").absolute(), line or 1), record)
        except InputError as error:
            self.env.note_reread()
            for problem in error.problems:
                if problem not in project.catalog.problems:
                    warn(problem)
            boxes = [error_box(error.problems, project.options.labels, project.root)]
        for name in record.examples | record.features:
            for path in project.catalog.sources[name]:
                self.env.note_dependency(str(path))
        holder = nodes.Element()
        self.scope = self.env.new_serialno("accelerate-diff")
        self.fill(holder, boxes, project)
        return holder.children

    def fill(self, parent: nodes.Element, children: Iterable[Node], project: Project) -> None:
        for child in children:
            match child:
                case Box(tag, attributes, inner):
                    parent += (element := box(tag=tag, html=dict(attributes)))
                    self.fill(element, inner, project)
                case Explanation(example):
                    scope = f"adiff{self.scope}-{nodes.make_id(example.name)}"
                    add_explanation(parent, child, project, self.state.document, scope)
                case Code(diff, view, context):
                    text = plain_diff(diff.lines)
                    caption = [nodes.paragraph("", "", nodes.literal(text=diff.title))] if diff.title else []
                    markup = diff_html(diff, project.options.labels, view, context)
                    parent += web_only(
                        "", *caption, nodes.literal_block(text, text, language="diff", force=True), markup=markup
                    )
                case Html(markup):
                    parent += web_only(markup=markup)
                case UsedOn(name):
                    parent += used_on(name=name)
                case str():
                    parent += nodes.Text(child)


class ExampleDirective(_Directive):
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[Any] = _AnyOption.fromkeys(ExampleOptions.keys(), directives.unchanged)

    def boxes(self, project: Project, location: Location, record: Record) -> list[Box]:
        if not self.arguments:
            raise refusal(location, "The directive names no example. Write its name after `accelerate-example`.")
        values = {key: value or (True if key == "collapsed" else None) for key, value in self.options.items()}
        name, shown = project.example_box(
            self.arguments[0], validate(ExampleOptions, values, lambda _: location), location
        )
        record.examples.add(name)
        return [shown]


class IndexDirective(_Directive):
    option_spec: ClassVar[Any] = _AnyOption.fromkeys(IndexOptions.keys(), directives.unchanged)

    def boxes(self, project: Project, location: Location, record: Record) -> list[Box]:
        # Any example may enter an index, by a change of category or tag.
        self.env.note_reread()
        options = validate(IndexOptions, self.options, lambda _: location)
        boxes = project.index_boxes(options, location, record.ids, Paging())
        record.features |= {name for name in project.catalog.examples if anchor_of(name) in record.ids}
        return boxes
