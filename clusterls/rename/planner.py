"""From one declaration and its new name to what would change, or to a refusal."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from itertools import chain

from msgspec import Struct, structs

from clusterls.model import Declaration
from clusterls.rename import accounting, frameworks
from clusterls.rename.families import grammar_of
from clusterls.rename.markup import is_configured_reference, is_documented_reference
from clusterls.rename.moves import plan_moves, variants_of
from clusterls.rename.plan import Edit, Mention, Rename, RenameRefusedError, edited
from clusterls.rename.python.judge import PythonJudge
from clusterls.rename.script.judge import ScriptJudge
from clusterls.rename.sources import Sources
from clusterls.rename.spellings import words_of
from clusterls.rename.target import Changes, Judge, Keep, Place, Target
from clusterls.rename.tokens.csharp import CSharpJudge
from clusterls.rename.tokens.go import GoJudge
from clusterls.rename.tokens.judge import TokenJudge
from clusterls.rename.tokens.rust import RustJudge
from clusterls.rename.trees import enclosing
from clusterls.scan.syntax import parse

_RESERVED = """None True False Self self super this null nil true false undefined void int long short byte
char bool boolean float double decimal string object goto const arguments eval exports require _"""
_JUDGES: dict[str, Callable[[Target], Judge]] = {
    "python": PythonJudge,
    "typescript": ScriptJudge,
    "csharp": CSharpJudge,
    "go": GoJudge,
    "rust": RustJudge,
}
_OFTEN_NESTED = re.compile(r"SimpleEntry|LayoutParams|ViewHolder|On\w+Listener|UncaughtExceptionHandler")


class Outcome(Struct, frozen=True):
    changes: Changes
    moves: dict[str, str]
    mentions: list[Mention]


def plan_one(sources: Sources, rename: Rename, alike: Collection[Declaration] = ()) -> Outcome:
    """Raises `RenameRefusedError`."""
    _refuse_bad_name(rename)
    if rename.declaration.path not in sources.paths:
        raise RenameRefusedError(f"{rename.declaration.path}: not a regular file of the project")
    target = Target(sources, rename, alike)
    try:
        frameworks.refuse_what_tools_need(target)
        conventions = [*frameworks.found_by_convention(target)]
        for place in conventions if rename.unattended else ():
            reason = place.note.removeprefix("renamed; ") or "a framework may find the class from this"
            raise RenameRefusedError(
                f"{place.path}:{place.line}: {reason}; `clusterls rename` can still do it"
            )
        judge = judge_for(target)
        changes, shown = _survey(judge)
        _refuse_clashes(target, changes)
        changes |= _references_in_text(target, changes, shown)
        patterns = [] if judge.is_confined else frameworks.matching_patterns(target)
        moves = plan_moves(judge, changes, only_needed=bool(patterns))
    except RecursionError:
        raise RenameRefusedError(f"the code around `{target.old}` is nested too deeply") from None
    changes |= moves.changes
    shown = _without_doubts(target, changes, shown)
    notes = {path: (at, note) for (path, at), note in sorted(target.notes.items(), reverse=True)}
    mentions = [
        *accounting.unaccounted(target, changes, shown, is_confined=judge.is_confined),
        *(() if judge.is_confined else accounting.named_after(target, moves.paths)),
        *(sources.file(path).mention(*noted) for path, noted in notes.items()),
    ]
    return Outcome(changes, moves.paths, mentions + conventions + patterns + moves.mentions)


def judge_for(target: Target) -> Judge:
    return _JUDGES.get(target.family, TokenJudge)(target)


def edits_of(sources: Sources, changes: Changes) -> dict[str, list[Edit]]:
    by_path = defaultdict(list)
    for (path, offset), (old, new) in sorted(changes.items()):
        by_path[path].append(Edit(*sources.file(path).position(offset), old, new))
    return dict(by_path)


def _refuse_bad_name(rename: Rename) -> None:
    found, new = rename.declaration, rename.new
    language = grammar_of(found.path)
    assert language
    plain = new.replace("$", "_") if found.language in ("java", "typescript", "javascript") else new
    is_keyword = new in _RESERVED.split() or parse(b"", language).language.id_for_node_kind(new, False)
    needs_capital = found.language == "ruby" or found.kind == "component"
    is_mangled = found.language == "python" and new.startswith("__")
    is_plain = plain.isidentifier() and unicodedata.is_normalized("NFKC", new)
    if not is_plain or is_keyword or is_mangled or (needs_capital and not new[0].isupper()):
        raise RenameRefusedError(f"`{new}` is not a valid {found.kind} name in {found.language}")
    if new == found.name:
        raise RenameRefusedError(f"the class is already called `{new}`")


def _survey(judge: Judge) -> tuple[Changes, set[Place]]:
    """The references, and the places that are shown to mean something else."""
    target = judge.target
    changes: Changes = {}
    shown: set[Place] = set()
    for word in judge.spellings():
        for file in judge.sources.containing(word, target.family):
            for done, offset in enumerate(file.offsets(word), 1):
                if not done % 200:
                    judge.sources.progress("Planning", done, len(file.offsets(word)))
                verdict = judge.judge(file, offset, word)
                if isinstance(verdict, str):
                    changes[file.path, offset] = word, verdict
                elif verdict is Keep.OTHER and not file.is_garbled(offset):
                    shown.add((file.path, offset))
    if (target.home.path, target.offset) not in changes:
        raise target.refusal("cannot read this declaration")
    judge.verify(changes)
    return changes, shown


def _refuse_clashes(target: Target, changes: Changes) -> None:
    found, new, sources = target.declaration, target.new, target.sources
    qualified = found.qualified_name.removesuffix(found.name) + new
    types = sources.qualified(target.family)
    alike = (
        [name for name in types if name.lower() == qualified.lower()]
        if target.family == "php"
        else [qualified]
    )
    holders = [each for each in target.index.get(new, ()) if qualified.startswith(f"{each.qualified_name}.")]
    for rival in chain(holders, *(types.get(name, ()) for name in alike)):
        if rival not in target.parts:
            raise RenameRefusedError(f"{rival.path}:{rival.line}: the name `{new}` is taken")
    if qualified in types:
        raise target.refusal(f"the name `{new}` is taken by a namespace")
    paths = {path for path, _ in changes}
    spelled = [
        file
        for file in sources.containing(new, target.family)
        if not grammar_of(file.path) or file.tokens(new)
    ]
    # In C#, a property may share the name of its type, but not of the class that holds it.
    guarded = {part.path for part in target.parts} if target.family == "csharp" else paths
    for file in spelled if target.family in ("python", "typescript", "csharp", "java") else ():
        for token in file.tokens(new) if file.path in guarded else ():
            is_name = re.fullmatch(r"(type_|shorthand_property_)?identifier(_pattern)?", token.type)
            is_imported = (
                enclosing(token, ("import_declaration", "import"))
                and file.after(token.end_byte, 4) != b" as "
            )
            if is_name and (is_imported or not file.qualifier(token.start_byte)):
                raise file.refusal(token, f"the name `{new}` is taken")
    if spelled or new.startswith("_"):
        _rehearse(target, changes, qualified)


def _rehearse(target: Target, changes: Changes, qualified: str) -> None:
    """Rename in memory and judge again. Any other set of references means that the new name clashes."""
    edits, new = edits_of(target.sources, changes), target.new
    sources = target.sources.after(
        {path: edited(target.sources.file(path).text, edits[path]) for path in edits}
    )
    lines = {(part.path, part.line) for part in target.parts}
    parts = [
        each for each in sources.declarations(target.family).get(new, ()) if (each.path, each.line) in lines
    ]
    own = next((each for each in parts if each.qualified_name == qualified), None)
    try:
        renamed = Target(
            sources, Rename(own or structs.replace(target.declaration, name=new), target.old), parts
        )
        found, _ = _survey(judge_for(renamed))
    except RenameRefusedError as error:
        raise RenameRefusedError(f"the name `{new}` may be taken: {error}") from None
    before = Counter((path, edit.line) for path in edits for edit in edits[path])
    after = Counter((path, sources.file(path).position(at)[0]) for path, at in found)
    for path, line in sorted(after - before):
        # A script may already call a default export by the new name.
        is_importer = target.family == "typescript" and re.search(
            "import|require|export", sources.file(path).text
        )
        if path in edits or not is_importer:
            raise RenameRefusedError(f"{path}:{line}: the name `{new}` is taken")
    for path, line in sorted(before - after):
        raise RenameRefusedError(f"{path}:{line}: the name `{new}` would not mean this class here")


def _references_in_text(target: Target, changes: Changes, shown: set[Place]) -> Changes:
    """Qualified names in strings and settings, and links in the comments of files with no second meaning."""
    certain, mixed = {path for path, _ in changes}, {path for path, _ in shown}
    is_unique = not target.namesakes and not target.is_one_word and not mixed
    found: Changes = {}
    for file in (file for file in target.sources.containing(target.old) if file.path in target.sources.paths):
        is_clear = file.family == target.family and (
            is_unique or (file.path in certain and file.path not in mixed)
        )
        for place in ((file.path, offset) for offset in file.offsets(target.old)):
            if place in changes or place in shown:
                continue
            if is_clear and is_documented_reference(target, file, place[1]):
                found[place] = target.old, target.new
            elif is_configured_reference(target, file, place[1]):
                found[place] = target.old, target.new
                target.notes |= {} if file.seems_comment(place[1]) else {place: "renamed in text"}
    return found


def _without_doubts(target: Target, changes: Changes, shown: set[Place]) -> set[Place]:
    """What only the build or a library could settle is listed, whichever way it was judged."""
    found, sources = target.declaration, target.sources
    firsts = {path: (path, offset) for path, offset in sorted(changes, reverse=True)}
    common = [
        name for name in (target.old, target.new) if len(words_of(name)) == 1 or _OFTEN_NESTED.fullmatch(name)
    ]
    for path, place in firsts.items() if target.family == "java" else ():
        names = [
            name
            for name in common
            if name == target.new or b"import" not in sources.file(path).before(place[1])
        ]
        if names and path != found.path and not path.endswith(".scala") and target.extends_library(path):
            target.notes[place] = f"renamed; a base class from a library may have its own `{names[0]}`"
    for copy in (other for other in target.namesakes if other.qualified_name == found.qualified_name):
        if copy.path != found.path and target.family in ("java", "csharp"):
            note = f"renamed, though the build may take the class from {copy.path}"
            target.notes |= {place: note for path, place in firsts.items() if path != found.path}
            return set()
    variants = variants_of(found.path, {path for path, _ in shown}) if target.family != "csharp" else []
    return {place for place in shown if place[0] not in variants}
