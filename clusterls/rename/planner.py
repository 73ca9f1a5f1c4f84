"""From a declaration and a new name to a plan, or to a refusal."""

import importlib
import posixpath
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from msgspec import structs

from clusterls.model import Declaration
from clusterls.rename.file import File
from clusterls.rename.plan import Edit, Mention, Plan, RenameRefusedError, edited
from clusterls.rename.renamer import Change, Keep, Renamer
from clusterls.rename.sources import Sources
from clusterls.rename.trees import enclosing
from clusterls.scan.languages import language_of
from clusterls.scan.screening import reason_to_skip
from clusterls.workspace import Workspace

_RENAMERS = {
    "python": "python.renamer.PythonRenamer",
    "java": "java.renamer.JavaRenamer",
    "typescript": "script.renamer.ScriptRenamer",
    "javascript": "script.renamer.ScriptRenamer",
    "csharp": "csharp.renamer.CSharpRenamer",
}

Place = tuple[File, int]


def can_rename(language_name: str) -> bool:
    return language_name in _RENAMERS


def plan_rename(
    workspace: Workspace,
    declaration: Declaration,
    new_name: str,
    buffers: Mapping[str, str] = MappingProxyType({}),
) -> Plan:
    """Changes nothing. `buffers` holds unsaved texts by path. Raises `RenameRefusedError`."""
    kind = _renamer_for(declaration, new_name)
    sources = Sources(workspace, buffers)
    if declaration.path not in sources.paths:
        raise RenameRefusedError(f"{declaration.path}: not a regular file of the project")
    try:
        return _plan(kind(sources, declaration, new_name))
    except RecursionError:
        raise RenameRefusedError(f"the code around `{declaration.name}` is nested too deeply") from None


def _renamer_for(declaration: Declaration, new_name: str) -> type[Renamer]:
    language = declaration.language
    if not can_rename(language):
        raise RenameRefusedError(
            f"clusterls cannot follow references in {language} code, only in {', '.join(_RENAMERS)}; "
            "use your editor's own rename"
        )
    module, _, name = _RENAMERS[language].rpartition(".")
    kind: type[Renamer] = getattr(importlib.import_module(f"clusterls.rename.{module}"), name)
    if not kind.accepts(new_name) or not unicodedata.is_normalized("NFKC", new_name):
        raise RenameRefusedError(f"`{new_name}` is not a valid class name in {language}")
    if new_name == declaration.name:
        raise RenameRefusedError(f"the class is already called `{new_name}`")
    return kind


def _plan(renamer: Renamer) -> Plan:
    sources = renamer.sources
    sources.search([min(renamer.spellings(), key=len), renamer.old, renamer.new])
    changes, mentioned = _survey(renamer)
    if (renamer.home.path, renamer.token.start_byte) not in [(file.path, at) for file, at, *_ in changes]:
        raise renamer.home.refusal(renamer.token, "cannot read this declaration")
    renamer.check(changes)
    _refuse_unread_code(renamer, mentioned)
    _rehearse(renamer, changes)

    moves = renamer.moves()
    _refuse_overwriting(sources, moves)
    changes += renamer.follow(moves)
    mentioned |= _mentions_of_files(sources, moves)
    for file in sources.containing_outside(renamer.old, renamer.endings + renamer.unread_endings):
        mentioned.update((file, offset) for offset in file.offsets(renamer.old))
    mentioned -= {change[:2] for change in changes}
    edits = _edits(changes)
    mentions = [Mention(file.path, *file.position(at), file.excerpt(at)) for file, at in mentioned]
    mentions += _named_after(renamer)
    return Plan(edits, {path: sources.file(path).text for path in edits}, moves, sorted(mentions))


def _survey(renamer: Renamer) -> tuple[list[Change], set[Place]]:
    """Judge each place that spells the name."""
    changes: list[Change] = []
    mentioned: set[Place] = set()
    for word in renamer.spellings():
        for file in renamer.sources.containing(word):
            if file.path.endswith(renamer.endings) and not reason_to_skip(file.source, skip_generated=False):
                found, texts = _survey_code(renamer, file, word)
                changes += found
                mentioned.update(texts)
            elif word == renamer.old:
                mentioned.update((file, offset) for offset in file.offsets(word))
    return changes, mentioned


