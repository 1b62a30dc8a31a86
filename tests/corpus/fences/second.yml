# Diff fences as docs pages write them; model-written and model-labelled.

accumulate-gradients:
  body: |2
      net.train()
      for i, sample in enumerate(stream):
    +     with engine.accumulating(net):
              out = net(sample)
    -         if i % 4 == 0:
    -             opt.step()
    +         opt.step()
  python: true
  after: |2
    net.train()
    for i, sample in enumerate(stream):
        with engine.accumulating(net):
            out = net(sample)
            opt.step()

nested-literal-left-open:
  body: |2
      LOGGING = {
          "version": 1,
          "handlers": {
              "console": {
    -             "level": "DEBUG",
    +             "level": env("LOG_LEVEL", "INFO"),
  python: true
  after: |2
    LOGGING = {
        "version": 1,
        "handlers": {
            "console": {
                "level": env("LOG_LEVEL", "INFO"),

ellipsis-between-dict-entries:
  body: |2
      html_options = {
          "logo": "mark.png",
          ...
    +     "show_prev_next": False,
      }
  python: true
  after: |2
    html_options = {
        "logo": "mark.png",
        ...
        "show_prev_next": False,
    }

starts-deep-and-dedents:
  body: |2
                  seen.add(key)
    -             yield record
    +             yield key, record
          finally:
              cursor.close()

      def count(source):
          return sum(1 for _ in source)
  python: true

aligned-parameters:
  body: |2
      def connect(host, port=5432,
    -             ssl=False):
    +             ssl=True,
    +             timeout=None):
          return Pool(host, port,
                      ssl=ssl)
  python: true
  after: |2
    def connect(host, port=5432,
                ssl=True,
                timeout=None):
        return Pool(host, port,
                    ssl=ssl)

two-space-test-case:
  body: |2
      class ShapeTest(TestCase):

        def test_rank(self):
    -     with self.session():
    -       self.assertEqual(rank(ones(3)).eval(), 1)
    +     self.assertEqual(rank(ones(3)), 1)
  python: true
  after: |2
    class ShapeTest(TestCase):

      def test_rank(self):
        self.assertEqual(rank(ones(3)), 1)

stacked-decorators:
  body: |2
      @cli.command()
    - @option("--fast", is_flag=True)
    + @option("--speed", type=Choice(["slow", "fast"]))
    - def build(fast): ...
    + def build(speed): ...
  python: true
  after: |2
    @cli.command()
    @option("--speed", type=Choice(["slow", "fast"]))
    def build(speed): ...

train-and-test-lookalikes:
  body: |2
      x_train, y_train = load_split("train")
      clf.fit(x_train, y_train)
    - print(clf.score(x_train, y_train))
    + print(clf.score(x_test, y_test), w_train.sum())
  python: true

class-beside-its-instance:
  body: |2
    - profiler = None
    + profiler = Profiler(warmup=2)
      trainer = make_trainer(profiler=profiler)
  python: true
  after: |2
    profiler = Profiler(warmup=2)
    trainer = make_trainer(profiler=profiler)

starts-inside-docstring:
  body: |2
          Args:
              text: What to translate. It can't be empty.
    +         target: A language code, such as "fr".
          """
    -     return backend.run(text)
    +     return backend.run(text, target)
  python: true

ipython-prompts:
  body: |2
      In [1]: import framelet as fl
    - In [2]: fl.read("sales.csv").head(n=2)
    + In [2]: fl.scan("sales.csv").head(2).collect()
  python: true

template-placeholders:
  body: |2
    - from {{ project_name }}.conf import base
    + from {{ project_name }}.settings import base

      SITE_ID = <site id>
  python: true

import-becomes-parameter:
  body: |2
    - from webkite import request

      @app.post("/notes")
    - def create_note():
    + def create_note(request):
          return Note.create(**request.json)
  python: true

try-without-handler:
  body: |2
      try:
    -     reply = client.complete(prompt)
    +     reply = client.chat([{"role": "user", "content": prompt}])
          # ...
  python: true

parenthesised-import:
  body: |2
     from ledger.fields import (
         CharField,
    -    NullBooleanField,
    +    BooleanField,
         # ...
     )
  python: true
  after: |2
    from ledger.fields import (
        CharField,
        BooleanField,
        # ...
    )

backslash-and-walrus:
  body: |2
     def first_tag(line):
    -    found = TAG.search(line)
    -    if found and \
    +    if (found := TAG.search(line)) and \
                 found.group(1):
             return found.group(1)
  python: true
  after: |2
    def first_tag(line):
        if (found := TAG.search(line)) and \
                found.group(1):
            return found.group(1)

keywords-then-closing-bracket:
  body: |2
    -    null=True,
    +    on_delete=models.PROTECT,
         related_name="tickets",
     )
  python: true

closes-one-call-opens-another:
  body: |2
         ],
     )
    -history = net.fit_generator(
    +history = net.fit(
         batches,
         epochs=12,
  python: true

sql-in-triple-quotes:
  body: |2
     def upgrade(conn):
         conn.execute("""
             ALTER TABLE posts
    -        ADD COLUMN slug TEXT
    +        ADD COLUMN slug TEXT NOT NULL DEFAULT ''
         """)
  python: true
  after: |2
    def upgrade(conn):
        conn.execute("""
            ALTER TABLE posts
            ADD COLUMN slug TEXT NOT NULL DEFAULT ''
        """)

branches-hold-only-comments:
  body: |2
    -if settings.USE_CACHE:
    +if settings.cache.enabled:
         # read from the cache
     else:
         # hit the database
  python: true
  after: |2
    if settings.cache.enabled:
        # read from the cache
    else:
        # hit the database

removed-shadow-of-builtin:
  body: |2
    -from compat import open, range

     with open("vocab.txt") as src:
         head = [next(src) for _ in range(5)]
  python: true

ellipsis-in-signature:
  body: |2
     class Attention(Layer):
    -    def forward(self, hidden, ...):
    +    def forward(self, hidden, cache=None, ...):
             ...
  python: true

inline-ellipsis-after-keyword:
  body: |2
    - agent = Agent(llm=llm, ...)
    + agent = Agent(model=llm, retries=2, ...)
  python: true
  after: |2
    agent = Agent(model=llm, retries=2, ...)

single-dict-entries:
  body: |2
    - "lr": 0.01,
    + "learning_rate": 0.01,
    + "betas": (0.9, 0.95),
  python: true

removals-only:
  body: |2
    - from __future__ import annotations
    - import six
  python: true

cell-magic-and-help:
  body: |2
    + %%time
    + index = build_index(passages)
    + index.search?
  python: true

bare-return-await:
  body: |2
    -     return session.get(url).json()
    +     reply = await session.get(url)
    +     return await reply.json()
  python: true

annotated-parameters-only:
  body: |2
    -     limit: int = Query(20),
    +     limit: Annotated[int, Query(le=100)] = 20,
    +     *,
    +     verbose: bool = False,
  python: true

several-renames-listed:
  body: |2
    - grid.as_matrix()
    + grid.to_array()

    - grid.sort(by="age")  # in place
    + grid = grid.sorted(by="age")
  python: true
  after: |2
    grid.to_array()

    grid = grid.sorted(by="age")

overwrite-model-fields:
  body: |2
    class Album(Model):
        title = CharField(max_length=80)
    -   year = IntegerField()
    +   released = DateField(null=True)

        def __str__(self):
            return self.title
  python: true
  after: |2
    class Album(Model):
        title = CharField(max_length=80)
        released = DateField(null=True)

        def __str__(self):
            return self.title

overwrite-nested-loops:
  body: |2
    for fold in folds:
        for batch in fold:
    -       preds.append(net(batch))
    +       out = net(batch)
    +       preds.append(group.gather(out))
        # ...
  python: true
  after: |2
    for fold in folds:
        for batch in fold:
            out = net(batch)
            preds.append(group.gather(out))
        # ...

overwrite-two-space:
  body: |2
    def loss_fn(params, batch):
    - logits = apply(params, batch)
    + logits, aux = apply(params, batch, has_aux=True)
      return cross_entropy(logits, batch["y"])
  python: true

overwrite-ellipsis-with-words:
  body: |2
    def main():
        ... rest of the setup ...
    -   serve(app)
    +   serve(app, reload=True)
  python: true

front-marker-dataclass:
  body: |2
    +from dataclasses import dataclass
    +
    +@dataclass(slots=True)
    class Point:
    -    def __init__(self, x, y):
    -        self.x, self.y = x, y
    +    x: float
    +    y: float
  python: true
  after: |2
    from dataclasses import dataclass

    @dataclass(slots=True)
    class Point:
        x: float
        y: float

front-marker-star-import:
  body: |2
    -from sketch.shapes import Circle
    +from sketch.prelude import *

    def badge(radius):
        return Circle(radius).fill("teal")
  python: true
  after: |2
    from sketch.prelude import *

    def badge(radius):
        return Circle(radius).fill("teal")

mixed-space-after-marker:
  body: |2
    - import oldviz
    +import newviz
    - fig = oldviz.figure()
    + fig = newviz.canvas()
    fig.save("plot.png")
  python: true
  after: |2
    import newviz
    fig = newviz.canvas()
    fig.save("plot.png")

comments-without-markers:
  body: |2
    # conf.py
    # Nothing needs to change here; the theme is found on its own.
  python: true

hunk-header-python:
  body: |2
    @@ -14,3 +14,4 @@ class Uploader:
         def send(self, blob):
    +        blob = compress(blob)
             self.bucket.put(blob)
             return len(blob)
  python: true

missing-comma-on-added-keyword:
  body: |2
      adapter = AdapterConfig(
          rank=8,
    +     dropout=0.05
          targets=["query", "value"],
      )
  python: true
  fault: ["syntax:3", "syntax:4"]

else-lacks-colon:
  body: |2
      if resume_path:
          state = restore(resume_path)
    + else
    +     state = fresh_state()
  python: true
  after: |2
    if resume_path:
        state = restore(resume_path)
    else
        state = fresh_state()
  fault: "syntax:3"

colon-for-keyword-in-multiline-call:
  body: |2
      cache = RedisCache(
          url,
    -     300,
    +     expires: 300,
      )
  python: true
  fault: "syntax:4"

added-positional-after-keyword:
  body: |2
      app.add_middleware(
          Cors,
          origins=allowed,
    +     ["GET", "POST"],
      )
  python: true
  after: |2
    app.add_middleware(
        Cors,
        origins=allowed,
        ["GET", "POST"],
    )
  fault: ["syntax:4", "syntax:5"]

unclosed-list:
  body: |2
      project = "Tidewater"
    - extensions = ["autodoc"]
    + extensions = ["autodoc", "napoleon"
      html_theme = "plain"
  python: true
  fault: "syntax:3"

misspelt-checkpoint:
  body: |2
    + checkpoint = read_checkpoint(args.resume)
      model = Classifier(n_classes)
    + model.load_state(checkpont["model"])
  python: true
  after: |2
    checkpoint = read_checkpoint(args.resume)
    model = Classifier(n_classes)
    model.load_state(checkpont["model"])
  fault: "name:3"

removed-constant-still-used:
  body: |2
    - PAGE_SIZE = 25
    + paginator = Paginator(size=25)

      def list_orders(page):
          start = page * PAGE_SIZE
          return orders[start:]
  python: true
  fault: ["name:1", "name:5"]

misspelt-loop-variable:
  body: |2
      for message in consumer:
          handle(message.value)
    +     consumer.commit(messsage.offset)
  python: true
  fault: "name:3"

unterminated-f-string-in-method:
  body: |2
          def greet(self, user):
    -         return "Hello " + user.name
    +         return f"Hello {user.name}
  python: true
  fault: "syntax:3"

repeated-keyword-after-rename:
  body: |2
     text = generate(
         prompt,
    -    max_length=64,
    +    max_tokens=64,
         temperature=0.7,
         max_tokens=128,
     )
  python: true
  after: |2
    text = generate(
        prompt,
        max_tokens=64,
        temperature=0.7,
        max_tokens=128,
    )
  fault: ["syntax:4", "syntax:6"]

class-lacks-colon:
  body: |2
    -class Health(View):
    +class Health(AsyncView)
         async def get(self):
             return {"ok": True}
  python: true
  fault: "syntax:2"

dict-entry-lacks-colon:
  body: |2
     payload = {
         "user": user.id,
    +    "scope" "read",
     }
  python: true
  after: |2
    payload = {
        "user": user.id,
        "scope" "read",
    }
  fault: "syntax:3"

renamed-variable-use-remains:
  body: |2
    -conn = open_database(dsn)
    -rows = conn.query(sql)
    +session = open_session(dsn)
    +rows = session.query(sql)
     show(rows)
     conn.close()
  python: true
  fault: ["name:1", "name:6"]

misspelt-two-space:
  body: |2
     def update(params, gradients):
    -  return params - 0.1 * gradients
    +  clipped = clip(gradeints, 1.0)
    +  return params - 0.1 * clipped
  python: true
  after: |2
    def update(params, gradients):
      clipped = clip(gradeints, 1.0)
      return params - 0.1 * clipped
  fault: "name:3"

one-line-missing-comma:
  body: |2
    - split = partition(data, 0.2)
    + split = partition(data, test_size=0.2 seed=7)
  python: true
  after: |2
    split = partition(data, test_size=0.2 seed=7)
  fault: "syntax:2"

decorator-colon-for-keyword:
  body: |2
    + @retry(attempts: 3)
    + def fetch_prices():
    +     return api.get("prices")
  python: true
  fault: "syntax:1"

subscript-not-closed:
  body: |2
    - label = row.label
    + label = int(row["label")
  python: true
  fault: "syntax:2"

misspelt-added-name:
  body: |2
    + registry = PluginRegistry()
    + registry.add(SearchPlugin)
    + regisrty.freeze()
  python: true
  fault: "name:3"

overwrite-unterminated-string:
  body: |2
    setup(
        name="pebble",
    -   license="BSD",
    +   license="MIT,
    )
  python: true
  after: |2
    setup(
        name="pebble",
        license="MIT,
    )
  fault: "syntax:4"

overwrite-removed-local:
  body: |2
    def predict(texts):
    -   encoded = encode(texts)
    +   inputs = encode(texts, pad=True)
        return head(body(encoded))
  python: true
  fault: ["name:2", "name:4"]

front-marker-for-lacks-colon:
  body: |2
    def close_all(pools):
    -    pools[0].close()
    +    for pool in pools
    +        pool.close()
  python: true
  after: |2
    def close_all(pools):
        for pool in pools
            pool.close()
  fault: "syntax:3"

mixed-positional-after-keyword:
  body: |2
    import audiokit
    - wave = audiokit.load(path, 16000, True)
    + wave = audiokit.load(path, rate=16000, True)
    wave.play()
  python: true
  fault: "syntax:3"

yaml-compose:
  body: |2
      services:
        web:
    -     image: storefront:1.4
    +     build: .
          ports:
            - "8080:80"
  python: false
  after: |2
    services:
      web:
        build: .
        ports:
          - "8080:80"

yaml-front-matter:
  body: |2
      ---
      title: Getting started
    - sidebar: auto
    + outline: [2, 3]
      ---
  python: false

json-with-ellipsis:
  body: |2
      {
        "optimizer": {
          ...
    -     "offload": false
    +     "offload": { "device": "cpu" }
        }
      }
  python: false
  after: |2
    {
      "optimizer": {
        ...
        "offload": { "device": "cpu" }
      }
    }

toml-lint-table:
  body: |2
    - [tool.linter]
    + [tool.linter.rules]
      select = ["E", "F"]
    + preview = true
  python: false
  after: |2
    [tool.linter.rules]
    select = ["E", "F"]
    preview = true

js-module-exports:
  body: |2
      module.exports = {
    -   mode: 'jit',
    -   purge: ['./src/**/*.html'],
    +   content: ['./src/**/*.html'],
      }
  python: false
  after: |2
    module.exports = {
      content: ['./src/**/*.html'],
    }

js-await-without-semicolons:
  body: |2
      await page.goto(url)
    - await page.waitFor(500)
    + await page.waitForEvent('load', e => e.ok)
  python: false

ts-decorated-class:
  body: |2
      @Component({ selector: 'user-card' })
      export class UserCard {
    -   @Input() name: string;
    +   name = input.required<string>();
      }
  python: false
  after: |2
    @Component({ selector: 'user-card' })
    export class UserCard {
      name = input.required<string>();
    }

jinja-block:
  body: |2
      {% extends "base.html" %}
      {% block footer %}
    +   {{ super() }}
        <p>Built nightly.</p>
      {% endblock %}
  python: false

scss-use:
  body: |2
    - @import "palette";
    + @use "palette" as p;

      a:hover { color: p.$accent; }
  python: false
  after: |2
    @use "palette" as p;

    a:hover { color: p.$accent; }

go-import:
  body: |2
      import (
          "fmt"
    -     "io/ioutil"
    +     "os"
      )
  python: false

shell-exports:
  body: |2
      cd experiments
    + export OMP_NUM_THREADS=1
      bash run.sh --seed=$(date +%s)
  python: false
  after: |2
    cd experiments
    export OMP_NUM_THREADS=1
    bash run.sh --seed=$(date +%s)

ruby-def:
  body: |2
      def total(items)
    -   items.inject(0) { |sum, i| sum + i.price }
    +   items.sum(&:price)
      end
  python: false

sql-create-table:
  body: |2
      CREATE TABLE events (
    -     id serial,
    +     id bigint GENERATED ALWAYS AS IDENTITY,
          payload jsonb
      );
  python: false
  after: |2
    CREATE TABLE events (
        id bigint GENERATED ALWAYS AS IDENTITY,
        payload jsonb
    );

rst-directive:
  body: |2
      .. toctree::
         :maxdepth: 2

         install
    +    upgrading
  python: false

dockerfile-command:
  body: |2
     ENV PORT=8000
    +USER app
    -CMD python server.py
    +CMD ["python", "-m", "server"]
  python: false
  after: |2
    ENV PORT=8000
    USER app
    CMD ["python", "-m", "server"]

makefile-variables:
  body: "-CFLAGS = -O2\n+CFLAGS += -O3 -march=native\n all: main.o\n \t$(CC) -o app $^\n"
  python: false
  after: "CFLAGS += -O3 -march=native\nall: main.o\n\t$(CC) -o app $^\n"

rust-struct-literal:
  body: |2
     let opts = Options {
         threads: 4,
    +    verbose: true,
         ..Default::default()
     };
  python: false
  after: |2
    let opts = Options {
        threads: 4,
        verbose: true,
        ..Default::default()
    };

ini-migrations:
  body: |2
     [migrations]
     ; where the scripts live
    -location = migrations
    +location = %(here)s/db/migrations
  python: false
  after: |2
    [migrations]
    ; where the scripts live
    location = %(here)s/db/migrations

html-form:
  body: |2
     <form method="post">
    +  <input type="hidden" name="csrf" value="...">
       <button>Send</button>
     </form>
  python: false

cpp-call-with-semicolon:
  body: |2
     if (ready) {
    -  stream.sync();
    +  stream->synchronize(/*blocking=*/true);
     }
  python: false

js-default-import:
  body: |2
    -import styles from './card.css'
    +import * as styles from './card.module.css'
     import React from 'react'
  python: false
  after: |2
    import * as styles from './card.module.css'
    import React from 'react'

yaml-hook-list:
  body: |2
     repos:
       - repo: local
         hooks:
    -      - id: format
    +      - id: format-and-sort
  python: false
  after: |2
    repos:
      - repo: local
        hooks:
          - id: format-and-sort

traceback-output:
  body: |2
     Traceback (most recent call last):
       File "job.py", line 8, in <module>
    -KeyError: 'lr'
    +ConfigError: missing key 'lr' (did you mean 'LR'?)
  python: false

graphql-arguments:
  body: |2
     query {
    -  posts(limit: 10) {
    +  posts(first: 10, after: $cursor) {
         title
       }
     }
  python: false

npm-commands:
  body: |2
    - npm install --save-dev sasspack
    + npm install -D sasspack@next
    + npx sasspack migrate
  python: false
  after: |2
    npm install -D sasspack@next
    npx sasspack migrate

requirements-with-markers:
  body: |2
    - imagekit
    + imagekit[webp]==4.1.2
    + uvloop; sys_platform != "win32"
  python: false
  after: |2
    imagekit[webp]==4.1.2
    uvloop; sys_platform != "win32"

env-prefix-rename:
  body: |2
    - APP_API_URL=/api/v1
    + PUBLIC_API_URL=${ORIGIN}/api/v2
  python: false
  after: |2
    PUBLIC_API_URL=${ORIGIN}/api/v2

prose-rewording:
  body: |2
    - If the build fails, try again.
    + If the build fails, delete the cache folder (it's safe) and try again.
  python: false

launch-with-variable:
  body: |2
    - python train.py
    + CUDA_VISIBLE_DEVICES=0,1 torchrun --nproc_per_node=2 train.py
  python: false
  after: |2
    CUDA_VISIBLE_DEVICES=0,1 torchrun --nproc_per_node=2 train.py

csharp-named-argument:
  body: |2
    - var client = new MailClient(host);
    + var client = new MailClient(host, useTls: true);
  python: false

r-assignment:
  body: |2
    - fit <- train(y ~ x, df)
    + fit <- df |> train(y ~ x, folds = 5)
  python: false

overwrite-yaml-resources:
  body: |2
    resources:
      limits:
    -   memory: 2Gi
    +   memory: 8Gi
        cpu: 2
  python: false
  after: |2
    resources:
      limits:
        memory: 8Gi
        cpu: 2

overwrite-js-object:
  body: |2
    const store = createStore({
        state,
    -   strict: true,
    +   devtools: process.env.NODE_ENV !== 'production',
    });
  python: false
  after: |2
    const store = createStore({
        state,
        devtools: process.env.NODE_ENV !== 'production',
    });

overwrite-toml-array:
  body: |2
    dependencies = [
        "httpx",
    -   "ujson",
    +   "orjson>=3",
    ]

    [build-system]
    build-backend = "hatchling.build"
  python: false

overwrite-terraform:
  body: |2
    resource "storage_bucket" "logs" {
    -   acl = "public"
    +   acl = var.bucket_acl
    }
  python: false

front-marker-gemfile:
  body: |2
    group :test do
    -  gem 'old_matchers'
    +  gem 'matchers', require: false
    end
  python: false
  after: |2
    group :test do
      gem 'matchers', require: false
    end

front-marker-css:
  body: |2
    @media (min-width: 60em) {
    -  nav { float: left }
    +  nav { display: flex; gap: 1rem }
    }
  python: false

mixed-benchmark-table:
  body: |2
      name        time    memory
    - baseline    41.2s   9.8 GB
    +fused        18.7s   6.1 GB
    (lower is better)
  python: false

mixed-markdown-admonition:
  body: |2
    -!!! note
    + > [!NOTE]
    Restart the server after you edit `settings.py`.
  python: false

no-markers-http:
  body: |2
    POST /v2/jobs HTTP/1.1
    Content-Type: application/json

    {"priority": "low"}
  python: false

normal-diff-output:
  body: |2
    3c3
    < timeout = 30s
    ---
    > timeout = 2m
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
