site_name: mkdocs-accelerate-diff
site_description: Teach a library's features as checked diffs.

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light}

plugins:
  - search
  - accelerate-diff:
      blocks: true
      api: [accelerate]

hooks:
  - docs/reference.py

extra_css:
  - manual.css

exclude_docs: |
  *.py
  __pycache__/

markdown_extensions:
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
  - toc: {permalink: true}

validation:
  anchors: warn
  omitted_files: warn

nav:
  - Start: index.md
  - Gallery: features.md
  - Teach:
      - writing.md
      - sources.md
      - tutorial.md
      - output.md
      - reading.md
      - moving.md
  - Check:
      - checks.md
      - blocks.md
      - commands.md
      - running.md
      - ci.md
  - Hosts:
      - hosts/mkdocs.md
      - hosts/properdocs.md
      - hosts/zensical.md
      - hosts/sphinx.md
      - hosts/expand.md
  - Reference:
      - options.md
      - diffs.md
      - patches.md
      - styling.md
      - limits.md
  - About:
      - accuracy.md
      - performance.md
      - architecture.md
