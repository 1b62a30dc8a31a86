# Diff fences as docs pages write them; model-written and model-labelled.

wrap-loop-in-autocast:
  body: |2
      for images, labels in loader:
          optimizer.zero_grad()
    -     loss = criterion(net(images), labels)
    +     with torch.autocast("cuda"):
    +         loss = criterion(net(images), labels)
          scaler.scale(loss).backward()
  python: true
  after: |2
    for images, labels in loader:
        optimizer.zero_grad()
        with torch.autocast("cuda"):
            loss = criterion(net(images), labels)
        scaler.scale(loss).backward()

call-left-open:
  body: |2
      settings = FitSettings(
          run_dir="runs/birds",
    -     check_every=200,
    +     check_strategy="epoch",
    +     keep_best=True,
  python: true
  after: |2
    settings = FitSettings(
        run_dir="runs/birds",
        check_strategy="epoch",
        keep_best=True,

ellipsis-after-keywords:
  body: |2
      tuner = Tuner(
          model=model,
    -     vocab=vocab,
    +     processor=vocab,
          ...
      )
  python: true
  after: |2
    tuner = Tuner(
        model=model,
        processor=vocab,
        ...
    )

starts-at-elif:
  body: |2
          elif kind == "parquet":
    -         frame = read_legacy(path)
    +         frame = read_columns(path, columns=wanted)
          else:
              raise ValueError(f"unknown kind {kind!r}")
  python: true

aligned-continuation:
  body: |2
      schedule = cosine_decay(base_rate=3e-4,
    -                         steps=10_000)
    +                         steps=total_steps,
    +                         floor=1e-6)
  python: true
  after: |2
    schedule = cosine_decay(base_rate=3e-4,
                            steps=total_steps,
                            floor=1e-6)

two-space-module:
  body: |2
      class Encoder(nn.Module):
        width: int

    -   def __call__(self, x):
    +   def __call__(self, x, *, train):
          x = nn.Dense(self.width)(x)
    +     if train:
    +       x = jitter(x)
          return x
  python: true
  after: |2
    class Encoder(nn.Module):
      width: int

      def __call__(self, x, *, train):
        x = nn.Dense(self.width)(x)
        if train:
          x = jitter(x)
        return x

decorator-without-function:
  body: |2
    - @cache.memoize(60)
    + @cache.memoize(ttl=60, scope="user")
      @login_required
  python: true

singular-beside-plural:
  body: |2
      outputs = model(**batch)
    - score = outputs[0]
    + scores = [output.mean() for output in outputs]
    + history.extend(scores)
  python: true
  after: |2
    outputs = model(**batch)
    scores = [output.mean() for output in outputs]
    history.extend(scores)

numbered-names-defined-elsewhere:
  body: |2
      optimizer1 = make_optimizer(generator)
    - optimizer1 = engine.wrap(optimizer1)
    + optimizer1, critic_opt = engine.wrap(optimizer1, optimizer2)
  python: true

docstring-with-bullets:
  body: |2
      def resize(image, size, mode="fit"):
          """Return a scaled copy.

          Modes:
          - fit: keep the ratio
    +     - fill: crop what sticks out
          """
          # ...
  python: true
  after: |2
    def resize(image, size, mode="fit"):
        """Return a scaled copy.

        Modes:
        - fit: keep the ratio
        - fill: crop what sticks out
        """
        # ...

doctest-prompts:
  body: |2
      >>> from tallybox import Counter
    - >>> c = Counter(strict=1)
    + >>> c = Counter(strict=True)
      >>> for word in ["a", "b"]:
      ...     c.add(word)
      >>> c
      <Counter with 2 keys>
  python: true

angle-placeholder:
  body: |2
      client = Client(
    -     secret=<your secret>,
    +     token=<YOUR_TOKEN>,
          region="north",
      )
  python: true

import-moved:
  body: "- from larkweb.ext.forms import Form, TextField\n+ from larkweb.forms import Form, TextField\n  \n  class Signup(Form):\n      email = TextField(required=True)\n"
  python: true
  after: |2
    from larkweb.forms import Form, TextField

    class Signup(Form):
        email = TextField(required=True)

ends-at-block-header:
  body: |2
    + tracker.start("warmup")
      for epoch in range(first_epoch, last_epoch):
    -     for batch in batches:
    +     for step, batch in enumerate(batches):
  python: true
  after: |2
    tracker.start("warmup")
    for epoch in range(first_epoch, last_epoch):
        for step, batch in enumerate(batches):

settings-list-with-ellipsis:
  body: |2
     INSTALLED_APPS = [
         ...
         "shop.orders",
    -    "shop.coupons",
    +    "shop.promotions",
     ]
  python: true
  after: |2
    INSTALLED_APPS = [
        ...
        "shop.orders",
        "shop.promotions",
    ]

handler-goes-async:
  body: |2
     @router.get("/parcels/{parcel_id}")
    -def read_parcel(parcel_id: int):
    -    return store.fetch(parcel_id)
    +async def read_parcel(parcel_id: int):
    +    return await store.fetch(parcel_id)
  python: true
  after: |2
    @router.get("/parcels/{parcel_id}")
    async def read_parcel(parcel_id: int):
        return await store.fetch(parcel_id)

bare-dict-entries:
  body: |2
         "ENGINE": "db.backends.postgres",
    -    "CONN_MAX_AGE": 0,
    +    "CONN_MAX_AGE": None,
    +    "OPTIONS": {"pool": True},
  python: true

starts-inside-call:
  body: |2
             shuffle=True,
    -        num_workers=0,
    +        num_workers=os.cpu_count(),
         )
         return loader
  python: true

