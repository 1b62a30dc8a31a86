a change that fits twice offers only its starting code:
  files:
    a.md: &twice "---\nbase: s.py\n---\n```diff\n      n = 1\n+     print(n)\n      return n\n```\n"
    s.py: &two "def f():\n    n = 1\n    return n\ndef g():\n    n = 1\n    return n\n"
  before: "def f():\n    n = 1\n    return n\ndef g():\n    n = 1\n    return n"
  withheld: [after, patch]
two places that give one result are no doubt:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n- print()\n```\n"
    s.py: "print()\nprint()\nn = 1\n"
  args: [--strict]
  after: "print()\nn = 1"
a removal in either gutter leaves the same result:
  files: {a.md: "```diff lang=yaml\nroles:\n-   - web\n```\n"}
  after: "roles:"
  withheld: [before]
an addition in either gutter starts from the same code:
  files: {a.md: "```diff lang=yaml\nneeds:\n+   - web\n```\n"}
  before: "needs:"
  withheld: [after]
the advice gives the first line that differs in both forms:
  files: {a.md: "```diff lang=yaml\nneeds:\n+   - web\n```\n"}
  args: [--strict]
  problems: ["a.md:3:unclear"]
  says: "Line 2 of the result is `  - web` with `gutter=spaced`, or `    - web` with `gutter=overwrite`. State the `gutter`"
ignoring the advice publishes no guess:
  files: {a.md: "---\nignore: [unclear]\n---\n```diff lang=yaml\nneeds:\n+   - web\n```\n"}
  args: [--strict]
  withheld: [after]
no step builds on a file in doubt:
  files:
    b.md: "---\nbase: a\n---\n```diff\n  def g():\n+     pass\n```\n"
    a.md: *twice
    s.py: *two
  problems: ["b.md:5:base"]
  says: "a.md:5"
no real file is compared with one in doubt:
  files:
    b.md: "---\nbase: a\nafter: v2/s.py\n---\n"
    a.md: *twice
    s.py: *two
    v2/s.py: "n = 1\n"
  problems: ["b.md:3:base"]
a step may build on another file than the one in doubt:
  files:
    b.md: "---\nbase: a\n---\n```diff title=t.py\n  m = 1\n+ print(m)\n```\n"
    a.md: "---\nbase: s.py\n---\n```diff title=s.py\n      n = 1\n+     print(n)\n```\n\n```diff title=t.py\n+ m = 1\n```\n"
    s.py: *two
  after: "m = 1\nprint(m)"
no step builds on a file that a fragment failed to change:
  files:
    b.md: "---\nbase: a\n---\n```diff\n  m = 1\n+ print(m)\n```\n"
    a.md: "---\nbase: s.py\n---\n```diff title=s.py\n  m = 1\n+ k = 2\n```\n\n```diff title=s.py\n- gone = 1\n```\n"
    s.py: "m = 1\n"
  problems: ["b.md:5:base"]
lines between two gaps have no sure place:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n  a = 1\n  ...\n+ x = 0\n  ...\n  c = 3\n```\n"
    s.py: "a = 1\nb = 2\nc = 3\n"
  withheld: [after, patch]
a new line between flush lines of a Dockerfile is flush:
  files: {a.md: "```diff title=Dockerfile\nFROM node\n+ COPY . .\n+ RUN npm ci \\\n+     --silent\nCMD go\n```\n"}
  args: [--strict]
  after: "FROM node\nCOPY . .\nRUN npm ci \\\n    --silent\nCMD go"
so is one in front matter:
  files: {a.md: "```diff lang=markdown\n---\ntitle: Home\n+ layout: wide\n---\n```\n"}
  args: [--strict]
  after: "---\ntitle: Home\nlayout: wide\n---"
so is one in a settings file, at its end too:
  files: {a.md: "```diff title=.gitignore\nbuild/\n+ dist/\n```\n"}
  args: [--strict]
  after: "build/\ndist/"
so is one below a comment:
  files: {a.md: "```diff title=Dockerfile\n# The tools\n+ RUN apk add git\nCMD go\n```\n"}
  args: [--strict]
  after: "# The tools\nRUN apk add git\nCMD go"
so is one at the top:
  files: {a.md: "```diff title=Dockerfile\n- FROM node:18\n+ FROM node:22\nCMD go\n```\n"}
  args: [--strict]
  after: "FROM node:22\nCMD go"
a line below an open one may be indented:
  files: {a.md: "```diff lang=js\nconst sizes = {\n+ small: 1,\n};\n```\n"}
  args: [--strict]
  after: "const sizes = {\n  small: 1,\n};"
a new loop with no braces takes the one omitted statement:
  files:
    a.md: "---\nbase: S.cs\n---\n```diff\n  void F() {\n+     foreach (var job in jobs)\n          ...\n  }\n```\n"
    S.cs: "void F() {\n    Start(\n        1);\n}\n"
  args: [--strict]
  after: "void F() {\n    foreach (var job in jobs)\n        Start(\n            1);\n}"
