PYTHON ?= python3
BIN := .venv/bin
# Tests run side by side, so threads of NumPy's own would only get in the way.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder
READY := .venv/.ready
RUNTIME := .venv/.runtime
# Without Node the book builds with no editors in its exercises; CI must have it.
WITH_NODE := $(or $(CI),$(shell command -v npm))

.PHONY: serve lint check test tested-site site pdf bench setup lock

serve: setup
	$(BIN)/mkdocs serve

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(if $(WITH_NODE),npm run --silent lint,@echo "No npm: the JavaScript is not checked")

# The quick loop: no site and no browser, and only the pages changed since the last commit.
TOUCHED = $(shell git diff --name-only HEAD -- docs; git ls-files -o --exclude-standard docs)
CHANGED = $(wildcard $(filter %.md %.py,$(TOUCHED)))
check: lint
	$(PYTEST) -m "not slow" --hypothesis-profile quick tests $(CHANGED)

# One build, made beside the lint, serves every test.
test: setup
	$(MAKE) --no-print-directory -j2 lint tested-site
	BUILT_SITE=.cache/site $(PYTEST)

tested-site:
	SITE_URL=http://127.0.0.1/some/book/ $(BIN)/mkdocs build --strict -d .cache/site

site: setup
	$(BIN)/mkdocs build --strict

# The site as it is published: with one PDF for each language. Needs Chromium.
pdf: site
	$(BIN)/python -m publish.editions.pdf site

# `make bench ARGS=algorithms` runs one part: algorithms, command or building.
bench: setup
	$(BIN)/python -m tests.benchmarks $(ARGS)

setup: $(READY) $(if $(WITH_NODE),$(RUNTIME))

$(READY): pyproject.toml requirements.lock
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation -e .
	touch $@

$(RUNTIME): package-lock.json publish/exercises/runtime.py node_modules | $(READY)
	$(BIN)/python -m publish.exercises.runtime
	touch $@

# Naming the folder makes its removal a reason to fetch the runtime again.
node_modules:

# Needs uv. `make lock ARGS=--upgrade` moves every pin to the newest version.
lock:
	uv pip compile pyproject.toml --quiet --extra dev --universal \
		--python-version $(shell cat .python-version) --no-header --no-annotate -o requirements.lock $(ARGS)