two-space-git-style:
  body: |2
     def main(argv):
       if len(argv) > 1:
    -    raise UsageError("too many arguments")
    +    logging.warning("ignoring %s", argv[1:])
       run(FLAGS.config)
  python: true
  after: |2
    def main(argv):
      if len(argv) > 1:
        logging.warning("ignoring %s", argv[1:])
      run(FLAGS.config)

definition-and-use-both-removed:
  body: |2
    -device = pick_device()
    -net = Net().to(device)
    +net = runner.place(Net())

     for x, y in data:
    -    x, y = x.to(device), y.to(device)
         train_step(net, x, y)
  python: true
  after: |2
    net = runner.place(Net())

    for x, y in data:
        train_step(net, x, y)

old-side-is-python-two:
  body: |2
     try:
         sync(feed)
    -except IOError, err:
    -    print "sync failed:", err
    +except OSError as err:
    +    print("sync failed:", err)
  python: true
  after: |2
    try:
        sync(feed)
    except OSError as err:
        print("sync failed:", err)

dangling-except:
  body: |2
    -    except Timeout:
    +    except (Timeout, PoolExhausted):
             attempts += 1
             continue
  python: true

renamed-method:
  body: |2
    - rows = table.to_records(flat=True)
    + rows = table.to_rows()
  python: true
  after: |2
    rows = table.to_rows()

bare-keyword-arguments:
  body: |2
    - use_auth=True,
    + token=True,
    + revision="stable",
  python: true

comment-only:
  body: |2
    - # type: ignore
    + # type: ignore[arg-type]
  python: true
  after: |2
    # type: ignore[arg-type]

notebook-magics:
  body: |2
    + %load_ext autoreload
    + !pip install -q plotkit
    + import plotkit as pk
  python: true

signature-only:
  body: |2
    - def on_save(self, state):
    + def on_save(self, state, **kwargs):
  python: true

chained-method-tail:
  body: |2
    -     .filter(active=1)
    +     .where(User.active.is_(True))
    +     .limit(20)
  python: true

added-function-with-comment-body:
  body: |2
    + def before_request(request):
    +     # your checks go here
  python: true
  after: |2
    def before_request(request):
        # your checks go here

overwrite-training-step:
  body: |2
    def step(batch):
        loss = model(batch).loss
    -   loss.backward()
    +   runtime.backward(loss)
        optimizer.step()
  python: true
  after: |2
    def step(batch):
        loss = model(batch).loss
        runtime.backward(loss)
        optimizer.step()

