# Partial Python with nothing wrong in it. Model-written and model-labelled.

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

lora-wrap:
  body: |2
      from transformers import AutoModelForCausalLM
    + from peft import LoraConfig, get_peft_model

      model = AutoModelForCausalLM.from_pretrained(name)
    + config = LoraConfig(r=8, lora_alpha=16)
    + model = get_peft_model(model, config)
  python: true

bare-kwarg:
  body: |
    - use_auth_token=True,
    + token=True,
  python: true

pipeline-dtype:
  body: |2
     pipe = DiffusionPipeline.from_pretrained(
         repo_id,
    -    revision="fp16",
    +    variant="fp16",
         torch_dtype=torch.float16,
     ).to("cuda")
  python: true

validator-decorator:
  body: |
    -    @validator("name", pre=True)
    +    @field_validator("name", mode="before")
    +    @classmethod
         def strip(cls, v):
  python: true

config-class:
  body: |2
      class User(BaseModel):
    -     class Config:
    -         orm_mode = True
    +     model_config = ConfigDict(from_attributes=True)
  python: true

django-apps:
  body: |2
     INSTALLED_APPS = [
         ...
         "django.contrib.staticfiles",
    +    "corsheaders",
         ...
     ]
  python: true

django-urls:
  body: |
    - url(r"^shop/(?P<slug>[\w-]+)/$", views.shop, name="shop"),
    + path("shop/<slug:slug>/", views.shop, name="shop"),
  python: true

django-dict-entries:
  body: |2
          "default": {
    -         "ENGINE": "django.db.backends.postgresql_psycopg2",
    +         "ENGINE": "django.db.backends.postgresql",
              "NAME": BASE_DIR / "db",
          },
  python: true

lifespan:
  body: |
    -@app.on_event("startup")
    -async def startup():
    +@asynccontextmanager
    +async def lifespan(app):
         await db.connect()
    +    yield
    +    await db.disconnect()

    -app = FastAPI()
    +app = FastAPI(lifespan=lifespan)
  python: true

annotated-param:
  body: |2
      @app.get("/items")
      async def items(
    -     q: str = Query(None, regex="^a"),
    +     q: Annotated[str | None, Query(pattern="^a")] = None,
      ):
  python: true

another-signature-only:
  body: |
    - def training_epoch_end(self, outputs):
    + def on_train_epoch_end(self):
  python: true

trainer-dots:
  body: |
    - trainer = Trainer(gpus=4, ...)
    + trainer = Trainer(accelerator="gpu", devices=4, ...)
  python: true

fabric:
  body: |2
      import torch
    + import lightning as L

    + fabric = L.Fabric()
    + fabric.launch()
      model = Net(...)
      opt = torch.optim.SGD(model.parameters(), ...)
    + model, opt = fabric.setup(model, opt)
      [...]
    - loss.backward()
    + fabric.backward(loss)
  python: true

sft-config:
  body: |
    trainer = SFTTrainer(
        model,
    -   max_seq_length=512,
    -   tokenizer=tokenizer,
    +   args=SFTConfig(max_length=512),
    +   processing_class=tokenizer,
    )
  python: true

doctest:
  body: |2
      >>> from datasets import load_dataset
    - >>> ds = load_dataset("glue", "cola", ignore_verifications=True)
    + >>> ds = load_dataset("glue", "cola", verification_mode="no_checks")
      >>> len(ds)
      3
  python: true

aligned:
  body: |2
      loader = DataLoader(dataset,
    -                     shuffle=True,
    +                     sampler=sampler,
                          batch_size=32)
  python: true

two-space:
  body: |2
     def step(params, batch):
    -  grads = jax.grad(loss)(params, batch)
    +  value, grads = jax.value_and_grad(loss)(params, batch)
       return update(params, grads)
  python: true

elif-tail:
  body: |2
          elif kind == "cosine":
              return cosine(steps)
    +     elif kind == "wsd":
    +         return wsd(steps)
          else:
              raise ValueError(kind)
  python: true

except-tail:
  body: |
    - except ValidationError as e:
    -     return e.json()
    + except ValidationError as err:
    +     return err.errors()
  python: true

method-chain:
  body: |2
      result = (
          session.query(User)
    -     .filter(User.name == name)
    +     .where(User.name == name)
          .all()
      )
  python: true

chain-only:
  body: |2
          .select_related("author")
    +     .prefetch_related("tags")
          .order_by("-created")
  python: true

plural-names:
  body: |2
      for output in outputs:
    -     preds.append(output.logits)
    +     pred = accelerator.gather(output.logits)
    +     preds.append(pred)
  python: true

numbered:
  body: |2
      model1 = build()
    + model1, model2 = accelerator.prepare(model1, model2)
      model1.train()
  python: true

text-encoders:
  body: |2
      text_encoder.requires_grad_(False)
    + text_encoder_2.requires_grad_(False)
      text_encoder.to(device)
  python: true

train-eval:
  body: |
    - train_loader = DataLoader(train_ds)
    + train_loader = DataLoader(train_ds, collate_fn=collator)
    + train_loader, test_loader = accelerator.prepare(train_loader, test_loader)
  python: true

