"""Imports run one way, and each heavy library stays behind one package."""

import ast

import pytest

from support import REPOSITORY

# A module imports from its own package and from earlier rows only.
LAYERS = [
    {"clusterls_engine"},
    {"__init__", "errors", "atomic", "paths"},
    {"text", "model"},
    {"config"},
    {"scan"},
    {"corpus", "lexicon"},
    {"scoring"},
    {"labels"},
    {"rules"},
    {"advice"},
    {"workspace"},
    {"rename", "vectors"},
    {"server", "output"},
    {"commands"},
    {"cli"},
    {"__main__"},
]
ROW = {name: row for row, names in enumerate(LAYERS) for name in names}
OWNERS = {"tree_sitter": "scan", "pygls": "server", "lsprotocol": "server", "wordfreq": "lexicon"}
SOURCES = sorted([*REPOSITORY.glob("clusterls/**/*.py"), *REPOSITORY.glob("engine/**/*.py")])


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            yield node.module.split(".")


@pytest.mark.parametrize("layer", sorted(ROW))
def test_imports_run_downwards(layer):
    files = [file for file in SOURCES if file.relative_to(REPOSITORY).parts[1].removesuffix(".py") == layer]
    assert files
    for file in files:
        for library, *rest in imports_of(file):
            assert OWNERS.get(library, layer) == layer, f"{file} imports {library}"
            if library == "clusterls":
                target = rest[0] if rest else "__init__"
                assert target == layer or ROW[target] < ROW[layer], f"{file} imports {target}"


def test_every_module_has_a_layer():
    assert {file.relative_to(REPOSITORY).parts[1].removesuffix(".py") for file in SOURCES} == set(ROW)
