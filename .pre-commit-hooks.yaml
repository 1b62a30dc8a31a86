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
  types: [markdown]