wrap-noindent:
  body: |2
      for batch in loader:
    +   with accelerator.accumulate(model):
          loss = model(batch)
          accelerator.backward(loss)
  python: true

wrap-same-depth:
  body: |
    + with torch.autocast("cuda"):
      image = pipe(prompt).images[0]
  python: true

comment-body:
  body: |2
      def main():
    +     accelerator = Accelerator()
          for epoch in range(3):
              # your training code
    +     accelerator.end_training()
  python: true

unicode-ellipsis:
  body: |2
      args = TrainingArguments(
          …
    -     evaluation_strategy="epoch",
    +     eval_strategy="epoch",
      )
  python: true

placeholder:
  body: |
    - login("<token>")
    + login(token=<YOUR_TOKEN>)
    + model.push_to_hub(<username>/my-model)
  python: true

magic:
  body: |
    + !pip install -q bitsandbytes
      import torch
    + %env CUDA_VISIBLE_DEVICES=0
      model = load()
  python: true

docstring-mid:
  body: |2
          Args:
              size: The edge length.
    +         crop: Whether to crop first.
          """
    -     return resize(image, size)
    +     return resize(image, size, crop=crop)
  python: true

import-paren:
  body: |2
     from transformers import (
    -    AutoFeatureExtractor,
    +    AutoImageProcessor,
         AutoModel,
     )
  python: true

import-names-only:
  body: |2
         AutoConfig,
    -    AutoModelWithLMHead,
    +    AutoModelForMaskedLM,
     )

    -model = AutoModelWithLMHead.from_pretrained(ckpt)
    +model = AutoModelForMaskedLM.from_pretrained(ckpt)
  python: true

match-case:
  body: |2
              case "cpu":
                  return 1
    +         case "xpu" | "cuda":
    +             return torch.accelerator.device_count()
  python: true

model-field:
  body: |
    class Post(models.Model):
    -    draft = models.NullBooleanField()
    +    draft = models.BooleanField(null=True)
        title = models.CharField(max_length=80)
  python: true

remove-only:
  body: |
    - model.to(device)
    - model = DistributedDataParallel(model, device_ids=[rank])
  python: true

dict-dump:
  body: |
    - user.dict(exclude={"id"})
    + user.model_dump(exclude={"id"})

    - User.parse_obj(data)
    + User.model_validate(data)
  python: true

backslash:
  body: |
    - with open(a) as src, \
    -      open(b, "w") as dst:
    + with a.open() as src, \
    +      b.open("w") as dst:
          dst.write(src.read())
  python: true

tabs:
  body: " def view(request):\n-\tif request.is_ajax():\n+\tif request.accepts(\"application/json\"):\n \t\treturn JsonResponse({})\n"
  python: true

hunk-header:
  body: |
    @@ -10,4 +10,4 @@ class Net(nn.Module):
         def forward(self, x):
    -        return F.sigmoid(self.fc(x))
    +        return torch.sigmoid(self.fc(x))
  python: true

dots-dict:
  body: |2
      DATABASES = {
          ...,
    +     "replica": {"ENGINE": "django.db.backends.sqlite3", ...},
      }
  python: true

def-dots:
  body: |2
      class Block(nn.Module):
    -     def forward(self, hidden, ...):
    +     def forward(self, hidden, cache_position=None, ...):
              ...
  python: true

four-dots:
  body: |2
      model = build()
      ....
    + model = torch.compile(model)
  python: true

alternatives:
  body: |2
      pipe = load(
          repo,
    -     device_map="auto"
    +     device_map="balanced"
          ...
      )
  python: true

rename-shadow:
  body: |
    - from typing import List, Dict
    - def count(words: List[str]) -> Dict[str, int]:
    + def count(words: list[str]) -> dict[str, int]:
          return Counter(words)
  python: true

multi-string:
  body: |2
      PROMPT = """
      You are a careful helper.
    - Answer briefly.
    + Answer briefly, and don't guess.
      """
      chain = make_chain(PROMPT)
  python: true

param-lines:
  body: |2
          self,
          input_ids: torch.Tensor,
    -     past: Optional[tuple] = None,
    +     past_key_values: Optional[Cache] = None,
          **kwargs,
      ) -> torch.Tensor:
  python: true

class-instance:
  body: |
    - from diffusers import DDIMScheduler
    + from diffusers import DDIMScheduler, DDPMScheduler
      scheduler = DDIMScheduler()
    + scheduler = PNDMScheduler.from_config(scheduler.config)
  python: true

try-open:
  body: |2
      try:
    -     reply = client.get(url, allow_redirects=True)
    +     reply = client.get(url, follow_redirects=True)
  python: true

logit-logits:
  body: |2
      logits = model(x)
    + probs = logits.softmax(-1)
    + labels = probs.argmax(-1)
    + correct += (labels == label).sum()
  python: true

setup-py:
  body: |2
         install_requires=[
    -        "pydantic<2",
    +        "pydantic>=2.4",
         ],
         python_requires=">=3.9",
     )
  python: true
