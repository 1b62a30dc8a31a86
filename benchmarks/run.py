"""`make bench`: the figures of docs/performance.md. Each is a median over rounds that build every site in turn."""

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
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import checking
import psutil
from sites import write_histories, write_output_sites, write_site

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
        edited.write_text(edited.read_text().replace("range(", "range(1", 1) + "\n")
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


def main(root: Path) -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, {ROUNDS} rounds")
    # An installed package has its bytecode, which a checkout may be set never to write.
    compileall.compile_dir(Path(mkdocs_accelerate_diff.__file__).parent, quiet=1)
    sites = {(kind, count): write_site(root, kind, count) for count in (100, 1000) for kind in ("empty", *KINDS)}
    rounds = [{key: cold_build(site) for key, site in sites.items()} for _ in range(ROUNDS)]

    def over_rounds(figure: Callable[[Callable[[str, int], float]], float]) -> float:
        return median(
            figure(lambda kind, count, run=run: (run[kind, count][0] - run["empty", count][0]) / count)
            for run in rounds
        )

    def cold(kind: str, count: int) -> str:
        ratio = over_rounds(lambda cost: cost(kind, count) / cost("baseline", count))
        return f"{ratio:.2f}x ({1000 * over_rounds(lambda cost: cost(kind, count)):.1f} ms)"

    table(
        "Cold build, per example | 100 examples | 1,000 examples",
        ([label, cold(kind, 100), cold(kind, 1000)] for kind, label in KINDS.items()),
    )

    served = "empty", "baseline", "checks", "api", "index"
    small, large = (rebuild_column({kind: sites[kind, count] for kind in served}) for count in (100, 1000))
    table("Rebuild | 100 examples | 1,000 examples", ([label, small[label], large[label]] for label in small))

    table("Edits under `serve` | MkDocs | ty", memory_under_serve(sites["api", 100]))

    largest = max(page.stat().st_size for page in sites["index", 1000].glob("site/features*/index.html"))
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
                f"{over_rounds(lambda cost: cost('index', 1000) / cost('index', 100)):.2f}x",
            ],
            ["Largest index page at 1,000 examples", f"{largest / 1e6:.2f} MB"],
            ["Peak memory over the empty site, index on", f"{memory:.0f} MB"],
            ["100 commits of 10 files, against patch files that each build on the last", f"{from_git['chained']:.2f}x"],
            ["The same, against lone patches that hold the whole files", f"{from_git['whole']:.2f}x"],
            ["The same, against lone patches as git writes them", f"{from_git['patches']:.2f}x"],
            *output_rows(root, sites["empty", 100]),
            ["Computing a 10,000-line diff", f"{milliseconds:.0f} ms"],
            ["Its changed lines, against `git diff --histogram`", f"{ours} against {gits}"],
        ],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
    checking.table(checking.default_corpus())
