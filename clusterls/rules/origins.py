"""Signs that a name, or a word in it, was not the project's to choose."""

import re

from clusterls.model import Declaration
from clusterls.rules.index import Index
from clusterls.rules.kinship import bases_of
from clusterls.rules.vocabulary import lower_words
from clusterls.text import split_lines
from clusterls_engine.names.words import word_spans

_AMBIENT_BLOCK = r"declare\s+(?:global\b|module\s+['\"])"


def is_borrowed(declaration: Declaration, position: int, index: Index) -> bool:
    """Whether the word names its folder or module, or is in a base class from outside the project."""
    vocabulary, name = index.vocabulary(declaration), declaration.name
    word, (before, after) = vocabulary.words[name][position], vocabulary.neighbours(name, position)
    *folders, module = declaration.path.rpartition(".")[0].lower().split("/")
    if not {word, before + word, word + after}.isdisjoint(folders) or word == module != name.lower():
        return True
    return any(word in lower_words(base) and not index.named(base) for base in bases_of(declaration))


def is_misread(declaration: Declaration, position: int, meant: str, index: Index) -> bool:
    """Whether the letter too many belongs to a term: `SMAsensor`, `ienumerable`, `Winx64`, `RunnerxUnit`."""
    name = declaration.name
    start, end = word_spans(name)[position]
    word = name[start:end].lower()
    if word[1:] == meant:
        term = word[0].upper() + meant.title()
        return name[start - 1 : start].isupper() or term in index.text(declaration.path)
    following = re.match(r"\d+|[A-Z][a-z]+", name[end:])
    if word[:-1] == meant and word[-1] != word[-2] and following:
        term = rf"(?i)\b{word[-1]}{following[0]}\b"
        return following[0].isdigit() or bool(re.search(term, index.text(declaration.path)))
    return False


def is_augmentation(declaration: Declaration, index: Index) -> bool:
    """Whether it adds members to an interface from elsewhere, as `declare global { interface Window` does."""
    if (declaration.language, declaration.kind) != ("typescript", "interface"):
        return False
    lines = split_lines(index.text(declaration.path))[: declaration.line]
    opening = next((line for line in reversed(lines) if re.match(r"[\w}]", line)), "")
    return bool(re.match(_AMBIENT_BLOCK, opening))
