the base tells a dash from a marker:
  files:
    a.md: "---\nbase: s.yml\n---\n```diff\n- name: build\n-  run: make\n+  run: make all\n```\n"
    s.yml: "- name: build\n  run: make\n"
  after: "- name: build\n  run: make all"
nothing nests under a quoted value:
  files: {a.md: "```diff lang=yaml\nhost: \"a\"\n+ port: \"80\"\nuser: \"me\"\n```\n"}
  args: [--strict]
  after: "host: \"a\"\nport: \"80\"\nuser: \"me\""
aligned text in a folded value:
  files: {a.md: "```diff lang=yaml\n  name: a\n+ size: >-\n+   {{ a |\n+      b }}\n  roles: []\n```\n"}
  args: [--strict]
  after: "name: a\nsize: >-\n  {{ a |\n     b }}\nroles: []"
an empty key that gets a value:
  files: {a.md: "```diff lang=yaml\n- debug:\n+ debug: false\n  port: 80\n```\n"}
  args: [--strict]
  before: "debug:\nport: 80"
an item below a new one stays:
  files: {a.md: "```diff lang=yaml\npackages:\n+- numpy\n- scipy\n```\n"}
  args: [--strict]
  after: "packages:\n- numpy\n- scipy"
YAML from a Python string nests as YAML:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n  - name: Remove it\n-   server:\n+   cloud.server:\n      state: absent\n```\n"}
  before: "- name: Remove it\n  server:\n    state: absent"
  after: "- name: Remove it\n  cloud.server:\n    state: absent"
annotated fields are no YAML:
  files: {a.md: "```diff title=m.py\n    name: str\n+   size: int\n    kind: str\n```\n"}
  after: "    name: str\n    size: int\n    kind: str"
a list of lists keeps its dashes:
  files: {a.md: "```diff lang=yaml gutter=2\n  - - old\n-   - Old\n  - - new\n    - New\n```\n"}
  before: "- - old\n  - Old\n- - new\n  - New"
YAML may nest by four:
  files: {a.md: "```diff lang=yaml\nneeds:\n-   - old\n+   - new\n\nsince: 1\n```\n"}
  args: [--strict]
  problems: ["a.md:3:unclear"]
  says: gutter=overwrite
a script in a YAML base does not widen its levels:
  files:
    a.md: "---\nbase: s.yml\n---\n```diff\nnames: # all\n+   - b\nrun: |\n```\n"
    s.yml: "top:\n  a: 1\nnames: # all\nrun: |\n  for a in b:\n      if a:\n          go(a)\n"
  after: "top:\n  a: 1\nnames: # all\n  - b\nrun: |\n  for a in b:\n      if a:\n          go(a)"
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
a list in a docstring is no YAML:
  files: {a.md: "---\nignore: [syntax]\n---\n```diff title=m.py\n  - The rows that were read\n  - The rows that failed\n+ - The rows that were skipped\n\n  Each count starts at zero and\n  never goes down again\n```\n"}
  after: "- The rows that were read\n- The rows that failed\n- The rows that were skipped\n\nEach count starts at zero and\nnever goes down again"