overwrite-nested-class:
  body: |2
    class Invoice(Schema):
        total: Decimal

    -   class Config:
    -       frozen = True
    +   options = Options(frozen=True)
  python: true
  after: |2
    class Invoice(Schema):
        total: Decimal

        options = Options(frozen=True)

overwrite-ellipsis-around-keywords:
  body: |2
    pipe = load_pipeline(
        ...,
    -   half=True,
    +   dtype="float16",
        # ...
    )
  python: true

overwrite-with-dots-for-body:
  body: |2
    with Session(engine) as db:
        ...
    -   db.flush()
    +   db.commit()
        ...
  python: true
  after: |2
    with Session(engine) as db:
        ...
        db.commit()
        ...

front-marker-fixture:
  body: |2
    import pytest

    -@pytest.yield_fixture
    +@pytest.fixture
    def inbox():
        box = Inbox()
        yield box
    +    box.purge()
  python: true
  after: |2
    import pytest

    @pytest.fixture
    def inbox():
        box = Inbox()
        yield box
        box.purge()

front-marker-match:
  body: |2
    match event:
        case {"type": "open", "id": ident}:
            opened(ident)
    +    case {"type": "close", **rest} if rest:
    +        closed(**rest)
  python: true
  after: |2
    match event:
        case {"type": "open", "id": ident}:
            opened(ident)
        case {"type": "close", **rest} if rest:
            closed(**rest)

mixed-gutters:
  body: |2
    import gridlog
    + run = gridlog.start("demo")

    for i in range(10):
        value = measure(i)
    +    run.record(value)
    - print("done")
    + run.finish()
  python: true
  after: |2
    import gridlog
    run = gridlog.start("demo")

    for i in range(10):
        value = measure(i)
        run.record(value)
    run.finish()

no-markers:
  body: |2
    total = sum(
        line.price * line.count
        for line in basket
    )
  python: true
  after: |2
    total = sum(
        line.price * line.count
        for line in basket
    )

flush-ellipsis-between-hunks:
  body: |2
    + from meterlib import Meter
    ...
          def validate(self):
    +         meter = Meter("val")
    ...
    -         return total / seen
    +         return meter.mean()
  python: true

missing-comma-between-keywords:
  body: |2
      loader = DataLoader(
          dataset,
          batch_size=16
    +     pin_memory=True,
      )
  python: true
  after: |2
    loader = DataLoader(
        dataset,
        batch_size=16
        pin_memory=True,
    )
  fault: ["syntax:3", "syntax:4"]

with-lacks-colon:
  body: |2
      for batch in val_batches:
    -     preds = net(batch)
    +     with no_grad()
    +         preds = net(batch)
  python: true
  fault: "syntax:3"

colon-for-keyword:
  body: |2
      app = create_app()
    - app.listen(8000)
    + app.listen(port: 8000)
  python: true
  after: |2
    app = create_app()
    app.listen(port: 8000)
  fault: "syntax:3"

positional-after-keyword:
  body: |2
      result = evaluate(
    -     model,
    +     estimator=model,
          test_split,
      )
  python: true
  fault: ["syntax:4", "syntax:5"]

repeated-keyword:
  body: |2
      server = Server(
          workers=2,
          host="localhost",
    +     workers=8,
      )
  python: true
  fault: ["syntax:2", "syntax:4"]

misspelt-scheduler:
  body: |2
      scheduler = StepDecay(optimizer, every=5)
      for epoch in range(30):
          fit_one(epoch)
    +     schedular.step()
  python: true
  after: |2
    scheduler = StepDecay(optimizer, every=5)
    for epoch in range(30):
        fit_one(epoch)
        schedular.step()
  fault: "name:4"

removed-import-still-used:
  body: |2
    - import json
    + import tomllib
      with open(path, "rb") as handle:
    -     config = json.load(handle)
    +     config = tomllib.load(handle)
      print(json.dumps(config))
  python: true
  fault: ["name:1", "name:6"]

