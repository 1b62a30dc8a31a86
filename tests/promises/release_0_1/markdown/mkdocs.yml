site_name: Shop
theme: {name: mkdocs, highlightjs: false}
use_directory_urls: false
markdown_extensions: [admonition, footnotes, pymdownx.snippets, pymdownx.superfences, pymdownx.tabbed]
plugins:
  - search
  - accelerate-diff:
      examples_dir: lessons
      index_page: all/lessons.md
      language: python
      checks: true
      api: [shop]
      fences: true
      labels:
        diff: «diff»
        split: «split»
        before: «before»
        after: «after»
        view: «view»
        code: «code»
        copy: «copy»
        copied: «copied»
        copy_failed: «copy-failed»
        patch: «patch»
        added: «added»
        removed: «removed»
        reindented: «reindented»
        unchanged: «unchanged {n}»
        checked: «checked {packages}»
        features: «features»
        general: «general»
        filter: «filter»
        category: «category»
        all_categories: «all-categories»
        tag: «tag»
        all_tags: «all-tags»
        matches: «matches {n}»
        no_matches: «no-matches»
        starting_code: «starting-code»
        builds_on: «builds-on»
        used_on: «used-on»
        all_features: «all-features»
        error: «error»
