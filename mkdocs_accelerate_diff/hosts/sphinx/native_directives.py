"""The `accelerate-example` and `accelerate-index` directives."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

from ...config.declared import validate
from ...config.directive_options import ExampleOptions, IndexOptions
from ...config.labels import Labels
from ...diff.withholding import diff_text
from ...model import InputError, Location, refusal, short_path
from ...presenter import Presenter
from ...project import Project
from ...render.cards import cards_of
from ...render.example import error_box
from ...render.index import Paging
from ...render.nodes import Box, Code, Explanation, Html, Image, Neighbours, Node, Printout, UsedOn, Uses
from ...render.output import printout_html
from ...render.printed import plain_run
from ...usage import PageUse
from .doctree import box, picture, related, web_only
from .features import ids_reserved, settle_headings
from .myst import add_explanation
from .state import usage_of, warn


class _AnyOption(dict[str, Any]):
    """Lets every option through, so that our own validation can name the closest match."""

    def __missing__(self, key: str) -> Any:
        return directives.unchanged

    def __contains__(self, key: object) -> bool:
        return True


class _BoxDirective(SphinxDirective):
    """Turns the boxes that a subclass renders into doctree nodes."""

    presenter: ClassVar[Presenter]
    """Set on a subclass for each build, since Sphinx makes the instances and pickles its environment."""

    def boxes(self, location: Location, use: PageUse) -> list[Box]:
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        project = self.presenter.project
        source, line = self.get_source_info()
        use = usage_of(self.env).pages.setdefault(self.env.docname, PageUse())
        document = self.state.document
        use.ids.update(document.ids)
        try:
            boxes = self.boxes(Location(Path(source or "").absolute(), line or 1), use)
        except InputError as error:
            use.is_volatile = True
            for problem in error.problems:
                if problem not in project.catalog.problems:
                    warn(problem)
            boxes = [error_box(error.problems, project.options.labels, project.root)]
        holder = nodes.Element()
        self.scope = self.env.new_serialno("accelerate-diff")
        with ids_reserved(document, holder, use.ids):
            self.fill(holder, boxes, project)
        settle_headings(holder)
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
                case Code(diff):
                    text = diff_text(diff)
                    caption = [nodes.paragraph("", "", nodes.literal(text=diff.title))] if diff.title else []
                    markup = self.presenter.forms_of(child).html()
                    plain = [nodes.literal_block(text, text, language="diff", force=True)] if text else []
                    parent += web_only("", *caption, *plain, markup=markup, cards=cards_of(child.names))
                case Printout():
                    parent += _printout(child, project.options.labels)
                case Image(path, alt):
                    uri = short_path(path, Path(self.env.doc2path(self.env.docname)).parent)
                    parent += picture("", nodes.image(uri=uri, alt=alt))
                case Html(markup):
                    parent += web_only(markup=markup)
                case UsedOn() | Neighbours() | Uses():
                    parent += related(links=child)
                case str():
                    parent += nodes.Text(child)


def _printout(printout: Printout, labels: Labels) -> web_only:
    command, remarks, text, language = plain_run(printout.run, labels, context=printout.context)
    remark = nodes.Text("".join(f" ({words})" for words in remarks))
    caption = nodes.paragraph("", "", nodes.literal(text=command), remark)
    plain = [nodes.literal_block(text, text, language=language, force=True)] if text else []
    return web_only("", caption, *plain, markup=printout_html(printout, labels))


class SphinxExampleDirective(_BoxDirective):
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[Any] = _AnyOption.fromkeys(ExampleOptions.keys(), directives.unchanged)

    def boxes(self, location: Location, use: PageUse) -> list[Box]:
        if not self.arguments:
            raise refusal(location, "The directive names no example. Write its name after `accelerate-example`.")
        values = {key: value or (True if key == "collapsed" else None) for key, value in self.options.items()}
        options = validate(ExampleOptions, values, lambda _: location)
        return [self.presenter.example_box(self.arguments[0], options, location, use)]


class SphinxIndexDirective(_BoxDirective):
    option_spec: ClassVar[Any] = _AnyOption.fromkeys(IndexOptions.keys(), directives.unchanged)

    def boxes(self, location: Location, use: PageUse) -> list[Box]:
        options = validate(IndexOptions, self.options, lambda _: location)
        return self.presenter.index_boxes(options, location, use, Paging())
