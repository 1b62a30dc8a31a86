"""Registering with Sphinx, and its events."""

import importlib.metadata
from functools import partial
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ...config.finding import site_options
from ...config.site import SiteOptions
from ...model import InputError
from ...presenter import Presenter
from ...project import Project
from ...render.assets import SCRIPT, STYLESHEET, write_assets
from ...reporting import BuildMessages, example_messages, page_messages
from .doctree import box, builds_web_pages, depart_box, resolve, visit_box, visit_web_only, web_only
from .internals import load_myst, names_in_conf_py
from .native_directives import SphinxExampleDirective, SphinxIndexDirective
from .reference import ApiReference
from .search import add_features_to_search, hide_indexes_from_search
from .state import logger, usage_of, warn
from .translation import offer_to_translators

_PREFIX = "accelerate_diff_"


def register(app: Sphinx) -> dict[str, Any]:
    for key in SiteOptions.keys():  # noqa: SIM118
        app.add_config_value(_PREFIX + key, None, "env", types=(str, bool, list, tuple, dict, type(Path())))
    # Each build gets subclasses of its own, on which `_start` sets the presenter.
    directives = [type(kind.__name__, (kind,), {}) for kind in (SphinxExampleDirective, SphinxIndexDirective)]
    for name, directive in zip(("accelerate-example", "accelerate-index"), directives, strict=True):
        app.add_directive(name, directive)
    app.add_node(box, html=(visit_box, depart_box))
    app.add_node(web_only, html=(visit_web_only, None))
    app.connect("config-inited", load_myst)
    app.connect("builder-inited", lambda app: _start(app, directives))
    app.connect("env-purge-doc", lambda app, env, docname: usage_of(env).pages.pop(docname, None) and None)
    app.connect("env-merge-info", _merge)
    app.connect("doctree-read", offer_to_translators)
    app.connect("doctree-resolved", hide_indexes_from_search)
    app.connect("html-collect-pages", add_features_to_search)
    version = importlib.metadata.version("mkdocs-accelerate-diff")
    return {"version": version, "env_version": 4, "parallel_read_safe": True, "parallel_write_safe": True}


def _start(app: Sphinx, directives: list[Any]) -> None:
    config_file = Path(app.confdir, "conf.py")
    # Taken from conf.py itself as well, so that a misspelt option is noticed.
    written = {key: value for key, value in names_in_conf_py(app.config).items() if key.startswith(_PREFIX)}
    written |= {_PREFIX + key: app.config[_PREFIX + key] for key in SiteOptions.keys()}  # noqa: SIM118
    values = {
        key.removeprefix(_PREFIX): str(value) if isinstance(value, Path) else value for key, value in written.items()
    }
    try:
        project = Project(config_file, site_options(values, config_file), locale=app.config.language or "")
    except InputError as error:
        for problem in error.problems:
            logger.error("%s", problem)
        raise SystemExit(2) from None
    presenter = Presenter(project)
    for directive in directives:
        directive.presenter = presenter
    app.connect("env-get-outdated", lambda app, env, *_: _outdated(env, presenter))
    app.connect("env-before-read-docs", lambda app, env, _: _check_pages(env, project))
    reference = ApiReference(app, project.checks.card_of)
    app.connect("doctree-resolved", partial(resolve, labels=project.options.labels, reference=reference))
    _report(example_messages(project))
    if builds_web_pages(app):
        app.add_css_file(STYLESHEET, priority=600)
        app.add_js_file(SCRIPT)
        write_assets(Path(app.outdir, "_static"))


def _check_pages(env: BuildEnvironment, project: Project) -> None:
    """Checks the code blocks of every page. An unchanged page counts too, since a package may have changed."""
    _report(page_messages(project, (Path(env.doc2path(docname)) for docname in sorted(env.found_docs))))


def _report(messages: BuildMessages) -> None:
    for note in messages.notes:
        logger.info("%s", note)
    for problem in messages.warnings:
        warn(problem)


def _outdated(env: BuildEnvironment, presenter: Presenter) -> list[str]:
    return [docname for docname in usage_of(env).outdated(presenter.fingerprints()) if docname in env.found_docs]


def _merge(app: Sphinx, env: BuildEnvironment, docnames: list[str], other: BuildEnvironment) -> None:
    usage_of(env).pages.update({docname: use for docname, use in usage_of(other).pages.items() if docname in docnames})