it cannot take two:
  files:
    a.md: "---\nbase: S.cs\n---\n```diff\n  void F() {\n+     using (Lock())\n          ...\n  }\n```\n"
    S.cs: "void F() {\n    Start();\n    Wait();\n}\n"
  withheld: [after, patch]
a header with no braces takes just the statement that is shown:
  files:
    a.md: "---\nbase: S.cs\n---\n```diff\n  void F() {\n+     if (ready)\n          Start();\n```\n"
    S.cs: "void F() {\n    Start();\n    Wait();\n}\n"
  args: [--strict]
  after: "void F() {\n    if (ready)\n        Start();\n    Wait();\n}"
omitted lines below a header of an unknown kind are in doubt:
  files:
    a.md: "---\nbase: s.vb\n---\n```diff\n  Sub F()\n+     While busy\n          ...\n  End Sub\n```\n"
    s.vb: "Sub F()\n    Start()\nEnd Sub\n"
  withheld: [after]
a new condition with no braces is not in Before:
  files: {a.md: "```diff lang=java\n  void f() {\n+     while (busy())\n          poll();\n      stop();\n  }\n```\n"}
  args: [--strict]
  before: "void f() {\n    poll();\n    stop();\n}"
nor is a header of an unknown kind:
  files: {a.md: "```diff lang=vb.net\n  Sub F()\n+     While busy\n          Poll()\n+     End While\n  End Sub\n```\n"}
  before: "Sub F()\n    Poll()\nEnd Sub"
a removed condition with no braces held one statement:
  files: {a.md: "```diff lang=c gutter=2\n  void f() {\n-     if (ready)\n      go();\n  }\n```\n"}
  before: "void f() {\n    if (ready)\n        go();\n}"
short options in a requirements file stay:
  files: {a.md: "```diff title=requirements.txt\n-c pins.txt\n-e ./kit\n-flask==2\n+flask==3\n```\n"}
  args: [--strict]
  before: "-c pins.txt\n-e ./kit\nflask==2"
  after: "-c pins.txt\n-e ./kit\nflask==3"
a short option can be removed:
  files: {a.md: "```diff title=requirements.txt\n--r old.txt\n+-r new.txt\nflask\n```\n"}
  args: [--strict]
  before: "-r old.txt\nflask"
short options of a command stay:
  files: {a.md: "```diff lang=bash gutter=spaced\ndocker run \\\n-p 80:80 \\\n+ -v data:/data \\\nweb\n```\n"}
  args: [--strict]
  after: "docker run \\\n-p 80:80 \\\n-v data:/data \\\nweb"
a dashed word beside a new one may be no removal:
  files: {a.md: "```diff title=jvm.options lang=text\n-Xms1g\n+-Xmx4g\n```\n"}
  withheld: [before, after]
nor may an include of a Makefile:
  files: {a.md: "```diff title=Makefile\n-include local.mk\n+CC = clang\nall: app\n```\n"}
  withheld: [before, after]
a list in a docstring may keep its dashes:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n- rename_table\n+- copy_table\n- drop_table\n```\n"}
  withheld: [before, after]
a key that wraps a whole document:
  files: {a.md: "```diff lang=yaml gutter=2\n  ---\n+ site:\n    name: web\n```\n"}
  before: "---\nname: web"
new lines alone start an empty file flush:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n+ n = 1\n```\n", s.py: ""}
  args: [--strict]
  after: "n = 1"
new lines alone are flush in any language:
  files: {a.md: "---\nbase: s.yml\n---\n```diff\n+ port: 80\n```\n", s.yml: "site:\n  name: a\n"}
  args: [--strict]
  after: "site:\n  name: a\nport: 80"
a condition of two lines with no braces is not in Before:
  files: {a.md: "```diff lang=js\n  function f() {\n+   if (a &&\n+       b)\n      go();\n  }\n```\n"}
  before: "function f() {\n  go();\n}"
a new else takes its statement from below the if:
  files: {a.md: "```diff lang=c\n  void f() {\n      if (a)\n          one();\n+     else\n          two();\n  }\n```\n"}
  before: "void f() {\n    if (a)\n        one();\n    two();\n}"
a path at the end of a Docker command opens nothing:
  files: {a.md: "```diff title=Dockerfile\nWORKDIR /\n+ RUN make\nCMD go\n```\n"}
  args: [--strict]
  after: "WORKDIR /\nRUN make\nCMD go"
options stay in a file for pip-tools:
  files: {a.md: "```diff title=requirements.in\n-r base.in\nflask\n+ black\n```\n"}
  args: [--strict]
  after: "-r base.in\nflask\nblack"
