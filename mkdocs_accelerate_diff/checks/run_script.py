"""The script that `check --run` copies into a scratch folder and starts there. It needs only the standard library."""

import json
import os
import sys
import traceback
import types
from pathlib import Path


def main() -> None:
    here = Path(__file__).resolve().parent
    steps = json.loads((here / "steps.json").read_text(encoding="utf-8"))
    module = types.ModuleType("__main__")
    script, sys.modules["__main__"] = sys.modules["__main__"], module
    sys.path.insert(0, os.getcwd())
    for step in steps:
        module.__file__ = sys.argv[0] = step
        try:
            exec(compile(Path(step).read_bytes(), step, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            if isinstance(error, SystemExit) and not error.code:
                continue
            frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
            frames += [(str(error.filename), error.lineno)] if isinstance(error, SyntaxError) else []
            failure = {
                "frames": [(steps.index(file), line) for file, line in frames if file in steps],
                "error": f"{type(error).__name__}: {error}".removesuffix(": "),
            }
            # A launcher may start several of us. The first failure is the cause of the others.
            with (here / "failures.jsonl").open("a", encoding="utf-8") as report:
                report.write(json.dumps(failure) + "\n")
            raise
    sys.modules["__main__"] = script
    (here / "finished").touch()


if __name__ == "__main__":
    main()
