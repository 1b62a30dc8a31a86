"""The script that `check --run` copies into a scratch folder and starts there. It needs only the standard library."""

import ast
import importlib.machinery
import inspect
import json
import os
import subprocess
import sys
import traceback
import types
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
        """As an `if`, which `python -O` does not drop."""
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
    """NumPy and torch have booleans of their own."""
    is_boolean = str(getattr(value, "dtype", "")).endswith("bool") and hasattr(value, "all")
    return bool(value.all()) if is_boolean else value is not False


def compiled(path: str, namespace: dict[str, Any]) -> types.CodeType:
    source: bytes | ast.Module = Path(path).read_bytes()
    if path == ASSERTIONS:
        source = ast.fix_missing_locations(Asserting().visit(ast.parse(Path(path).read_bytes(), path)))
        namespace["__is_not_false__"] = is_not_false
    code: types.CodeType = compile(source, path, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return code


def execute(path: str, namespace: dict[str, Any]) -> None:
    namespace["__file__"] = sys.argv[0] = path
    try:
        result = eval(compiled(path, namespace), namespace)
        if inspect.iscoroutine(result):
            import asyncio

            asyncio.run(result)
    except BaseException as error:
        if isinstance(error, SystemExit) and not error.code:
            return
        frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        frames += [(str(error.filename), error.lineno)] if isinstance(error, SyntaxError) else []
        report(frames=frames, error=f"{type(error).__name__}: {error}"[:2000].removesuffix(": "))
        if isinstance(error, SystemExit):
            raise
        # The traceback would bury what the example printed.
        sys.exit(1)


def run_script(pieces: list[str], module: types.ModuleType) -> None:
    os.environ[SCRIPT_IN_HAND] = json.dumps(pieces)
    path, work = Path(pieces[0]), HERE / "work"
    parts = path.relative_to(work).with_suffix("").parts if path.is_relative_to(work) else ()
    is_in_package = len(parts) > 1 and path.with_name("__init__.py").exists()
    # A spawned worker rebuilds `__main__` by importing this name: ours, so that it gets the setup too.
    module.__spec__ = importlib.machinery.ModuleSpec(".".join(parts) if is_in_package else Path(__file__).stem, None)
    module.__package__ = module.__spec__.parent
    folders = [] if is_in_package else [str(path.parent)]
    sys.path[:0] = folders
    for piece in pieces:
        execute(piece, vars(module))
    sys.path[:] = [folder for at, folder in enumerate(sys.path) if at or folder not in folders]


def launch(command: list[str]) -> None:
    try:
        status = subprocess.call(command)
    except OSError as error:
        report(frames=[], error=str(error), unstarted=True)
        sys.exit(1)
    if status:
        report(status=status)
        sys.exit(1)


def main() -> None:
    (HERE / "started").touch()
    orders = json.loads((HERE / "orders.json").read_text(encoding="utf-8"))
    module = types.ModuleType("__main__")
    own, sys.modules["__main__"] = sys.modules["__main__"], module
    sys.path[:0] = [os.getcwd(), os.path.join(os.getcwd(), "src")]
    namespace = vars(module)
    execute(SETUP, namespace)
    given, left = namespace.copy(), dict[str, Any]()
    for pieces in orders["scripts"]:
        # One namespace is reused, since the setup's functions hold on to it.
        left |= namespace
        namespace.clear()
        namespace.update(given)
        run_script(pieces, module)
    if orders["command"]:
        launch(orders["command"])
    # The assertions see the variables of every file.
    for other in list(sys.modules.values()):
        if type(other) is types.ModuleType and str(vars(other).get("__file__")).startswith(str(HERE / "work")):
            left = vars(other) | left
    namespace.update(left | namespace)
    execute(ASSERTIONS, namespace)
    sys.modules["__main__"] = own
    (HERE / "finished").touch()


def restore(namespace: dict[str, Any]) -> None:
    """In a spawned worker, whose `__main__` is a copy of what is left in `namespace`."""
    scope = {"__name__": "__mp_main__"}
    for piece in [SETUP, *json.loads(os.environ.get(SCRIPT_IN_HAND, "[]"))]:
        execute(piece, scope)
    namespace.update(scope)


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":
    restore(globals())
