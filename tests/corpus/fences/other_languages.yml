# Text that must not be checked as Python. Model-written and model-labelled.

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

normal-diff-output:
  body: |2
    3c3
    < timeout = 30s
    ---
    > timeout = 2m
  python: false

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

another-django-template:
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
