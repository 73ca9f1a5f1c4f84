"""Tools that find a class by its name, so that renaming every reference is not enough."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from clusterls.paths import folders_above
from clusterls.rename.accounting import shortened
from clusterls.rename.families import BUILT_IN, UNREAD, is_prose, is_test_code, is_test_file
from clusterls.rename.plan import Mention
from clusterls.rename.spellings import file_styles, snake_case, stem_of, words_of
from clusterls.rename.target import Target
from clusterls.rename.trees import enclosing, parent_of, text_of

_FIXED_NAMES = {
    "python": (r".*management/commands/.*:Command|.*migrations/.*:Migration|.*\.Meta", "Django"),
    "swift": (r".*\.CodingKeys", "Codable"),
    "java": (r".*\.Companion", "Kotlin"),
    "ruby": (r".*[:.](ClassMethods|Application(Controller|Helper))", "Rails"),
}
_RUN_BY = {
    "python": ("pytest", r"(Test).*"),
    "java": ("Maven", r"(Test.*|.*Tests?|.*TestCase)|(.*IT|IT[A-Z].*|.*ITCase)"),
    "php": ("PHPUnit", r".*(Test)"),
}
_VISITED = ("visit_{}", "depart_{}", "leave_{}")
_GENERATED = "AutoValue_{} Dagger{} Hilt_{} Immutable{} Q{} {}_ {}_Factory {}Builder {}Impl {}JsonAdapter"
_PAIRED = {
    "java": "{}MBean {}MXBean {}BeanInfo",
    "ruby": "{}Policy {}Serializer {}Decorator {}Presenter {}Dashboard {}Resource",
    "php": "{}Policy {}Factory {}Resource",
    "csharp": "{}ViewModel",
}
"""Classes that a framework finds from the name of another."""
_ROLE = re.compile(
    "(.+?)(Controller|ViewComponent|TagHelper|Extension|Mailer|Helper|Validator|Policy|Channel)"
)
_LOOKS_UP = re.compile(
    rb"(?i)controller|action|component|<vc:|helper|validates|policy|authorize|channel|mailer"
)
_MODEL = re.compile(r"(?:.*[.\\:])?(?:Model|ApplicationRecord|Entity|Document|SQLModel)|ActiveRecord::Base")
_TABLE = re.compile(r"db_table|table_?name|\$table\b|@(?:Table|Entity)\(\s*[^\s)]|\[Table\(")


def refuse_what_tools_need(target: Target) -> None:
    found, home, old = target.declaration, target.home, target.old
    pattern, tool = _FIXED_NAMES.get(target.family, ("", ""))
    if re.fullmatch(pattern, f"{home.path}:{found.qualified_name if found.nested else old}"):
        raise target.refusal(f"{tool} finds this class by its name")
    is_core = found.language == "ruby" and BUILT_IN.fullmatch(found.qualified_name)
    if found.foreign or is_core or _is_polyfill(target):
        raise target.refusal("this declaration extends or stands in for something defined elsewhere")
    is_migration = re.search(
        rf"(?i)migrat\w*/(?:.*/)?(?=[^/]*\d{{3}})[^/]*{'[_-]?'.join(words_of(old))}", home.path
    )
    if is_migration and target.family not in ("python", "csharp") and not found.nested:
        raise target.refusal("a migration is found and recorded by its name")
    for part in target.parts if target.family == "csharp" and not found.nested else ():
        if (resources := posixpath.join(posixpath.dirname(part.path), f"{old}.resx")) in target.sources.paths:
            raise target.refusal(f"{resources} is found by this class's name")
    for file in (
        target.sources.containing(old, "ruby") if target.family == "ruby" and BUILT_IN.fullmatch(old) else ()
    ):
        for token in (
            file.tokens(old) if file is not home and found.scope.rpartition(".")[2] in file.text else ()
        ):
            if not file.qualifier(token.start_byte) and not enclosing(
                token, ("method", "singleton_method", "do_block")
            ):
                raise file.refusal(token, "this means Ruby's own class until the project's is loaded")
    _refuse_lost_tests(target)
    _refuse_derived_names(target)
    for file in target.sources.containing(old):
        holder = found.scope.rpartition(".")[2]
        if file.path.endswith(UNREAD.get(target.family, ())) and file.path in target.sources.paths:
            uses = [offset for offset in file.offsets(old) if not file.seems_comment(offset)]
            if uses and (
                not holder
                or any(map(file.offsets, target.holders))
                or file.offsets(stem_of(home.path)) != uses
            ):
                ending = posixpath.splitext(file.path)[1]
                raise file.refusal(
                    uses[0], f"this may use the class, and clusterls cannot rename in {ending} files"
                )


def found_by_convention(target: Target) -> Iterator[Mention]:
    """Places that depend on the name without spelling it."""
    found, home, old = target.declaration, target.home, target.old
    if _has_table(target):
        yield home.mention(target.offset, "renamed; its database table may be named after it")
    for name in _PAIRED.get(target.family, "").replace("{}", old).split():
        for paired in target.index.get(name, ()):
            file = target.sources.file(paired.path)
            yield file.mention(target.offset_of(paired), f"may be found from the name `{old}`")
    role = _ROLE.fullmatch(old)
    if role and target.family in ("csharp", "ruby") and not found.nested and not found.abstract:
        yield from _short_forms(target, role[1])


def matching_patterns(target: Target) -> list[Mention]:
    """Patterns such as `*Service`, `*.entity.ts` or `EndsWith("Job")`, which the new name may not match."""
    old, new = words_of(target.old), words_of(target.new)
    last, first = old[-1], old[0]
    keys = [f"*{last}", *(f"*{sign}{last.lower()}." for sign in "._-"), f'ndsWith("{last}"'] * (
        last != new[-1]
    )
    keys += [f"{first}*", f'tartsWith("{first}"'] * (first != new[0])
    mentions = []
    for key in keys if len(old) > 1 else ():
        pattern = rb"(?<![\w*(<\]-])[eEsS]?%b(?![a-z*]{4}|\*)" % re.escape(key).encode().replace(
            b"With", b"_?[wW]ith"
        )
        for file in target.sources.resembling(key):
            for at in (match.start() for match in re.finditer(pattern, file.source)):
                is_code = file.family and "*" in key and not file.seems_quoted(at)
                if not (is_code or is_prose(file.path) or file.seems_comment(at)):
                    mentions.append(
                        file.mention(at, f"this pattern may match `{target.old}` but not `{target.new}`")
                    )
    return mentions


def _has_table(target: Target) -> bool:
    """Whether an ORM would look for another table after the rename."""
    found, fold = target.declaration, str.lower if target.family == "python" else snake_case
    marks = found.annotations if target.family in ("java", "typescript") else found.bases
    text = target.home.text
    if target.family == "python":  # One file holds many models, and each subclass has a table of its own.
        marks, text = tuple(_ancestors(target)), text_of(parent_of(target.home.node_at(target.offset)))
    is_model = any(map(_MODEL.fullmatch, marks)) and not re.search(r"abstract(?:_class)? = [Tt]rue", text)
    return (
        is_model and not found.abstract and not _TABLE.search(text) and fold(target.old) != fold(target.new)
    )


def _ancestors(target: Target) -> list[str]:
    """The bases, their bases and so on, followed by name alone."""
    names = list(target.declaration.bases)
    for base in names:
        names += {up for each in target.index.get(base, ()) for up in each.bases}.difference(names)
    return names


def _short_forms(target: Target, short: str) -> Iterator[Mention]:
    """Routes and templates say `orders` for `OrdersController`."""
    for path in sorted(target.sources.paths):
        if re.search(
            rf"(?i)(?:^|/)views/(?:.*/)?(?:{short}|{snake_case(short)}|{snake_case(target.old)})/", path
        ):
            raise target.refusal(f"{path} is found by this class's name")
    for token in re.finditer(rb"\[controller\]", target.home.source):
        yield target.home.mention(token.start(), "this route changes with the class's name")
    places = defaultdict(list)
    is_ruby = target.family == "ruby"
    for form in (
        (snake_case(short), snake_case(short).removesuffix("s"))
        if is_ruby
        else (short, file_styles(short)[0])
    ):
        for file in target.sources.containing(form, target.family):
            for at in file.offsets(form):
                line = file.before(at) + file.after(at)
                if re.search(rb"""["'/<:]$""", file.before(at)) and (
                    _LOOKS_UP.search(line) or "routes" in file.path
                ):
                    places[form.encode()].append((file, at))
    if target.old.endswith("Controller") and "Route" not in target.declaration.annotations:
        yield target.home.mention(target.offset, "renamed; its routes may be named after it")
    yield from shortened(dict(sorted(places.items())))


