# A change to a template or to the package can break docs that were not touched, so all of them are checked.
- id: accelerate-diff
  name: Check the examples and docs
  entry: accelerate-diff check
  language: python
  pass_filenames: false
  always_run: true
- id: accelerate-diff-pages
  name: Check diff fences
  entry: accelerate-diff check --pages
  language: python
  files: (?i)\.(md|markdown|mdx|rst|rest)$
- id: accelerate-diff-blocks
  name: Check code blocks
  entry: accelerate-diff check --blocks
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rst|rest|ipynb|py|pyi)$
  # Each process would start a type checker of its own.
  require_serial: true
- id: accelerate-diff-fix
  name: Check and mend code blocks
  entry: accelerate-diff check --blocks --fix
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rst|rest|ipynb|py|pyi)$
  require_serial: true
