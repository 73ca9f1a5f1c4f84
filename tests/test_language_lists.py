"""The hook and the editors each list the languages again. These tests keep them in step with the scanner."""

import json
import re

import yaml

from clusterls.config import CONFIG_NAMES
from clusterls.scan.languages import EXTENSIONS, LANGUAGES
from support import REPOSITORY

NAMES = {language.name for language in LANGUAGES}
JSX_NAMES = {"javascriptreact", "typescriptreact"}


def read(path):
    return (REPOSITORY / path).read_text(encoding="utf-8")


def alternatives(glob):
    return set(re.fullmatch(r"\*\*/(?:\*\.)?\{(.*)\}", glob)[1].split(","))


def client_glob(name):
    return re.search(rf'{name} =\s*"(.*)"', read("vscode-client/src/files.ts"))[1]


def activation(kind):
    events = json.loads(read("vscode-client/package.json"))["activationEvents"]
    return {event.removeprefix(f"{kind}:") for event in events if event.startswith(f"{kind}:")}


def test_the_extension_activates_for_every_language():
    assert activation("onLanguage") == NAMES | JSX_NAMES
    assert activation("workspaceContains") == {client_glob("SOURCE_FILES")}


def test_every_language_can_be_embedded_from_the_context_menu():
    menu = json.loads(read("vscode-client/package.json"))["contributes"]["menus"]["explorer/context"]
    [condition] = [entry["when"] for entry in menu if entry["command"] == "clusterls.embedNames"]
    assert set(re.search(r"\((.*)\)", condition)[1].split("|")) == NAMES | JSX_NAMES


def test_the_extension_selects_and_watches_every_file_type():
    assert {f".{suffix}" for suffix in alternatives(client_glob("SOURCE_FILES"))} == set(EXTENSIONS)
    assert alternatives(client_glob("CONFIG_FILES")) >= set(CONFIG_NAMES)


def test_the_hook_takes_every_file_type_and_no_other():
    others = [".md", ".pyc", ".json", ".css", ".c", ".py.orig", "py"]
    hooks = yaml.safe_load(read(".pre-commit-hooks.yaml"))
    assert hooks
    for hook in hooks:
        taken = [suffix for suffix in (*EXTENSIONS, *others) if re.search(hook["files"], f"src/a{suffix}")]
        assert taken == list(EXTENSIONS)


def test_neovim_attaches_to_every_language():
    listed = re.search(r"filetypes = \{(.*?)\}", read("editors/neovim.lua"), re.DOTALL)[1]
    assert set(re.findall(r'"(\w+)"', listed)) == (NAMES - {"csharp"}) | {"cs"} | JSX_NAMES
