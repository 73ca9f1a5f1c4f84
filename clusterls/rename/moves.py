"""Which files take the new name.

A file moves where its language or loader needs that. Otherwise it moves only if nothing is left behind:
no place that spells its stem and cannot follow, no link to it, and no variant of it.
"""

import posixpath
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec import Struct, field

from clusterls.paths import folder_of
from clusterls.rename.families import family_of, is_prose, is_test_file
from clusterls.rename.file import File
from clusterls.rename.plan import Mention, RenameRefusedError
from clusterls.rename.spellings import file_styles, snake_case, stem_of, usual_styles
from clusterls.rename.target import Changes, Judge, Keep, Target

_TEST_STEM = r"([tT]est_?|)({})([_.-](?:test|spec)s?|)"


class Moves(Struct):
    paths: dict[str, str] = field(default_factory=dict)
    changes: Changes = field(default_factory=dict)
    """What keeps imports pointing at the moved files."""
    mentions: list[Mention] = field(default_factory=list)


class Group(Struct, frozen=True):
    """Files that move together or not at all."""

    paths: list[str]
    stem: str
    new_stem: str
    needed: bool = False

    def destination(self, path: str) -> str:
        head, _, tail = re.sub(rf"(?:^|(?<=/)){re.escape(self.stem)}(?=[./])", "\0", path).rpartition("\0")
        return head.replace("\0", self.stem) + self.new_stem + tail


def plan_moves(judge: Judge, changes: Changes, *, only_needed: bool) -> Moves:
    target, moves = judge.target, Moves()
    for group in chain(_own_files(target), _test_files(target, {path for path, _ in changes})):
        if group.stem == group.new_stem or not moves.paths.keys().isdisjoint(group.paths):
            continue
        obstacle = _obstacle(target, group)
        if obstacle and group.needed:
            raise RenameRefusedError(obstacle)
        if not group.needed and (only_needed or obstacle or _is_found_by_name(target, group)):
            continue
        followed, mentions, is_held = _references(judge, group, changes)
        if group.needed or not is_held:
            moves.paths |= {path: group.destination(path) for path in group.paths}
            moves.changes |= followed
            moves.mentions += mentions
    return moves


def variants_of(path: str, paths: Iterable[str]) -> list[str]:
    """`Name.web.js`, `Name.css` and `__mocks__/Name.js` for `Name.js`; but not its tests or its notes."""
    start = re.compile(
        rf"{re.escape(posixpath.join(folder_of(path), ''))}(?:__\w+__/)?{re.escape(stem_of(path))}\."
    )
    return [
        other
        for other in paths
        if start.match(other) and other != path and not is_prose(other)
        if is_test_file(path) or not re.search(r"\.(?:test|spec|stories)\.", other)
    ]


def _own_files(target: Target) -> Iterator[Group]:
    found, old, new, sources = target.declaration, target.old, target.new, target.sources
    shared = {other.path for other in target.namesakes if not other.nested}
    paths = sorted({part.path for part in target.parts} - shared)
    if target.family == "ruby":
        yield from _ruby_files(target, paths)
    elif found.nested or target.family in ("go", "rust", "cpp"):
        return
    elif target.family in ("python", "typescript"):
        stem = stem_of(found.path)
        usual = (
            usual_styles(chain(*target.index.values())) if stem != old and stem in file_styles(old) else {}
        )
        styles = [style for style, form in enumerate(file_styles(old)) if form == stem and usual.get(style)]
        new_stem = (
            file_styles(new)[max(styles, key=usual.__getitem__)] if styles else new if stem == old else stem
        )
        others = [each for each in sources.declared_in(found.path) if not each.nested and each.name != old]
        if target.family == "typescript" or not others:
            own = re.compile(rf"{re.escape(posixpath.join(folder_of(found.path), stem))}\.(?:pyi|d\.[cm]?ts)")
            yield Group(sorted({found.path, *filter(own.fullmatch, sources.paths)}), stem, new_stem)
    else:
        for path in (path for path in paths if posixpath.basename(path).startswith(f"{old}.")):
            markup = posixpath.join(folder_of(path), f"{old}.razor")  # It gives its class its name.
            if markup in sources.paths:
                yield Group(
                    [each for each in sources.paths if each.startswith(markup)], old, new, needed=True
                )
            is_loaded = found.language == "php" and (found.scope or sources.ending("composer.json"))
            together = [each for each in paths if each.startswith(path.rpartition(old)[0] + f"{old}.")]
            yield Group(together, old, new, needed=path.endswith(f"{old}.java") or bool(is_loaded))


def _ruby_files(target: Target, paths: list[str]) -> Iterator[Group]:
    """Zeitwerk derives a constant from its file's name, and a namespace from its folder's."""
    sources, stem = target.sources, snake_case(target.old)
    stems = {path.split("/")[-1].removesuffix(".rb") for path in paths}
    stem = next((each for each in stems if each.replace("_", "") == target.old.lower()), stem)
    inner = [
        each.path for each in chain(*target.index.values()) if f".{target.old}." in f".{each.qualified_name}"
    ]
    is_rails = bool(sources.ending("config/application.rb", "/engine.rb"))
    has_loader = any(file.family == "ruby" for file in sources.containing("Zeitwerk"))
    for top in sorted(
        {m[0] for path in paths + inner if (m := re.match(rf"(?:.*/)?{stem}(?=/|\.rb$)", path))}
    ):
        needed = not is_test_file(f"{top}.rb") and (
            has_loader or (is_rails and bool(re.search(r"\b(app|lib)/", top)))
        )
        group = [path for path in sources.ending(".rb") if path == f"{top}.rb" or path.startswith(f"{top}/")]
        if needed:
            settings = "".join(file.text for file in sources.resembling("inflect", "ruby"))
            acronyms = {word.lower(): word for word in re.findall(r"""acronym\W+(\w+)""", settings)}
            loaded = "".join(
                acronyms.get(word, word.capitalize()) for word in snake_case(target.new).split("_")
            )
            if loaded != target.new and not re.search(rf"\b{target.new}\b", settings):
                raise target.refusal(f"Zeitwerk would expect `{loaded}` in {snake_case(target.new)}.rb")
        if needed or group == [f"{top}.rb"]:
            yield Group(group, stem, snake_case(target.new), needed)