def _refuse_lost_tests(target: Target) -> None:
    found, path = target.declaration, target.home.path
    if target.family not in _RUN_BY or found.abstract or not is_test_code(path):
        return
    runner, pattern = _RUN_BY[target.family]
    before, after = (
        match and match.lastindex for match in (re.fullmatch(pattern, n) for n in (target.old, target.new))
    )
    if runner == "pytest":
        ancestors = _ancestors(target)
        is_unittest = any(base.endswith("TestCase") and base not in target.index for base in ancestors)
        applies = (
            is_test_file(path)
            and not is_unittest
            and "def test" in target.home.text + "def test" * len(ancestors)
        )
    else:
        builds = (posixpath.join(folder, "pom.xml") for folder in folders_above(path))
        is_built = runner != "Maven" or not target.sources.paths.isdisjoint(builds)
        applies = (
            bool(before)
            and not found.nested
            and is_built
            and bool(found.bases or re.search(r"@\w*Test", target.home.text))
        )
    if applies and before != after:
        raise target.refusal(f"{runner} would not run the same tests if the class were called `{target.new}`")


def _refuse_derived_names(target: Target) -> None:
    is_annotated = target.family in ("java", "rust") and target.declaration.annotations
    patterns = _VISITED if target.family == "python" else _GENERATED.split() if is_annotated else ()
    for name in (pattern.format(target.old) for pattern in patterns):
        for file in () if name in target.index else target.sources.containing(name, target.family):
            imported = re.search(rf"(?:import|use) ([\w.:]+)\b{name}\b", file.text)
            is_library = imported and not imported[1].startswith((target.declaration.scope, "crate"))
            for token in () if is_library else file.tokens(name):
                cause = (
                    "a visitor may find `{}` by"
                    if patterns is _VISITED
                    else "`{}` seems to be generated from"
                )
                raise file.refusal(token, f"{cause.format(name)} the class's name")


def _is_polyfill(target: Target) -> bool:
    """Other builds of a .NET project take the class of the same name from the framework."""
    top = target.declaration.qualified_name.partition(".")[0]
    if target.family != "csharp" or top not in ("System", "Microsoft"):
        return False
    tops = Counter(found.qualified_name.partition(".")[0] for found in chain(*target.index.values()))
    before = target.home.source[: target.offset]
    return before.count(b"#if") > before.count(b"#endif") or (
        top == "System" and tops[top] < tops.total() / 2
    )
