"""Moving a module along with its class, in a project that keeps each class in a file of its name."""

import keyword
import posixpath
import re
import sys
from itertools import chain

from msgspec import Struct

from clusterls.model import Declaration
from clusterls.rename import filenames
from clusterls.rename.file import File
from clusterls.rename.python.modules import Module, stem_of
from clusterls.rename.python.resolver import Meaning, Resolver
from clusterls.rename.python.scopes import IMPORTS
from clusterls.rename.renamer import Change, Opaque
from clusterls.rename.sources import Sources
from clusterls.rename.trees import enclosing, field, fills, holds, parent_of, text_of
from clusterls.scan.syntax import Node

_ENDINGS = (".py", ".pyi")


class Move(Struct, frozen=True):
    paths: dict[str, str]
    changes: list[Change]


def module_move(sources: Sources, resolver: Resolver, declaration: Declaration, new_name: str) -> Move | None:
    """None if the file is not named after the class, or if anything that cannot follow may name it."""
    stem = stem_of(declaration.path)
    folder, old = posixpath.split(stem)
    declarations = list(chain.from_iterable(sources.declarations(_ENDINGS).values()))
    new = filenames.stem_by_habit(
        declarations, filenames.stem_of(declaration.path), declaration.name, new_name
    )
    is_alone = sum(found.path == declaration.path and not found.nested for found in declarations) == 1
    if not new or not is_alone or not new.isidentifier() or keyword.iskeyword(new) or old.startswith("test"):
        return None
    is_taken = resolver.member(Module((folder,)), new) not in (Opaque.FOREIGN, Opaque.UNKNOWN)
    if is_taken or new in sys.stdlib_module_names:
        return None
    changes: list[Change] = []
    for file in sources.containing(old):
        for offset in () if filenames.is_prose(file) else file.offsets(old):
            token = file.node_at(offset) if file.path.endswith(_ENDINGS) else None
            if not token or token.type != "identifier":
                if (not token or token.type != "comment") and _looks_like_a_path(file, offset, old):
                    return None
                continue
            meaning = _meaning(resolver, file, token) if text_of(token) == old else None
            if isinstance(meaning, Module) and stem in meaning.stems and meaning.certain:
                binds = _is_bound_by_import(token)
                changes.append((file, offset, old, f"{new} as {old}" if binds else new))
            elif meaning is Opaque.UNKNOWN or (isinstance(meaning, Module) and stem in meaning.stems):
                return None
    paths = resolver.modules.files(Module((stem,)))
    return Move({path: posixpath.join(folder, new) + path.removeprefix(stem) for path in paths}, changes)


def _meaning(resolver: Resolver, file: File, token: Node) -> Meaning | None:
    """What a name means, where it could be the module's own rather than a variable's."""
    parent = parent_of(token)
    if statement := enclosing(token, IMPORTS):
        source = field(statement, "module_name")
        if fills(token, "alias"):
            return None
        if source and not holds(source, token):
            return resolver.imported(file, token)
        dotted = file.source[(source or parent).start_byte : token.end_byte].decode()
        return resolver.modules.find("".join(dotted.split()), file.path)
    if fills(token, "attribute"):
        return resolver.member(resolver.evaluate(file, field(parent, "object")), text_of(token))
    # Importing a submodule also binds its name in the package.
    is_unbound = resolver.lookup(file, token, text_of(token)) is Opaque.FOREIGN
    return Opaque.UNKNOWN if is_unbound and parent.type != "keyword_argument" else None


def _is_bound_by_import(token: Node) -> bool:
    name = parent_of(token)
    return parent_of(name).type in IMPORTS and fills(name, "name") and name.named_child_count == 1


def _looks_like_a_path(file: File, offset: int, word: str) -> bool:
    around = file.source[max(offset - 1, 0) : offset + len(word.encode()) + 2]
    return bool(re.match(rb"""[./]|.?\w+[.:]\w|["']\w+["']""", around))
