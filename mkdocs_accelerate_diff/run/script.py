"""The script that is copied into a scratch folder and started there. It needs only the standard library."""

import ast
import getpass
import importlib.machinery
import inspect
import io
import json
import os
import subprocess
import sys
import traceback
import types
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SETUP, ASSERTIONS = str(HERE / "example_setup.py"), str(HERE / "example_assertions.py")
SCRIPT_IN_HAND = "ACCELERATE_DIFF_SCRIPT"


def report(**failure: Any) -> None:
    # A launcher may start several of us. The first failure is the cause of the others.
    with (HERE / "failures.jsonl").open("a", encoding="utf-8") as file:
        file.write(json.dumps(failure) + "\n")


class Asserting(ast.NodeTransformer):
    """Makes an assertion of each condition that stands as a statement, where Python would drop its value."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        value = node.value
        if isinstance(value, ast.Call | ast.Await):
            # A call may be there for its effect, so only a result of False fails.
            value = ast.Call(ast.Name("__is_not_false__", ast.Load()), [value], [])
        elif isinstance(value, ast.Yield | ast.YieldFrom | ast.ListComp) or is_remark(value):
            return node
        return self.visit_Assert(ast.copy_location(ast.Assert(value, None), node))

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        """Rewrites an `assert` as an `if`, which `python -O` does not drop."""
        # A condition and its message make a tuple, which is always true.
        if isinstance(node.test, ast.Tuple) and len(node.test.elts) == 2 and not node.msg:
            first, second = node.test.elts
            is_message = isinstance(second, ast.JoinedStr) or is_remark(second)
            node.test, node.msg = (first, second) if is_message else (node.test, None)
        if isinstance(node.test, ast.Tuple) and len(node.test.elts) > 1:
            node.test = ast.BoolOp(ast.And(), node.test.elts)
        error = ast.Call(ast.Name("AssertionError", ast.Load()), [node.msg] if node.msg else [], [])
        return ast.copy_location(ast.If(node.test, [ast.Pass()], [ast.Raise(error, None)]), node)


def is_remark(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and (isinstance(node.value, str) or node.value is ...)


def is_not_false(value: Any) -> bool:
    """Whether the value is anything but False. A NumPy or torch boolean must be true throughout."""
    is_boolean = str(getattr(value, "dtype", "")).endswith("bool") and hasattr(value, "all")
    return bool(value.all()) if is_boolean else value is not False


def compiled(path: str, namespace: dict[str, Any]) -> types.CodeType:
    source: bytes | ast.Module = Path(path).read_bytes()
    if path == ASSERTIONS:
        source = ast.fix_missing_locations(Asserting().visit(ast.parse(Path(path).read_bytes(), path)))
        namespace["__is_not_false__"] = is_not_false
    code: types.CodeType = compile(source, path, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return code


def execute(path: str, namespace: dict[str, Any], allowed: int | None = 0) -> int:
    """Runs a file and returns its exit status.

    A status other than 0 or `allowed` is reported as a failure, and ends this process. None allows any.
    """
    namespace["__file__"] = path
    try:
        result = eval(compiled(path, namespace), namespace)
        if inspect.iscoroutine(result):
            import asyncio

            asyncio.run(result)
    except BaseException as error:
        code = (error.code or 0) if isinstance(error, SystemExit) else 1
        status = code % 256 if isinstance(code, int) else 1
        if not isinstance(code, int):
            print(code, file=sys.stderr)
        if status and allowed not in (None, status):
            frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
            frames += [(str(error.filename), error.lineno)] if isinstance(error, SyntaxError) else []
            report(frames=frames, error=f"{type(error).__name__}: {error}"[:2000].removesuffix(": "))
            # The traceback would bury what the example printed.
            sys.exit(status)
        if not isinstance(error, SystemExit):
            traceback.print_exception(error)
        return status
    return 0


class Keyboard(io.TextIOWrapper):
    """Input that is echoed as it is read, as if it were typed just then."""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self.echoed(super().readline(size))

    def read(self, size: int | None = -1, /) -> str:
        return self.echoed(super().read(size))

    def echoed(self, text: str) -> str:
        flush()
        os.write(1, text.encode())
        return text

    def getpass(self, prompt: str = "Password: ", stream: Any = None, **_: Any) -> str:
        self.echoed(prompt)
        line = super().readline()
        self.echoed("\n")
        if not line:
            raise EOFError
        return line.removesuffix("\n")


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, ValueError, OSError):
            stream.flush()


def pictures(suffixes: list[str]) -> set[tuple[str, int, int]]:
    paths = (path for path in (HERE / "work").rglob("*") if path.suffix.lower() in suffixes and path.is_file())
    return {(str(path), path.stat().st_mtime_ns, path.stat().st_size) for path in paths}


@contextmanager
def unseen(name: str, orders: dict[str, Any]) -> Iterator[None]:
    """Keeps what is printed and drawn inside the context out of a record, for code that the reader does not see."""
    if not orders["is_captured"]:
        yield
        return
    # The pictures that the run starts with are not its work either.
    earlier = pictures(orders["pictures"]) if name == "assertions" else set()
    flush()
    copies = {number: os.dup(number) for number in (1, 2)}
    with (HERE / f"{name}.log").open("ab") as log:
        for number in copies:
            os.dup2(log.fileno(), number)
    try:
        yield
    finally:
        flush()
        for number, copy in copies.items():
            os.dup2(copy, number)
            os.close(copy)
    if name != "worker":
        with (HERE / "not_drawn.jsonl").open("a", encoding="utf-8") as file:
            file.writelines(json.dumps(picture) + "\n" for picture in pictures(orders["pictures"]) - earlier)


def note_versions(packages: list[str]) -> None:
    """Writes to `versions.json` the version of each of the packages that the run has imported."""
    import importlib.metadata

    versions = []
    for name in dict.fromkeys(package.partition(".")[0] for package in packages):
        if module := sys.modules.get(name):
            version = vars(module).get("__version__")
            if not isinstance(version, str):
                projects = importlib.metadata.packages_distributions().get(name)
                version = importlib.metadata.version(projects[0]) if projects else ""
            versions += [f"{name} {version}"] if version else []
    (HERE / "versions.json").write_text(json.dumps(versions), encoding="utf-8")


def run_script(pieces: list[str], argv: list[str], module: types.ModuleType, allowed: int | None) -> int:
    os.environ[SCRIPT_IN_HAND] = json.dumps(pieces)
    path, work = Path(pieces[0]), HERE / "work"
    parts = path.relative_to(work).with_suffix("").parts if path.is_relative_to(work) else ()
    is_in_package = len(parts) > 1 and path.with_name("__init__.py").exists()
    # A spawned worker rebuilds `__main__` by importing this name: ours, so that it gets the setup too.
    module.__spec__ = importlib.machinery.ModuleSpec(".".join(parts) if is_in_package else Path(__file__).stem, None)
    module.__package__ = module.__spec__.parent
    folders = [] if is_in_package else [str(path.parent)]
    sys.path[:0] = folders
    sys.argv[:] = argv
    status = 0
    for piece in pieces:
        status = status or execute(piece, vars(module), allowed)
    sys.path[:] = [folder for at, folder in enumerate(sys.path) if at or folder not in folders]
    return status


def launch(command: list[str], allowed: int | None) -> int:
    try:
        status = subprocess.call(command)
    except OSError as error:
        report(frames=[], error=str(error), unstarted=True)
        sys.exit(1)
    if allowed not in (None, status):
        report(status=status)
        sys.exit(1)
    return 128 - status if status < 0 else status


def read_orders() -> dict[str, Any]:
    orders: dict[str, Any] = json.loads((HERE / "orders.json").read_text(encoding="utf-8"))
    return orders


def main() -> None:
    (HERE / "started").touch()
    orders = read_orders()
    module = types.ModuleType("__main__")
    own, sys.modules["__main__"] = sys.modules["__main__"], module
    sys.path[:0] = [os.getcwd(), os.path.join(os.getcwd(), "src")]
    sys.stdin = keyboard = Keyboard(open(0, "rb", closefd=False), encoding="utf-8")  # noqa: SIM115
    getpass.getpass = keyboard.getpass
    namespace, status = vars(module), 0
    with unseen("setup", orders):
        execute(SETUP, namespace)
    given, left = namespace.copy(), dict[str, Any]()
    for name, pieces in zip(orders["names"], orders["scripts"], strict=True):
        if not status:
            # One namespace is reused, since the setup's functions hold on to it.
            left |= namespace
            namespace.clear()
            namespace.update(given)
            status = run_script(pieces, [name, *orders["args"]], module, orders["exit"])
    if orders["command"]:
        status = launch(orders["command"], orders["exit"])
    # The assertions see the variables of every file.
    for other in list(sys.modules.values()):
        if type(other) is types.ModuleType and str(vars(other).get("__file__")).startswith(str(HERE / "work")):
            left = vars(other) | left
    namespace.update(left | namespace)
    with unseen("assertions", orders):
        if orders["is_captured"]:
            note_versions(orders["api"])
        execute(ASSERTIONS, namespace)
    sys.modules["__main__"] = own
    (HERE / "finished").touch()
    sys.exit(status)


def restore(namespace: dict[str, Any]) -> None:
    """Runs the setup and the current script again in a spawned worker, whose `__main__` is a copy of `namespace`."""
    scope = {"__name__": "__mp_main__"}
    with unseen("worker", read_orders()):
        execute(SETUP, scope)
    for piece in json.loads(os.environ.get(SCRIPT_IN_HAND, "[]")):
        execute(piece, scope)
    namespace.update(scope)


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":
    restore(globals())
