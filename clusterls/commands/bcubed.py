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
from clusterls.vectors.label_files import Assignments, doubts_about, read_assignments
from clusterls_engine.comparison import Comparison, Cost

_EXAMPLES = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("solution", metavar="SOLUTION", help="the clustering to score")
    parser.add_argument("gold", metavar="GOLD", help="the clustering to score it against")
    parser.add_argument(
        "--alpha", type=float, default=0.5, help="the weight of precision in F (default: 0.5)"
    )
    parser.add_argument(
        "--top", type=int, default=5, help="list this many costly clusters a side (default: 5)"
    )
    parser.add_argument("--format", choices=["text", "json"], default="text")


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.alpha <= 1:
        raise UserError(f"--alpha must be between 0 and 1, not {args.alpha}")
    if args.top < 0:
        raise UserError(f"--top must be 0 or more, not {args.top}")
    with show_progress() as progress:
        progress("Reading", 0, 2)
        solution = read_assignments(Path(args.solution))
        progress("Reading", 1, 2)
        gold = read_assignments(Path(args.gold))
        progress("Comparing", 0, 1)
        comparison = _compare(solution, gold)
    sides = ((args.solution, solution), (args.gold, gold))
    notes = [f"{path}: {doubt}" for path, side in sides for doubt in doubts_about(side)]
    result = dataclasses.asdict(comparison.score(args.alpha)) | {
        "items": comparison.items,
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


def _compare(solution: Assignments, gold: Assignments) -> Comparison:
    try:
        if solution.ids == gold.ids:
            return Comparison(solution.labels, gold.labels)
        return Comparison(_by_id(solution), _by_id(gold))
    except ValueError as error:
        plain = (solution.ids is None) != (gold.ids is None)
        hint = "; the ids of a plain label vector are its row numbers from 0" if plain else ""
        raise UserError(f"the files do not hold the same items: {error}{hint}") from error


def _by_id(assignments: Assignments) -> dict[str, Hashable]:
    labels, ids = assignments
    # Our own CSV guards ids that look like formulas, so both sides are compared in that form.
    keys = (
        map(str, range(len(labels))) if ids is None else (as_cell(normalize("NFC", id.strip())) for id in ids)
    )
    by_id = dict(zip(keys, labels if isinstance(labels, list) else labels.tolist(), strict=True))
    if len(by_id) < len(labels):
        raise ValueError("two ids differ only in spaces, a leading apostrophe or how an accent is stored")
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
