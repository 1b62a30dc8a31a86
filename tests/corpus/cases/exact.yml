a name that starts like a keyword ends the block:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n+ if ready:\n      n = 0\n  ...\n```\n"
    s.py: "ready = True\nn = 0\nelsewhere = n\nfinally_done = n\n"
  after: "ready = True\nif ready:\n    n = 0\nelsewhere = n\nfinally_done = n"
hunk numbers pick among equal places:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n@@ -4,2 +4,2 @@\n-    n = 1\n+    n = 9\n     return n\n```\n"
    s.py: &twice "def f():\n    n = 1\n    return n\ndef g():\n    n = 1\n    return n\n"
  after: "def f():\n    n = 1\n    return n\ndef g():\n    n = 9\n    return n"
equal places are unclear:
  files: {a.md: "---\nbase: s.py\n---\n```diff\n-     n = 1\n+     n = 9\n```\n", s.py: *twice}
  args: [--strict]
  problems: ["a.md:5:unclear"]
  says: lines 2, 5
hunks with no context:
  files:
    a.patch: "---\nbase: s.py\n---\n--- a/s.py\n+++ b/s.py\n@@ -0,0 +1 @@\n+import os\n@@ -2,0 +4 @@\n+y += 1\n"
    s.py: "x = 1\ny = 2\nz = 3\n"
  after: "import os\nx = 1\ny = 2\ny += 1\nz = 3"
odd indentation from git stays:
  files: {a.md: "```diff\n--- a/c.yml\n+++ b/c.yml\n@@ -1,2 +1,2 @@\n top:\n-  k: 1\n+   k: 2\n```\n"}
  after: "top:\n   k: 2"
a tab in a docstring is not the file's indentation:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n      n = 1\n+     n += 1\n```\n"
    s.py: "def f():\n    '''Table:\n\ta\n    '''\n    n = 1\n"
  after: "def f():\n    '''Table:\n\ta\n    '''\n    n = 1\n    n += 1"
text moves inside a string:
  files:
    a.md: "---\nbase: s.py\n---\n```diff gutter=2\n  HELP = '''\n- usage\n+   usage\n  '''\n```\n"
    s.py: "HELP = '''\nusage\n'''\n"
  after: "HELP = '''\n  usage\n'''"
a quote in a regular expression opens no string:
  files:
    a.md: "---\nbase: s.js\n---\n```diff\n  function f() {\n-   if (on) {\n    go();\n-   }\n  }\n```\n"
    s.js: "const tick = /[`]/;\nfunction f() {\n  if (on) {\n    go();\n  }\n}\nconst s = `a`;\n"
  after: "const tick = /[`]/;\nfunction f() {\n  go();\n}\nconst s = `a`;"
the base tells a dash from a marker:
  files:
    a.md: "---\nbase: s.yml\n---\n```diff\n- name: build\n-  run: make\n+  run: make all\n```\n"
    s.yml: "- name: build\n  run: make\n"
  after: "- name: build\n  run: make all"
four-space JavaScript whose marker overwrites a space:
  files: {a.md: "```diff lang=js\n    quiet: false,\n-   port: 80\n+   port: 8080\n},\n```\n"}
  after: "    quiet: false,\n    port: 8080\n},"
four-space JavaScript in two columns:
  files: {a.md: "```diff lang=js\n  visit(node) {\n-     if (a(node)) {\n+     if (b(node)) {\n          report(node);\n```\n"}
  after: "visit(node) {\n    if (b(node)) {\n        report(node);"
one stray line does not decide:
  files: {a.md: "```diff\n  total = add(\n      1,\n+     2,\n)\n```\n"}
  after: "total = add(\n    1,\n    2,\n)"
two readings that differ:
  files: {a.md: "```diff lang=yaml\n  roles:\n+   - web\n```\n"}
  args: [--strict]
  problems: ["a.md:3:unclear"]
  says: gutter=spaced
a stated gutter settles it:
  files: {a.md: "```diff lang=yaml gutter=spaced\nroles:\n+   - web\n```\n"}
  args: [--strict]
  after: "roles:\n  - web"
both sides of a wrapped block:
  files: {a.md: "```diff\n  x = read()\n+ with lock():\n      write(x)\n  close()\n```\n"}
  before: "x = read()\nwrite(x)\nclose()"
