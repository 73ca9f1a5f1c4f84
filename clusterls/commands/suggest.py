"""`clusterls suggest`"""

import argparse
import os
from pathlib import Path

from clusterls.advice.answers import suggestions_json
from clusterls.commands.meaning import add_meaning_argument, same_meaning_json
from clusterls.config import KINDS
from clusterls.errors import UserError
from clusterls.output.data import print_json
from clusterls.output.progress import show_progress
from clusterls.output.suggestions import print_suggestions
from clusterls.scan.languages import language_of
from clusterls.workspace import Workspace
from clusterls.workspace.project import find_root, is_too_broad


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("stem", metavar="STEM", help="what the class is about, such as WebhookRetry")
    parser.add_argument(
        "--in",
        dest="path",
        default=".",
        metavar="PATH",
        help="its file or folder, which need not exist (default: .)",
    )
    parser.add_argument("--base", action="append", default=[], help="a type that it extends; repeats")
    parser.add_argument(
        "--annotation", action="append", default=[], help="an annotation, attribute or decorator; repeats"
    )
    parser.add_argument("--kind", choices=KINDS, metavar="KIND", help=f"one of {', '.join(KINDS)}")
    add_meaning_argument(parser, "also find classes that say the same in other words")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    parser.add_argument("--format", choices=["text", "json"], default="text")


def run(args: argparse.Namespace) -> int:
    place = Path(os.path.realpath(args.path))
    if place.is_file() and not language_of(place.name):
        raise UserError(f"{args.path}: not a source file in a language that clusterls reads")
    root = _project_of(place)
    with show_progress() as progress:
        workspace = Workspace(root, use_cache=not args.no_cache, progress=progress)
    answer = suggestions_json(
        args.stem,
        "/".join(place.relative_to(root).parts),
        workspace.corpus(),
        workspace.settings,
        bases=args.base,
        annotations=args.annotation,
        kind=args.kind,
    )
    if args.meaning:
        listed = {each["name"] for each in answer["similar"]}
        answer["similar"] += same_meaning_json(args.stem, workspace.corpus().declarations, listed)
    if args.format == "json":
        print_json(answer)
    else:
        print_suggestions(answer, root)
    return 0


def _project_of(place: Path) -> Path:
    """Without git or settings, it is the current folder, or else the nearest folder that exists."""
    folder, current = next(filter(Path.is_dir, (place, *place.parents))), Path.cwd().resolve()
    if root := find_root(folder):
        return root
    root = current if folder.is_relative_to(current) and not is_too_broad(current) else folder
    if is_too_broad(root):
        raise UserError(f"{place}: not in a project")
    return root
