a tab in a docstring is not the file's indentation:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n      n = 1\n+     n += 1\n```\n"
    s.py: "def f():\n    '''Table:\n\ta\n    '''\n    n = 1\n"
  after: "def f():\n    '''Table:\n\ta\n    '''\n    n = 1\n    n += 1"
a quote in a regular expression opens no string:
  files:
    a.md: "---\nbase: s.js\n---\n```diff\n  function f() {\n-   if (on) {\n    go();\n-   }\n  }\n```\n"
    s.js: "const tick = /[`]/;\nfunction f() {\n  if (on) {\n    go();\n  }\n}\nconst s = `a`;\n"
  after: "const tick = /[`]/;\nfunction f() {\n  go();\n}\nconst s = `a`;"
a bullet's further lines hang in a docstring:
  files:
    a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n      - the first size is\n-       kept as it was\n+       made twice as large\n      - the second is dropped\n```\n"
  after: "    - the first size is\n      made twice as large\n    - the second is dropped"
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
a table's border is no addition:
  files: {a.md: "```diff title=api.rst\n-Old sizes:\n+New sizes:\n\n+-----+-----+\n| a   | b   |\n```\n"}
  after: "New sizes:\n\n+-----+-----+\n| a   | b   |"
a docstring may have single quotes:
  files: {a.md: "```diff title=m.py\n+ with suppress(ImportError):\n      def two():\n          '''Count.\n\n          >>> two()\n          2\n          '''\n          return 2\n```\n"}
  before: "def two():\n    '''Count.\n\n    >>> two()\n    2\n    '''\n    return 2"
a comment may follow the end of a docstring:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n  \"\"\"  # noqa\n\n+ with lock:\n      run()\n```\n"}
  before: "\"\"\"  # noqa\n\nrun()"
a tab in a docstring gives way to spaces:
  files:
    a.md: "---\nbase: m.py\n---\n```diff\n      \"\"\"Count.\n- \tFrom one.\n+     From one.\n      \"\"\"\n```\n"
    m.py: "def one():\n    \"\"\"Count.\n\tFrom one.\n    \"\"\"\n"
  after: "def one():\n    \"\"\"Count.\n    From one.\n    \"\"\""
a comment may stand above the start of a docstring:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n- def one(a):\n-     # type: (int) -> int\n+ def one(a: int) -> int:\n      \"\"\"\n```\n"}
  before: "def one(a):\n    # type: (int) -> int\n    \"\"\""
a plus that joins strings stays:
  files: {a.md: "```diff lang=js\n+ 'one '\n-+ 'two '\n++ 'three '\n+ 'four'\n```\n"}
  args: [--strict]
  after: "+ 'one '\n+ 'three '\n+ 'four'"
text added to a string keeps its spaces in a file of tabs:
  files:
    a.md: "---\nbase: s.js\n---\n```diff gutter=2\n  first\n+ second\n  last\n```\n"
    s.js: "show(\n\t`\n    first\n    last\n`);\n"
  after: "show(\n\t`\n    first\n    second\n    last\n`);"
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
three quotes inside a short string open no docstring:
  files: {a.md: "```diff\n  def f(text):\n      if text == '\"\"\"':\n          return 1\n\n- def g():\n-     pass\n+ def h(text):\n+     \"\"\"Says how it starts.\"\"\"\n+     return text in ('\"\"\"', \"'''\")\n\n  def last():\n      pass\n```\n"}
  args: [--strict]
  before: "def f(text):\n    if text == '\"\"\"':\n        return 1\n\ndef g():\n    pass\n\ndef last():\n    pass"
prose in two columns is no reason for advice:
  files: {a.md: "```diff title=README.md\n  Steps:\n- Install it and then\n  run it.\n```\n"}
  args: [--strict]
  after: "Steps:\nrun it."
