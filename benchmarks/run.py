"""`make bench`: the figures of docs/performance.md. Each is a median over rounds that build every site in turn.

Name tables to print only those, as in `python benchmarks/run.py rebuild --kinds index --counts 1000`.
"""

import argparse
import compileall
import os
import platform
import random
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import checking
import psutil
from sites import write_histories, write_output_sites, write_site
from starting import import_times

import mkdocs_accelerate_diff
from mkdocs_accelerate_diff.diff.compute import compute
from mkdocs_accelerate_diff.diff.unified import plain_diff
from mkdocs_accelerate_diff.files import code_lines
from mkdocs_accelerate_diff.model import Location

ROUNDS = int(os.environ.get("ROUNDS", 5))
MKDOCS = [sys.executable, "-m", "mkdocs"]
KINDS = {
    "baseline": "Highlighted `python` fence (baseline)",
    "diff": "Plain `diff` fence",
    "tabs": "Before and after tabs",
    "ours": "This plugin, checks and index off",
    "checks": "This plugin, checks on",
    "api": "This plugin, checks, `api` and cards on",
    "index": "This plugin, checks and index on",
}
SERVED = ("baseline", "checks", "api", "index")
TABLES = ("imports", "cold", "rebuild", "memory", "scale", "blocks")
Site = tuple[str, int]
"""Its kind, and its number of examples."""


