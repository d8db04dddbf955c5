PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint benchmark messages

run: .venv/has-run
	@sh scripts/system-packages.sh window
	@$(BIN)/voronoi-gui $(if $(FILE),"$(FILE)")

test: .venv/has-test
	@sh scripts/system-packages.sh offscreen
	$(BIN)/pytest -n auto --maxprocesses 4

lint: .venv/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/has-dev
	@sh scripts/system-packages.sh offscreen
	$(BIN)/python -m benchmarks $(ONLY)

messages: .venv/has-test
	$(BIN)/python scripts/messages.py

$(BIN)/pip: .python-version
	@PYTHON="$(PYTHON)" sh scripts/system-packages.sh venv
	$(PYTHON) -m venv --clear .venv

.venv/has-run: pyproject.toml $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/has-%: pyproject.toml $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@ .venv/has-run
