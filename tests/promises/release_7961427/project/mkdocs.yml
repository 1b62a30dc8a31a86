site_name: Garden
theme: {name: mkdocs, highlightjs: false}
use_directory_urls: false
plugins:
  - i18n:
      languages:
        - {locale: en, name: English, default: true}
        - {locale: de, name: Deutsch}
  - accelerate-diff:
      api: [garden]
      api_path: [src]
      api_cards: true
      blocks: true
      prelude: prelude.py
      baseline: ci/baseline.json
      labels:
        copy: «copy»
        wide: «wide»
        note: «note {n}»
        hidden: «hidden {n}»
        unknown_feature: «unknown {name}»
        leads_to: «leads-to»
        files: «files {n}»
        new_file: «new-file»
        deleted_file: «deleted-file»
        renamed_file: «renamed-file»
        uses: «uses {name}»
        no_uses: «no-uses {name}»
        de:
          copy: «kopieren»