both sides of an unwrapped block:
  files: {a.md: "```diff lang=js\n    setup();\n  }\n- if (old) {\n  run();\n- }\n```\n"}
  before: "  setup();\n}\nif (old) {\n  run();\n}"
  after: "  setup();\n}\nrun();"
a rewritten opening line wraps nothing:
  files: {a.md: "```diff lang=yaml gutter=2\n  tasks:\n-   - debug:\n+   - name: Say\n+     debug:\n        msg: hi\n```\n"}
  before: "tasks:\n  - debug:\n      msg: hi"
a new block that may go on:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n  def f(a):\n+     with a:\n          a.open()\n```\n"
    s.py: "def f(a):\n    a.open()\n    a.close()\n"
  args: [--strict]
  problems: ["a.md:7:unclear"]
  says: a.close()
an option is no removal:
  files: {a.md: "```diff lang=bash\nserve \\\n--port 80 \\\n+ --reload\n```\n"}
  after: "serve \\\n--port 80 \\\n--reload"
a mail's footer is no code:
  files: {a.md: "```diff\n--- a/m.py\n+++ b/m.py\n@@ -1 +1 @@\n-n = 1\n+n = 2\n-- \n2.43.0\n```\n"}
  after: "n = 2"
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
nothing nests under a quoted value:
  files: {a.md: "```diff lang=yaml\nhost: \"a\"\n+ port: \"80\"\nuser: \"me\"\n```\n"}
  args: [--strict]
  after: "host: \"a\"\nport: \"80\"\nuser: \"me\""
aligned text in a folded value:
  files: {a.md: "```diff lang=yaml\n  name: a\n+ size: >-\n+   {{ a |\n+      b }}\n  roles: []\n```\n"}
  args: [--strict]
  after: "name: a\nsize: >-\n  {{ a |\n     b }}\nroles: []"
flush comments are context:
  files: {a.md: "```diff lang=yaml\n#debug: true\n+ #quiet: true\n#port: 80\n```\n"}
  args: [--strict]
  after: "#debug: true\n#quiet: true\n#port: 80"
the last of a flush list of names may be removed:
  files: {a.md: "```diff lang=yaml\n- red\n+- green\n- blue\n```\n"}
  withheld: [after]
an empty key that gets a value:
  files: {a.md: "```diff lang=yaml\n- debug:\n+ debug: false\n  port: 80\n```\n"}
  args: [--strict]
  before: "debug:\nport: 80"
a spread is no chain:
  files: {a.md: "```diff lang=js\n    'a',\n+     ...rest,\n    'b',\n```\n"}
  after: "    'a',\n    ...rest,\n    'b',"
a chain stays level:
  files: {a.md: "```diff lang=js\n  .then(a)\n+ .then(b)\n  .then(c)\n```\n"}
  args: [--strict]
  after: ".then(a)\n.then(b)\n.then(c)"
a new class after an old one wraps nothing:
  files: {a.md: "```diff\n  class A:\n+     pass\n+\n+ class B:\n      pass\n```\n"}
  before: "class A:\n    pass"
a block is wrapped under a header of two lines:
  files: {a.md: "```diff\n  if (a and\n      b):\n+     with lock:\n          run()\n  done()\n```\n"}
  before: "if (a and\n    b):\n    run()\ndone()"
a list under a renamed key may be a removed line:
  files: {a.md: "```diff lang=yaml\n-steps:\n+tasks:\n- run: make\n```\n"}
  withheld: [before, after]
an item below a new one stays:
  files: {a.md: "```diff lang=yaml\npackages:\n+- numpy\n- scipy\n```\n"}
  args: [--strict]
  after: "packages:\n- numpy\n- scipy"
a key that loses its anchor wraps nothing:
  files: {a.md: "```diff lang=yaml gutter=2\n- base: &base\n+ base:\n    size: 1\n```\n"}
  before: "base: &base\n  size: 1"
an increment is no addition:
  files: {a.md: "```diff lang=js\n++depth;\n+log(depth);\nnext();\n--depth;\n```\n"}
  args: [--strict]
  before: "++depth;\nnext();\n--depth;"
  after: "++depth;\nlog(depth);\nnext();\n--depth;"
