site_name: Shop
use_directory_urls: false
markdown_extensions:
  - admonition
  - footnotes
  - pymdownx.snippets
  - pymdownx.superfences
  - pymdownx.tabbed
  - accelerate_diff:
      examples_dir: lessons
      index_page: false
      language: python
      checks: [syntax, name, api, link]
      api: [shop]
      fences: true
      labels: {copy: «copy», unchanged: "«unchanged {n}»", checked: "«checked {packages}»"}
