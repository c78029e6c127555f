PYTHON ?= python3
BIN := .venv/bin

.PHONY: test lint install-check bench study

test: .venv/.test
	$(BIN)/python -m pytest

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

install-check: .venv/.lint
	bash .ci/install-check $(BIN)/python

bench: .venv/.test
	$(BIN)/python -m benchmarks $(ONLY)

study: .venv/.study
	$(BIN)/python -m study $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv .venv

# One stamp for each of the extras in pyproject.toml.
.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
