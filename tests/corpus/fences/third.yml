# Model-written and model-labelled diff fences, made without sight of the source or tests/fences.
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
signature-only:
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
launch:
  body: |
    - python train.py --lr 3e-4
    + accelerate launch train.py --lr 3e-4
  python: false
pip:
  body: |
    - pip install pytorch-lightning
    + pip install lightning
  python: false
reqs:
  body: |
    - pydantic==1.10.13
    + pydantic>=2.5,<3
    + pydantic-settings==2.1.0
      fastapi[all]
  python: false
env:
  body: |
    - TRANSFORMERS_CACHE=/data/cache
    + HF_HOME=/data/hf
  python: false
export:
  body: |
    + export MODEL_NAME="org/model"
      accelerate launch train.py \
        --model=$MODEL_NAME \
    +   --gradient_checkpointing
  python: false
yaml:
  body: |2
      compute_environment: LOCAL_MACHINE
    - distributed_type: MULTI_GPU
    + distributed_type: FSDP
    + fsdp_config:
    +   fsdp_version: 2
  python: false
gha:
  body: |2
         steps:
           - uses: actions/checkout@v4
    -      - run: python setup.py test
    +      - run: pytest
  python: false
json:
  body: |2
      {
        "zero_optimization": {
    -     "stage": 2
    +     "stage": 3,
    +     "overlap_comm": true
        }
      }
  python: false
toml:
  body: |2
     [tool.poetry.dependencies]
    -python = "^3.8"
    +python = "^3.10"
     django = { version = "^5.0", extras = ["argon2"] }
  python: false
ini:
  body: |2
     [mypy]
    -plugins = pydantic.v1.mypy
    +plugins = pydantic.mypy
     exclude = build/ dist/
  python: false
django-template:
  body: |
    - {% load staticfiles %}
    + {% load static %}
      <img src="{% static 'logo.png' %}">
  python: false
jinja:
  body: |2
      {% for message in messages %}
    -   {{ message['content'] }}
    +   {{ message['content'] | trim }}
      {% endfor %}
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
docker:
  body: |
    - FROM python:3.8
    + FROM python:3.12-slim
      COPY . /app
      CMD ["uvicorn", "main:app"]
  python: false
js:
  body: |
    - import axios from "axios";
    + import { client } from "./client";
    - const res = await axios.get("/items");
    + const res = await client.items.list();
  python: false
js-nosemi:
  body: |2
      fetch(url, {
        method: 'POST',
    +   headers: { 'X-CSRFToken': token },
      }).then(r => r.json())
  python: false
sql:
  body: |2
      CREATE TABLE hero (
          id INTEGER PRIMARY KEY,
    +     age INTEGER,
          name VARCHAR(40) NOT NULL
      );
  python: false
model-repr:
  body: |2
      LlamaAttention(
    -   (q_proj): Linear(in_features=4096, out_features=4096, bias=False)
    +   (q_proj): Linear4bit(in_features=4096, out_features=4096, bias=False)
      )
  python: false
log-output:
  body: |
    - trainable params: 124,439,808 || trainable%: 100.0
    + trainable params: 294,912 || trainable%: 0.23
  python: false
traceback:
  body: |2
      Traceback (most recent call last):
        File "main.py", line 3, in <module>
          user = User(id="x")
    - pydantic.error_wrappers.ValidationError: 1 validation error
    + pydantic_core.ValidationError: 1 validation error for User
  python: false
cpp:
  body: |2
      torch::Tensor add(torch::Tensor a) {
    -   AT_CHECK(a.type().is_cuda());
    +   TORCH_CHECK(a.is_cuda());
        return a + 1;
      }
  python: false
nginx:
  body: |2
      location /static/ {
    -     root /srv/app;
    +     alias /srv/app/static/;
      }
  python: false
make:
  body: " test:\n-\tpython manage.py test\n+\t$(PYTHON) -m pytest $(ARGS)\n"
  python: false
hcl:
  body: |2
      resource "aws_instance" "trainer" {
    -   instance_type = "p3.2xlarge"
    +   instance_type = "g5.xlarge"
        tags = merge(local.tags, var.extra)
      }
  python: false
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
