text moves inside a string:
  files:
    a.md: "---\nbase: s.py\n---\n```diff gutter=2\n  HELP = '''\n- usage\n+   usage\n  '''\n```\n"
    s.py: "HELP = '''\nusage\n'''\n"
  after: "HELP = '''\n  usage\n'''"
both sides of a wrapped block:
  files: {a.md: "```diff\n  x = read()\n+ with lock():\n      write(x)\n  close()\n```\n"}
  before: "x = read()\nwrite(x)\nclose()"
both sides of an unwrapped block:
  files: {a.md: "```diff lang=js\n    setup();\n  }\n- if (old) {\n  run();\n- }\n```\n"}
  before: "  setup();\n}\nif (old) {\n  run();\n}"
  after: "  setup();\n}\nrun();"
the last of a flush list of names may be removed:
  files: {a.md: "```diff lang=yaml\n- red\n+- green\n- blue\n```\n"}
  withheld: [after]
a new class after an old one wraps nothing:
  files: {a.md: "```diff\n  class A:\n+     pass\n+\n+ class B:\n      pass\n```\n"}
  before: "class A:\n    pass"
a block is wrapped under a header of two lines:
  files: {a.md: "```diff\n  if (a and\n      b):\n+     with lock:\n          run()\n  done()\n```\n"}
  before: "if (a and\n    b):\n    run()\ndone()"
a list under a renamed key may be a removed line:
  files: {a.md: "```diff lang=yaml\n-steps:\n+tasks:\n- run: make\n```\n"}
  withheld: [before, after]
a key that loses its anchor wraps nothing:
  files: {a.md: "```diff lang=yaml gutter=2\n- base: &base\n+ base:\n    size: 1\n```\n"}
  before: "base: &base\n  size: 1"
a block that is split in two wraps nothing:
  files: {a.md: "```diff lang=js\n      // Done.\n+     return;\n+ }\n+ if (late) {\n      stop();\n  }\n```\n"}
  before: "    // Done.\n    stop();\n}"
a brace that only moves wraps nothing:
  files: {a.md: "```diff lang=js gutter=1\n \t: // By key.\n-\t  {\n+\t\t{\n \t\t\tname: key,\n```\n"}
  before: "\t: // By key.\n\t  {\n\t\t\tname: key,"
an item beside a removed one may stay:
  files: {a.md: "```diff lang=yaml\n- src: web\n-- src: db\n```\n"}
  args: [--strict]
  problems: ["a.md:2:unclear"]
braces around one statement move nothing:
  files: {a.md: "```diff lang=js gutter=2\n- if (ready(job))\n+ if (ready(job)) {\n    run(job)\n- else\n+ } else {\n    wait()\n+ }\n```\n"}
  before: "if (ready(job))\n  run(job)\nelse\n  wait()"
the start of a YAML document is removed:
  files: {a.md: "```diff lang=yaml\n----\nname: web\n+port: 80\n```\n"}
  before: "---\nname: web"
  after: "name: web\nport: 80"
a line that enters a block is indented with the base's tabs:
  files:
    a.md: "---\nbase: app.js\n---\n```diff\n+if (ready) {\n \tstart();\n+}\n stop();\n```\n"
    app.js: "start();\nstop();\n\nfunction stop() {\n\treturn 1;\n}\n"
  after: "if (ready) {\n\tstart();\n}\nstop();\n\nfunction stop() {\n\treturn 1;\n}"
an unwrapped block was a tab deeper among tabs:
  files: {a.md: "```diff lang=js\n-\tif (ready) {\n \tstart();\n-\t}\n \tstop();\n```\n"}
  before: "\tif (ready) {\n\t\tstart();\n\t}\n\tstop();"
a function that is split below its docstring wraps nothing:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n      It is slow.\n-     \"\"\"\n+     Use `walk`.\n+     \"\"\"\n+     walk()\n+\n+ def walk():\n      return 1\n```\n"}
  before: "    It is slow.\n    \"\"\"\n    return 1"
a level is one tab, though the lines shown are two apart:
  files: {a.md: "```diff lang=js gutter=2\n- \t\tif (ready) {\n  \t\tgo();\n- \t\t}\n  }\n```\n"}
  before: "\t\tif (ready) {\n\t\t\tgo();\n\t\t}\n}"
a block wrapped under a condition of two lines:
  files: {a.md: "```diff lang=js\n  if (a &&\n      b) {\n+     if (ready) {\n          go();\n+     }\n  }\n```\n"}
  before: "if (a &&\n    b) {\n    go();\n}"
a dash under a removed key may open an item:
  files: {a.md: "```diff lang=yaml\n---\n-tasks:\n- include: build.yml\n```\n"}
  args: [--strict]
  problems: ["a.md:4:unclear"]
a statement under the end of a docstring is wrapped:
  files: {a.md: "```diff\n      \"\"\"\n+     with lock:\n          raise Stop\n```\n"}
  before: "    \"\"\"\n    raise Stop"
a block wrapped with tabs in a base that has none:
  files:
    a.md: "---\nbase: s.js\n---\n```diff\n+ if (on) {\n  \tgo();\n+ }\n```\n"
    s.js: "go();\n"
  after: "if (on) {\n\tgo();\n}"
a starred comment moved into a block of tabs:
  files:
    a.md: "---\nbase: s.js\n---\n```diff\n+ /**\n+  * Why.\n+  */\n  go();\n```\n"
    s.js: "function f() {\n\tgo();\n}\n"
  after: "function f() {\n\t/**\n\t * Why.\n\t */\n\tgo();\n}"
a rule that ends a comment may be no removed line:
  files: {a.md: "```diff lang=js\n/* ----------\nMade by a script.\n-Version 1\n+Version 2\n---------- */\n```\n"}
  args: [--strict]
  problems: ["a.md:6:unclear"]
a new with below an if wraps what follows:
  files: {a.md: "```diff\n  if done:\n      return\n+ with lock:\n      count += 1\n```\n"}
  args: [--strict]
  before: "if done:\n    return\ncount += 1"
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
a worded header that is only rewritten moves nothing:
  files: {a.md: "```diff lang=lua\n  local function f()\n-   if a then\n+   if b then\n      go()\n    end\n  end\n```\n"}
  args: [--strict]
  before: "local function f()\n  if a then\n    go()\n  end\nend"
a Ruby block with a parameter wraps:
  files: {a.md: "```diff lang=ruby\n  def run\n+   rows.each do |row|\n      # All\n      fetch\n+   end\n  end\n```\n"}
  args: [--strict]
  before: "def run\n  # All\n  fetch\nend"
a method that takes over the next one's body, below a header of several lines:
  files: {a.md: "```diff\n         size,\n     ) -> None:\n-        self.fill(size)\n-\n-    def fill(self, size):\n         self.items = [0] * size\n```\n"}
  after: "        size,\n    ) -> None:\n        self.items = [0] * size"
