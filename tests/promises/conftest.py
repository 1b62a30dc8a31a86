"""Expects each test that breaks.toml lists to fail."""

import tomllib
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def pytest_collection_modifyitems(items):
    breaks = tomllib.loads((HERE / "breaks.toml").read_text("utf-8"))
    for item in items:
        if not item.path.is_relative_to(HERE):
            continue
        if entry := breaks.get(f"{item.path.relative_to(HERE).as_posix()}::{item.name}"):
            item.add_marker(pytest.mark.xfail(reason=f"CHANGELOG.md: {entry}", raises=AssertionError, strict=True))
