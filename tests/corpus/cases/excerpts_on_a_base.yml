a name that starts like a keyword ends the block:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n+ if ready:\n      n = 0\n  ...\n```\n"
    s.py: "ready = True\nn = 0\nelsewhere = n\nfinally_done = n\n"
  after: "ready = True\nif ready:\n    n = 0\nelsewhere = n\nfinally_done = n"
a rewritten opening line wraps nothing:
  files: {a.md: "```diff lang=yaml gutter=2\n  tasks:\n-   - debug:\n+   - name: Say\n+     debug:\n        msg: hi\n```\n"}
  before: "tasks:\n  - debug:\n      msg: hi"
omitted lines in other comments:
  files:
    a.md: "---\nbase: s.sql\n---\n```diff\n  SELECT\n    -- ...\n+   , b\n  FROM t\n```\n"
    s.sql: "SELECT\n  a\nFROM t\n"
  after: "SELECT\n  a\n  , b\nFROM t"
the first of two regions:
  files:
    a.md: "---\nbefore: old.py\nafter: new.py\nselect: part\n---\n"
    old.py: "# --8<-- [start:part]\nn = 1\n# --8<-- [end:part]\n"
    new.py: "# --8<-- [start:part]\nn = 2\n# --8<-- [end:part]\n# --8<-- [start:part]\nn = 3\n# --8<-- [end:part]\n"
  after: "n = 2"
new keys at the top of a YAML base are flush:
  files:
    a.md: "---\nbase: s.yml\n---\n```diff\n+ names:\n+   - b\nsize: 1\n```\n"
    s.yml: "size: 1\n"
  args: [--strict]
  after: "names:\n  - b\nsize: 1"
indented dots do not run on into another function:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n  def fit():\n      ...\n-     print(1)\n+     print(2)\n```\n"
    s.py: "def fit():\n    print(0)\n\ndef tune():\n    print(1)\n"
  args: [--strict]
  problems: ["a.md:7:unclear"]
  says: "shown under `def fit():`"
indented dots do not run on into another key:
  files:
    a.md: "---\nbase: s.yml\n---\n```diff gutter=2\n  web:\n    # ...\n-   port: 1\n+   port: 2\n```\n"
    s.yml: "web:\n  image: a\ndb:\n  port: 1\n"
  args: [--strict]
  problems: ["a.md:7:unclear"]
flush dots may stand for the end of a block:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n  def fit():\n  ...\n-     print(1)\n+     print(2)\n```\n"
    s.py: "def fit():\n    print(0)\n\ndef tune():\n    print(1)\n"
  args: [--strict]
  after: "def fit():\n    print(0)\n\ndef tune():\n    print(2)"
dots in a new block are not under the line above it:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n  a = 1\n+ if a:\n      b = 2\n      ...\n      d = 4\n+     e = 5\n```\n"
    s.py: "a = 1\nb = 2\nc = 3\nd = 4\n"
  args: [--strict]
  after: "a = 1\nif a:\n    b = 2\n    c = 3\n    d = 4\n    e = 5"
a brace after dots closes the block that they are in:
  files:
    a.md: "---\nbase: s.c\n---\n```diff\n  void f() {\n    // ...\n+   done();\n  }\n```\n"
    s.c: "void f() {\n#if A\n  a();\n#endif\nlast:\n  b();\n}\nvoid g() {\n  c();\n}\n"
  args: [--strict]
  after: "void f() {\n#if A\n  a();\n#endif\nlast:\n  b();\n  done();\n}\nvoid g() {\n  c();\n}"
a new setting stays in its table:
  files:
    a.md: "---\nbase: s.toml\n---\n```diff\n  [site]\n  # ...\n+ port = 80\n```\n"
    s.toml: "[site]\nsizes = [\n[1]\n]\n\n# The rest\n[log]\nlevel = 1\n"
  after: "[site]\nsizes = [\n[1]\n]\nport = 80\n\n# The rest\n[log]\nlevel = 1"
