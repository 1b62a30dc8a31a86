# Markers that overwrite the indent, stand before it, vary or are missing. Model-written and model-labelled.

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

overwrite-loop:
  body: |
    for step, batch in enumerate(loader):
    -   batch = batch.to(device)
        out = model(**batch)
    -   out.loss.backward()
    +   accelerator.backward(out.loss)
        optimizer.step()
  python: true

front-import:
  body: |
    -from pydantic import BaseSettings
    +from pydantic_settings import BaseSettings

    class Settings(BaseSettings):
        debug: bool = False
  python: true

mixed-gutter:
  body: |
    import torch
    +from accelerate import Accelerator
    + accelerator = Accelerator()

    def train():
    -    model.cuda()
    +   model.to(accelerator.device)
        model.train()
  python: true
