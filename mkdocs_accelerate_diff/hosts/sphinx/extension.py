"""Registering with Sphinx, and its events."""

import importlib.metadata
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util.fileutil import copy_asset_file

from ...model import InputError
from ...options import SiteOptions
from ...project import Project
from ...read.config import site_options
from ...render.assets import SCRIPT, STYLESHEET
from .nodes import box, builds_web_pages, depart_box, resolve, visit_box, visit_web_only, web_only
from .state import log, projects, records, warn

_PREFIX = "accelerate_diff_"


def register(app: Sphinx) -> dict[str, Any]:
    try:
        from .directives import ExampleDirective, IndexDirective
    except ModuleNotFoundError as error:
        raise ExtensionError(
            f"{error.name} is missing. Install mkdocs-accelerate-diff with its `sphinx` extra."
        ) from None
    for key in SiteOptions.keys():  # noqa: SIM118
        app.add_config_value(_PREFIX + key, None, "env", types=(str, bool, list, tuple, dict, type(Path())))
    app.add_directive("accelerate-example", ExampleDirective)
    app.add_directive("accelerate-index", IndexDirective)
    app.add_node(box, html=(visit_box, depart_box))
    app.add_node(web_only, html=(visit_web_only, None))
    app.connect("config-inited", _load_myst)
    app.connect("builder-inited", _start)
    app.connect("env-get-outdated", _outdated)
    app.connect("env-purge-doc", lambda app, env, docname: records(env).pop(docname, None) and None)
    app.connect("env-merge-info", _merge)
    app.connect("doctree-resolved", resolve)
    version = importlib.metadata.version("mkdocs-accelerate-diff")
    return {"version": version, "env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}


def _load_myst(app: Sphinx, config: Config) -> None:
    """Without its parser, so that the .md files of an rST project do not become pages."""
    if "myst_enable_extensions" not in config:
        from myst_parser.sphinx_ext.main import setup_sphinx

        setup_sphinx(app, load_parser=False)


def _start(app: Sphinx) -> None:
    config_file = Path(app.confdir, "conf.py")
    # Taken from conf.py itself as well, so that a misspelt option is noticed.
    written = {key: value for key, value in getattr(app.config, "_raw_config", {}).items() if key.startswith(_PREFIX)}
    written |= {_PREFIX + key: app.config[_PREFIX + key] for key in SiteOptions.keys()}  # noqa: SIM118
    values = {
        key.removeprefix(_PREFIX): str(value) if isinstance(value, Path) else value for key, value in written.items()
    }
    try:
        project = projects[app.env] = Project(config_file, site_options(values, config_file))
    except InputError as error:
        for problem in error.problems:
            log.error("%s", problem)
        raise SystemExit(2) from None
    for note in project.notes():
        log.info("%s", note)
    for problem in project.problems():
        warn(problem)
    if builds_web_pages(app):
        app.add_css_file(STYLESHEET.name, priority=600)
        app.add_js_file(SCRIPT.name)
        Path(app.outdir, "_static").mkdir(parents=True, exist_ok=True)
        for asset in (STYLESHEET, SCRIPT):
            copy_asset_file(asset, Path(app.outdir, "_static"), force=True)


def _outdated(app: Sphinx, env: BuildEnvironment, *_: Any) -> list[str]:
    """File dependencies miss a new file that changes what a name means, and a check's changed verdict."""
    project = projects[env]
    state = {
        name: (
            project.catalog.sources[name],
            project.verdicts[example].checked_against,
            project.verdicts[example].problems,
        )
        for name, example in project.catalog.examples.items()
    }
    old, vars(env)["accelerate_diff_state"] = vars(env).get("accelerate_diff_state", {}), state
    return [
        docname
        for docname, record in records(env).items()
        if docname in env.found_docs
        and (old.keys() != state.keys() or any(old[name] != state[name] for name in record.examples))
    ]


def _merge(app: Sphinx, env: BuildEnvironment, docnames: list[str], other: BuildEnvironment) -> None:
    records(env).update({docname: record for docname, record in records(other).items() if docname in docnames})
