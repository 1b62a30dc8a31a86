PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
GALLERY = .venv-gallery
API_SOURCE = $(VENV)/api-source
# The tests run on 0.1.8. It asks for zensical-ui 0.0.47, which not every index has, so it gets 0.1.6's dependencies.
NEWER_ZENSICAL = pip install --quiet --no-deps zensical==0.1.8

.PHONY: serve quick test lint docs tables gallery record bench fuzz lowest pins

serve: $(VENV)/.docs $(API_SOURCE)/.ready
	PYTHONPATH=$(abspath $(API_SOURCE)) $(BIN)/mkdocs serve

quick: TESTS = tests/unit

# The tests start hundreds of processes, and a checkout may be set never to write bytecode.
test quick: $(VENV)/.dev
	$(BIN)/python -m compileall -q mkdocs_accelerate_diff
	$(BIN)/pytest -n auto $(TESTS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.docs $(API_SOURCE)/.ready
	PYTHONPATH=$(abspath $(API_SOURCE)) $(BIN)/mkdocs build --strict

tables: $(VENV)/.docs
	$(BIN)/python docs/reference.py

gallery: $(GALLERY)/.ready
	$(GALLERY)/bin/accelerate-diff check examples --run

record: $(GALLERY)/.ready
	$(GALLERY)/bin/accelerate-diff record

bench: $(VENV)/.docs
	$(BIN)/python benchmarks/run.py

fuzz: $(VENV)/.dev
	$(BIN)/pip install --quiet atheris
	$(BIN)/python tests/corpus/fuzz_readers.py -max_total_time=240

lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	$(PYTHON) tests/lowest_versions.py > .venv-lowest/pins.txt
	.venv-lowest/bin/pip install --quiet -c .venv-lowest/pins.txt -e '.[dev]'
	.venv-lowest/bin/$(NEWER_ZENSICAL)
	.venv-lowest/bin/pytest -n auto

# torch is left to examples/requirements.txt, since its version names a build.
pins:
	$(PYTHON) -m venv --clear .venv-pins
	.venv-pins/bin/pip install --quiet -e '.[dev]' hatchling editables -r examples/requirements.txt
	.venv-pins/bin/pip freeze --exclude-editable --exclude torch > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.docs $(VENV)/.dev: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet -c constraints.txt -e '.[$*]'
	$(if $(filter dev,$*),$(BIN)/$(NEWER_ZENSICAL))
	touch $@

# The manual's API check and cards read Accelerate without importing it, so they need none of its dependencies.
$(API_SOURCE)/.ready: examples/requirements.txt | $(BIN)/python
	rm -rf $(API_SOURCE)
	$(BIN)/pip install --quiet --no-deps --target $(API_SOURCE) -c examples/requirements.txt accelerate
	touch $@

# torch stays out of the main environment.
$(GALLERY)/.ready: pyproject.toml constraints.txt examples/requirements.txt
	$(PYTHON) -m venv $(GALLERY)
	$(GALLERY)/bin/pip install --quiet -c constraints.txt -r examples/requirements.txt -e .
	touch $@