def _test_files(target: Target, edited: set[str]) -> Iterator[Group]:
    """`test_name.py` and `name.spec.ts`. A test class takes its own file along."""
    forms = file_styles(target.old)
    for path in sorted(edited) if target.family in ("python", "typescript", "ruby") else ():
        match = re.fullmatch(_TEST_STEM.format("|".join(map(re.escape, forms))), stem_of(path))
        if match and (match[1] or match[3]) and is_test_file(path) and path != target.home.path:
            style = 1 if target.family != "typescript" and match[2] == forms[1] else forms.index(match[2])
            yield Group([path], match[0], match[1] + file_styles(target.new)[style] + match[3])


def _obstacle(target: Target, group: Group) -> str:
    """Paths that differ only in case are one file on Windows and macOS."""
    sources = target.sources
    for path in group.paths:
        new = group.destination(path)
        rivals = [each for each in sources.named_like(group.new_stem) if each.casefold() == new.casefold()]
        if {*rivals} - {path} or (path.casefold() != new.casefold() and (sources.root / new).exists()):
            return f"{path} would move to {new}, but {min({*rivals} - {path}, default=new)} exists"
        for link in (
            link
            for link, real in sources.links.items()
            if real == path and link.endswith(path[path.rfind(".") :])
        ):
            if (sources.root / link).is_symlink():
                return f"{path} would move to {new}, but {link} links to it"
    return ""


def _is_found_by_name(target: Target, group: Group) -> bool:
    sources, path = target.sources, group.paths[0]
    new = group.destination(path)
    if is_test_file(path) != is_test_file(new) or {*variants_of(path, sources.named_like(group.stem))} - {
        *group.paths
    }:
        return True
    if path.endswith(".kt"):  # Java knows a Kotlin file's functions by the file's name.
        return any(sources.containing(f"{group.stem}Kt"))
    if target.family not in ("python", "typescript", "ruby"):
        return False
    module = posixpath.join(folder_of(path), group.new_stem).casefold()
    rivals = (
        each
        for each in sources.named_like(group.new_stem)
        if each not in group.paths and family_of(each) == target.family
    )
    if any(
        each.casefold().startswith((f"{module}.", f"{module}/")) and not is_test_file(each) for each in rivals
    ):
        return True
    if target.family == "python":  # The module must hide no library, and no name in its package.
        imports = re.compile(rf"(?m)^\s*(?:from|import)\s.*\b{re.escape(group.new_stem)}\b")
        for file in sources.containing(group.new_stem, "python"):
            if imports.search(file.text) or file.path == posixpath.join(folder_of(path), "__init__.py"):
                return True
        if group.new_stem in sys.stdlib_module_names or re.search("/(commands|templatetags)/", f"/{path}"):
            return True
    is_routed = target.family == "typescript" and re.search(r"(?:^|/)(?:pages|routes|migrations)/", path)
    return bool(is_routed) or "index" in (group.stem, group.new_stem)


def _references(judge: Judge, group: Group, changes: Changes) -> tuple[Changes, list[Mention], bool]:
    """The places that follow the files, those to list, and whether one of them may need the old path."""
    followed: Changes = {}
    mentions, is_held = [], False
    for file in judge.sources.containing(group.stem):
        is_readable = file.family == judge.target.family and file.path in judge.sources.paths
        for offset in (at for at in file.offsets(group.stem) if (file.path, at) not in changes):
            verdict = judge.follow(file, offset, group.paths[0], group.new_stem) if is_readable else None
            if isinstance(verdict, str):
                followed[file.path, offset] = group.stem, verdict
            elif verdict is Keep.MENTION or (
                verdict is None and _may_be_path(judge.target, file, offset, group)
            ):
                mentions.append(file.mention(offset))
                is_held |= not file.seems_comment(offset)
    return followed, mentions, is_held


def _may_be_path(target: Target, file: File, offset: int, group: Group) -> bool:
    before, after = file.before(offset, 8), file.after(offset + len(group.stem.encode()), 40)
    if before.endswith((b"-", b"</")) or after.startswith(b"-"):
        return False
    endings = tuple(posixpath.basename(path).removeprefix(group.stem).encode() for path in group.paths)
    is_text = not file.family or file.seems_quoted(offset) or file.seems_comment(offset)
    if (is_text and before.endswith(b"/")) or after.startswith(
        tuple(each for each in endings if each[:1] == b".")
    ):
        return True
    if target.family not in ("python", "typescript", "ruby") or group.needed:
        return False  # Only these load a file by its bare stem.
    if is_prose(file.path) or file.seems_comment(offset):
        return target.family == "python" and bool(re.search(rb"(\w\.|import |from |-m |:: )$", before))
    return not file.family or (is_text and group.stem != target.old)
