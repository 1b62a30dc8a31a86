# Folder listings, which are no code. Model-written and model-labelled.

tree-box-drawing:
  body: |2
      blog/
      ├── manage.py
    + ├── conftest.py
      └── posts/
          └── models.py
  python: false
  after: |2
    blog/
    ├── manage.py
    ├── conftest.py
    └── posts/
        └── models.py

tree-indented:
  body: |2
      docs/
        index.md
    +   guides/
    +     install.md
  python: false

tree-ascii:
  body: |2
     site
     |-- assets
    -|   `-- main.css
    +|   `-- main.scss
     `-- index.html
  python: false

tree-python-files-only:
  body: |2
      app.py
    - utils.py
    + helpers.py
    + settings.py
  python: false

tree-with-comments:
  body: |2
      .
      ├─ src
    - │  └─ index.js
    + │  └─ index.ts   # renamed
      └─ package.json
  python: false
  after: |2
    .
    ├─ src
    │  └─ index.ts   # renamed
    └─ package.json

tree-flat-paths:
  body: |2
    - templates/base.html
    + templates/layouts/base.html
    + templates/layouts/__init__.py
  python: false

tree-overwrite:
  body: |2
    checkpoint-500/
        config.json
    -   weights.bin
    +   weights.safetensors
  python: false

tree-emoji:
  body: |2
      📁 plugins
    + ┣ 📄 search.py
      ┗ 📄 tags.py
  python: false

tree-route-brackets:
  body: |2
     app/
     ├── (shop)/
    +│   └── [id]/page.tsx
     └── ...
  python: false

tree-package:
  body: |2
      src/
      └── weather/
          ├── __init__.py
    +     ├── py.typed
          └── client.py
  python: false
  after: |2
    src/
    └── weather/
        ├── __init__.py
        ├── py.typed
        └── client.py

tree-locales:
  body: |2
     content/
       en/
         index.md
    +  de/
    +    index.md
  python: false

tree-plus-dashes:
  body: |2
      project
      +-- conf.py
    + +-- _static
    + |   +-- custom.css
      \-- index.rst
  python: false

tree-bare-names:
  body: |2
      Dockerfile
      README.md
    - setup.py
    + pyproject.toml
  python: false

tree-with-arrows:
  body: |2
      tests/
    - ├── helpers.py
    + ├── conftest.py    <- fixtures live here now
      └── test_api.py    (unchanged)
  python: false

tree-numbered-files:
  body: |2
     migrations/
     ├── 0001_initial.py
    +└── 0002_add_slug.py
  python: false
  after: |2
    migrations/
    ├── 0001_initial.py
    └── 0002_add_slug.py

tree-markers-inside:
  body: |2
    my-theme/
    ├── layouts/
    +│   └── post.html
    -├── post.html
    └── theme.toml
  python: false

tree-dot-folders:
  body: |2
    - .ci.yml
    + .github/
    +   workflows/
    +     release.yml
  python: false

tree-with-sizes:
  body: |2
      dist
    - ├── vendor.js   412 kB
    + ├── vendor.js    96 kB
      ...
      2 directories, 7 files
  python: false

tree:
  body: |2
      mysite/
      ├── manage.py
    + ├── asgi.py
      └── polls/
          └── views.py
  python: false

plain-tree:
  body: |2
     app/
         __init__.py
    -    models.py
    +    models/
    +        user.py
  python: false
