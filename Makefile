# Needs Python 3.11+, Node 20.19+, git and make. Packages go into .venv, .tools and node_modules.
SYSTEM_PYTHON ?= python3
BIN := .venv/bin
export PYTHON := $(CURDIR)/$(BIN)/python

.PHONY: demo test lint test-python test-editors test-windows vsix docs system-tools

demo: .venv/base
	$(BIN)/clusterls conventions examples/shop
	$(BIN)/clusterls check examples/shop --fail-on never

test: lint test-python test-editors

lint: .venv/dev vscode-client/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm --prefix vscode-client run check

test-python: .venv/dev vscode-client/node_modules system-tools
	$(BIN)/pytest

test-editors: .venv/dev system-tools
	scripts/test-editors

test-windows: .venv/dev
	scripts/test-windows

vsix: .venv/base vscode-client/node_modules
	npm --prefix vscode-client run package

docs: .venv/base
	$(BIN)/python -c "from clusterls.output.manual import manual; print(manual(), end='')" > docs/rules.md

system-tools:
	scripts/system-tools

.venv/base: pyproject.toml
	$(SYSTEM_PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/base
	$(BIN)/pip install --quiet --editable ".[embeddings]" --group dev
	touch $@

vscode-client/node_modules: vscode-client/package-lock.json
	npm --prefix vscode-client ci --no-audit --no-fund
	touch $@
