_loop: &loop "def train():\n    for b in data:\n        a(b)\n        c(\n            b,\n        )\n\n        d(b)\n    done()\n"
a chain with gaps:
  files:
    two.md: "---\nbase: One\n---\n```diff\n  b = 2\n  ...\n- print(a)\n+ print(b)\n```\n"
    one.md: "---\nbase: s.py\n---\n```diff\n  a = 1\n+ b = 2\n```\n"
    s.py: "a = 1\nc = 3\nprint(a)"
  before: "a = 1\nb = 2\nc = 3\nprint(a)"
  after: "a = 1\nb = 2\nc = 3\nprint(b)"
an excerpt shown flush left:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n- a(b)\n+ if b:\n+     a(b, 1)\n```\n", s.py: *loop}
  after: "def train():\n    for b in data:\n        if b:\n            a(b, 1)\n        c(\n            b,\n        )\n\n        d(b)\n    done()"
a wrapped block with its middle omitted:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n  for b in data:\n+     with open(b):\n          a(b)\n          ...\n          d(b)\n```\n", s.py: *loop}
  after: &wrapped "def train():\n    for b in data:\n        with open(b):\n            a(b)\n            c(\n                b,\n            )\n\n            d(b)\n    done()"
a wrapped block that is wholly omitted:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n  for b in data:\n+     with open(b):\n          ...\n  done()\n```\n", s.py: *loop}
  after: *wrapped
a wrapped loop takes its body along:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n+ with open(0):\n      for b in data:\n  ...\n```\n", s.py: *loop}
  after: "def train():\n    with open(0):\n        for b in data:\n            a(b)\n            c(\n                b,\n            )\n\n            d(b)\n    done()"
a block unwrapped:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n- with x:\n  f()\n  g()\n```\n", s.py: "with x:\n    f()\n    g()\nh()\n"}
  before: "with x:\n    f()\n    g()\nh()"
  after: "f()\ng()\nh()"
blank lines place new lines, but are not compared:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n  a = 1\n  b = 2\n\n+ c = 3\n  d = 4\n\n  e = 5\n```\n", s.py: "a = 1\n\nb = 2\n\nd = 4\ne = 5\n"}
  after: "a = 1\n\nb = 2\n\nc = 3\nd = 4\ne = 5"
new lines at the top and at the end:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n+ import os\n  ...\n+ os.sync()\n```\n", s.py: "a = 1\n"}
  after: "import os\na = 1\nos.sync()"
indentation picks one of two places:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n-     f()\n+     f(1)\n```\n", s.py: "f()\nif x:\n    f()\n"}
  after: "f()\nif x:\n    f(1)"
a base with tabs:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n  if x:\n      f()\n+     f()\n```\n", s.py: "if x:\n\tf()\n"}
  after: "if x:\n\tf()\n\tf()"
the base has moved on, and only the first example is told:
  files:
    b.md: "---\nbase: a\n---\n```diff\n+ z = 1\n```\n"
    a.md: "---\nbase: s.py\n---\n```diff\n  x = 1\n- rate = 2\n```\n"
    s.py: "x = 1\nrate = 25\n"
  problems: ["a.md:6:base"]
  says: rate = 25
a gap that is not marked:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n  a = 1\n- c = 3\n```\n", s.py: "a = 1\nb = 2\nc = 3\n"}
  problems: ["a.md:6:base"]
  says: "`...`"
a missing base:
  files: {a.md: "---\nbase: strat.py\n---\n```diff\n+ x = 1\n```\n", start.py: ""}
  problems: ["a.md:2:base"]
  says: Did you mean 'start.py'?
a cycle:
  files: {a.md: "---\nbase: b\n---\n```diff\n+ x = 1\n```\n", b.md: "---\nbase: a\n---\n```diff\n+ y = 1\n```\n"}
  problems: ["a.md:2:base"]
  says: cycle
its own base:
  files: {a.md: "---\nbase: a.md\n---\n```diff\n+ x = 1\n```\n"}
  problems: ["a.md:2:base"]
a fault is reported where it was written:
  files:
    b.md: "---\nbase: a\n---\n```diff\n  y = (1 2)\n+ z = 1\n```\n"
    c.md: "---\nbase: b\n---\n```diff\n+ w = 1\n```\n"
    a.md: "```diff\n  x = 1\n+ y = (1 2)\n```\n"
  problems: ["a.md:3:syntax"]
a fault in a template is reported once:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n+ z = 1\n```\n", b.md: "---\nbase: s.py\n---\n```diff\n+ y = 1\n```\n", s.py: "x = 1\nx y\n"}
  problems: ["s.py:2:syntax"]
a change that breaks the base is the change's fault:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n- rate = 1\n```\n", s.py: "rate = 1\nx = 2\nprint(rate)\n"}
  problems: ["a.md:5:name"]
what a base ignores stays ignored:
  files: {b.md: "---\nbase: a\n---\n```diff\n+ z = 1\n```\n", a.md: "---\nignore: [syntax]\n---\n```diff\n+ print \"x\"\n```\n"}
new lines after a last gap end the block that they are indented for:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n  for b in x:\n      ...\n+     done()\n```\n", s.py: "import done\nfor b in x:\n    f(b)\n\nfor c in x:\n    f(c)\n"}
  after: "import done\nfor b in x:\n    f(b)\n    done()\n\nfor c in x:\n    f(c)"
indentation picks the place of every piece:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n-     return 0\n+     return 1\n  ...\n  b()\n```\n", s.py: "def a(x):\n    if x:\n        return 0\n    return 0\nb()\n"}
  after: "def a(x):\n    if x:\n        return 0\n    return 1\nb()"
a patch's numbers pick its place:
  files: {a.patch: "---\nbase: s.py\n---\n--- a/s.py\n+++ b/s.py\n@@ -3 +3 @@\n-f()\n+f(1)\n", s.py: "f()\ng()\nf()\n"}
  after: "f()\ng()\nf(1)"
wrapping leaves the text of a string alone:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n+ if True:\n      s = '''\n      ...\n      print(s)\n```\n", s.py: "s = '''\nhello\n'''\nprint(s)\n"}
  after: "if True:\n    s = '''\nhello\n'''\n    print(s)"
an unmarked blank line between new lines:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n  import os\n+ import sys\n\n+ x = 1\n```\n", s.py: "import os\nf()\n"}
  after: "import os\nimport sys\n\nx = 1\nf()"