def cold_build(site: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    process = subprocess.Popen([*MKDOCS, "build", "--strict"], cwd=site, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{site.name} did not build"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))


@contextmanager
def serving(site: Path) -> Iterator[tuple[Callable[[], float], psutil.Process]]:
    """Gives a real server, and a function that edits one file and returns the CPU seconds of the reload."""
    edited = next(iter(sorted(site.glob("examples/*")) or sorted(site.glob("docs/*"))))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    server = psutil.Popen([*MKDOCS, "serve", "-a", address], cwd=site, stderr=subprocess.PIPE, text=True)

    def cpu_at(message: str) -> float:
        next(line for line in server.stderr if message in line)
        return sum(sum(process.cpu_times()[:4]) for process in (server, *server.children(recursive=True)))

    def rebuild() -> float:
        time.sleep(1)
        # In one step, or a poll may find the file empty and build twice.
        (site / "edited").write_text(edited.read_text().replace("range(", "range(1", 1) + "\n")
        (site / "edited").replace(edited)
        start = cpu_at("Detected file changes")
        return cpu_at("Reloading browsers") - start

    try:
        cpu_at("Serving on")
        yield rebuild, server
    finally:
        server.terminate()


def rebuild_column(sites: dict[str, Path]) -> dict[str, str]:
    with ExitStack() as servers:
        rebuilds = {kind: servers.enter_context(serving(site))[0] for kind, site in sites.items()}
        rounds = [{kind: rebuild() for kind, rebuild in rebuilds.items()} for _ in range(ROUNDS)]
    ratios = {KINDS[kind]: median(run[kind] / run["empty"] for run in rounds) for kind in sites if kind in KINDS}
    empty = f"1.00x ({median(run['empty'] for run in rounds):.2f} s)"
    return {"Empty site": empty} | {label: f"{ratio:.2f}x" for label, ratio in ratios.items()}


def memory_under_serve(site: Path) -> list[list[str]]:
    """Of the server and of ty, as one example is edited again and again."""
    rows = []
    with serving(site) as (rebuild, server):
        for edits in range(1, 201):
            rebuild()
            if edits in (10, 50, 100, 200):
                sizes = (sum(one.memory_info().rss for one in group) for group in ([server], server.children()))
                rows.append([str(edits), *(f"{size / 1e6:.0f} MB" for size in sizes)])
    return rows


def large_diff(root: Path) -> tuple[float, int, int]:
    """Milliseconds, and the changed lines by our count and by git's, for real code with 300 edits."""
    library = Path(sysconfig.get_path("stdlib"))
    old = "".join((library / f"{name}.py").read_text("utf-8") for name in ("argparse", "tarfile", "inspect", "pydoc"))
    lines, chance = old.split("\n")[:10_000], random.Random(0)
    old = "\n".join(lines) + "\n"
    for _ in range(300):
        at, elsewhere = chance.randrange(len(lines) - 9), chance.randrange(len(lines) - 9)
        lines[at : at + chance.randrange(5)] = [
            line + " # new" for line in lines[elsewhere : elsewhere + chance.randrange(5)]
        ]
    new = "\n".join(lines) + "\n"
    sides = [code_lines(text, Location(root)) for text in (old, new)]
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        diff = compute(*sides)
        times.append(1000 * (time.process_time() - start))
    for name, text in (("old", old), ("new", new)):
        (root / name).write_text(text, "utf-8")
    git = subprocess.run(
        ["git", "diff", "--no-index", "--histogram", "--numstat", "old", "new"], cwd=root, capture_output=True
    )
    return (
        median(times),
        sum(line[0] != " " for line in plain_diff(diff).split("\n")),
        sum(map(int, git.stdout.split()[:2])),
    )


def output_rows(root: Path, empty: Path) -> list[list[str]]:
    """What `output` on each of 100 examples costs."""
    sites = {"empty": empty, **write_output_sites(root, 100)}
    rounds = [{kind: cold_build(site)[0] for kind, site in sites.items()} for _ in range(ROUNDS)]
    whole = median(run["with"] / run["without"] for run in rounds)
    own = median((run["with"] - run["empty"]) / (run["without"] - run["empty"]) for run in rounds)
    return [
        ["Building 100 examples with `output`, against the same without", f"{whole:.2f}x"],
        ["The same, counting only the time over the empty site's", f"{own:.2f}x"],
    ]


def table(header: str, rows: Iterable[Iterable[str]]) -> None:
    print(f"\n| {header} |\n|{'---|' * (header.count('|') + 1)}")
    print("\n".join(f"| {' | '.join(row)} |" for row in rows), flush=True)


class Benchmark:
    """One method for each table. Sites are written, and built cold, only when a table needs them."""

    def __init__(self, root: Path, kinds: Sequence[str], counts: Sequence[int]) -> None:
        self.root, self.kinds, self.counts = root, kinds, counts
        self.columns = " | ".join(f"{count:,} examples" for count in counts)
        self._rounds: list[dict[Site, tuple[float, float]]] = []

    def site(self, kind: str, count: int) -> Path:
        folder = self.root / f"{kind}-{count}"
        return folder if folder.exists() else write_site(self.root, kind, count)

    def rounds(self, kinds: Iterable[str], counts: Iterable[int]) -> list[dict[Site, tuple[float, float]]]:
        """Cold builds of those sites and the empty ones. An earlier table's serve, if they cover them all."""
        wanted = [(kind, count) for count in counts for kind in dict.fromkeys(("empty", *kinds))]
        if not (self._rounds and self._rounds[0].keys() >= set(wanted)):
            self._rounds = [{key: cold_build(self.site(*key)) for key in wanted} for _ in range(ROUNDS)]
        return self._rounds

    def imports(self) -> None:
        rounds = [import_times(self.site("index", 10)) for _ in range(3 * ROUNDS)]
        table("Start | CPU time", ([label, f"{median(run[label] for run in rounds):.2f} s"] for label in rounds[0]))

    def cold(self) -> None:
        kinds = list(dict.fromkeys(("baseline", *self.kinds)))
        rounds = self.rounds(kinds, self.counts)

        def cell(kind: str, count: int) -> str:
            ratio = median(cost(run, kind, count) / cost(run, "baseline", count) for run in rounds)
            return f"{ratio:.2f}x ({1000 * median(cost(run, kind, count) for run in rounds):.1f} ms)"

        rows = ([KINDS[kind], *(cell(kind, count) for count in self.counts)] for kind in kinds)
        table(f"Cold build, per example | {self.columns}", rows)

    def rebuild(self) -> None:
        kinds = ["empty", *(kind for kind in self.kinds if kind in SERVED)]
        columns = [rebuild_column({kind: self.site(kind, count) for kind in kinds}) for count in self.counts]
        table(f"Rebuild | {self.columns}", ([label, *(column[label] for column in columns)] for label in columns[0]))

    def memory(self) -> None:
        table("Edits under `serve` | MkDocs | ty", memory_under_serve(self.site("api", 100)))

    def scale(self) -> None:
        scale_table(self.root, self.rounds(["index"], (100, 1000)), self.site("index", 1000), self.site("empty", 100))

    def blocks(self) -> None:
        checking.table(checking.default_corpus())


def cost(run: dict[Site, tuple[float, float]], kind: str, count: int) -> float:
    """CPU seconds for each example, over the empty site's."""
    return (run[kind, count][0] - run["empty", count][0]) / count


def scale_table(root: Path, rounds: list[dict[Site, tuple[float, float]]], index: Path, empty: Path) -> None:
    largest = max(page.stat().st_size for page in index.glob("site/features*/index.html"))
    memory = median(run["index", 1000][1] - run["empty", 1000][1] for run in rounds)
    histories = write_histories(root)
    builds = [{kind: cold_build(site)[0] for kind, site in histories.items()} for _ in range(ROUNDS)]
    from_git = {kind: median(run["commits"] / run[kind] for run in builds) for kind in histories}
    milliseconds, ours, gits = large_diff(root)
    table(
        "Measure | Result",
        [
            [
                "Cost per example, 1,000 against 100, index on",
                f"{median(cost(run, 'index', 1000) / cost(run, 'index', 100) for run in rounds):.2f}x",
            ],
            ["Largest index page at 1,000 examples", f"{largest / 1e6:.2f} MB"],
            ["Peak memory over the empty site, index on", f"{memory:.0f} MB"],
            ["100 commits of 10 files, against patch files that each build on the last", f"{from_git['chained']:.2f}x"],
            ["The same, against lone patches that hold the whole files", f"{from_git['whole']:.2f}x"],
            ["The same, against lone patches as git writes them", f"{from_git['patches']:.2f}x"],
            *output_rows(root, empty),
            ["Computing a 10,000-line diff", f"{milliseconds:.0f} ms"],
            ["Its changed lines, against `git diff --histogram`", f"{ours} against {gits}"],
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(TABLES)}; all by default")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS), help="rows of cold and rebuild")
    parser.add_argument("--counts", nargs="+", type=int, default=[100, 1000], help="their columns")
    options = parser.parse_args()
    if unknown := set(options.tables) - set(TABLES):
        parser.error(f"no table is named {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, {ROUNDS} rounds")
    # An installed package has its bytecode, which a checkout may be set never to write.
    compileall.compile_dir(Path(mkdocs_accelerate_diff.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(Path(scratch), options.kinds, options.counts)
        for name in options.tables or TABLES:
            getattr(benchmark, name)()


if __name__ == "__main__":
    main()