a new table goes at the end:
  files:
    a.md: "---\nbase: s.toml\n---\n```diff\n  [site]\n  # ...\n+ [db]\n+ port = 80\n```\n"
    s.toml: "[site]\na = 1\n[log]\nlevel = 1\n"
  after: "[site]\na = 1\n[log]\nlevel = 1\n[db]\nport = 80"
a new command stays in its stage:
  files:
    a.md: "---\nbase: Dockerfile\n---\n```diff\n  FROM node AS build\n  # ...\n+ RUN npm test\n```\n"
    Dockerfile: "FROM node AS build\nRUN npm ci\n\nFROM nginx\n"
  after: "FROM node AS build\nRUN npm ci\nRUN npm test\n\nFROM nginx"
opening lines go below what must come first:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n+ import sys\n  ...\n+ print(sys.argv)\n```\n"
    s.py: "#!/usr/bin/env python\n'''Says\nit.'''\nfrom __future__ import (\n    annotations,\n)\nprint(1)\n"
  after: "#!/usr/bin/env python\n'''Says\nit.'''\nfrom __future__ import (\n    annotations,\n)\nimport sys\nprint(1)\nprint(sys.argv)"
an opening comment goes below the shebang only:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n+ # Licence\n  ...\n  print(1)\n```\n"
    s.py: "#!/usr/bin/env python\n'''Says it.'''\nprint(1)\n"
  after: "#!/usr/bin/env python\n# Licence\n'''Says it.'''\nprint(1)"
an excerpt passes over the snippet markers of its base:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n  a = 1\n+ c = 3\n  b = 2\n```\n"
    s.py: "# --8<-- [start:a]\na = 1\n# --8<-- [end:a]\nb = 2\n"
  after: "a = 1\nc = 3\nb = 2"
an excerpt may repeat a snippet marker, and one that it adds is shown:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n  # --8<-- [end:a]\n+ # --8<-- [start:b]\n  b = 2\n```\n"
    s.py: "# --8<-- [start:a]\na = 1\n# --8<-- [end:a]\nb = 2\n"
  after: "a = 1\n# --8<-- [start:b]\nb = 2"
what stands above the first stage is no stage, nor is a script's import:
  files:
    a.md: "---\nbase: Dockerfile\n---\n```diff\n- ARG V=1\n+ ARG V=2\n  ...\n+ CMD go\n```\n"
    Dockerfile: "ARG V=1\nFROM a:${V}\nRUN python <<EOF\nfrom os import path\nEOF\n"
  after: "ARG V=2\nFROM a:${V}\nRUN python <<EOF\nfrom os import path\nEOF\nCMD go"
indented dots below a line that opens nothing move nothing:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n- import os\n+ import sys\n      ...\n-     return os\n+     return sys\n```\n"
    s.py: "import os\ndef f():\n    a = 1\n    return os\n"
  args: [--strict]
  after: "import sys\ndef f():\n    a = 1\n    return sys"
the rest of a header does not end its block:
  files:
    a.md: "---\nbase: s.ts\n---\n```diff\n  function f({\n    // ...\n-   return a;\n+   return b;\n```\n"
    s.ts: "function f({\n  a,\n}: Props) {\n  return a;\n}\n"
  args: [--strict]
  after: "function f({\n  a,\n}: Props) {\n  return b;\n}"
a flush comment does not end a block:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n  class A:\n      ...\n+     c = 3\n```\n"
    s.py: "class A:\n    a = 1\n#   old = 0\n    b = 2\n# The end\n"
  after: "class A:\n    a = 1\n#   old = 0\n    b = 2\n    c = 3\n# The end"
opening lines go below a directive that a comment heads:
  files:
    a.md: "---\nbase: s.js\n---\n```diff\n+ import b from 'b';\n  ...\n```\n"
    s.js: "// Licence\n'use client'; // Needed\nrun();\n"
  after: "// Licence\n'use client'; // Needed\nimport b from 'b';\nrun();"
opening lines stay in the YAML document:
  files:
    a.md: "---\nbase: s.yml\n---\n```diff\n+ b: 2\n  ...\n```\n"
    s.yml: "---\na: 1\n"
  after: "---\nb: 2\na: 1"
