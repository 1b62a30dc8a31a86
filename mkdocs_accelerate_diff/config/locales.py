"""Sites in several languages."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from pydantic import ConfigDict, PrivateAttr, ValidatorFunctionWrapHandler, model_validator

from .labels import Labels

# Few three-letter codes, or `notes.old.md` would be a translation.
_LOCALE = r"(?:[a-z]{2}|fil|ckb|kab|yue)(?:[-_][A-Za-z0-9]{2,4}){0,2}"


def split_locale(name: str) -> tuple[str, str]:
    """`checkpointing.de` as its name and its locale, which is empty if there is none."""
    stem, _, locale = name.rpartition(".")
    return (stem, locale) if stem and re.fullmatch(_LOCALE, locale) else (name, "")


def best_locale(wanted: str, offered: Collection[str]) -> str:
    """`pt-BR` takes `pt_br`, or else `pt`. Empty if none serves."""
    by_key = {locale.lower().replace("_", "-"): locale for locale in offered}
    parts = wanted.lower().replace("_", "-").split("-")
    keys = ("-".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next((by_key[key] for key in keys if key in by_key), "")


class LocalLabels(Labels):
    """The words of the interface. Those under a locale, such as `de`, serve the pages in that language."""

    model_config = ConfigDict(json_schema_extra={"patternProperties": {f"^{_LOCALE}$": {"type": "object"}}})
    _by_locale: dict[str, Labels] = PrivateAttr(default_factory=dict)

    @model_validator(mode="wrap")
    @classmethod
    def _take_locales(cls, values: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        if not isinstance(values, Mapping):
            return validate(values)
        local = {
            key: words for key, words in values.items() if isinstance(words, Mapping) and re.fullmatch(_LOCALE, key)
        }
        common = {key: word for key, word in values.items() if key not in local}
        labels = validate(common)
        labels._by_locale = {locale: Labels.model_validate({**common, **words}) for locale, words in local.items()}
        return labels

    def in_locale(self, locale: str) -> Labels:
        return self._by_locale.get(best_locale(locale, self._by_locale), self)
