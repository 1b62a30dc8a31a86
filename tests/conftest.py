import shutil

import pytest
from private_files import set_variable
from support import Folder


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path.resolve())


@pytest.fixture
def home(tmp_path_factory, monkeypatch):
    """Git's settings for a new user, so that those of whoever runs the tests do not count."""
    home = tmp_path_factory.mktemp("home")
    set_variable(monkeypatch, "GIT_CONFIG_GLOBAL", str(home / "config"))
    set_variable(monkeypatch, "XDG_CONFIG_HOME", str(home))
    return home


@pytest.fixture(params=["healthy", "no git", "another owner", "no repository"])
def unsettle(request, folder, monkeypatch):
    """Each way for git to answer or fail to. Call it once the repository is made."""
    return {
        "healthy": lambda: None,
        "no git": lambda: set_variable(monkeypatch, "PATH", str(folder.root / "none")),
        "another owner": lambda: set_variable(monkeypatch, "GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"),
        "no repository": lambda: shutil.rmtree(folder.root / ".git"),
    }[request.param]