def _survey_code(renamer: Renamer, file: File, word: str) -> tuple[list[Change], list[Place]]:
    changes, listed, garbled = [], [], []
    for offset in file.offsets(word):
        view = renamer.view(file, offset)
        verdict = renamer.judge(view, offset, word)
        if isinstance(verdict, str):
            changes.append((file, offset, word, verdict))
        if verdict is Keep.MENTION:
            listed.append(offset)
        elif view.root.has_error and enclosing(view.node_at(offset), ["ERROR"]):
            garbled.append(offset)
    if changes and garbled:
        raise file.refusal(garbled[0], f"cannot parse the code around `{word}`")
    return changes, [(file, offset) for offset in listed + garbled if word == renamer.old]


def _refuse_unread_code(renamer: Renamer, mentioned: Iterable[Place]) -> None:
    for file, offset in sorted(mentioned, key=lambda place: (place[0].path, place[1])):
        if file.path.endswith(renamer.unread_endings) and renamer.is_visible_in(file):
            ending = posixpath.splitext(file.path)[1]
            raise file.refusal(
                offset, f"this may use the class, and clusterls cannot rename in {ending} files"
            )


def _rehearse(renamer: Renamer, changes: list[Change]) -> None:
    """Rename in memory and resolve again. Any other set of references means that the new name clashes."""
    edits = _edits(changes)
    sources = renamer.sources.after({p: edited(renamer.sources.file(p).text, edits[p]) for p in edits})
    old = renamer.declaration
    earlier = [edit for edit in edits[old.path] if edit.line == old.line and edit.column < old.column]
    column = old.column + sum(len(edit.new) - len(edit.old) for edit in earlier)
    qualified = old.qualified_name.removesuffix(old.name) + renamer.new
    renamed = structs.replace(old, name=renamer.new, qualified_name=qualified, column=column)
    try:
        found, _ = _survey(type(renamer)(sources, renamed, renamer.old))
    except RenameRefusedError as error:
        raise RenameRefusedError(f"the name `{renamer.new}` may be taken: {error}") from None
    before, after = (Counter((f.path, f.position(at)[0]) for f, at, *_ in each) for each in (changes, found))
    for path, line in sorted(after - before):
        raise RenameRefusedError(f"{path}:{line}: the name `{renamer.new}` is taken")
    for path, line in sorted(before - after):
        raise RenameRefusedError(f"{path}:{line}: the name `{renamer.new}` would not mean this class here")


def _refuse_overwriting(sources: Sources, moves: dict[str, str]) -> None:
    """Paths that differ only in case are one file on Windows and macOS."""
    for old, new in moves.items():
        others = {path for path in sources.paths if path.casefold() == new.casefold()} - {old}
        if others or (old.casefold() != new.casefold() and (sources.root / new).exists()):
            raise RenameRefusedError(f"{old} would move to {new}, but {min(others, default=new)} exists")


def _mentions_of_files(sources: Sources, moves: dict[str, str]) -> set[Place]:
    """Places that spell a moved file's name as part of a path."""
    places = set()
    for stem in {posixpath.basename(path).partition(".")[0] for path in moves}:
        names = tuple(posixpath.basename(path).encode() for path in moves)
        for file in sources.containing(stem):
            for offset in file.offsets(stem):
                if file.source.endswith(b"/", 0, offset) or file.source.startswith(names, offset):
                    places.add((file, offset))
    return places


def _named_after(renamer: Renamer) -> list[Mention]:
    """Resources such as `META-INF/services/app.Name` or `Name.fxml` are found by the class's name."""
    named = [path for path in renamer.sources.paths if renamer.old in posixpath.basename(path).split(".")]
    return [Mention(path, 1, 1, "(the file's name)") for path in named if not language_of(path)]


def _edits(changes: list[Change]) -> dict[str, list[Edit]]:
    by_path = defaultdict(set)
    for file, offset, old, new in changes:
        by_path[file.path].add(Edit(*file.position(offset), old, new))
    return {path: sorted(by_path[path]) for path in sorted(by_path)}