a block that is split in two wraps nothing:
  files: {a.md: "```diff lang=js\n      // Done.\n+     return;\n+ }\n+ if (late) {\n      stop();\n  }\n```\n"}
  before: "    // Done.\n    stop();\n}"
YAML from a Python string nests as YAML:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n  - name: Remove it\n-   server:\n+   cloud.server:\n      state: absent\n```\n"}
  before: "- name: Remove it\n  server:\n    state: absent"
  after: "- name: Remove it\n  cloud.server:\n    state: absent"
a bullet's further lines hang in a docstring:
  files:
    a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n      - the first size is\n-       kept as it was\n+       made twice as large\n      - the second is dropped\n```\n"
  after: "    - the first size is\n      made twice as large\n    - the second is dropped"
a comment below an aligned argument:
  files: {a.md: "```diff\na = 1\n+sizes = make(1,\n+            2)\n# The rest.\nb = 2\n```\n"}
  args: [--strict]
  after: "a = 1\nsizes = make(1,\n             2)\n# The rest.\nb = 2"
annotated fields are no YAML:
  files: {a.md: "```diff title=m.py\n    name: str\n+   size: int\n    kind: str\n```\n"}
  after: "    name: str\n    size: int\n    kind: str"
tabs show where the gutter ends:
  files: {a.md: "```diff lang=js\n  \t\t\t\tname: key\n- \t\t  }\n+ \t\t\t}\n  \t);\n```\n"}
  args: [--strict]
  after: "\t\t\t\tname: key\n\t\t\t}\n\t);"
a brace that only moves wraps nothing:
  files: {a.md: "```diff lang=js gutter=1\n \t: // By key.\n-\t  {\n+\t\t{\n \t\t\tname: key,\n```\n"}
  before: "\t: // By key.\n\t  {\n\t\t\tname: key,"
a fragment starts inside a comment:
  files: {a.md: "```diff lang=js\n  Licence.\n*/\n\nconst a = 1;\n+ const b = 2;\nconst c = 3;\n```\n"}
  args: [--strict]
  after: "  Licence.\n*/\n\nconst a = 1;\nconst b = 2;\nconst c = 3;"
a sum goes on at its depth:
  files: {a.md: "```diff lang=js\nsql:\n  head +\n+ middle +\n  tail,\nflags,\n```\n"}
  after: "sql:\n  head +\n  middle +\n  tail,\nflags,"
a signature ends under its arguments:
  files: {a.md: "```diff\n    \"\"\"\n    pass\n\n-def fit(data,\n-       size\n-       ) -> int:\n+def fit(data,\n+       size=1,\n+       ) -> int:\n    return size\n```\n"}
  after: "    \"\"\"\n    pass\n\ndef fit(data,\n        size=1,\n        ) -> int:\n    return size"
a line after a backslash opens no level:
  files: {a.md: "```diff\n  if first \\\n-         or second:\n+         or second \\\n+         or third:\n      run()\n+     stop()\n```\n"}
  args: [--strict]
  after: "if first \\\n        or second \\\n        or third:\n    run()\n    stop()"
a list of lists keeps its dashes:
  files: {a.md: "```diff lang=yaml gutter=2\n  - - old\n-   - Old\n  - - new\n    - New\n```\n"}
  before: "- - old\n  - Old\n- - new\n  - New"
