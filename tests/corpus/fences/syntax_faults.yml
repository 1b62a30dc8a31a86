# Python that does not parse. Model-written and model-labelled.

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

mixed-extra-bracket:
  body: |2
    model = build_model(config)
    - model.cuda()
    + model = fabric.attach(model))
    model.train()
  python: true
  fault: "syntax:3"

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

bad-comma:
  body: |2
      config = LoraConfig(
          r=8,
    +     lora_alpha=16
    +     lora_dropout=0.1,
      )
  python: true
  fault:
  - syntax:3
  - syntax:4

bad-colon:
  body: |
    - def validation_epoch_end(self, outputs):
    + def on_validation_epoch_end(self)
          self.log("acc", self.acc.compute())
  python: true
  fault: syntax:2

bad-quote:
  body: |2
     from diffusers import AutoPipelineForText2Image
    -pipe = AutoPipelineForText2Image.from_pretrained("org/a")
    +pipe = AutoPipelineForText2Image.from_pretrained("org/b)
     pipe.to("cuda")
  python: true
  fault: syntax:3

bad-extra-paren:
  body: |
    for batch in loader:
        loss = model(batch)
    -   loss.backward()
    +   accelerator.backward(loss))
        optimizer.step()
  python: true
  fault: syntax:4

bad-unclosed:
  body: |2
      import torch
    + model = torch.compile(model, mode="max-autotune"
      out = model(x)
      print(out)
  python: true
  fault:
  - syntax:2
  - syntax:3

bad-import:
  body: |
    - from pydantic import validator
    + from pydantic import field_validator,
      from typing import Any
  python: true
  fault: syntax:2

bad-positional:
  body: |
    - trainer = Trainer(model, args)
    + trainer = Trainer(model=model, args, train_dataset=ds)
  python: true
  fault: syntax:2

bad-repeat-kw:
  body: |2
      args = TrainingArguments(
          output_dir="out",
          bf16=True,
    +     output_dir="runs",
      )
  python: true
  fault: syntax:4

bad-assign-if:
  body: |2
     def save(model):
    -    if rank == 0:
    +    if accelerator.process_index = 0:
             torch.save(model, "m.pt")
  python: true
  fault: syntax:3

bad-dict:
  body: |2
      CACHES = {
          "default": {
    +         "BACKEND" = "django.core.cache.backends.redis.RedisCache",
          }
      }
  python: true
  fault: syntax:3

bad-bracket:
  body: |
    -urlpatterns = [url(r"^$", home)]
    +urlpatterns = [path("", home])
  python: true
  fault: syntax:2

bad-unpack:
  body: |
    + model, optimizer loader = accelerator.prepare(model, optimizer, loader)
  python: true
  fault: syntax:1
