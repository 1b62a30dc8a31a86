"""Checking many small pages at once, in this process."""

from mkdocs_accelerate_diff.config.site import SiteOptions
from mkdocs_accelerate_diff.project import Project
from mkdocs_accelerate_diff.reporting import example_messages


def page(*blocks):
    return "".join(f"```python\n{block}\n```\n\n" for block in blocks)


def project_of(folder, api=(), **more):
    options = SiteOptions.model_validate({"api": list(api), "api_path": ["lib"] if api else []})
    return Project(folder.root / "mkdocs.yml", options, **more)


def problems_of(project):
    return example_messages(project).warnings


def verdicts_of(folder, pages, api=()):
    project = project_of(folder.write(pages), api)
    return project.checks.page_verdicts([project.page_code(folder.root / name) for name in pages])


def verdict_of(folder, *blocks, api=()):
    return verdicts_of(folder, {"p.md": page(*blocks)}, api)[0]


def places(verdict):
    return [f"{entry.code}:{entry.location.line}" for entry in sorted((*verdict.problems, *verdict.advice))]


def mended(problem):
    """Its line of code after its fix, or None if it has none."""
    if problem.fix:
        code, start, end = problem.fix.span
        return code[:start] + problem.fix.text + code[end:]
    return None
