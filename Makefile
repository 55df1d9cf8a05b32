# Everything runs in .venv, which is made on first use.
PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile -q

.PHONY: demo test test-slow test-all bounds lint bench clean

demo: .venv/installed
	$(BIN)/kiebitz schnapsen close --hand "AS TH QC AD KD" --trump JD --unseen "JH AC TC KC TD QD" --points 41 --opp-points 38
	$(BIN)/kiebitz fipsen odds --hand "AS KS 9S AH 7C" --seat 1

test: .venv/installed-dev
	$(BIN)/kiebitz prepare
	$(PYTEST) -m "not slow" tests

test-slow: .venv/installed-dev
	$(BIN)/kiebitz prepare
	$(PYTEST) -m slow tests
	$(PYTEST) --nbmake notebooks

test-all: test test-slow bounds

bounds: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(PYTEST) tests/learning tests/*/engine tests/*/beliefs tests/*/policy

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/installed-dev
	$(BIN)/python benchmarks/run.py

clean:
	rm -rf .venv

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Kiebitz needs Python 3.11 or newer; try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
