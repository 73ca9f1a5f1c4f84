"""Lining up the items of two clusterings, one of which may be read off a project."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from pathlib import PurePosixPath
from unicodedata import normalize

from clusterls.errors import UserError
from clusterls.model import Declaration
from clusterls.vectors.label_files import Assignments
from clusterls.vectors.table import MISSING
from clusterls_engine.names.words import split_words

GROUPINGS: dict[str, Callable[[Declaration], str]] = {
    "folder": lambda found: str(PurePosixPath(found.path).parent),
    "base": lambda found: "".join(found.bases[:1]),
    "label": lambda found: "".join(split_words(found.name)[-1:]).lower(),
}


def project_assignments(declarations: Iterable[Declaration], by: str, *, qualified: bool) -> Assignments:
    """Each name's commonest group. A name with none, such as a class with no base, is left out."""
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for found in sorted(declarations):
        if group := GROUPINGS[by](found):
            groups[found.qualified_name if qualified else found.name][group] += 1
    return Assignments([counts.most_common(1)[0][0] for counts in groups.values()], list(groups))


def without_header(side: Assignments, other: Assignments) -> Assignments:
    """Settle a first row that could be an item or a header: an item is in both files."""
    if not side.may_have_header:
        return side
    labels, ids, _ = side
    shared = len(labels) == len(other.labels) if ids is None else ids[0] in (other.ids or ())
    if shared and other.may_have_header and (ids or [""])[0] == (other.ids or [""])[0]:
        row = ",".join(map(str, [*(ids or [])[:1], labels[0]]))
        raise UserError(
            f"the first row, {row!r}, could be a header or an item; pass --header yes or --header no"
        )
    return side if shared else Assignments(labels[1:], ids and ids[1:])


def doubts_about(assignments: Assignments) -> list[str]:
    """Labels that may be slips of the hand. They are still compared as written."""
    doubts = []
    spelt: dict[str, Hashable] = {}
    for label in dict.fromkeys(assignments.labels if isinstance(assignments.labels, list) else ()):
        if isinstance(label, str) and not label.isdecimal():
            plain = normalize("NFKC", label).casefold().rstrip(".")
            if spelt.setdefault(plain, label) != label:
                doubts.append(f"{spelt[plain]!a} and {label!a} count as two clusters")
            elif plain in MISSING:
                doubts.append(f"{label!a} counts as a cluster, not as a missing label")
    return doubts[:5]
