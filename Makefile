# Every target makes .venv and installs into it if it has to. `make` alone builds the site.
PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
READY := .venv/.installed
export PATH := $(CURDIR)/$(BIN):$(PATH)
# The arrays are small, and these targets already run a process on every core.
book pdf refresh test: export OPENBLAS_NUM_THREADS := 1
# If the caller has set this variable, each process that the tests start recompiles mlbook.
test: export PYTHONDONTWRITEBYTECODE :=

.PHONY: book serve pdf lab edit test lint bench refresh colab requirements current-site

book: $(READY)
	$(BIN)/python -m scripts.build site

serve: current-site
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

pdf: $(READY)
	$(BIN)/python -m scripts.build pdf

# JupyterLab shows a notebook's stored figures and quizzes only when the notebook is trusted.
# `lab` opens the reader's copies, which it never overwrites. `edit` opens the book's sources.
lab: $(READY)
	$(BIN)/python -m scripts.reader_notebooks lab
	$(BIN)/jupyter trust lab/*/*.ipynb
	$(BIN)/jupyter lab lab

edit: $(READY)
	$(BIN)/jupyter trust book/*/*.ipynb
	$(BIN)/jupyter lab book

test: current-site
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: current-site
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable ".[bench]"
	$(BIN)/python -m benchmarks

# Regenerate the exercise pages, and rewrite every notebook's stored outputs.
refresh: $(READY)
	$(BIN)/python -m scripts.exercise_notebooks --no-run
	$(BIN)/python -m scripts.refresh
	$(BIN)/python -m scripts.colab --keep

# Write the copies of the notebooks that Colab opens, into colab/.
colab: $(READY)
	$(BIN)/python -m scripts.colab

# Pin what pyproject.toml asks for. Pins that still fit are kept, unless UPGRADE=--upgrade.
requirements: $(READY)
	$(BIN)/python -m pip install --quiet uv
	mkdir -p _build
	tail -n +2 requirements.txt > _build/pins.txt
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-annotate --no-header --quiet --output-file _build/pins.txt $(UPGRADE)
	{ echo "-e ."; cat _build/pins.txt; } > requirements.txt

current-site: $(READY)
	$(BIN)/python -m scripts.build site --if-stale

$(READY): requirements.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	touch $@
