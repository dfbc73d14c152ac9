# Each target sets up what it needs, given Python and Node.js.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve site test test-quick lint test-engine test-page format bench soak browser has-python has-node

serve: has-node .venv/installed
	$(BIN)/lifelab serve $(ARGS)

site: has-node .venv/installed
	$(BIN)/lifelab site site

test: has-node has-python lint browser
	$(BIN)/pytest $(ARGS)

test-quick: has-node has-python lint
	$(BIN)/pytest -m "not slow" --hypothesis-profile=quick --numprocesses=auto --dist=worksteal $(ARGS)

test-engine: .venv/installed-dev
	$(BIN)/pytest tests/engine $(ARGS)

test-page: has-node browser
	$(BIN)/pytest tests/page $(ARGS)

lint: node_modules/installed .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings

format: node_modules/installed .venv/installed-dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	node_modules/.bin/biome check --write

bench: has-node browser .venv/installed-bench
	$(BIN)/python -m bench $(ARGS)

soak: has-node browser
	$(BIN)/python -m bench.soak $(ARGS)

.venv/installed: pyproject.toml | has-python
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@

node_modules/installed: package-lock.json | has-node
	npm ci --include=dev --ignore-scripts --no-audit --no-fund
	@touch $@

browser: .venv/installed-dev
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| $(BIN)/playwright install chromium

# $(call need,COMMAND,WHAT) stops with one line unless COMMAND succeeds.
need = @$(if $(shell $(1) >/dev/null 2>&1 && echo yes),:,$(error Lifelab needs $(2)))

has-python:
	$(call need,$(PYTHON) -c 'import sys; assert sys.hexversion >= 0x30b0000',Python 3.11 or later: install it or name it with PYTHON=)
	$(call need,$(PYTHON) -c 'import ensurepip',Python's venv module: on Debian install python3-venv)

has-node:
	$(call need,node -e 'process.exit(+(parseInt(process.versions.node) < 20))',Node.js 20 or later on PATH)
	$(call need,command -v npm,npm on PATH)
