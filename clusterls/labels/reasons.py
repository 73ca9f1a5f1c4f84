"""Saying in a sentence how a family is named."""

from clusterls.corpus import Family
from clusterls.corpus.family import SUFFIX
from clusterls.corpus.traits import bases_of, words_of
from clusterls.model import Declaration
from clusterls.text import counted

_WHERE = {
    "base": "that extend `{}`",
    "ancestor": "that derive from `{}`",
    "base ending": "that extend a `…{title}`",
    "annotation": "marked `{}`",
    "folder": "in this folder",
    "folder name": "in `{}` folders",
    "parent folder name": "one level under `{}` folders",
    "file": "in this file",
    "file ending": "in files that end in `{}`",
    "header": "declared like it",
    "header in folder": "declared like it in this folder",
    "kind": "in the project",
}


def describe(found: Declaration, family: Family, followers: int, label: str, side: int) -> str:
    """12 of 13 classes that extend `Repository` end in `Repository`."""
    if family.trait not in _WHERE:
        for model in (*sorted(bases_of(found)), found.path.rpartition("/")[2]):
            if words_of(label)[-1] in words_of(model):
                return f"`{model}` has `{label}` too, and it ends {counted(followers, 'name')}"
        return f"`{label}` ends {counted(followers, 'name')} in the project"
    as_written = {folder.lower(): folder for folder in found.path.split("/") if "folder" in family.trait}
    where = _WHERE[family.trait].format(
        as_written.get(family.value, family.value), title=family.value.title()
    )
    verb = "end in" if side == SUFFIX else "begin with"
    return f"{followers:,} of {len(family.names):,} {_noun(family)} {where} {verb} `{label}`"


def _noun(family: Family) -> str:
    if len(family.by_sort) > 1:
        return "types"
    (sort,) = family.by_sort
    marks = {
        "private": sort.private,
        "nested": sort.nested,
        "abstract": sort.abstract and sort.kind == "class",
        "test": sort.holds_tests,
        "test helper": sort.test and not sort.holds_tests,
    }
    adjectives = [mark for mark, holds in marks.items() if holds and family.sort]
    return " ".join([*adjectives, sort.kind + ("es" if sort.kind.endswith("s") else "s")])
