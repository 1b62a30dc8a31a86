all faults in one run:
  files: {a.md: "---\nsumary: A\norder: first\nignore: [sintax]\nrun:\n  timout: 3\nlanguage: pyton\n---\n```diff\n+ x = 1\n```\n"}
  problems: ["a.md:2:format", "a.md:3:format", "a.md:4:format", "a.md:6:format", "a.md:7:format"]
  says: Did you mean 'timeout'?
empty values, capitals, numbers and a list with commas:
  files: {a.md: "--- \nTitle: 1.10\nsummary:\ntags: no, 3\nlinks:\nbase:\nrun:\nLanguage: Python \n---\n```diff\n+ x = 1\n```\n"}
  after: "x = 1"
a colon in a title:
  files: {a.md: "---\ntags: [a]\ntitle: Step: one\n---\n```diff\n+ x = 1\n```\n"}
  problems: ["a.md:3:format"]
  says: put quotes
a no-break space after a key:
  files: {a.md: "---\ntitle:\u00A0A\ntags: [a]\n---\n```diff\n+ x = 1\n```\n"}
  problems: ["a.md:2:format"]
  says: no-break space
a key given twice:
  files: {a.md: "---\ntitle: A\ntitle: B\n---\n```diff\n+ x = 1\n```\n"}
  problems: ["a.md:3:format"]
never closed:
  files: {a.md: "---\ntitle: A\n```diff\n+ x = 1\n```\n"}
  problems: ["a.md:1:format"]
not a mapping:
  files: {a.md: "---\njust words\n---\n```diff\n+ x = 1\n```\n"}
  problems: ["a.md:2:format"]
a fault in .meta.yml is reported once:
  files: {a.md: "```diff\n+ x = 1\n```\n", b.md: "```diff\n+ x = 1\n```\n", .meta.yml: "tags: [a]\ncatgory: X\n"}
  problems: [".meta.yml:2:format"]
defaults nest, and paths start from the file that names them:
  files:
    deep/a.md: "```diff\n  a: 1\n+ b: [\n```\n"
    deep/.meta.yml: "ignore: syntax\n"
    .meta.yml: "base: start.yml\n"
    start.yml: "z: 0\na: 1\n"
  after: "z: 0\na: 1\nb: ["
an empty value clears a default:
  files: {a.md: "---\nbase:\n---\n```diff\n+ x = 1\n```\n", .meta.yml: "base: start.py\n", start.py: "y = 0\n"}
  after: "x = 1"
the default base does not build on itself:
  files: {a.md: "```diff\n  x = 1\n+ y = x\n```\n", root0.md: "```diff\n+ x = 1\n```\n", .meta.yml: "base: root0\n"}
  after: "x = 1\ny = x"
links that lead nowhere:
  files:
    a.md: "---\nlinks:\n  Gone: gone.md\n---\n```diff\n+ x = 1\n```\n![](pic.pgn) `[code](no.md)` [ok](<my pic.png>) [web](https://example.org) [top](#top)\n\n<a href=\"no.html\">x</a>\n\n[ref]: lost.md\n\nCode:\n\n    x[0](y)\n"
    my pic.png: ""
    pic.png: ""
  problems: ["a.md:3:link", "a.md:8:link", "a.md:10:link", "a.md:12:link"]
  says: Did you mean 'pic.png'?
