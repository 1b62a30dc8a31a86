the before side is never at fault:
  files: {a.md: "```diff\n- print \"x\"\n+ print(\"x\")\n```\n"}
a future import in a fragment's function:
  files: {a.md: "```diff\n+ def f():\n+     from __future__ import annotations\n+     print(valeu, value, value)\n```\n"}
a repeated keyword:
  files: {a.md: "```diff\n  f(\n      a=1,\n+     a=2,\n  )\n```\n"}
  problems: ["a.md:4:syntax"]
a new call that is never closed:
  files: {a.md: "```diff\n  x = 1\n+ print(x\n```\n"}
  problems: ["a.md:3:syntax"]
a new block whose body is not indented:
  files: {a.md: "```diff gutter=2\n+ with a():\n  f()\n```\n"}
  problems: ["a.md:3:syntax"]
a stray indent:
  files: {a.md: "```diff gutter=2\n  f()\n+     g()\n```\n"}
  problems: ["a.md:3:syntax"]
fragments that start and stop anywhere:
  files:
    a.md: "```diff\n          f()\n      else:\n+         return await g()\n  for x in y:\n```\n"
    b.md: "```diff\n      lr=1,\n+     fast=True,\n  )\n  try:\n      go()\n```\n"
    c.md: "```diff\n  t = Trainer(\n      model=m,\n+     fast=True,\n```\n"
    d.md: "```diff\n+ t = Trainer(model=m, ...)\n+ d = {\"a\": 1, ...}\n  def f(...):\n      # ...\n+ @cached\n```\n"
    e.md: "```diff\n  def f():\n      ...\n          g()\n+     except KeyError:\n+         continue\n```\n"
    f.md: "```diff\n+     case 1:\n+         f()\n```\n"
fragments that start and stop inside brackets or docstrings:
  files:
    a.md: "```diff\n      or fast\n+     or slow\n  ):\n      go()\n```\n"
    b.md: "```diff\n      },\n+     \"size\": 1,\n  }\n  go()\n```\n"
    c.md: "```diff\n  if a:\n+     go()\n  elif b in [\n      1,\n```\n"
    d.md: "```diff\n      The end.\n      \"\"\"\n+     go(\n          1,\n```\n"
    e.md: "```diff\n+ import os\n  from a import (\n```\n"
a whole file may not return:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n+ return x\n```\n", s.py: "x = 1\n"}
  problems: ["a.md:5:syntax"]
broken data:
  files:
    a.md: "```diff title=\"c.yaml\" gutter=2\n  a: 1\n+  b: 2\n```\n"
    b.md: "```diff title=\"c.json\"\n  {\n    \"a\": 1\n+   \"b\": 2\n  }\n```\n"
    c.md: "```diff title=\"c.toml\"\n  [a]\n+ b = yes\n```\n"
    d.md: "```diff lang=json\n+ {\"a\": [1, 2\n```\n"
  problems: ["a.md:3:syntax", "b.md:3:syntax", "c.md:3:syntax", "d.md:2:syntax"]
sound data fragments:
  files:
    a.md: "```diff title=\"c.yaml\"\n      - x\n+   b: !ENV [B, 1]\n  ...\n  c: *earlier\n```\n"
    b.md: "```diff title=\"c.json\"\n    \"a\": 1,\n+   \"b\": {\n      ...\n    },\n```\n"
    c.md: "```diff title=\"c.toml\"\n    \"x\",\n+   \"y\",\n  ]\n```\n"
    d.md: "```diff title=\"c.toml\"\n  deps = [\n+   \"y\",\n```\n"
    e.md: "```diff title=\"c.json\"\n+     \"a\": 1\n    }\n  }\n```\n"
slips of the fingers:
  files:
    a.md: "```diff\n  model = Net()\n+ modle.eval()\n```\n"
    b.md: "```diff\n  print(config.size)\n+ print(f\"{confg.name}\")\n```\n"
  problems: ["a.md:3:name", "b.md:3:name"]
similar names that are no slips:
  files: {a.md: "```diff\n  fit(x_train, label, model1, text, Runner, loader)\n+ fit(y_train, labels, model2, test, runner, loaded)\n```\n"}
a removed import that is still used:
  files: {a.md: "```diff\n- import json\n+ import orjson\n  json.dumps(x)\n```\n"}
  problems: ["a.md:4:name"]
removing a reassignment leaves the name given:
  files: {a.md: "```diff\n- model = model.to(device)\n  model.train()\n```\n"}
with a base, any new undefined name:
  files:
    a.md: "---\nbase: s.py\ngiven: [extra]\nsetup: setup.py\n---\n```diff\n+ go(model, extra, prepared, unknown)\n```\n"
    s.py: "go(model)\n"
    setup.py: "prepared = 1\n"
  problems: ["a.md:7:name"]
  says: "'unknown'"
a pair's fault is in its new file:
  files: {a.md: "---\nbefore: a.py\nafter: b.py\n---\n", a.py: "f(x)\n", b.py: "f(x)\nf(y)\n"}
  problems: ["b.py:2:name"]
a failing run points at the example's line:
  files:
    a.md: "---\nsetup: s.py\n---\n```diff\n+ x = 1\n+ explode(x)\n```\n"
    s.py: "def explode(x):\n    raise ValueError(x)\n"
  args: [--run]
  problems: ["a.md:6:run"]
  says: "ValueError: 1"
a failing assertion points at its own line:
  files: {a.md: "---\nrun:\n  assert: |\n    assert x\n    assert x == 2\n---\n```diff\n+ x = 1\n```\n"}
  args: [--run]
  problems: ["a.md:5:run"]
an assertion that two runs share fails once, at its own line:
  files: {a.md: "---\nrun:\n- assert: &same |\n    assert x == 2\n- {launcher: python -u, assert: *same}\n---\n```diff\n+ x = 1\n```\n"}
  args: [--run]
  problems: ["a.md:4:run"]
  says: assert x == 2
a run that fails in a base is reported once:
  files: {a.md: "```diff\n+ x = 1 / 0\n```\n", b.md: "---\nbase: a\n---\n```diff\n+ y = 1\n```\n"}
  args: [--run]
  problems: ["a.md:2:run"]
a run that a change breaks in the base:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n- x = 1\n+ x = 0\n```\n", s.py: "x = 1\nprint(1 / x)\n"}
  args: [--run]
  problems: ["a.md:6:run"]
a run sees its other files, environment and launcher:
  files:
    a.md: "---\nrun:\n  launcher: python -X dev\n  env: {N: 3}\n  assert: assert sys.flags.dev_mode and n == 3\n---\n```diff title=\"c.json\"\n+ {\"key\": \"N\"}\n```\n```diff\n+ import json, os, sys\n+ n = int(os.environ[json.load(open(\"c.json\"))[\"key\"]])\n```\n"
  args: [--run]
leaving early does not pass the assertions:
  files: {a.md: "---\nrun: {assert: assert False}\n---\n```diff\n+ import os\n+ os._exit(0)\n```\n"}
  args: [--run]
  problems: ["a.md:2:run"]
a launcher that is missing:
  files: {a.md: "---\nrun: {launcher: no-such-launcher}\n---\n```diff\n+ x = 1\n```\n"}
  args: [--run]
  problems: ["a.md:2:run"]
Python that resembles JavaScript is still checked:
  files: {a.md: "```diff\n- size = 1\n+ run({key: size})\n```\n"}
  problems: ["a.md:3:name"]
the site's language is held to its grammar:
  files: {a.md: "```diff\n+ a: [1\n```\n"}
  args: [--language, yaml]
  problems: ["a.md:2:syntax"]