flush lines may be from any depth:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n- n = 1\n+ n = 9\n```\n"
    s.py: "def f():\n    n = 1\n    return n\nn = 1\n"
  args: [--strict]
  withheld: [after]
  problems: ["a.md:5:unclear"]
  says: "Line 2 of the result is `    n = 1`, or `    n = 9`."
YAML may nest by four:
  files: {a.md: "```diff lang=yaml\nneeds:\n-   - old\n+   - new\n\nsince: 1\n```\n"}
  args: [--strict]
  problems: ["a.md:3:unclear"]
  says: gutter=overwrite
an item beside a removed one may stay:
  files: {a.md: "```diff lang=yaml\n- src: web\n-- src: db\n```\n"}
  args: [--strict]
  problems: ["a.md:2:unclear"]
an underline is no removal:
  files: {a.md: "```diff title=api.rst\nNotes\n-----\n-It is slow.\n+It is fast.\n\nSee also\n--------\n```\n"}
  args: [--strict]
  before: "Notes\n-----\nIt is slow.\n\nSee also\n--------"
  after: "Notes\n-----\nIt is fast.\n\nSee also\n--------"
an underline stays under a stated gutter:
  files: {a.md: "```diff title=api.rst gutter=0\n-Notes\n+Hints\n-----\nText.\n```\n"}
  after: "Hints\n-----\nText."
an underline goes with its heading:
  files: {a.md: "```diff title=api.rst\n-Notes\n------\n+Remarks\n+-------\nText.\n```\n"}
  before: "Notes\n-----\nText."
  after: "Remarks\n-------\nText."
a docstring's sections keep their own depth:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n  n : int\n     The count.\n+\n+ Raises\n+ ------\n+ KeyError\n+     If none.\n```\n"}
  after: "n : int\n   The count.\n\nRaises\n------\nKeyError\n    If none."
braces around one statement move nothing:
  files: {a.md: "```diff lang=js gutter=2\n- if (ready(job))\n+ if (ready(job)) {\n    run(job)\n- else\n+ } else {\n    wait()\n+ }\n```\n"}
  before: "if (ready(job))\n  run(job)\nelse\n  wait()"
a statement on the line of its condition heads no block:
  files: {a.md: "```diff lang=js\n- if (ready) start(job)\n+ if (ready) {\n    run(job)\n+ }\n```\n"}
  before: "if (ready) start(job)\nrun(job)"
a table's border is no addition:
  files: {a.md: "```diff title=api.rst\n-Old sizes:\n+New sizes:\n\n+-----+-----+\n| a   | b   |\n```\n"}
  after: "New sizes:\n\n+-----+-----+\n| a   | b   |"
the start of a YAML document is removed:
  files: {a.md: "```diff lang=yaml\n----\nname: web\n+port: 80\n```\n"}
  before: "---\nname: web"
  after: "name: web\nport: 80"
a long value with an odd margin is in doubt:
  files: {a.md: "```diff lang=yaml\n  run: >\n-    docker exec web\n+    podman exec web\n     sh -c start\n```\n"}
  withheld: [after]
a line that enters a block is indented with the base's tabs:
  files:
    a.md: "---\nbase: app.js\n---\n```diff\n+if (ready) {\n \tstart();\n+}\n stop();\n```\n"
    app.js: "start();\nstop();\n\nfunction stop() {\n\treturn 1;\n}\n"
  after: "if (ready) {\n\tstart();\n}\nstop();\n\nfunction stop() {\n\treturn 1;\n}"
an unwrapped block was a tab deeper among tabs:
  files: {a.md: "```diff lang=js\n-\tif (ready) {\n \tstart();\n-\t}\n \tstop();\n```\n"}
  before: "\tif (ready) {\n\t\tstart();\n\t}\n\tstop();"
a docstring may have single quotes:
  files: {a.md: "```diff title=m.py\n+ with suppress(ImportError):\n      def two():\n          '''Count.\n\n          >>> two()\n          2\n          '''\n          return 2\n```\n"}
  before: "def two():\n    '''Count.\n\n    >>> two()\n    2\n    '''\n    return 2"
a comment may follow the end of a docstring:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n  \"\"\"  # noqa\n\n+ with lock:\n      run()\n```\n"}
  before: "\"\"\"  # noqa\n\nrun()"
a function that is split below its docstring wraps nothing:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n      It is slow.\n-     \"\"\"\n+     Use `walk`.\n+     \"\"\"\n+     walk()\n+\n+ def walk():\n      return 1\n```\n"}
  before: "    It is slow.\n    \"\"\"\n    return 1"
a tab in a docstring gives way to spaces:
  files:
    a.md: "---\nbase: m.py\n---\n```diff\n      \"\"\"Count.\n- \tFrom one.\n+     From one.\n      \"\"\"\n```\n"
    m.py: "def one():\n    \"\"\"Count.\n\tFrom one.\n    \"\"\"\n"
  after: "def one():\n    \"\"\"Count.\n    From one.\n    \"\"\""
