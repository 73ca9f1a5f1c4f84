"""The rows of the editor's tree: splits, conventions and families. Each level is made when it is opened."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from msgspec import Struct, to_builtins

from clusterls.advice.conventions import Convention, conventions_of
from clusterls.advice.families import LabelFamily
from clusterls.advice.split import Form, Split
from clusterls.advice.splits import splits_of
from clusterls.corpus.family import SUFFIX
from clusterls.corpus.wording import shown, subject
from clusterls.model import Declaration
from clusterls.server.locating import ClassPlace
from clusterls.server.overview import Overview
from clusterls.server.places import Places
from clusterls.server.session import Session
from clusterls.server.settings_file import Addition, file_of
from clusterls.text import counted


class Choice(Struct):
    """One way to settle a split."""

    label: str
    description: str
    detail: str
    addition: Addition


class Row(Struct, omit_defaults=True):
    kind: Literal["project", "section", "family", "convention", "split", "form", "class", "exception"]
    label: str
    description: str = ""
    tooltip: str = ""
    expanded: bool = False
    place: ClassPlace | None = None
    choices: list[Choice] = []
    id: list[str] = []
    """The keys of the rows above it, and its own."""


class Level(Struct):
    parent: list[str] = []


class _Node(NamedTuple):
    key: str
    """Tells the row from its siblings, and stays the same while counts and lines change."""
    row: Row
    children: Callable[[], Iterable["_Node"]] = tuple


async def view(session: Session, level: Level) -> object:
    """The rows below `parent`; none if that row is gone."""
    projects = [project for _, project in sorted(session.projects.by_root.items())]
    trees = [_Tree(session.overview(project), session.places) for project in projects]

    def rows() -> list[Row]:
        filled = [tree for tree in trees if tree.overview.class_count]
        nodes = filled[0].sections() if len(filled) == 1 else map(_Tree.project, filled)
        for key in level.parent:
            nodes = next((node.children() for node in nodes if node.key == key), ())
        found = list(nodes)
        for node in found:
            node.row.id = [*level.parent, node.key]
        return [node.row for node in found]

    return to_builtins(await session.advise(rows))


class _Tree:
    def __init__(self, overview: Overview, places: Places) -> None:
        self.overview, self._places = overview, places

    def project(self) -> _Node:
        root, count = self.overview.root, counted(self.overview.class_count, "class")
        return _Node(str(root), Row("project", root.name, count, str(root), expanded=True), self.sections)

    def sections(self) -> Iterable[_Node]:
        """The long list comes last, so that the other headings stay in sight."""
        overview = self.overview
        asked = overview.corpus, overview.settings, overview.scope.holds
        if splits := splits_of(*asked):
            row = Row("section", "Splits", f"{len(splits):,}", "Choices that the project has made both ways")
            yield _Node("splits", row, lambda: map(self._split, splits))
        if conventions := conventions_of(*asked):
            row = Row("section", "Conventions", f"{len(conventions):,}", "Which classes carry which label")
            yield _Node("conventions", row, lambda: map(self._convention, conventions))
        tooltip = "The classes whose names share a first or last word"
        row = Row("section", "Families", f"{len(overview.families):,}", tooltip, expanded=True)
        yield _Node("families", row, self._families)

    def _families(self) -> Iterator[_Node]:
        yield from map(self._family, self.overview.families)
        if rest := self.overview.without_family:
            yield _Node("", Row("family", "(no family)", f"{len(rest):,}"), partial(self._classes, rest))

    def _family(self, family: LabelFamily) -> _Node:
        label = family.word if family.label.side == SUFFIX else f"{family.word}…"
        tooltip = "\n".join(_plain(each.sentence) for each in family.conventions)
        exceptions = f", with {counted(len(family.exceptions), 'exception')}" if family.exceptions else ""
        row = Row("family", label, f"{len(family.members):,}{exceptions}", tooltip)
        return _Node(label, row, partial(self._classes, family.followers, family.exceptions))

    def _convention(self, convention: Convention) -> _Node:
        when, sentence = convention.when, _plain(convention.sentence)
        notes = ", ".join(filter(None, [when.language, "declared" * convention.declared]))
        following, others = len(convention.followers), len(convention.exceptions)
        description = f"{following:,} of {following + others:,} · {_plain(subject(when))}"
        row = Row("convention", shown(convention.label), description, f"{sentence} ({notes})")
        members = partial(self._classes, convention.followers, convention.exceptions)
        return _Node(f"{convention.label.pattern} {when}", row, members)

    def _split(self, split: Split) -> _Node:
        uri = self._places.uri_of(file_of(self.overview.root))
        choices = [
            Choice(
                winner.shown,
                f"reports the {counted(len(loser.classes), 'class')} with {loser.shown}",
                split.line(winner),
                Addition(uri, split.settings(winner)),
            )
            for winner, loser in (split.forms, split.forms[::-1])
        ]
        label = " or ".join(form.shown for form in split.forms)
        description = " : ".join(f"{len(form.classes):,}" for form in split.forms)
        description += f" · {_plain(subject(split.when))}" if split.when else ""
        row = Row("split", label, description, _plain(split.counted_sentence), choices=choices)
        key = f"{sorted(form.shown for form in split.forms)} {split.when}"
        return _Node(key, row, lambda: map(self._form, split.forms))

    def _form(self, form: Form) -> _Node:
        row = Row("form", form.shown, f"{len(form.classes):,}")
        return _Node(form.shown, row, partial(self._classes, form.classes))

    def _classes(
        self, members: Iterable[Declaration], exceptions: Iterable[Declaration] = ()
    ) -> Iterator[_Node]:
        for group in (exceptions, members):
            for found in sorted(group, key=lambda each: (each.name.lower(), each)):
                file = found.path.rpartition("/")[2]
                uri = self._places.uri_of(self.overview.root / found.path)
                place = ClassPlace(uri, found.line, found.name, found.qualified_name)
                row = Row(
                    "class" if group is members else "exception", found.name, file, found.path, place=place
                )
                yield _Node(f"{found.path}:{found.line}:{found.column}", row)


def _plain(sentence: str) -> str:
    return sentence.replace("`", "")
