"""The examples that an index lists."""

from ..config.directive_options import IndexOptions
from ..model import Example, Location, name_key, refusal
from ..suggest import hint
from .lookup import Catalog


def select_features(
    catalog: Catalog, options: IndexOptions, general: str, asked_at: Location
) -> dict[str, list[Example]]:
    """Returns the examples that match the options, by category. `general` is the category of those that have none."""
    groups: dict[str, list[Example]] = {}
    spellings: dict[str, str] = {}
    for category, examples in catalog.by_category.items():
        name = category or general
        groups.setdefault(spellings.setdefault(name_key(name), name), []).extend(examples)
    tags = sorted({tag for example in catalog.examples.values() for tag in example.tags})
    for kind, wanted, known in (("category", options.category, list(groups)), ("tag", options.tag, tags)):
        if wanted and name_key(wanted) not in map(name_key, known):
            advice = hint(wanted, known) if known else f"Give an example a {kind}."
            raise refusal(asked_at, f"No example has the {kind} '{wanted}'. {advice}")
    selected = {
        category: [e for e in examples if not options.tag or name_key(options.tag) in map(name_key, e.tags)]
        for category, examples in groups.items()
        if not options.category or name_key(category) == name_key(options.category)
    }
    return {category: examples for category, examples in selected.items() if examples}