a marker that hides the only space of a removed line may do so in a new one:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n(a,\n-b) = 1, 2\n+c) = 1, 3\nprint(a)\n```\n"
    s.py: "(a,\n b) = 1, 2\nprint(a)\n"
  withheld: [after]
the pluses around front matter are no markers:
  files: {a.md: "```diff title=post.md\n+++\ntitle = 'Hi'\n+ draft = true\n+++\n```\n"}
  args: [--strict]
  before: "+++\ntitle = 'Hi'\n+++"
  after: "+++\ntitle = 'Hi'\ndraft = true\n+++"
a new line below an unchanged one in two columns is level with it:
  files: {a.md: "```diff title=go.sh\n  true\n+ exit 3\n```\n"}
  args: [--strict]
  after: "true\nexit 3"
so it is in a plain list:
  files: {a.md: "```diff title=requirements.txt\n  flask\n+ black\n```\n"}
  args: [--strict]
  after: "flask\nblack"
a removed line of a plain list in two columns is no item:
  files: {a.md: "```diff title=requirements.txt\n  flask\n- nose\n+ pytest\n  rich\n```\n"}
  args: [--strict]
  after: "flask\npytest\nrich"
equal places are unclear:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n-     n = 1\n+     n = 9\n```\n", s.py: *two}
  args: [--strict]
  problems: ["a.md:5:unclear"]
  says: lines 2, 5
two readings that differ:
  files: {a.md: "```diff lang=yaml\n  roles:\n+   - web\n```\n"}
  args: [--strict]
  problems: ["a.md:3:unclear"]
  says: gutter=spaced
a new block that may go on:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n  def f(a):\n+     with a:\n          a.open()\n```\n"
    s.py: "def f(a):\n    a.open()\n    a.close()\n"
  args: [--strict]
  problems: ["a.md:7:unclear"]
  says: a.close()
a long value with an odd margin is in doubt:
  files: {a.md: "```diff lang=yaml\n  run: >\n-    docker exec web\n+    podman exec web\n     sh -c start\n```\n"}
  withheld: [after]
a removed key that may open an item is unclear:
  files: {a.md: "```diff lang=yaml\n    task: pose\n-   weights: a.pth\n+   weights: b.pth\n- config: c.py\n  group: udp\n```\n"}
  args: [--strict]
  problems: ["a.md:5:unclear"]
an assumed width of a level is unclear:
  files: {a.md: "```diff lang=js\n  start();\n- if (ready) {\n  go();\n- }\n```\n"}
  withheld: [before]
  after: "start();\ngo();"
  args: [--strict]
  problems: ["a.md:4:unclear"]
  says: width of a level
an expression that goes on two levels deep is in doubt:
  files: {a.md: "```diff lang=js\n  if (bad) {\n    const text = 'a'\n-       + 'b';\n+       + 'c';\n    fail(text);\n  }\n```\n"}
  withheld: [after]
a statement after the branches of a condition is in doubt:
  files: {a.md: "```diff lang=js\n    ? null\n-   : old();\n+   : fresh();\n  go();\n```\n"}
  withheld: [after]
an item that may nest by two or four is in doubt:
  files: {a.md: "```diff lang=yaml\n---\n- role:\n-     name: old\n+     name: new\n```\n"}
  withheld: [after]
a line below a key that was empty is unclear:
  files: {a.md: "```diff lang=yaml\n    FIRST_RUN:\n+     LEVEL: 2\n    MODE: fast\n```\n"}
  args: [--strict]
  problems: ["a.md:3:unclear"]
a new key between a bare key and its body is unclear:
  files: {a.md: "```diff lang=yaml gutter=2\n  first:\n+ second:\n    size: 1\n```\n"}
  withheld: [before]
  args: [--strict]
  problems: ["a.md:4:unclear"]
a line of a string that is shown at another depth is unclear:
  files:
    a.md: "---\nbase: s.js\n---\n```diff gutter=2\n  const code = `\n- if (on) {\n  go();\n- }\n  `;\n```\n"
    s.js: "const code = `\nif (on) {\n  go();\n}\n`;\n"
  args: [--strict]
  problems: ["a.md:7:unclear"]
  says: part of a string
a function in a branch of a ternary is in doubt:
  files: {a.md: "```diff lang=js\n  const make = given\n    ? given\n    : function (kind) {\n-       return one(kind);\n+       return two(kind);\n      };\n```\n"}
  withheld: [after]
a link in a chain of conditions is in doubt:
  files: {a.md: "```diff lang=js\nif (\n  ready\n  && open\n+   && fresh\n) {\n```\n"}
  withheld: [after]
parameters under a bracket that is out of sight is in doubt:
  files: {a.md: "```diff\n                 size: int = 2,\n+                  flat: bool = False,\n                 name: str = '',\n```\n"}
  withheld: [after]
a new with below a with may split it:
  files: {a.md: "```diff\n  with first:\n      read()\n+ with second:\n      write()\n```\n"}
  args: [--strict]
  problems: ["a.md:5:unclear"]
a reading that itself nests badly needs a wide lead:
  files: {a.md: "```diff\n    'name':\n-     'first'\n+     'first',\n+     'sizes': [1, 2]\n}\n```\n"}
  args: [--strict]
  problems: ["a.md:3:unclear"]
a rise of six columns does not show the width of a level:
  files: {a.md: "```diff lang=js gutter=2\n- if (ready) {\n  start();\n- }\n  const all = first +\n        second;\n```\n"}
  after: "start();\nconst all = first +\n      second;"
  withheld: [before]
