"""The table of languages. Each row has a query file in `queries/`."""

from typing import Literal

from msgspec import Struct, structs


class Language(Struct, frozen=True):
    name: str
    extensions: tuple[str, ...]
    grammar: str
    """`module.function` that returns the tree-sitter grammar."""
    outline: str = ""
    """`module.function` in `outline/`, if the language has a shortcut past the full parse."""
    comment: str = "//"
    module: Literal["", "file", "folder"] = ""
    """Whether each file (Python) or each folder (Go) is a namespace, named by its path."""
    unnamed: tuple[str, ...] = ()
    """Files and folders that add nothing to such a name."""
    family: str = ""
    """The language whose classes this one uses as its own, so that they share naming conventions."""
    open_kinds: tuple[str, ...] = ()
    """Kinds that a second declaration of the same name adds to."""
    companion_kind: str = ""
    """A kind that does not count beside another type of the same name: Scala's companion `object`."""
    annotation: Literal["", "@", "["] = ""
    """What marks an annotation, attribute or decorator: `@Entity` or `[Entity]`."""


_TYPESCRIPT = Language(
    "typescript",
    (".ts", ".mts", ".cts"),
    "tree_sitter_typescript.language_typescript",
    "script.typescript",
    module="file",
    open_kinds=("interface", "enum", "component"),
    annotation="@",
    companion_kind="interface",
)

LANGUAGES = (
    Language(
        "python",
        (".py", ".pyi"),
        "tree_sitter_python.language",
        "python.outline",
        comment="#",
        module="file",
        unnamed=("__init__.py", "__init__.pyi"),
        annotation="@",
    ),
    Language("java", (".java",), "tree_sitter_java.language", "java.outline", annotation="@"),
    _TYPESCRIPT,
    structs.replace(
        _TYPESCRIPT, extensions=(".tsx",), grammar="tree_sitter_typescript.language_tsx", outline="script.tsx"
    ),
    Language(
        "javascript",
        (".js", ".jsx", ".mjs", ".cjs"),
        "tree_sitter_javascript.language",
        "script.javascript",
        module="file",
        family="typescript",
        annotation="@",
    ),
    Language("csharp", (".cs",), "tree_sitter_c_sharp.language", "csharp.outline", annotation="["),
    Language("kotlin", (".kt", ".kts"), "tree_sitter_kotlin.language", "kotlin.outline", annotation="@"),
    Language(
        "scala",
        (".scala",),
        "tree_sitter_scala.language",
        "scala.outline",
        annotation="@",
        companion_kind="object",
    ),
    Language("go", (".go",), "tree_sitter_go.language", "go.outline", module="folder"),
    Language(
        "rust",
        (".rs",),
        "tree_sitter_rust.language",
        "rust.outline",
        module="file",
        unnamed=("src", "mod.rs", "lib.rs", "main.rs"),
        annotation="[",
    ),
    Language(
        "cpp",
        (".cpp", ".cc", ".cxx", ".hpp", ".hh", ".hxx", ".h"),
        "tree_sitter_cpp.language",
        "cpp.outline",
    ),
    Language("php", (".php",), "tree_sitter_php.language_php", "php.outline", annotation="["),
    Language(
        "ruby",
        (".rb", ".rake"),
        "tree_sitter_ruby.language",
        "ruby.outline",
        comment="#",
        open_kinds=("class", "module"),
    ),
    Language("swift", (".swift",), "tree_sitter_swift.language", "swift.outline", annotation="@"),
)

_BY_EXTENSION = {extension: language for language in LANGUAGES for extension in language.extensions}
EXTENSIONS = tuple(_BY_EXTENSION)


def language_of(path: str) -> Language | None:
    return _BY_EXTENSION.get(path[path.rfind(".") :])
