"""`clusterls bcubed`"""

import argparse
import dataclasses
import itertools
from collections.abc import Hashable
from pathlib import Path
from typing import Any
from unicodedata import normalize

from clusterls.errors import UserError
from clusterls.output.clusters import as_cell
from clusterls.output.data import print_json
from clusterls.output.progress import show_progress
from clusterls.output.vectors import describe_comparison, print_notes
from clusterls.text import counted
from clusterls.vectors.label_files import Assignments, read_assignments
from clusterls.vectors.matching import GROUPINGS, doubts_about, project_assignments, without_header
from clusterls.vectors.table import Reading
from clusterls_engine.comparison import Comparison, Cost
from clusterls_engine.progress import Progress

_EXAMPLES = 3


@dataclasses.dataclass(frozen=True)
class _Alone:
    """The label of a noise item, which no other item shares."""

    id: str


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("solution", metavar="SOLUTION", help="the clustering to score")
    parser.add_argument("gold", metavar="GOLD", help="the clustering, or project folder, to score it against")
    parser.add_argument(
        "--alpha", type=float, default=0.5, help="the weight of precision in F (default: 0.5)"
    )
    parser.add_argument(
        "--top", type=int, default=5, help="list this many costly clusters a side (default: 5)"
    )
    parser.add_argument("--shared", action="store_true", help="score only the ids that both sides have")
    parser.add_argument("--noise", metavar="LABEL", help="in the solution, each item so labelled is alone")
    parser.add_argument("--gold-noise", metavar="LABEL", help="items so labelled in the gold are not scored")
    parser.add_argument("--format", choices=["text", "json"], default="text")

    table = parser.add_argument_group("reading", "A COLUMN is a name or a number from 1.")
    for side in ("solution", "gold"):
        table.add_argument(f"--{side}-id", metavar="COLUMN", help="the column or array of ids, or none")
        table.add_argument(f"--{side}-label", metavar="COLUMN", help="the column or array of labels")
    table.add_argument(
        "--header",
        choices=["auto", "yes", "no"],
        default="auto",
        help="settles a first row that could be one",
    )
    table.add_argument("--sheet", metavar="NAME", help="of a spreadsheet that has several")

    project = parser.add_argument_group("a project as the gold")
    project.add_argument("--by", choices=list(GROUPINGS), help="what groups its classes (default: folder)")
    project.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.alpha <= 1:
        raise UserError(f"--alpha must be between 0 and 1, not {args.alpha}")
    if args.top < 0:
        raise UserError(f"--top must be 0 or more, not {args.top}")
    if args.by and not Path(args.gold).is_dir():
        raise UserError(f"--by needs a project folder as the gold, and {args.gold} is none")
    notes: list[str] = []
    with show_progress() as progress:
        progress("Reading", 0, 2)
        solution = _read(args, "solution", notes)
        progress("Reading", 1, 2)
        if Path(args.gold).is_dir():
            gold, args.shared = _read_project(args, solution, progress), True
        else:
            gold = _read(args, "gold", notes)
        progress("Comparing", 0, 1)
        solution, gold = without_header(solution, gold), without_header(gold, solution)
        if args.shared or args.noise or args.gold_noise or solution.ids != gold.ids:
            solution, gold = _scored_items(args, solution, gold, notes)
        try:
            comparison = Comparison(solution.labels, gold.labels)
        except ValueError as error:
            raise UserError(f"the files do not hold the same items: {error}") from error
    result = dataclasses.asdict(comparison.score(args.alpha)) | {
        "items": comparison.items,
        "all_alone": dataclasses.asdict(comparison.all_alone(args.alpha)),
        "all_together": dataclasses.asdict(comparison.all_together(args.alpha)),
        "notes": notes,
        "mixed": [_cost_json(cost, solution) for cost in comparison.mixed(args.top)],
        "split": [_cost_json(cost, gold) for cost in comparison.split(args.top)],
    }
    if args.format == "json":
        print_json(result)
    else:
        print_notes(notes)
        print(describe_comparison(result))
    return 0


def _read(args: argparse.Namespace, side: str, notes: list[str]) -> Assignments:
    path, id_column, label = (getattr(args, side + ending) for ending in ("", "_id", "_label"))
    reading = Reading(Path(path), id_column, [label] * bool(label), header=args.header, sheet=args.sheet)
    assignments = read_assignments(reading, side)
    notes += (f"{path}: {note}" for note in reading.notes + doubts_about(assignments))
    return assignments


def _read_project(args: argparse.Namespace, solution: Assignments, progress: Progress) -> Assignments:
    from clusterls.workspace import Workspace

    found = Workspace.at(args.gold, use_cache=not args.no_cache, progress=progress).declarations_in_focus()
    ids = set(solution.ids or ())
    qualified = sum(each.qualified_name in ids for each in found) > sum(each.name in ids for each in found)
    return project_assignments(found, args.by or "folder", qualified=qualified)


def _scored_items(
    args: argparse.Namespace, solution: Assignments, gold: Assignments, notes: list[str]
) -> tuple[Assignments, Assignments]:
    """Both sides with the same items in the same order."""
    ours, theirs = _by_id(solution), _by_id(gold)
    if ours.keys() != theirs.keys() and not args.shared:
        try:
            Comparison(ours, theirs)
        except ValueError as error:
            plain = (solution.ids is None) != (gold.ids is None)
            hint = "; the ids of a plain label vector are its row numbers from 0" if plain else ""
            raise UserError(
                f"the files do not hold the same items: {error}{hint}; --shared scores those in both"
            ) from error
    shared = [id for id in ours if id in theirs]
    for side, labels, noise in (("solution", ours, args.noise), ("gold", theirs, args.gold_noise)):
        if lacking := len(labels) - len(shared):
            notes.append(f"left out {counted(lacking, 'item')} that only the {side} has")
        if noise and not any(_is_label(label, noise) for label in set(labels.values())):
            notes.append(f"no item of the {side} has the label {noise!r}")
    ids = [id for id in shared if not _is_label(theirs[id], args.gold_noise)]
    if not ids:
        raise UserError("no item is left to score: the two sides share no id, or only noise")
    found: list[Hashable] = [_Alone(id) if _is_label(ours[id], args.noise) else ours[id] for id in ids]
    return Assignments(found, solution.ids and ids), Assignments([theirs[id] for id in ids], gold.ids and ids)


def _is_label(label: Hashable, given: str | None) -> bool:
    return given is not None and str(label) in (given, f"{given}.0")


def _by_id(assignments: Assignments) -> dict[str, Hashable]:
    labels, ids, _ = assignments
    # Our own CSV guards ids that look like formulas, so both sides are compared in that form.
    keys = (
        map(str, range(len(labels))) if ids is None else (as_cell(normalize("NFC", id.strip())) for id in ids)
    )
    by_id = dict(zip(keys, labels if isinstance(labels, list) else labels.tolist(), strict=True))
    if len(by_id) < len(labels):
        raise UserError("two ids differ only in spaces, a leading apostrophe or how an accent is stored")
    return by_id


def _cost_json(cost: Cost, side: Assignments) -> dict[str, Any]:
    members = (id for id, label in zip(side.ids or (), side.labels, strict=False) if label == cost.label)
    examples = list(itertools.islice(members, _EXAMPLES))
    return {
        "cluster": str(cost.label),
        "size": cost.size,
        "loss": cost.loss,
        "parts": cost.parts,
        "examples": examples,
    }
