"""What it costs to start: importing the plugin, and running the command on next to nothing."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

# The second figure counts each module that our code loads later on, so that putting an import off gains nothing.
_TIMED_BUILD = """
import importlib._bootstrap as loading, sys, time
import mkdocs.__main__, mkdocs.commands.build, mkdocs.config.defaults

start = time.process_time()
import mkdocs_accelerate_diff.hosts.mkdocs.plugin
first, later, load = time.process_time() - start, [], loading._find_and_load

def timed(*args):
    if not sys._getframe(1).f_globals.get("__name__", "").startswith("mkdocs_accelerate_diff."):
        return load(*args)
    loading._find_and_load, start = load, time.process_time()
    try:
        return load(*args)
    finally:
        later.append(time.process_time() - start)
        loading._find_and_load = timed

loading._find_and_load = timed
mkdocs.__main__.cli(["build", "--quiet"], standalone_mode=False)
print(first, first + sum(later))
"""


def import_times(site: Path) -> dict[str, float]:
    """CPU seconds, by their row's label."""
    plugin, whole = map(float, subprocess.check_output([sys.executable, "-c", _TIMED_BUILD], cwd=site).split())
    command = [Path(sysconfig.get_path("scripts"), "accelerate-diff"), "check"]
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=site, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, f"{site.name} did not pass"
    return {
        "Importing the plugin, once MkDocs is loaded": plugin,
        "The same, with all that it imports during a build": whole,
        "`accelerate-diff check` on ten examples": usage.ru_utime + usage.ru_stime,
    }
