"""The promises can be added to, but not edited."""

import hashlib
from pathlib import Path

HERE = Path(__file__).parent


def test_every_file_of_a_release_is_as_recorded():
    recorded = [line.split(maxsplit=1) for line in (HERE / "SHA256SUMS").read_text("utf-8").splitlines()]
    files = [path for path in HERE.glob("release_*/**/*") if path.is_file() and "__pycache__" not in path.parts]
    found = [[hashlib.sha256(path.read_bytes()).hexdigest(), path.relative_to(HERE).as_posix()] for path in files]
    assert [name for digest, name in recorded if [digest, name] not in found] == [], "Restore these files."
    assert [name for digest, name in found if [digest, name] not in recorded] == [], "Add these to SHA256SUMS."