a comment may stand above the start of a docstring:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n- def one(a):\n-     # type: (int) -> int\n+ def one(a: int) -> int:\n      \"\"\"\n```\n"}
  before: "def one(a):\n    # type: (int) -> int\n    \"\"\""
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
a level is one tab, though the lines shown are two apart:
  files: {a.md: "```diff lang=js gutter=2\n- \t\tif (ready) {\n  \t\tgo();\n- \t\t}\n  }\n```\n"}
  before: "\t\tif (ready) {\n\t\t\tgo();\n\t\t}\n}"
a block wrapped under a condition of two lines:
  files: {a.md: "```diff lang=js\n  if (a &&\n      b) {\n+     if (ready) {\n          go();\n+     }\n  }\n```\n"}
  before: "if (a &&\n    b) {\n    go();\n}"
an expression that goes on two levels deep is in doubt:
  files: {a.md: "```diff lang=js\n  if (bad) {\n    const text = 'a'\n-       + 'b';\n+       + 'c';\n    fail(text);\n  }\n```\n"}
  withheld: [after]
a statement after the branches of a condition is in doubt:
  files: {a.md: "```diff lang=js\n    ? null\n-   : old();\n+   : fresh();\n  go();\n```\n"}
  withheld: [after]
a plus that joins strings stays:
  files: {a.md: "```diff lang=js\n+ 'one '\n-+ 'two '\n++ 'three '\n+ 'four'\n```\n"}
  args: [--strict]
  after: "+ 'one '\n+ 'three '\n+ 'four'"
a dash under a removed key may open an item:
  files: {a.md: "```diff lang=yaml\n---\n-tasks:\n- include: build.yml\n```\n"}
  args: [--strict]
  problems: ["a.md:4:unclear"]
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
a script in a YAML base does not widen its levels:
  files:
    a.md: "---\nbase: s.yml\n---\n```diff\nnames: # all\n+   - b\nrun: |\n```\n"
    s.yml: "top:\n  a: 1\nnames: # all\nrun: |\n  for a in b:\n      if a:\n          go(a)\n"
  after: "top:\n  a: 1\nnames: # all\n  - b\nrun: |\n  for a in b:\n      if a:\n          go(a)"
a statement under the end of a docstring is wrapped:
  files: {a.md: "```diff\n      \"\"\"\n+     with lock:\n          raise Stop\n```\n"}
  before: "    \"\"\"\n    raise Stop"
a line aligned with a bracket is no level:
  files: {a.md: "```diff\n  if a:\n-     with lock:\n      print('a',\n            'b')\n  else:\n      pass\n```\n"}
  before: "if a:\n    with lock:\n        print('a',\n              'b')\nelse:\n    pass"
a block wrapped with tabs in a base that has none:
  files:
    a.md: "---\nbase: s.js\n---\n```diff\n+ if (on) {\n  \tgo();\n+ }\n```\n"
    s.js: "go();\n"
  after: "if (on) {\n\tgo();\n}"
a base with no indented line does not settle the width of a level:
  files:
    a.md: "---\nbase: s.js\n---\n```diff\nfunction f() {\n+   go();\n}\n```\n"
    s.js: "function f() {\n}\n"
  args: [--strict]
  problems: ["a.md:6:unclear"]
a line of a string that is shown at another depth is unclear:
  files:
    a.md: "---\nbase: s.js\n---\n```diff gutter=2\n  const code = `\n- if (on) {\n  go();\n- }\n  `;\n```\n"
    s.js: "const code = `\nif (on) {\n  go();\n}\n`;\n"
  args: [--strict]
  problems: ["a.md:7:unclear"]
  says: part of a string
new keys at the top of a YAML base are flush:
  files:
    a.md: "---\nbase: s.yml\n---\n```diff\n+ names:\n+   - b\nsize: 1\n```\n"
    s.yml: "size: 1\n"
  args: [--strict]
  after: "names:\n  - b\nsize: 1"
a starred comment moved into a block of tabs:
  files:
    a.md: "---\nbase: s.js\n---\n```diff\n+ /**\n+  * Why.\n+  */\n  go();\n```\n"
    s.js: "function f() {\n\tgo();\n}\n"
  after: "function f() {\n\t/**\n\t * Why.\n\t */\n\tgo();\n}"
