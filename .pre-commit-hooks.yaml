# A change to a template can break examples that were not touched, so the whole folder is checked.
- id: accelerate-diff
  name: Check diff examples
  entry: accelerate-diff check
  language: python
  pass_filenames: false
  always_run: true
- id: accelerate-diff-pages
  name: Check diff fences
  entry: accelerate-diff check --pages
  language: python
  files: (?i)\.(md|markdown|mdx)$
- id: accelerate-diff-blocks
  name: Check code blocks
  entry: accelerate-diff check --blocks
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rst|rest|py|pyi)$
  # Each process would start a type checker of its own.
  require_serial: true
