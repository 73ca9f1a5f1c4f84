"""Which files can use each other's classes, and which grammar reads each."""

import re
from functools import cache

from clusterls.scan.languages import Language, language_of

_FAMILIES = {"kotlin": "java", "scala": "java", "javascript": "typescript"}
_READ_AS = {
    ".ts": ".vue .svelte .astro",
    ".rb": ".erb .ru .gemspec .jbuilder .builder Rakefile",
    ".cpp": ".c .c++ .cppm .ixx .cu .cuh .inl .ipp .tpp .tcc .ino .mm",
    ".scala": ".sc",
    ".php": ".phtml",
    ".py": ".pyw",
}
_SCRIPT_TAG = rb"""(?s)<script\b(?:"[^"]*"|[^>"])*>(.*?)</script"""
EMBEDDED_CODE = {
    ".vue": _SCRIPT_TAG,
    ".svelte": _SCRIPT_TAG,
    ".astro": rb"(?s)\A\s*---(.*?)\n---",
    ".erb": rb"(?s)<%(?![#%])[=-]*(.*?)-?%>",
}
RAZOR = (".razor", ".cshtml")
XAML = (".xaml", ".axaml")
UNREAD = {
    "java": (".groovy", ".clj", ".jsp", ".aj"),
    "typescript": (".coffee", ".gts", ".gjs"),
    "csharp": (".aspx", ".ascx", ".vb", ".fs", ".csx", ".tt"),
    "python": (".pyx", ".pxd"),
}
"""Code that can use a family's classes directly, and that no grammar here reads."""
BUILT_IN = re.compile(
    "(Argument|Key|Index|Load|Name|NoMethod|NotImplemented|Range|Runtime|Standard|Syntax|Type|ZeroDivision)Error"
    "|Array|(Basic)?Object|(False|Nil|True|)Class|Comparable|Date(Time)?|Dir|Enumerable|Exception|File|Float|Hash"
    "|IO|Integer|Kernel|Module|Numeric|Pathname|Proc|Range|Regexp|Set|String|Struct|Symbol|Time"
)
"""Ruby's own classes, which a project may reopen or hide."""
PROSE = (".md", ".rst", ".txt", ".adoc", ".po", ".pot", ".lock", ".svg")
_TEST_FOLDER = re.compile(r"(?:^|[/_.-])(?i:tests?|specs?|testing)[/_.-]|[a-z]Tests?/")
_TEST_FILE = re.compile(r"(?:^|/)[tT]est_?[^/]*$|(?:[_.-](?:test|spec)s?|Tests?)\.\w+$")


def ending_of(path: str) -> str:
    name = path.rpartition("/")[2]
    return name[max(name.rfind("."), 0) :]


def grammar_of(path: str) -> Language | None:
    return _grammar(ending_of(path))


def family_of(path: str) -> str:
    """Empty for a file that is not code."""
    language = grammar_of(path)
    return _FAMILIES.get(language.name, language.name) if language else "csharp" * path.endswith(RAZOR + XAML)


def is_prose(path: str) -> bool:
    return path.endswith(PROSE) and not path.endswith("CMakeLists.txt")


def is_test_file(path: str) -> bool:
    """Whether a test runner would pick the file by its name."""
    return bool(_TEST_FILE.search(path))


def is_test_code(path: str) -> bool:
    return bool(_TEST_FOLDER.search(path)) or is_test_file(path)


@cache
def _grammar(ending: str) -> Language | None:
    return language_of(next((like for like, others in _READ_AS.items() if ending in others.split()), ending))
