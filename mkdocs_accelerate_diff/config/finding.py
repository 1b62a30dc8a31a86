"""Site options: where they stand in a config file, and reading them without starting the host."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from mergedeep import merge
from yaml_env_tag import construct_env_tag

from ..files import neighbours, read_text
from ..model import InputError, Location, refusal
from ..suggest import hint
from ..syntax.data import describe_yaml_error
from .declared import KeyPath, validate
from .site import SiteOptions

_CONFIG_FILES = ("zensical.toml", "properdocs.yml", "properdocs.yaml", "mkdocs.yml", "mkdocs.yaml", "pyproject.toml")


class SiteConfig(NamedTuple):
    path: Path
    options: SiteOptions


def site_options(values: Any, config_file: Path) -> SiteOptions:
    return validate(SiteOptions, values, lambda key: locate_option(config_file, key))


def locate_option(config_file: Path, key: KeyPath) -> Location:
    """Hosts hand over options without positions, so look for the key below our own name."""
    try:
        text = read_text(config_file)
    except InputError:
        return Location(config_file)
    position = 0
    for word in (r"accelerate[-_]diff", *(re.escape(part) + r"\b" for part in key if isinstance(part, str))):
        if found := re.compile(word).search(text, position):
            position = found.start()
    return Location(config_file, text.count("\n", 0, position) + 1)


def find_config(folder: Path) -> SiteConfig | None:
    """The first config file in `folder` that mentions this project."""
    for path in (folder / name for name in _CONFIG_FILES):
        if path.is_file() and (values := _our_options(path)) is not None:
            return SiteConfig(path, site_options(values, path))
    return None


def docs_folder(folder: Path) -> Path | None:
    """That of the site in `folder`, whether or not it mentions this project. Else `docs` or `doc`."""
    sites = (folder / name for name in _CONFIG_FILES if name != "pyproject.toml")
    stated = (_site_settings(path).get("docs_dir") for path in sites if path.is_file())
    names = (name.replace("\\", "/") for name in (*stated, "docs", "doc") if isinstance(name, str))
    return next(filter(os.path.isdir, (Path(os.path.normpath(folder / name)) for name in names)), None)


def listed_blocks(options: SiteOptions, config_file: Path) -> list[Path]:
    """The files and folders that `blocks` lists, if it is a list."""
    paths = []
    for written in options.blocks if isinstance(options.blocks, tuple) else ():
        paths.append(path := Path(os.path.normpath(config_file.parent / written.replace("\\", "/"))))
        if not os.path.exists(path):
            advice = hint(written, neighbours(path, written), "Give a path from the config file.")
            raise refusal(
                locate_option(config_file, ("blocks",)), f"blocks lists '{written}', which is missing. {advice}"
            )
    return paths


def read_toml(path: Path) -> dict[str, Any]:
    import tomli  # Late, since most builds read no TOML.

    try:
        return tomli.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise refusal(Location(path, getattr(error, "lineno", 1)), f"This TOML does not parse: {error}.") from None


def _site_settings(path: Path) -> dict[str, Any]:
    if path.suffix != ".toml":
        return _load_inheriting(path, ())
    data = read_toml(path)
    return data["project"] if isinstance(data.get("project"), dict) else data


def _our_options(path: Path) -> Any:
    if path.name == "pyproject.toml":
        return _entry(read_toml(path).get("tool"), "accelerate-diff")
    data = _site_settings(path)
    extension = _entry(data.get("markdown_extensions"), "accelerate_diff")
    plugin = _entry(_ungrouped(data.get("plugins")), "accelerate-diff")
    if isinstance(extension, dict) and isinstance(plugin, dict):
        plugin = extension | plugin
    if isinstance(plugin, dict):
        plugin.pop("enabled", None)
    return extension if plugin is None else plugin


def _ungrouped(plugins: Any) -> list[Any]:
    """With those inside Material's `group` plugins, enabled or not: a group often leaves slow plugins to CI."""
    entries = list(plugins) if isinstance(plugins, list) else [plugins]
    seen: set[int] = set()
    for entry in entries:
        for group in (_entry(entry, name) for name in ("group", "material/group")):
            # A YAML alias can make a group hold itself.
            if isinstance(group, dict) and group.get("plugins") and id(group) not in seen:
                seen.add(id(group))
                entries += group["plugins"] if isinstance(group["plugins"], list) else [group["plugins"]]
    return entries


def _entry(entries: Any, name: str) -> Any:
    """The options of `name` in a list or mapping of plugins or extensions; None if it is not there."""
    for entry in entries if isinstance(entries, list) else [entries]:
        if entry == name:
            return {}
        if isinstance(entry, dict) and name in entry:
            return entry[name] or {}
    return None


class _Loader(yaml.SafeLoader):
    """Reads `!ENV`. Other tags, such as `!!python/name:`, belong to other plugins and are never evaluated."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda *_: None)


def _load_inheriting(path: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    text = read_text(path)
    try:
        data = yaml.load(text, _Loader) or {}
    except yaml.YAMLError as error:
        index, cause = describe_yaml_error(error, text)
        raise refusal(Location(path, index + 1), f"This YAML does not parse: {cause}.") from None
    except (RecursionError, ValueError) as error:
        raise refusal(Location(path), f"This YAML cannot be read: {error}.") from None
    if not isinstance(data, dict):
        raise refusal(Location(path), "Expected `key: value` lines.")
    if "INHERIT" not in data:
        return data
    parent = (path.parent / str(data["INHERIT"])).resolve()
    if parent in children or not parent.is_file():
        where = Location(path, text.partition("INHERIT")[0].count("\n") + 1)
        raise refusal(where, f"INHERIT names '{data['INHERIT']}', which is missing or inherits from this file.")
    return dict(merge(_load_inheriting(parent, (*children, parent)), data))
