"""`clusterls conventions`"""

import argparse

from clusterls.advice.answers import conventions_json
from clusterls.advice.conventions import conventions_of
from clusterls.advice.splits import splits_of
from clusterls.commands.meaning import add_meaning_argument, synonyms_json
from clusterls.config import is_under_tool
from clusterls.output.conventions import Overview, as_markdown, as_text, as_toml
from clusterls.output.data import print_json
from clusterls.output.progress import show_progress
from clusterls.output.synonyms import synonym_lines
from clusterls.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", nargs="?", default=".", metavar="PATH", help="count only the classes here (default: .)"
    )
    parser.add_argument("--all", action="store_true", help="in text and Markdown, leave nothing out")
    add_meaning_argument(parser, "also list labels that are synonyms")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    parser.add_argument(
        "--format",
        choices=["text", "markdown", "json", "toml"],
        default="text",
        help="markdown is for CONTRIBUTING.md or AGENTS.md; toml is for the settings, to enforce them",
    )


def run(args: argparse.Namespace) -> int:
    with show_progress() as progress:
        workspace = Workspace.at(args.path, use_cache=not args.no_cache, progress=progress)
    corpus, settings = workspace.corpus(), workspace.settings
    within = None if "" in workspace.focus else workspace.in_focus
    classes = [found for found in corpus.declarations if workspace.in_focus(found.path)]
    synonyms = synonyms_json(classes) if args.meaning else []
    if args.format == "json":
        print_json(
            conventions_json(corpus, settings, within) | ({"synonyms": synonyms} if args.meaning else {})
        )
        return 0
    overview = Overview(
        conventions_of(corpus, settings, within), splits_of(corpus, settings, within), classes
    )
    if args.format == "toml":
        lines = as_toml(overview, is_under_tool(workspace.root))
    else:
        lines = (as_markdown if args.format == "markdown" else as_text)(overview, args.all)
    print(*lines, *synonym_lines(synonyms, args.format) if args.meaning else (), sep="\n")
    return 0
