PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint

run: .venv/run
	$(BIN)/catlab $(ARGS)

test: .venv/test
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

lint: .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 check

# Each stamp records that its packages are installed.
.venv/run: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("catlab needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/test .venv/lint .venv/benchmark: .venv/run
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$(@F)]'
	@touch $@
