marks are taken off in any comment style:
  files:
    a.md: "```diff lang=js\n+ a(); // (1)!\n+ b(); /* (2) */\n+ c(); // real words (1)!\n```\n\n1. One.\n2. Two.\n"
  after: "a();\nb();\nc(); // real words"
a mark with no list stays text:
  files: {a.md: "```diff\n+ x = 1  # (1)!\n```\n\nWhy.\n"}
  after: "x = 1  # (1)!"
a call is no mark:
  files: {a.md: "```diff\n+ x = abs(1)\n+ y = '# (1)!'\n+ z = 1  # (1)!\n```\n\n1. One.\n"}
  after: "x = abs(1)\ny = '# (1)!'\nz = 1"
a marked line still finds its place in the base:
  files:
    a.md: "---\nbase: s.py\n---\n```diff\n  a = 1  # (1)!\n+ b = 2\n```\n\n1. One.\n"
    s.py: "a = 1\nc = 3\n"
  after: "a = 1\nb = 2\nc = 3"
a note on code that no line holds:
  files: {a.md: "---\nnotes:\n  x =: Fits.\n  y =: Does not.\n---\n```diff\n+ x = 1\n```\n"}
  problems: ["a.md:4:format"]
a broken link in a note:
  files: {a.md: "```diff\n+ x = 1  # (1)!\n```\n\n1. See [it](absent.md).\n"}
  after: "x = 1"
  problems: ["a.md:5:link"]
a script is no address:
  files: {a.md: "---\nlinks:\n  Go: ' Java&#115;cript:alert(1)'\n---\n```diff\n+ x = 1\n```\n"}
  problems: ["a.md:3:format"]
