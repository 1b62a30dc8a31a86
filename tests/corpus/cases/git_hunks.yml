hunk numbers pick among equal places:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n@@ -4,2 +4,2 @@\n-    n = 1\n+    n = 9\n     return n\n```\n"
    s.py: "def f():\n    n = 1\n    return n\ndef g():\n    n = 1\n    return n\n"
  after: "def f():\n    n = 1\n    return n\ndef g():\n    n = 9\n    return n"
hunks with no context:
  files:
    a.patch: "---\nbase: s.py\n---\n--- a/s.py\n+++ b/s.py\n@@ -0,0 +1 @@\n+import os\n@@ -2,0 +4 @@\n+y += 1\n"
    s.py: "x = 1\ny = 2\nz = 3\n"
  after: "import os\nx = 1\ny = 2\ny += 1\nz = 3"
odd indentation from git stays:
  files: {a.md: "```diff\n--- a/c.yml\n+++ b/c.yml\n@@ -1,2 +1,2 @@\n top:\n-  k: 1\n+   k: 2\n```\n"}
  after: "top:\n   k: 2"
a mail's footer is no code:
  files: {a.md: "```diff\n--- a/m.py\n+++ b/m.py\n@@ -1 +1 @@\n-n = 1\n+n = 2\n-- \n2.43.0\n```\n"}
  after: "n = 2"
