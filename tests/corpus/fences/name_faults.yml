# Python that uses a name which it misspells or removes. Model-written and model-labelled.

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

misspelt-in-added-block:
  body: |2
    + tokenizer = load_tokenizer("small")
    + ids = tokenzer.encode(prompt)
  python: true
  fault: "name:2"

front-marker-removed-helper:
  body: |2
    -def slugify(text):
    -    return text.lower().replace(" ", "-")
    -
    def page_url(page):
        return "/" + slugify(page.title)
  python: true
  fault: ["name:1", "name:5"]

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

misspelt-added-name:
  body: |2
    + registry = PluginRegistry()
    + registry.add(SearchPlugin)
    + regisrty.freeze()
  python: true
  fault: "name:3"

overwrite-removed-local:
  body: |2
    def predict(texts):
    -   encoded = encode(texts)
    +   inputs = encode(texts, pad=True)
        return head(body(encoded))
  python: true
  fault: ["name:2", "name:4"]

typo-accelerator:
  body: |
    + accelerator = Accelerator()
    + model = accelerator.prepare(model)
    - loss.backward()
    + acclerator.backward(loss)
  python: true
  fault: name:4

typo-config:
  body: |
    + quant_config = BitsAndBytesConfig(load_in_4bit=True)
      model = AutoModel.from_pretrained(
          name,
    +     quantization_config=quant_confg,
      )
  python: true
  fault: name:4

typo-class:
  body: |
    -from trl import PPOTrainer
    +from trl import GRPOTrainer
    -trainer = PPOTrainer(model)
    +trainer = GRPOTrainner(model)
  python: true
  fault: name:4

typo-request:
  body: |
    def profile(request):
    -   if request.user.is_authenticated():
    +   if reqeust.user.is_authenticated:
            return render(request, "me.html")
  python: true
  fault: name:3

typo-self:
  body: |2
      class Net(LightningModule):
          def training_step(self, batch):
              loss = self.step(batch)
    +         slef.log("loss", loss)
              return loss
  python: true
  fault: name:4

removed-device:
  body: |
    - device = torch.device("cuda")
    + accelerator = Accelerator()
      model.to(device)
  python: true
  fault: name:3

typo-pipe:
  body: |2
      pipeline = load_pipeline(repo)
    + pipeline.enable_model_cpu_offload()
    + image = pipline(prompt).images[0]
  python: true
  fault: name:3

typo-case:
  body: |
    + from fastapi.responses import ORJSONResponse
    - app = FastAPI()
    + app = FastAPI(default_response_class=ORJsonResponse)
  python: true
  fault: name:3