text added to a string keeps its spaces in a file of tabs:
  files:
    a.md: "---\nbase: s.js\n---\n```diff gutter=2\n  first\n+ second\n  last\n```\n"
    s.js: "show(\n\t`\n    first\n    last\n`);\n"
  after: "show(\n\t`\n    first\n    second\n    last\n`);"
case labels may stand level with their switch:
  files: {a.md: "```diff lang=js\nswitch (kind) {\n+ case 1:\n+   go();\n}\n```\n"}
  args: [--strict]
  problems: ["a.md:3:unclear"]
a marker over the one space of a printed dict:
  files: {a.md: "```diff gutter=overwrite\n{'a': 1,\n+'b': 2,\n 'c': 3}\n```\n"}
  after: "{'a': 1,\n 'b': 2,\n 'c': 3}"
a docstring under a header with a comment stays in its block:
  files: {a.md: "```diff\n- def f():  # type: () -> int\n+ def f() -> int:\n      \"\"\"\n      Count the rows.\n      \"\"\"\n```\n"}
  before: "def f():  # type: () -> int\n    \"\"\"\n    Count the rows.\n    \"\"\""
a docstring's section is no reason for advice:
  files: {a.md: "```diff\ndef f(n):\n    \"\"\"Count the rows.\n\n    Args:\n-         n (int): How many there are.\n+         n (int): How many to read.\n        step (int): The size of\n            each stride.\n```\n"}
  args: [--strict]
  after: "def f(n):\n    \"\"\"Count the rows.\n\n    Args:\n        n (int): How many to read.\n        step (int): The size of\n            each stride."
code below a docstring that starts out of sight is level with its quotes:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff\n:type name: str\n\"\"\"\n- send(name)\n+ send(name, now=True)\n```\n"}
  after: ":type name: str\n\"\"\"\nsend(name, now=True)"
the end of a docstring is not rounded to the depth of code:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff\n    to the path.\"\"\"\n      parts = name.split()\n-     return parts\n+     return parts[0]\n\n\n  def other():\n```\n"}
  after: "  to the path.\"\"\"\n    parts = name.split()\n    return parts[0]\n\n\ndef other():"
a function in a branch of a ternary is in doubt:
  files: {a.md: "```diff lang=js\n  const make = given\n    ? given\n    : function (kind) {\n-       return one(kind);\n+       return two(kind);\n      };\n```\n"}
  withheld: [after]
a statement with no semicolon opens no block:
  files: {a.md: "```diff lang=js\nmodule.exports = Rule\n+ Rule.default = Rule\n```\n"}
  args: [--strict]
  after: "module.exports = Rule\nRule.default = Rule"
a link in a chain of conditions is in doubt:
  files: {a.md: "```diff lang=js\nif (\n  ready\n  && open\n+   && fresh\n) {\n```\n"}
  withheld: [after]
parameters under a bracket that is out of sight is in doubt:
  files: {a.md: "```diff\n                 size: int = 2,\n+                  flat: bool = False,\n                 name: str = '',\n```\n"}
  withheld: [after]
a line after a backslash is a level deep:
  files: {a.md: "```diff\nn = 3\n+assert n, \\\n+   'no rows'\nprint(n)\n```\n"}
  after: "n = 3\nassert n, \\\n    'no rows'\nprint(n)"
a rule that ends a comment may be no removed line:
  files: {a.md: "```diff lang=js\n/* ----------\nMade by a script.\n-Version 1\n+Version 2\n---------- */\n```\n"}
  args: [--strict]
  problems: ["a.md:6:unclear"]
a new with below an if wraps what follows:
  files: {a.md: "```diff\n  if done:\n      return\n+ with lock:\n      count += 1\n```\n"}
  args: [--strict]
  before: "if done:\n    return\ncount += 1"
a new with below a with may split it:
  files: {a.md: "```diff\n  with first:\n      read()\n+ with second:\n      write()\n```\n"}
  args: [--strict]
  problems: ["a.md:5:unclear"]
a reading that itself nests badly needs a wide lead:
  files: {a.md: "```diff\n    'name':\n-     'first'\n+     'first',\n+     'sizes': [1, 2]\n}\n```\n"}
  args: [--strict]
  problems: ["a.md:3:unclear"]
