"""Many renames as one plan. Each is planned on the files as they are, so a refusal harms no other."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from clusterls.model import Declaration
from clusterls.rename.apply import refuse_unwritable
from clusterls.rename.families import family_of, is_prose, is_test_code, is_test_file
from clusterls.rename.moves import plan_moves
from clusterls.rename.plan import Mention, Plan, Rename, RenameRefusedError
from clusterls.rename.planner import Outcome, edits_of, judge_for, plan_one
from clusterls.rename.sources import Sources
from clusterls.rename.target import Changes, Target
from clusterls.workspace import Workspace
from clusterls_engine.progress import Progress, no_progress

_TEST_NAME = (
    r"(Test_?){0}()|(){0}(_?(?:Unit|Integration|Functional)?(?:Test(?:s|Cases?|Suite)?|Specs?|Suite|IT))"
)
_NO_BUFFERS: Mapping[str, str] = MappingProxyType({})


def plan_renames(
    workspace: Workspace,
    renames: Iterable[Rename],
    buffers: Mapping[str, str] = _NO_BUFFERS,
    progress: Progress = no_progress,
) -> Plan:
    """Changes nothing. Of two renames that collide, the later is refused.

    `buffers` holds unsaved texts by path. `progress` is called for each file, and may raise to cancel.
    Raises `RenameRefusedError` only if the project's files cannot all be seen.
    """
    if not (wanted := list(dict.fromkeys(renames))):
        return Plan({}, {}, {}, [], [], {})
    batch = _Batch(Sources(workspace, buffers, progress), is_several=len(wanted) > 1)
    alike = defaultdict(set)
    for rename in wanted:
        alike[rename.declaration.name, rename.new].add(rename.declaration)
    asked = {(each.declaration.path, each.declaration.qualified_name) for each in wanted}
    refused = {}
    for rename in wanted:
        try:
            batch.add(rename, alike[rename.declaration.name, rename.new])
        except RenameRefusedError as error:
            refused[rename] = str(error)
    for rename, outcome in list(batch.outcomes.items()):
        for test in _tests_of(batch.sources, rename, outcome):
            if (test.declaration.path, test.declaration.qualified_name) not in asked:
                batch.add_test(test)
    return batch.plan(refused)


def plan_rename(
    workspace: Workspace,
    declaration: Declaration,
    new_name: str,
    buffers: Mapping[str, str] = _NO_BUFFERS,
    progress: Progress = no_progress,
) -> Plan:
    """`plan_renames` for one class. Raises `RenameRefusedError` if that is refused."""
    plan = plan_renames(workspace, [Rename(declaration, new_name)], buffers, progress)
    for reason in plan.refused.values():
        raise RenameRefusedError(reason)
    return plan


def plan_move(
    workspace: Workspace,
    declaration: Declaration,
    new_name: str,
    buffers: Mapping[str, str] = _NO_BUFFERS,
    progress: Progress = no_progress,
) -> Plan:
    """Only the class's file and the paths that import it, for when another tool renames the class itself."""
    batch, rename = _Batch(Sources(workspace, buffers, progress)), Rename(declaration, new_name)
    target = Target(batch.sources, rename)
    moves = plan_moves(judge_for(target), {}, only_needed=False)
    batch.merge(rename, Outcome(moves.changes, moves.paths, moves.mentions))
    return batch.plan({})


