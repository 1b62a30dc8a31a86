sections with a separator and markup in the code:
  files: {a: "##\n<pre>\nn = 1\n##\n-ok = n < 2\n+ok = '</pre>' in \"&amp;\"</pre>\n##\nWhy.\n"}
  before: "n = 1\n##\nok = n < 2"
  after: "n = 1\n##\nok = '</pre>' in \"&amp;\""
sections saved on Windows, with stray spaces and capitals:
  files: {A.TXT: "\uFEFF\r\n## \r\n<PRE> \r\n\r\n-size = 1\r\n+size = 2\r\n</PRE> \r\n##\r\nWhy.\r\n"}
  after: "\nsize = 2"
sections with shell and YAML are not broken Python:
  files: {a: "##\n<pre>\n-use_cpu: true\n+distributed_type: MULTI GPU\n+gpu-ids: all\n</pre>\n##\nThen:\n<pre>\ntool launch {script.py} --fast\n</pre>\n"}
  after: "distributed_type: MULTI GPU\ngpu-ids: all\ntool launch {script.py} --fast"
sections on a template in pre, through .meta.yml:
  files:
    a: "##\n<pre>\nfor b in data:\n+    log(b)</pre>\n"
    initial: "<pre>\nimport log\nfor b in data:\n    step(b)</pre>\n"
    .meta.yml: "base: initial\n"
  after: "import log\nfor b in data:\n    log(b)\n    step(b)"
unclosed pre:
  files: {a: "##\n<pre>\n+x = 1\n##\nWhy.\n##\n<pre>\n+y = 1</pre>\n"}
  problems: ["a:2:format"]
  says: never closed
sections without pre:
  files: {a: "##\n+x = 1\n##\nWhy.\n"}
  problems: ["a:1:format"]
other files cause no message:
  files:
    a.md: "```diff\n+ x = 1\n```\n"
    README.md: "```diff\n+ x = (\n```\n"
    notes.md: "---\ntitle: Notes\n---\nWords.\n"
    requirements.txt: "##\n-r base.txt\ntorch\n"
    Makefile: "all:\n\ttrue\n"
    run.py: "oops("
unclosed fence:
  files: {a.md: "Text.\n\n```diff\n+ x = 1\n"}
  problems: ["a.md:3:format"]
unknown fence option:
  files: {a.md: "```diff titel=\"a.py\"\n+ x = 1\n```\n"}
  problems: ["a.md:1:format"]
  says: Did you mean 'title'?
a line that starts inside the stated gutter:
  files: {a.md: "```diff gutter=2\n  x = 1\n+y = 2\n```\n"}
  problems: ["a.md:3:format"]
tabs:
  files: {a.md: "```diff title=\"Makefile\"\nall:\n-\tcc a.c\n+\tcc b.c\n```\n"}
  after: "all:\n\tcc b.c"
one column, all indented:
  files: {a.md: "```diff\n     f(x)\n+    g(x)\n```\n"}
  after: "    f(x)\n    g(x)"
two-space code keeps its indentation:
  files: {a.md: "```diff\n  if x:\n    f(x,\n      y)\n+   g(x)\n```\n"}
  after: "if x:\n  f(x,\n    y)\n  g(x)"
marker and space beside flush lines:
  files: {a.md: "```diff\nimport sys\n+ if sys.argv:\n+     run()\nstop()\n```\n"}
  after: "import sys\nif sys.argv:\n    run()\nstop()"
mixed conventions:
  files: {a.md: "```diff\n+import a\n+ import b\nfor x in y:\n+   a.f(x)\n+     b.g(x)\n```\n"}
  after: "import a\nimport b\nfor x in y:\n    a.f(x)\n    b.g(x)"
a YAML list:
  files: {a.md: "```diff lang=yml\n  - name: a\n-   on: x\n+   on: y\n  - name: b\n```\n"}
  after: "- name: a\n  on: y\n- name: b"
git output pasted in a fence:
  files: {a.md: "~~~Diff\n--- a/c.toml\n+++ b/c.toml\n@@ -1 +1 @@\n-a = 1\n+a = \n~~~\n"}
  before: "a = 1"
  problems: ["a.md:6:syntax"]
