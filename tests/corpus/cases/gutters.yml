four-space JavaScript whose marker overwrites a space:
  files: {a.md: "```diff lang=js\n    quiet: false,\n-   port: 80\n+   port: 8080\n},\n```\n"}
  after: "    quiet: false,\n    port: 8080\n},"
four-space JavaScript in two columns:
  files: {a.md: "```diff lang=js\n  visit(node) {\n-     if (a(node)) {\n+     if (b(node)) {\n          report(node);\n```\n"}
  after: "visit(node) {\n    if (b(node)) {\n        report(node);"
one stray line does not decide:
  files: {a.md: "```diff\n  total = add(\n      1,\n+     2,\n)\n```\n"}
  after: "total = add(\n    1,\n    2,\n)"
a stated gutter settles it:
  files: {a.md: "```diff lang=yaml gutter=spaced\nroles:\n+   - web\n```\n"}
  args: [--strict]
  after: "roles:\n  - web"
an option is no removal:
  files: {a.md: "```diff lang=bash\nserve \\\n--port 80 \\\n+ --reload\n```\n"}
  after: "serve \\\n--port 80 \\\n--reload"
flush comments are context:
  files: {a.md: "```diff lang=yaml\n#debug: true\n+ #quiet: true\n#port: 80\n```\n"}
  args: [--strict]
  after: "#debug: true\n#quiet: true\n#port: 80"
a spread is no chain:
  files: {a.md: "```diff lang=js\n    'a',\n+     ...rest,\n    'b',\n```\n"}
  after: "    'a',\n    ...rest,\n    'b',"
a chain stays level:
  files: {a.md: "```diff lang=js\n  .then(a)\n+ .then(b)\n  .then(c)\n```\n"}
  args: [--strict]
  after: ".then(a)\n.then(b)\n.then(c)"
an increment is no addition:
  files: {a.md: "```diff lang=js\n++depth;\n+log(depth);\nnext();\n--depth;\n```\n"}
  args: [--strict]
  before: "++depth;\nnext();\n--depth;"
  after: "++depth;\nlog(depth);\nnext();\n--depth;"
a comment below an aligned argument:
  files: {a.md: "```diff\na = 1\n+sizes = make(1,\n+            2)\n# The rest.\nb = 2\n```\n"}
  args: [--strict]
  after: "a = 1\nsizes = make(1,\n             2)\n# The rest.\nb = 2"
tabs show where the gutter ends:
  files: {a.md: "```diff lang=js\n  \t\t\t\tname: key\n- \t\t  }\n+ \t\t\t}\n  \t);\n```\n"}
  args: [--strict]
  after: "\t\t\t\tname: key\n\t\t\t}\n\t);"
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
flush lines may be from any depth:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n- n = 1\n+ n = 9\n```\n"
    s.py: "def f():\n    n = 1\n    return n\nn = 1\n"
  args: [--strict]
  withheld: [after]
  problems: ["a.md:5:unclear"]
  says: "Line 2 of the result is `    n = 1`, or `    n = 9`."
a statement on the line of its condition heads no block:
  files: {a.md: "```diff lang=js\n- if (ready) start(job)\n+ if (ready) {\n    run(job)\n+ }\n```\n"}
  before: "if (ready) start(job)\nrun(job)"
a line aligned with a bracket is no level:
  files: {a.md: "```diff\n  if a:\n-     with lock:\n      print('a',\n            'b')\n  else:\n      pass\n```\n"}
  before: "if a:\n    with lock:\n        print('a',\n              'b')\nelse:\n    pass"
a base with no indented line does not settle the width of a level:
  files:
    a.md: "---\nbase: s.js\n---\n```diff\nfunction f() {\n+   go();\n}\n```\n"
    s.js: "function f() {\n}\n"
  args: [--strict]
  problems: ["a.md:6:unclear"]
case labels may stand level with their switch:
  files: {a.md: "```diff lang=js\nswitch (kind) {\n+ case 1:\n+   go();\n}\n```\n"}
  args: [--strict]
  problems: ["a.md:3:unclear"]
a marker over the one space of a printed dict:
  files: {a.md: "```diff gutter=overwrite\n{'a': 1,\n+'b': 2,\n 'c': 3}\n```\n"}
  after: "{'a': 1,\n 'b': 2,\n 'c': 3}"
a statement with no semicolon opens no block:
  files: {a.md: "```diff lang=js\nmodule.exports = Rule\n+ Rule.default = Rule\n```\n"}
  args: [--strict]
  after: "module.exports = Rule\nRule.default = Rule"
a line after a backslash is a level deep:
  files: {a.md: "```diff\nn = 3\n+assert n, \\\n+   'no rows'\nprint(n)\n```\n"}
  after: "n = 3\nassert n, \\\n    'no rows'\nprint(n)"
a tag with text after it holds a list:
  files:
    a.md: "---\nbase: s.html\n---\n```diff\n  <ol>\n    <!-- ... -->\n+   <li>c</li>\n  </ol>\n```\n"
    s.html: "<div>\n  <ol>\n    <li>a\n      <p>b</p>\n    </li>\n  </ol>\n</div>\n"
  after: "<div>\n  <ol>\n    <li>a\n      <p>b</p>\n    </li>\n    <li>c</li>\n  </ol>\n</div>"
a rule for every element is no comment:
  files: {a.md: "```diff lang=css\n+ @layer base {\n    * {\n      margin: 0;\n    }\n+ }\n```\n"}
  before: "* {\n  margin: 0;\n}"
in one column, SQL may lose a line that starts with a minus:
  files: {a.md: "```diff lang=sql\n SELECT price\n-- discount\n+- rebate\n FROM t;\n```\n"}
  after: "SELECT price\n- rebate\nFROM t;"
Python in git's column is sure, however oddly it nests:
  files: {a.md: "```diff\n-# Old notice\n-#\n-#     https://example.org\n-\n-\"\"\"Makes carts.\n+\"\"\"Manages carts.\n\n The commands are below.\n \"\"\"\n```\n"}
  args: [--strict]
  after: "\"\"\"Manages carts.\n\nThe commands are below.\n\"\"\""
flush Python with aligned arguments is not in git's column:
  files: {a.md: "```diff\n+import plots\ndraw(1,\n     2)\n```\n"}
  args: [--strict]
  after: "import plots\ndraw(1,\n     2)"
