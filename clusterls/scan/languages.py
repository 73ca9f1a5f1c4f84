"""The table of languages. Each row has a query file in `queries/`."""

from msgspec import Struct


class Language(Struct, frozen=True):
    name: str
    extensions: tuple[str, ...]
    grammar: str
    """`module.function` that returns the tree-sitter grammar."""
    comment: str = "//"
    module_from_path: bool = False
    """Whether a file is a namespace of its own, named by its path."""
    family: str = ""
    """The language whose classes this one uses as its own, so that they share naming conventions."""


LANGUAGES = (
    Language("python", (".py", ".pyi"), "tree_sitter_python.language", "#", module_from_path=True),
    Language("java", (".java",), "tree_sitter_java.language"),
    Language(
        "typescript",
        (".ts", ".mts", ".cts"),
        "tree_sitter_typescript.language_typescript",
        module_from_path=True,
    ),
    Language("typescript", (".tsx",), "tree_sitter_typescript.language_tsx", module_from_path=True),
    Language(
        "javascript",
        (".js", ".jsx", ".mjs", ".cjs"),
        "tree_sitter_javascript.language",
        module_from_path=True,
        family="typescript",
    ),
    Language("csharp", (".cs",), "tree_sitter_c_sharp.language"),
)

_BY_EXTENSION = {extension: language for language in LANGUAGES for extension in language.extensions}
EXTENSIONS = tuple(_BY_EXTENSION)


def language_of(path: str) -> Language | None:
    return _BY_EXTENSION.get(path[path.rfind(".") :])
