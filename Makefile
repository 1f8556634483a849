# Each target installs what it needs into .venv, at the versions in constraints.txt.

PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python3.14 python3.15 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
BIN := .venv/bin
# Many tests wait for a bot's process, so there are three workers to a core.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(min(8, 3 * os.cpu_count()))')
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run demo test image-test lint bench screenshots catalogue

run: .venv/installed
	@if $(BIN)/python -m bot.cli.has_token; then exec $(BIN)/cardnight run; \
	else exec $(MAKE) --no-print-directory demo; fi

demo: .venv/installed-demo
	@exec $(BIN)/cardnight demo $(ARGS)

test: .venv/installed-dev
	@$(BIN)/python -m compileall -q bot cogs
	$(BIN)/python -m pytest -n $(WORKERS) --dist worksteal $(ARGS)

# Needs root, buildah and debootstrap.
image-test: .venv/installed-dev
	tests/image/build.sh
	$(BIN)/python -m pytest tests/image/check_image.py $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/installed-dev .venv/installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/installed-dev
	$(BIN)/python -m docs.screenshots $(ARGS)

catalogue: .venv/installed-dev
	$(BIN)/python -m tests.catalogue

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Card Night needs Python 3.11 or later." >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { echo \
	"This Python lacks its venv module. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Card Night into .venv"
	@$(INSTALL) --editable .
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Card Night and its $* extra into .venv"
	@$(INSTALL) --editable '.[$*]'
	@touch $@ .venv/installed