three quotes inside a short string open no docstring:
  files: {a.md: "```diff\n  def f(text):\n      if text == '\"\"\"':\n          return 1\n\n- def g():\n-     pass\n+ def h(text):\n+     \"\"\"Says how it starts.\"\"\"\n+     return text in ('\"\"\"', \"'''\")\n\n  def last():\n      pass\n```\n"}
  args: [--strict]
  before: "def f(text):\n    if text == '\"\"\"':\n        return 1\n\ndef g():\n    pass\n\ndef last():\n    pass"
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
a tag with text after it holds a list:
  files:
    a.md: "---\nbase: s.html\n---\n```diff\n  <ol>\n    <!-- ... -->\n+   <li>c</li>\n  </ol>\n```\n"
    s.html: "<div>\n  <ol>\n    <li>a\n      <p>b</p>\n    </li>\n  </ol>\n</div>\n"
  after: "<div>\n  <ol>\n    <li>a\n      <p>b</p>\n    </li>\n    <li>c</li>\n  </ol>\n</div>"
a flush SQL comment is no removed line:
  files: {a.md: "```diff lang=sql\n-- users\nSELECT a\n--- old\n-FROM t\n+FROM u\n```\n"}
  before: "-- users\nSELECT a\n-- old\nFROM t"
  after: "-- users\nSELECT a\nFROM u"
a comment moves with the block that it heads:
  files: {a.md: "```diff\n+ with lock:\n      # First\n      go()\n  stop()\n```\n"}
  before: "# First\ngo()\nstop()"
a block that words open and close is wrapped:
  files: {a.md: "```diff lang=bash\n+ if [ -f x ]; then\n    rm x\n+ fi\n```\n"}
  before: "rm x"
a block that words open and close is unwrapped:
  files: {a.md: "```diff lang=ruby gutter=2\n  def f\n-   lock do\n    a\n    b\n-   end\n  end\n```\n"}
  before: "def f\n  lock do\n    a\n    b\n  end\nend"
a repeated key is better than YAML that does not parse:
  files:
    a.md: "---\nbase: s.yml\n---\n```diff\n   a: 1\n+  b: 2\n+  c: 2\n+  d: 2\n   e: 1\n```\n"
    s.yml: "top:\n  b: 1\n  c: 1\n  d: 1\n  a: 1\n  e: 1\n"
  args: []
  after: "top:\n  b: 1\n  c: 1\n  d: 1\n  a: 1\n  b: 2\n  c: 2\n  d: 2\n  e: 1"
a dash alone on its line may open an item:
  files: {a.md: "```diff lang=yaml\n-\n  name: a\n-  size: 1\n+  size: 2\n  kind: b\n```\n"}
  args: [--strict]
  problems: ["a.md:2:unclear"]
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
a worded header that is only rewritten moves nothing:
  files: {a.md: "```diff lang=lua\n  local function f()\n-   if a then\n+   if b then\n      go()\n    end\n  end\n```\n"}
  args: [--strict]
  before: "local function f()\n  if a then\n    go()\n  end\nend"
a Ruby block with a parameter wraps:
  files: {a.md: "```diff lang=ruby\n  def run\n+   rows.each do |row|\n      # All\n      fetch\n+   end\n  end\n```\n"}
  args: [--strict]
  before: "def run\n  # All\n  fetch\nend"
a rule for every element is no comment:
  files: {a.md: "```diff lang=css\n+ @layer base {\n    * {\n      margin: 0;\n    }\n+ }\n```\n"}
  before: "* {\n  margin: 0;\n}"
prose in two columns is no reason for advice:
  files: {a.md: "```diff title=README.md\n  Steps:\n- Install it and then\n  run it.\n```\n"}
  args: [--strict]
  after: "Steps:\nrun it."
in one column, SQL may lose a line that starts with a minus:
  files: {a.md: "```diff lang=sql\n SELECT price\n-- discount\n+- rebate\n FROM t;\n```\n"}
  after: "SELECT price\n- rebate\nFROM t;"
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
a list in a docstring is no YAML:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n  - The rows that were read\n  - The rows that failed\n+ - The rows that were skipped\n\n  Each count starts at zero and\n  never goes down again\n```\n"}
  after: "- The rows that were read\n- The rows that failed\n- The rows that were skipped\n\nEach count starts at zero and\nnever goes down again"