a method of a pair:
  files:
    a.md: "---\nbefore: old.py\nafter: new.py\nselect: Net.step\n---\n"
    old.py: "class Net:\n    @staticmethod\n    def step():\n        return 1\n"
    new.py: "import math\nclass Net:\n    @staticmethod\n    def step():\n        return math.pi\n\nelsewhere()\n"
  after: "import math\nclass Net:\n    @staticmethod\n    def step():\n        return math.pi"
a region of a pair:
  files:
    a.md: "---\nbefore: a.yml\nafter: b.yml\nselect: fast\n---\n"
    a.yml: "x: 1\n# --8<-- [start:fast]\ny: 1\n# --8<-- [end:fast]\n"
    b.yml: "# --8<-- [start:fast]\r\ny: 2\r\n# --8<-- [end:fast]\r\n"
  before: "y: 1"
  after: "y: 2"
a selection that is not there:
  files: {a.md: "---\nbefore: a.py\nafter: a.py\nselect: trian\n---\n", a.py: "def train(): pass\n"}
  problems: ["a.md:4:format"]
  says: Did you mean 'train'?
half a pair:
  files: {a.md: "---\nbefore: a.py\n---\n", a.py: ""}
  problems: ["a.md:2:format"]
a paired file that is missing:
  files: {a.md: "---\nbefore: old.py\nafter: nwe.py\n---\n", old.py: "", new.py: ""}
  problems: ["a.md:3:format"]
  says: Did you mean 'new.py'?
a paired file outside the project:
  files: {a.md: "---\nbefore: ../../secret.py\nafter: new.py\n---\n", new.py: ""}
  problems: ["a.md:2:format"]
  says: outside the project
patch whose lines look like headers:
  files: {a.diff: "--- a/q.sql\n+++ b/q.sql\n@@ -1,2 +1,2 @@\n--- old\n+++ new\n SELECT 1;\n\\ No newline at end of file\n"}
  before: "-- old\nSELECT 1;"
  after: "++ new\nSELECT 1;"
patch with two hunks, one starting inside a docstring:
  files: {a.patch: "--- a/m.py\n+++ b/m.py\n@@ -3,2 +3,3 @@\n of the text.\n \"\"\"\n+import os\n@@ -20 +21 @@\n-    f(1)\n+    f(1 2)\n"}
  after: "of the text.\n\"\"\"\nimport os\n...\n    f(1 2)"
  problems: ["a.patch:9:syntax"]
text that is no patch:
  files: {a.patch: "-a\n+b\n"}
  problems: ["a.patch:1:format"]
patch edited by hand, with too many lines:
  files: {a.patch: "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n+b\n+c\n"}
  problems: ["a.patch:6:format"]
patch edited by hand, with too few lines:
  files: {a.patch: "--- a/a\n+++ b/a\n@@ -1,3 +1,3 @@\n-a\n+b\n"}
  problems: ["a.patch:5:format"]
two files with one name:
  files: {Early-Stop.md: "```diff\n+ x = 1\n```\n", early_stop.md: "```diff\n+ x = 2\n```\n"}
  problems: ["early_stop.md:1:format"]
a property of a pair, with its setter:
  files:
    a.md: "---\nbefore: a.py\nafter: b.py\nselect: A.x\n---\n"
    a.py: "class A:\n    @property\n    def x(s): return 1\n    @x.setter\n    def x(s, v): pass\n"
    b.py: "class A:\n    @property\n    def x(s): return 2\n    @x.setter\n    def x(s, v): pass\n"
  after: "class A:\n    @property\n    def x(s): return 2\n    @x.setter\n    def x(s, v): pass"
a method that holds a flush string:
  files:
    a.md: "---\nbefore: a.py\nafter: a.py\nselect: A.f\n---\n"
    a.py: "class A:\n    def f(s):\n        return '''\ntext'''\n"
  after: "class A:\n    def f(s):\n        return '''\ntext'''"
two files of git output in one fence:
  files: {a.md: "```diff\n--- a/a.py\n+++ b/a.py\n@@ -0,0 +1 @@\n+x = 1\ndiff --git a/b.yml b/b.yml\n--- a/b.yml\n+++ b/b.yml\n@@ -0,0 +1 @@\n+a: b c\n```\n"}
  after: "x = 1\na: b c"
sections with a dot in the name, and code tags:
  files: {v1.5_migration: "##\n<pre><code>\n+x = 1</code></pre>\n"}
  after: "x = 1"
a mistyped fence:
  files: {a.md: "```dif\n+ x = 1\n```\n"}
  problems: ["a.md:1:format"]
