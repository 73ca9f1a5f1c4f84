# Needs Python 3.11+, Node 20+, git and make. Everything is installed below this folder.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint test-python test-editors vsix docs

demo: .venv/base
	$(BIN)/clusterls clusters examples/shop
	$(BIN)/clusterls check examples/shop --fail-on never

test: lint test-editors test-python

lint: .venv/dev vscode-client/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm --prefix vscode-client run check

test-python: .venv/dev vscode-client/node_modules
	scripts/with-tools $(BIN)/pytest

test-editors: .venv/dev
	scripts/with-tools scripts/test-editors

vsix: .venv/dev vscode-client/node_modules
	npm --prefix vscode-client run package

docs: .venv/base
	$(BIN)/python -c "from clusterls.rules.manual import manual; print(manual(), end='')" > docs/rules.md

.venv/base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/base
	$(BIN)/pip install --quiet --editable ".[embeddings]" --group dev
	touch $@

vscode-client/node_modules: vscode-client/package-lock.json
	npm --prefix vscode-client ci
	touch $@