misspelt-parameter:
  body: |2
      def add_headers(response, max_age):
          response.headers["Vary"] = "Accept"
    +     respose.headers["Cache-Control"] = f"max-age={max_age}"
          return response
  python: true
  fault: "name:3"

fault-after-ellipsis:
  body: |2
      class Reporter(Callback):
          ...

    +     def on_epoch_end(self, logs)
    +         self.rows.append(logs)
  python: true
  fault: "syntax:4"

unterminated-route:
  body: |2
     urlpatterns = [
         path("", views.home),
    +    path("about/, views.about),
     ]
  python: true
  after: |2
    urlpatterns = [
        path("", views.home),
        path("about/, views.about),
    ]
  fault: "syntax:3"

unclosed-call:
  body: |2
     def save(report, target):
    -    target.write(report)
    +    target.write(report.encode("utf-8")
         target.close()
  python: true
  fault: "syntax:3"

dict-entry-lacks-comma:
  body: |2
     LIMITS = {
         "anonymous": 10,
    +    "member": 100
         "staff": 1000,
     }
  python: true
  fault: ["syntax:3", "syntax:4"]

removed-variable-still-used:
  body: |2
     def export(rows):
    -    buffer = StringIO()
    -    dump(rows, buffer)
    +    text = dumps(rows)
         return buffer.getvalue()
  python: true
  after: |2
    def export(rows):
        text = dumps(rows)
        return buffer.getvalue()
  fault: ["name:2", "name:5"]

misspelt-import-use:
  body: |2
    -from queuekit import Worker
    +from queuekit import AsyncWorker

    -worker = Worker("mail")
    +worker = AsyncWoker("mail")
  python: true
  fault: "name:5"

one-line-positional-after-keyword:
  body: |2
    - image = render(scene, 512, 512)
    + image = render(scene, width=512, 512)
  python: true
  after: |2
    image = render(scene, width=512, 512)
  fault: "syntax:2"

wrong-closing-bracket:
  body: |2
    - columns = ("id", "name")
    + columns = ["id", "name", "email")
  python: true
  fault: "syntax:2"

mismatched-quotes:
  body: |2
    + import os
    + os.environ["CACHE_HOME"] = "/data/cache'
  python: true
  fault: "syntax:2"

misspelt-in-added-block:
  body: |2
    + tokenizer = load_tokenizer("small")
    + ids = tokenzer.encode(prompt)
  python: true
  fault: "name:2"

overwrite-if-lacks-colon:
  body: |2
    def log_metrics(metrics):
    -   print(metrics)
    +   if cluster.rank == 0
    +       print(metrics)
  python: true
  after: |2
    def log_metrics(metrics):
        if cluster.rank == 0
            print(metrics)
  fault: "syntax:3"

overwrite-repeated-keyword:
  body: |2
    chart = Chart(
        data,
    -   size=(4, 3),
    +   width=4, width=3,
    )
  python: true
  fault: "syntax:4"

front-marker-removed-helper:
  body: |2
    -def slugify(text):
    -    return text.lower().replace(" ", "-")
    -
    def page_url(page):
        return "/" + slugify(page.title)
  python: true
  fault: ["name:1", "name:5"]

mixed-extra-bracket:
  body: |2
    model = build_model(config)
    - model.cuda()
    + model = fabric.attach(model))
    model.train()
  python: true
  fault: "syntax:3"

yaml-workflow:
  body: |2
      jobs:
        test:
          steps:
            - uses: actions/checkout@v4
    -       - run: make test
    +       - run: make check
  python: false
  after: |2
    jobs:
      test:
        steps:
          - uses: actions/checkout@v4
          - run: make check

yaml-flat-keys:
  body: |2
      backend: nccl
    - precision: fp32
    + precision: bf16
      machines: 2
  python: false
  after: |2
    backend: nccl
    precision: bf16
    machines: 2

json-scripts:
  body: |2
      {
        "scripts": {
    -     "dev": "oldpack serve"
    +     "dev": "zipbuild --watch",
    +     "preview": "zipbuild preview"
        }
      }
  python: false
  after: |2
    {
      "scripts": {
        "dev": "zipbuild --watch",
        "preview": "zipbuild preview"
      }
    }

toml-project:
  body: |2
      [project]
      name = "harbor-notes"
    - requires-python = ">=3.8"
    + requires-python = ">=3.11"
  python: false
  after: |2
    [project]
    name = "harbor-notes"
    requires-python = ">=3.11"

js-config-export:
  body: |2
      export default defineConfig({
    -   plugins: [legacy()],
    +   plugins: [legacy({ targets: ['defaults'] })],
        server: { port: 4000 },
      })
  python: false
  after: |2
    export default defineConfig({
      plugins: [legacy({ targets: ['defaults'] })],
      server: { port: 4000 },
    })

js-call-like-python:
  body: |2
      app.use(logger())
    - app.use(parser())
    + app.use(parser({ limit: '2mb', strict: true })) // larger uploads
  python: false

ts-interface:
  body: |2
      interface Props {
        title: string
    -   onClose: Function
    +   onClose?: () => void
      }
  python: false

django-template:
  body: |2
    - {% load staticfiles %}
    + {% load static %}
      <img src="{% static 'logo.svg' %}" alt="{{ site.name }}">
  python: false
  after: |2
    {% load static %}
    <img src="{% static 'logo.svg' %}" alt="{{ site.name }}">

css-variables:
  body: |2
      .banner {
    -   color: #333;
    +   color: var(--text-main);
      }
  python: false

rust-result:
  body: |2
    - fn load(path: &str) -> Config {
    -     parse(path).unwrap()
    + fn load(path: &Path) -> Result<Config, Error> {
    +     Ok(parse(path)?)
      }
  python: false
  after: |2
    fn load(path: &Path) -> Result<Config, Error> {
        Ok(parse(path)?)
    }

shell-continuation:
  body: |2
    - python finetune.py \
    + launchpad run --gpus 4 finetune.py \
          --epochs 3 \
          --out ./results
  python: false
  after: |2
    launchpad run --gpus 4 finetune.py \
        --epochs 3 \
        --out ./results

ruby-keyword-call:
  body: |2
      class Comment < ApplicationRecord
    -   belongs_to(:post)
    +   belongs_to(:post, touch: true)
      end
  python: false

sql-column:
  body: |2
      SELECT id,
    -        name
    +        display_name AS name
      FROM members
      WHERE left_at IS NULL;
  python: false

dockerfile-base:
  body: |2
    -FROM python:3.9
    +FROM python:3.12-slim
     WORKDIR /srv
     COPY . .
     RUN pip install -e .
  python: false
  after: |2
    FROM python:3.12-slim
    WORKDIR /srv
    COPY . .
    RUN pip install -e .

makefile-recipe:
  body: " docs: install\n-\tsphinx-build docs site\n+\t$(PYTHON) -m sphinx -W docs site\n"
  python: false
  after: "docs: install\n\t$(PYTHON) -m sphinx -W docs site\n"

go-context:
  body: " func Fetch(id int) error {\n-\trow, err := db.Query(q, id)\n+\trow, err := db.QueryContext(ctx, q, id)\n \treturn scan(row, err)\n }\n"
  python: false
  after: "func Fetch(id int) error {\n\trow, err := db.QueryContext(ctx, q, id)\n\treturn scan(row, err)\n}\n"

ini-test-runner:
  body: |2
     [testenv]
    -commands = nosetests
    +commands = pytest {posargs}
     deps =
         coverage
  python: false
  after: |2
    [testenv]
    commands = pytest {posargs}
    deps =
        coverage

html-script-tag:
  body: |2
     <head>
    -  <script src="/bundle.js"></script>
    +  <script type="module" src="/main.js"></script>
     </head>
  python: false

cpp-smart-pointer:
  body: |2
     #include <memory>
    -Tensor* out = new Tensor(shape);
    +auto out = std::make_unique<Tensor>(shape);
     kernel.launch(*out);
  python: false

js-imports:
  body: |2
    -import Router from 'pathway'
    +import { createRouter } from 'pathway'

    -const router = new Router(routes)
    +const router = createRouter({ routes })
  python: false
  after: |2
    import { createRouter } from 'pathway'

    const router = createRouter({ routes })

json-bare-entries:
  body: |2
         "strict": true,
    -    "target": "es5"
    +    "target": "es2022",
    +    "noEmit": true
  python: false

failing-test-output:
  body: |2
     FAILED test_totals (0.02s)
     AssertionError: lists differ at index 2
    -[1, 2, 3]
    +[1, 2, 4]
  python: false

pip-install:
  body: |2
    - pip install meshkit
    + pip install "meshkit[gpu]"
  python: false
  after: |2
    pip install "meshkit[gpu]"

requirements-pins:
  body: |2
    - numpy==1.21.0
    + numpy>=1.26,<3
    + scipy~=1.13
  python: false
  after: |2
    numpy>=1.26,<3
    scipy~=1.13

env-file:
  body: |2
    - DATABASE_URL=sqlite:///dev.db
    + DATABASE_URL=postgres://localhost:5432/shop
    + DEBUG=false
  python: false
  after: |2
    DATABASE_URL=postgres://localhost:5432/shop
    DEBUG=false

changelog-prose:
  body: |2
    + Added a retry option for uploads (off by default)
    + Warnings now name the file
    - Dropped support for the old "flat" layout
  python: false

jinja-expression:
  body: |2
    - {{ page.toc|safe }}
    + {{ render_toc(page, depth=2) if page.toc }}
  python: false

swift-labelled-arguments:
  body: |2
    - let model = try Model(path)
    + let model = try Model(contentsOf: url, units: .all)
  python: false

python-command-line:
  body: |2
    - python -m docsmith build
    + python -m docsmith build --clean
  python: false
  after: |2
    python -m docsmith build --clean

overwrite-yaml-theme:
  body: |2
    theme:
      name: slate
      features:
    -   - tabs
    +   - navigation.tabs
  python: false
  after: |2
    theme:
      name: slate
      features:
        - navigation.tabs

overwrite-json-manifest:
  body: |2
    {
        "name": "tidy-tabs",
    -   "manifest_version": 2
    +   "manifest_version": 3
    }
  python: false
  after: |2
    {
        "name": "tidy-tabs",
        "manifest_version": 3
    }

overwrite-nginx:
  body: |2
    location /api/ {
    -   proxy_pass http://localhost:8000;
    +   proxy_pass http://localhost:9000;
        proxy_buffering off;
    }
  python: false

overwrite-jsx:
  body: |2
    return (
        <Layout>
    -       <Spinner />
    +       <Skeleton rows={3} />
        </Layout>
    )
  python: false

front-marker-cargo:
  body: |2
    [dependencies]
    -tinylog = "0.3"
    +tinylog = { version = "1", features = ["json"] }
  python: false
  after: |2
    [dependencies]
    tinylog = { version = "1", features = ["json"] }

front-marker-shell-loop:
  body: |2
    for f in data/*.csv; do
    -  convert "$f"
    +  convert --header "$f" || exit 1
    done
  python: false

mixed-yaml-list-dashes:
  body: |2
    nav:
    - Home: index.md
    - Guide: guide.md
    + - Reference: api.md
  python: false

mixed-log-lines:
  body: |2
    [12:00:01] INFO loading shards (4/4)
    - [12:00:09] WARN falling back to cpu
    +[12:00:03] INFO using device cuda:0
    ! timings vary between runs
  python: false

no-markers-console:
  body: |2
    $ docsmith serve
    Watching 14 files for changes...
  python: false

hunk-header-gitignore:
  body: |2
    --- a/.gitignore
    +++ b/.gitignore
    @@ -1,2 +1,3 @@
     *.pyc
     build/
    +.cache/
  python: false

vue-template:
  body: |2
      <template>
    -   <Picker :value.sync="day" />
    +   <Picker v-model="day" />
      </template>
  python: false

setup-cfg-extras:
  body: |2
     [options.extras_require]
     docs =
    -    sphinx<5
    +    sphinx>=7
  python: false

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