class _Batch:
    def __init__(self, sources: Sources, *, is_several: bool = False) -> None:
        self.sources = sources
        self.is_several = is_several
        """A file that cannot be written must then stop only its own rename."""
        self.outcomes: dict[Rename, Outcome] = {}
        self._changes: Changes = {}
        self._moves: dict[str, str] = {}
        self._mentions: list[Mention] = []

    def add(self, rename: Rename, alike: set[Declaration]) -> None:
        self._refuse_collision(rename)
        # Namesakes that all get the same name need not be told apart.
        is_joint = family_of(rename.declaration.path) not in ("python", "typescript", "csharp")
        self.merge(rename, plan_one(self.sources, rename, alike if is_joint else ()))

    def add_test(self, rename: Rename) -> None:
        """A test keeps its name if a runner's settings spell it, or if it cannot be renamed."""
        found = rename.declaration
        try:
            self._refuse_collision(rename)
            outcome = plan_one(self.sources, rename)
            for path in (each.path for each in outcome.mentions if found.name in each.text):
                if not family_of(path) and not is_prose(path):
                    raise RenameRefusedError(f"{path} names it")
            self.merge(rename, outcome)
        except RenameRefusedError as error:
            text = self.sources.file(found.path).text.splitlines()[found.line - 1].strip()
            self._mentions.append(
                Mention(found.path, found.line, found.column, text, f"keeps its name: {error}")
            )

    def merge(self, rename: Rename, outcome: Outcome) -> None:
        for (path, offset), change in outcome.changes.items():
            if self._changes.get((path, offset), change) != change:
                raise self.sources.file(path).refusal(offset, "another of the renames changes this too")
        for path in {path for path, _ in outcome.changes} | outcome.moves.keys() if self.is_several else ():
            if not self.sources.is_unsaved(path):
                refuse_unwritable(self.sources.root, path, self.sources.file(path).text, rename.new)
        taken = {new.casefold(): old for old, new in self._moves.items()}
        for old, new in outcome.moves.items():
            if self._moves.get(old, new) != new or taken.get(new.casefold(), old) != old:
                raise RenameRefusedError(f"{old} would move to {new}, which another of the renames prevents")
        self.outcomes[rename] = outcome
        self._changes |= outcome.changes
        self._moves |= outcome.moves
        self._mentions += outcome.mentions

    def plan(self, refused: dict[Rename, str]) -> Plan:
        edits = edits_of(self.sources, self._changes)
        changed = {(path, edit.line, edit.column) for path in edits for edit in edits[path]}
        by_place = {(each.path, each.line, each.column): each for each in sorted(self._mentions)}
        mentions = [each for place, each in by_place.items() if each.note or place not in changed]
        texts = {path: self.sources.file(path).text for path in edits}
        return Plan(edits, texts, self._moves, mentions, list(self.outcomes), refused)

    def _refuse_collision(self, rename: Rename) -> None:
        """Namesakes may share a new name, since they were told apart before."""
        found = rename.declaration
        fold = str.casefold if found.language == "php" else str
        for other in self.outcomes:
            is_rival = fold(other.new) == fold(rename.new) and other.declaration.name != found.name
            is_apart = found.nested and other.declaration.nested and other.declaration.path != found.path
            if is_rival and not is_apart and family_of(other.declaration.path) == family_of(found.path):
                raise RenameRefusedError(f"`{other.declaration.name}` is being renamed to `{other.new}`")
            if other.declaration == found:
                raise RenameRefusedError(f"it is being renamed to `{other.new}`")


def _tests_of(sources: Sources, rename: Rename, outcome: Outcome) -> Iterator[Rename]:
    """The test classes named after a class. Their own prefix or suffix stays, so runners still find them."""
    old = rename.declaration.name
    index = sources.declarations(family_of(rename.declaration.path))
    edited = {path for path, _ in outcome.changes}
    pattern = re.compile(_TEST_NAME.format(re.escape(old)))
    for match in filter(None, (pattern.fullmatch(name) for name in index if old in name)):
        prefix, suffix = match[1] or "", match[4] or ""
        for test in {
            (each.path if not each.partial else "", each.qualified_name): each for each in index[match[0]]
        }.values():
            is_test = is_test_code(test.path)
            is_about_it = (
                test.path in edited or len({each.qualified_name for each in index.get(old, ())}) == 1
            )
            if is_test and is_about_it and not test.nested and not is_test_file(rename.declaration.path):
                yield Rename(test, prefix + rename.new + suffix)
